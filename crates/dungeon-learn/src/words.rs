//! Wording that several parts share.

use std::fmt::Display;

/// The items with `separator` between them, leaving out the middle of a long list.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    const EACH_END: usize = 20;
    let items: Vec<T> = items.into_iter().collect();
    let join = |items: &[T]| items.iter().map(T::to_string).collect::<Vec<_>>().join(separator);
    match items.len().checked_sub(2 * EACH_END) {
        Some(hidden @ 10..) => {
            let (head, tail) = (join(&items[..EACH_END]), join(&items[EACH_END + hidden..]));
            format!("{head} ... {hidden} more ... {tail}")
        }
        _ => join(&items),
    }
}

/// A number as a term in a formula: in brackets if it is negative.
pub fn term(number: impl Into<i64>) -> String {
    match number.into() {
        number @ ..0 => format!("({number})"),
        number => number.to_string(),
    }
}

/// A sentence made ready to follow a colon.
pub fn uncapitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
