//! Reads a group's `generator_args`, such as `["--count", "100", "--length", "1..8"]`.

use std::ops::RangeInclusive;
use std::{env, process};

type Range = RangeInclusive<usize>;

/// The range of each named option, or its default. A single number is a range of one value.
pub fn read<const N: usize>(mut options: [(&str, Range); N]) -> [Range; N] {
    let mut args = env::args().skip(1);
    while let Some(given) = args.next() {
        let Some((_, range)) = options.iter_mut().find(|(name, _)| *name == given) else {
            fail(&format!("this generator has no option `{given}`"));
        };
        match args.next().as_deref().and_then(parse) {
            Some(value) => *range = value,
            None => fail(&format!("`{given}` needs a number, or a range like 1..8")),
        }
    }
    options.map(|(_, range)| range)
}

fn parse(text: &str) -> Option<Range> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = low.parse().ok()?..=high.parse().ok()?;
    (!range.is_empty()).then_some(range)
}

fn fail(reason: &str) -> ! {
    eprintln!("{reason}");
    process::exit(2)
}
