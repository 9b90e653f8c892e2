//! Two numbers that differ in a telling way.

use super::{Cause, Finding, quoted};
use seedjudge_core::compare::{Comparison, number, tokens};

/// Every wrong token is the right number in another notation.
pub fn format(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Finding> {
    let mut pairs = wrong_pairs(comparison, answer, output);
    let (wanted, printed) = pairs.next()?;
    let advice = notation(wanted, printed)?;
    let all_alike = pairs.all(|(wanted, printed)| notation(wanted, printed).is_some())
        && tokens(answer).count() == tokens(output).count();
    let (wanted, printed) = (quoted(wanted), quoted(printed));
    let text = format!("the numbers are written differently: {printed} for {wanted}. {advice}");
    all_alike.then(|| Finding::new(Cause::NumberFormat, text))
}

/// The first wrong token is what is left of the right number in too few bits.
pub fn overflow(comparison: &Comparison, answer: &[u8], output: &[u8]) -> Option<Finding> {
    let (wanted, printed) = wrong_pairs(comparison, answer, output).next()?;
    let (wanted, printed) = (integer(wanted)?, integer(printed)?);
    let wraps_at = |bits: u32| {
        let fits = |value| (-(1_i128 << (bits - 1))..1 << bits).contains(&value);
        wanted != printed && fits(printed) && wanted.wrapping_sub(printed) % (1 << bits) == 0
    };
    let text = if wraps_at(64) {
        format!(
            "{printed} and {wanted} differ by a multiple of 2^64. The value is too large even for a 64-bit integer."
        )
    } else if wraps_at(32) {
        format!(
            "{printed} and {wanted} differ by a multiple of 2^32. Is the value held, or printed, as a 32-bit integer?"
        )
    } else if i32::try_from(wanted).is_err()
        && [i32::MIN, i32::MAX].map(i128::from).contains(&printed)
    {
        format!(
            "{printed} is the end of a 32-bit integer's range, and {wanted} lies outside it. Use a 64-bit type."
        )
    } else {
        return None;
    };
    Some(Finding::new(Cause::Overflow, text))
}

/// The tokens that do not match, less any label or unit that both have.
fn wrong_pairs<'a>(
    comparison: &Comparison,
    answer: &'a [u8],
    output: &'a [u8],
) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
    let pairs = tokens(answer).zip(tokens(output));
    pairs.filter(|(wanted, printed)| !comparison.accepts_token(wanted, printed)).map(|mut pair| {
        while let ([left, wanted @ ..], [right, printed @ ..]) = pair
            && left == right
            && !b"0123456789+-.".contains(left)
        {
            pair = (wanted, printed);
        }
        while let ([wanted @ .., left], [printed @ .., right]) = pair
            && left == right
            && !left.is_ascii_digit()
        {
            pair = (wanted, printed);
        }
        pair
    })
}

fn integer(token: &[u8]) -> Option<i128> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// What to change, if `printed` stands for the same number as `wanted`.
fn notation(wanted: &[u8], printed: &[u8]) -> Option<String> {
    if let (Some(wanted), Some(printed)) = (integer(wanted), integer(printed)) {
        return (wanted == printed).then(|| "Check the leading zeros and signs.".to_owned());
    }
    let (wanted, printed) = (str::from_utf8(wanted).ok()?, str::from_utf8(printed).ok()?);
    if printed.replace(',', ".") == wanted {
        return Some("Use a decimal point, not a comma.".to_owned());
    }
    let error = (number(wanted.as_bytes())? - number(printed.as_bytes())?).abs();
    let (wanted_places, printed_places) = (places(wanted)?, places(printed)?);
    let has_exponent = printed.contains(['e', 'E']);
    // `2` for `2.4` is more likely an integer division than a matter of format.
    let may_be_rounded =
        wanted_places != printed_places && (has_exponent || wanted_places.min(printed_places) > 0);
    let rounding = 0.5001 * 10_f64.powi(-wanted_places.min(printed_places));
    (error == 0.0 || (may_be_rounded && error <= rounding)).then(|| match wanted_places {
        _ if has_exponent => "Print every digit, with no exponent.".to_owned(),
        _ if wanted_places == printed_places => "Check the leading zeros and signs.".to_owned(),
        ..=0 => "Print a whole number, with no decimals.".to_owned(),
        1 => "Print 1 digit after the point.".to_owned(),
        places => format!("Print {places} digits after the point."),
    })
}

/// How many decimal places a number is written to: negative for `1.2e6`.
fn places(number: &str) -> Option<i32> {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    Some(i32::from(i16::try_from(decimals).ok()?) - i32::from(exponent.parse::<i16>().ok()?))
}
