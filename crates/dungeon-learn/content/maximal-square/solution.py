class Solution:
    def maximalSquare(self, matrix: list[list[str]]) -> int:
        side = [0] * len(matrix[0])
        largest = 0
        for row in matrix:
            left = diagonal = 0
            for c, cell in enumerate(row):
                above = side[c]
                if cell == "1":
                    side[c] = 1 + min(above, left, diagonal)
                else:
                    side[c] = 0
                left, diagonal = side[c], above
                largest = max(largest, side[c])
        return largest * largest
