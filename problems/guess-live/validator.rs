mod code;
mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        let _secret: code::Code = input.word()?.parse()?;
        Ok(())
    })
}
