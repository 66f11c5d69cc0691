class Solution:
    def cherryPickup(self, grid: list[list[int]]) -> int:
        n = len(grid)
        best = {(0, 0): grid[0][0]}
        for moves in range(1, 2 * n - 1):
            old, best = best, {}
            rows = range(max(0, moves - n + 1), min(n, moves + 1))
            for b in rows:
                for a in range(rows.start, b + 1):
                    upper, lower = grid[a][moves - a], grid[b][moves - b]
                    ways_in = [(a, b), (a - 1, b), (a, b - 1), (a - 1, b - 1)]
                    before = [old[pair] for pair in ways_in if pair in old]
                    if upper == -1 or lower == -1 or not before:
                        continue
                    here = upper if a == b else upper + lower
                    best[a, b] = max(before) + here
        return best.get((n - 1, n - 1), 0)
