mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        let count = input.integer(1..=100_000)?;
        for word in input.words(count)? {
            strict::integer(word, 1..=99)?;
        }
        Ok(())
    })
}
