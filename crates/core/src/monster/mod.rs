//! The built-in reference for Monster Battle, and the C `rand()` generators it draws from. Pure.

mod generator;
#[cfg(test)]
mod tests;

use crate::model::Rand;
use generator::Generator;

const ARMY_SIZE: usize = 5;

type Army = [Monster; ARMY_SIZE];

#[derive(Clone, Copy)]
struct Monster {
    attack: u32,
    defence: u32,
}

impl Monster {
    fn draw(generator: &mut Generator) -> Self {
        Self { attack: generator.between(3, 8), defence: generator.between(1, 5) }
    }

    fn beats(self, other: Self) -> bool {
        self.attack >= other.attack
            && self.defence >= other.defence
            && (self.attack > other.attack || self.defence > other.defence)
    }
}

/// What a right program prints. Nothing when `input` is not one signed 32-bit seed.
pub fn answer(input: &[u8], rand: Rand) -> Option<Vec<u8>> {
    let seed = str::from_utf8(input.trim_ascii()).ok()?.parse().ok()?;
    let mut generator = Generator::new(rand, seed);
    let mut draw_army = || -> Army { std::array::from_fn(|_| Monster::draw(&mut generator)) };
    let (first, second) = (draw_army(), draw_army());

    let mut text = String::from("Monster Battle\n");
    for row in 0..ARMY_SIZE {
        for Monster { attack, defence } in [first[row], second[row]] {
            text += &format!("Monster {} : ({attack:3}{defence:3}) ", row + 1);
        }
        text += "\n";
    }
    text += &format!("{} {} \n", survivors(&first, &second), survivors(&second, &first));
    Some(text.into_bytes())
}

fn survivors(army: &Army, enemies: &Army) -> usize {
    army.iter().filter(|&&monster| !enemies.iter().any(|enemy| enemy.beats(monster))).count()
}
