//! Reads a valid input, for the reference and the checker.

pub struct Word<'a> {
    pub text: &'a str,
    pub weight: u64,
}

pub fn parse(input: &str) -> Vec<Word<'_>> {
    let tokens: Vec<_> = input.split_whitespace().skip(1).collect();
    tokens
        .chunks(2)
        .map(|pair| Word {
            text: pair[0],
            weight: pair[1].parse().expect("a weight is an integer"),
        })
        .collect()
}
