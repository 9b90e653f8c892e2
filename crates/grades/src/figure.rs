//! Numbers as sheets write them.

use seedjudge_core::model::text::rounded;

/// A number with the decimal mark and the decimals that it was written with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub value: f64,
    pub mark: Option<char>,
    pub decimals: usize,
}

impl Figure {
    /// Reads `10`, `10.00`, `10,00`, `1,000.00` and `1.000,00`. The last mark is the decimal one,
    /// since an LMS always writes decimals.
    pub fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
        let mark = text[whole.len()..].chars().next();
        let is_grouping = |c: char| Some(c) != mark && ".,' \u{a0}\u{202f}".contains(c);
        if whole.split(is_grouping).skip(1).any(|group| group.len() != 3) {
            return None;
        }
        let whole = whole.replace(is_grouping, "");
        let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let value: f64 = format!("{whole}.{fraction}").parse().ok()?;
        (is_plain && value.is_finite()).then_some(Self { value, mark, decimals: fraction.len() })
    }
}

/// Drops the noise of binary fractions, so that 90% of 33.3 is 29.97.
pub fn tidy(value: f64) -> f64 {
    rounded(value, 6)
}
