class Solution:
    def uniquePathsWithObstacles(self, obstacleGrid: list[list[int]]) -> int:
        rows, cols = len(obstacleGrid), len(obstacleGrid[0])
        ways = [[0] * cols for _ in range(rows)]
        for r in range(rows):
            for c in range(cols):
                if obstacleGrid[r][c] == 1:
                    continue
                if r == c == 0:
                    ways[r][c] = 1
                if r > 0:
                    ways[r][c] += ways[r - 1][c]
                if c > 0:
                    ways[r][c] += ways[r][c - 1]
        return ways[-1][-1]
