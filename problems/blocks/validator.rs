mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        for _ in 0..input.integer(1..=100)? {
            strict::letters(input.word()?, "123456789ABCDEF", 16)?;
        }
        Ok(())
    })
}
