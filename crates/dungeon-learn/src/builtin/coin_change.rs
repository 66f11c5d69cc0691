//! Coin Change: the fewest coins that add up to an amount.

use std::collections::BTreeMap;

use dungeon_read::words::counted;
use serde_json::json;

use super::Builtin;
use crate::refusal::at_most;
use crate::words::listed;
use crate::{Refusal, Solution, Value};

pub const BUILTIN: Builtin = Builtin { solve: Some(solve), ..Builtin::NONE };

const MAX_TABLE: usize = 20_000_000;
const MAX_LOOKUPS: usize = 500_000_000;
/// Amounts up to this go through the table whole.
const PLAIN_AMOUNT: usize = 10_000;
const NO_WAY: u32 = u32::MAX;

/// The different coins that are not too large, rising, and the amount.
fn checked(args: &[Value]) -> Result<(Vec<usize>, usize), Refusal> {
    if let Some(coin) = args[0].ints().iter().find(|&&coin| coin < 1) {
        return Err(Refusal(format!("`coins` holds {coin}, but a coin is worth at least 1")));
    }
    let amount = usize::try_from(args[1].int())
        .map_err(|_| Refusal(format!("`amount` is {}, but it must be 0 or more", args[1])))?;
    let coins = args[0].ints().iter().map(|&coin| coin as usize);
    let mut coins: Vec<_> = coins.filter(|&coin| coin <= amount).collect();
    coins.sort_unstable();
    coins.dedup();
    Ok((coins, amount))
}

/// The fewest coins for each amount up to `amount`.
fn fill(coins: &[usize], amount: usize) -> Vec<u32> {
    let mut fewest = Vec::with_capacity(amount + 1);
    fewest.push(0);
    for total in 1..=amount {
        let rests = coins.iter().map_while(|&coin| total.checked_sub(coin));
        let least = rests.map(|rest| fewest[rest]).min().unwrap_or(NO_WAY);
        fewest.push(least.saturating_add(1));
    }
    fewest
}

/// The largest coin that a best way of paying `total` can end with.
fn last_coin(coins: &[usize], fewest: &[u32], total: usize) -> Option<usize> {
    let is_best = |rest: usize| fewest[rest].checked_add(1) == Some(fewest[total]);
    coins.iter().rev().copied().find(|&coin| total.checked_sub(coin).is_some_and(is_best))
}

/// How many of the largest coin every best way of paying holds, at least.
///
/// Among any `largest` smaller coins, some add up to a multiple of `largest`, and fewer large coins
/// could replace them. So a best way has fewer smaller coins than that.
fn sure_largest_coins(coins: &[usize], amount: usize) -> usize {
    let (largest, second) = match *coins {
        [] => return 0,
        [only] => (only, 0),
        [.., second, largest] => (largest, second),
    };
    amount.saturating_sub(largest.saturating_mul(second).max(PLAIN_AMOUNT)) / largest
}

/// How many there are of each coin in a best way of paying, if there is a way.
fn pay(coins: &[usize], amount: usize) -> Result<Option<BTreeMap<usize, usize>>, Refusal> {
    let Some(&largest) = coins.last() else { return Ok((amount == 0).then(BTreeMap::new)) };
    let sure = sure_largest_coins(coins, amount);
    let mut rest = amount - sure * largest;
    at_most(rest, MAX_TABLE, "amounts to work through")?;
    at_most(rest.saturating_mul(coins.len()), MAX_LOOKUPS, "pairs of an amount and a coin")?;
    let fewest = fill(coins, rest);
    let mut purse = BTreeMap::from_iter((sure > 0).then_some((largest, sure)));
    while let Some(coin) = last_coin(coins, &fewest, rest) {
        *purse.entry(coin).or_default() += 1;
        rest -= coin;
    }
    Ok((rest == 0).then_some(purse))
}

fn solve(args: &[Value]) -> Result<Solution, Refusal> {
    let (coins, amount) = checked(args)?;
    let Some(purse) = pay(&coins, amount)? else {
        return Ok(Solution {
            answer: (-1).into(),
            headline: format!("These coins cannot make {amount}, so the answer is -1."),
            steps: Vec::new(),
            marks: Vec::new(),
            witness: json!({ "coins": null }),
        });
    };
    let count: usize = purse.values().sum();
    let terms = purse.iter().rev().map(|(coin, count)| format!("{count} x {coin}"));
    let coins = purse.iter().rev().map(|(coin, count)| json!({ "coin": coin, "count": count }));
    Ok(Solution {
        answer: (count as i64).into(),
        headline: format!("It takes {} to make {amount}.", counted(count, "coin")),
        steps: Vec::from_iter((count > 0).then(|| format!("{} = {amount}", listed(terms, " + ")))),
        marks: Vec::new(),
        witness: json!({ "coins": coins.collect::<Vec<_>>() }),
    })
}
