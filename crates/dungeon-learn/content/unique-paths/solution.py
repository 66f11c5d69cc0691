class Solution:
    def uniquePaths(self, m: int, n: int) -> int:
        ways = [[0] * n for _ in range(m)]
        ways[0][0] = 1
        for r in range(m):
            for c in range(n):
                if r > 0:
                    ways[r][c] += ways[r - 1][c]
                if c > 0:
                    ways[r][c] += ways[r][c - 1]
        return ways[-1][-1]
