mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        for _ in 0..input.integer(1..=100)? {
            let (elements, cities, minutes) = (1..=1000, 1..=20, 0..=1000);
            for (word, range) in input.words(3)?.into_iter().zip([elements, cities, minutes]) {
                strict::integer(word, range)?;
            }
            for _line in ["health", "force"] {
                for word in input.words(5)? {
                    strict::integer(word, 1..=100)?;
                }
            }
        }
        Ok(())
    })
}
