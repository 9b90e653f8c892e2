//! The secrets and guesses of `guess` and `guess-live`.

use std::fmt;
use std::str::FromStr;

/// Four different digits, in ASCII.
#[derive(Clone, Copy, PartialEq)]
pub struct Code([u8; 4]);

/// How close a guess is, shown as `xAyB`.
#[derive(Clone, Copy, PartialEq)]
pub struct Reply {
    in_place: usize,
    elsewhere: usize,
}

impl Code {
    /// All 5,040 codes, in ascending order.
    pub fn all() -> Vec<Self> {
        (0..10_000).filter_map(|number| format!("{number:04}").parse().ok()).collect()
    }

    /// The reply to `guess` when this code is the secret.
    pub fn reply(self, guess: Self) -> Reply {
        let in_place = self.0.iter().zip(&guess.0).filter(|(a, b)| a == b).count();
        let shared = guess.0.iter().filter(|digit| self.0.contains(digit)).count();
        Reply { in_place, elsewhere: shared - in_place }
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.as_bytes();
        let is_new_digit =
            |i: usize| digits[i].is_ascii_digit() && !digits[..i].contains(&digits[i]);
        match digits.try_into() {
            Ok(code) if (0..4).all(is_new_digit) => Ok(Self(code)),
            _ => Err(format!("{text:?} is not four different digits")),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}A{}B", self.in_place, self.elsewhere)
    }
}
