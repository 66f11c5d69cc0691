class Solution:
    def coinChange(self, coins: list[int], amount: int) -> int:
        infinity = amount + 1
        fewest = [0] + [infinity] * amount
        for total in range(1, amount + 1):
            for coin in coins:
                if coin <= total:
                    fewest[total] = min(fewest[total], 1 + fewest[total - coin])
        return -1 if fewest[amount] == infinity else fewest[amount]
