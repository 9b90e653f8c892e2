//! Writes standard numerals, for the reference and the generator.

pub const LARGEST: usize = 3999;

const PARTS: [(usize, &str); 13] = [
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
];

pub fn write(mut number: usize) -> String {
    let mut numeral = String::new();
    for (value, letters) in PARTS {
        numeral += &letters.repeat(number / value);
        number %= value;
    }
    numeral
}
