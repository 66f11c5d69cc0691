//! The diagnosis that no model can give.

use regex_lite::Regex;

use crate::{Diagnosis, Symptoms};

pub fn diagnose(Symptoms { code, fitting, .. }: Symptoms) -> Option<Diagnosis> {
    match fitting {
        // A table of needs that is never clamped comes to 1 less the largest total, on every grid.
        // But only that table takes the smaller of two entries.
        [total, unclamped] if [total.name, unclamped.name] == ["max-total", "no-clamp"] => {
            Some(if takes_the_smaller(code)? { unclamped } else { total }.diagnosis())
        }
        _ => None,
    }
}

/// Whether code calls `min` rather than `max`, its clamps aside; `None` if it calls both or neither.
fn takes_the_smaller(code: &str) -> Option<bool> {
    let regex = |pattern| Regex::new(pattern).expect("a valid pattern");
    // C has `fmin` and the macro `MIN`.
    let code = code.to_lowercase().replace("fm", "m");
    let clamp = r"\bm(in|ax)\s*\(\s*[01]\s*[,)]|\bm(in|ax)\s*\(([^,()]|\([^()]*\))*,\s*[01]\s*\)";
    let code = regex(clamp).replace_all(&code, "");
    let [min, max] = [r"\bmin\s*\(", r"\bmax\s*\("].map(|call| regex(call).is_match(&code));
    (min != max).then_some(min)
}
