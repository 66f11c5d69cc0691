class Solution:
    def minPathSum(self, grid: list[list[int]]) -> int:
        rows, cols = len(grid), len(grid[0])
        best = [[0] * cols for _ in range(rows)]
        for r in range(rows):
            for c in range(cols):
                if r == c == 0:
                    best[r][c] = grid[r][c]
                    continue
                above = best[r - 1][c] if r > 0 else 10**9
                left = best[r][c - 1] if c > 0 else 10**9
                best[r][c] = grid[r][c] + min(above, left)
        return best[-1][-1]
