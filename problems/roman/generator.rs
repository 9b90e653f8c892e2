//! Prints `--count` numerals. Half get one slip, since random letters are too plainly invalid.

mod numeral;
mod options;
mod rng;

use rng::Rng;

fn main() {
    let [count] = options::read([("--count", 5..=15)]);
    let mut rng = Rng::from_stdin();
    let count = rng.range(count);
    println!("{count}");
    for _ in 0..count {
        let mut letters: Vec<_> = numeral::write(rng.range(1..=numeral::LARGEST)).chars().collect();
        if rng.one_in(2) {
            add_slip(&mut rng, &mut letters);
        }
        println!("{}", String::from_iter(letters));
    }
}

fn add_slip(rng: &mut Rng, letters: &mut Vec<char>) {
    let place = rng.range(0..=letters.len() - 1);
    match rng.range(1..=3) {
        1 => letters.insert(place, letters[place]),
        2 if place > 0 => letters.swap(place - 1, place),
        _ => letters.insert(place, char::from(rng.pick(b"IVXLCDM"))),
    }
}
