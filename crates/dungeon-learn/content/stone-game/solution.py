class Solution:
    def stoneGame(self, piles: list[int]) -> bool:
        n = len(piles)
        lead = [[0] * n for _ in range(n)]
        for i in range(n):
            lead[i][i] = piles[i]
        for gap in range(1, n):
            for i in range(n - gap):
                j = i + gap
                first = piles[i] - lead[i + 1][j]
                last = piles[j] - lead[i][j - 1]
                lead[i][j] = max(first, last)
        return lead[0][n - 1] > 0
