//! Prints a secret.

mod code;
mod rng;

fn main() {
    println!("{}", rng::Rng::from_stdin().pick(&code::Code::all()));
}
