mod code;
mod strict;

use code::Code;

const MOST_GUESSES: usize = 1000;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        let _secret: Code = input.word()?.parse()?;
        for _ in 0..MOST_GUESSES {
            let _guess: Code = input.word()?.parse()?;
            if input.at_end() {
                break;
            }
        }
        Ok(())
    })
}
