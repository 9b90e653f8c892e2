//! What a token is, and when two count as the same.

use super::Comparison;

/// C's `isspace`, which unlike Rust's includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

/// The value of a decimal number. `inf`, `nan` and what overflows to them are only words.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

impl Comparison {
    pub fn accepts_token(&self, wanted: &[u8], printed: &[u8]) -> bool {
        wanted == printed
            || (self.ignore_case && wanted.eq_ignore_ascii_case(printed))
            || self.tolerates(wanted, printed)
    }

    fn tolerates(&self, wanted: &[u8], printed: &[u8]) -> bool {
        if self.absolute_tolerance.is_none() && self.relative_tolerance.is_none() {
            return false;
        }
        let (Some(wanted), Some(printed)) = (number(wanted), number(printed)) else {
            return false;
        };
        let error = (printed - wanted).abs();
        self.absolute_tolerance.is_some_and(|tolerance| error <= tolerance)
            || self.relative_tolerance.is_some_and(|tolerance| error <= tolerance * wanted.abs())
    }
}

pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let words = left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0);
    let start = 8 * words.take_while(|(left, right)| left == right).count();
    let bytes = left[start..].iter().zip(&right[start..]);
    start + bytes.take_while(|(left, right)| left == right).count()
}
