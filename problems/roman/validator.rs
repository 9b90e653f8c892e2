mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        for _ in 0..input.integer(1..=1000)? {
            strict::letters(input.word()?, "IVXLCDM", 20)?;
        }
        Ok(())
    })
}
