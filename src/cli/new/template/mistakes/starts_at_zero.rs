use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let numbers = input.split_whitespace().skip(1).map(|word| word.parse().expect("a number"));
    println!("{}", numbers.fold(0, i32::max));
}
