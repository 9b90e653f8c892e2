mod deck;
mod strict;

fn main() -> std::process::ExitCode {
    strict::validate(|input| {
        let mut undealt = deck::cards(&deck::RANKS);
        for word in input.words(deck::HAND_SIZE)? {
            let Some(position) = undealt.iter().position(|card| card == word) else {
                return Err(format!("{word:?} is not a card, or is there twice"));
            };
            undealt.remove(position);
        }
        Ok(())
    })
}
