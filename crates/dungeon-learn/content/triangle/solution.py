class Solution:
    def minimumTotal(self, triangle: list[list[int]]) -> int:
        best = list(triangle[-1])
        for row in reversed(triangle[:-1]):
            for i, cost in enumerate(row):
                best[i] = cost + min(best[i], best[i + 1])
        return best[0]
