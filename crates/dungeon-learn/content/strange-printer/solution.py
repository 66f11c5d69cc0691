from itertools import groupby


class Solution:
    def strangePrinter(self, s: str) -> int:
        runs = [letter for letter, _ in groupby(s)]
        m = len(runs)
        turns = [[0] * m for _ in range(m + 1)]
        for i in reversed(range(m)):
            for j in range(i, m):
                turns[i][j] = 1 + turns[i + 1][j]
                for k in range(i + 1, j + 1):
                    if runs[k] == runs[i]:
                        shared = turns[i + 1][k - 1] + turns[k][j]
                        turns[i][j] = min(turns[i][j], shared)
        return turns[0][m - 1]
