mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        for _ in 0..input.integer(1..=1000)? {
            input.integer(1..=1_000_000_000)?;
        }
        Ok(())
    })
}
