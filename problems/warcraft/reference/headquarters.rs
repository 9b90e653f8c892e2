//! A headquarters makes warriors, rewards them, and falls to the second enemy who reaches it.

use crate::log::Log;
use crate::scenario::Scenario;
use crate::side::Side;
use crate::warrior::Kind::{self, Dragon, Iceman, Lion, Ninja, Wolf};
use crate::warrior::Warrior;

const REWARD: u32 = 8;

pub struct Headquarters {
    pub elements: u32,
    /// The warrior who was born this hour, until the march.
    pub recruit: Option<Warrior>,
    side: Side,
    births: usize,
    invaders: usize,
}

impl Headquarters {
    pub fn new(side: Side, elements: u32) -> Self {
        Self { elements, recruit: None, side, births: 0, invaders: 0 }
    }

    pub fn make_warrior(&mut self, scenario: &Scenario, log: &mut Log) {
        let kind = self.next_kind();
        let (health, force) = (scenario.health(kind), scenario.force(kind));
        if self.pay(health) {
            self.births += 1;
            let warrior = Warrior::new(self.side, kind, self.births, health, force);
            log.record(format!("{warrior} born"));
            self.recruit = Some(warrior);
        }
    }

    pub fn reward(&mut self, winner: &mut Warrior) {
        if self.pay(REWARD) {
            winner.heal(REWARD);
        }
    }

    /// An invader takes no further part in the war, so only the count is kept.
    pub fn admit(&mut self, invader: Warrior, log: &mut Log) {
        let (side, strength) = (self.side, invader.strength());
        log.record(format!("{invader} reached {side} headquarter {strength}"));
        self.invaders += 1;
        if self.is_taken() {
            log.record(format!("{side} headquarter was taken"));
        }
    }

    pub fn is_taken(&self) -> bool {
        self.invaders >= 2
    }

    pub fn report(&self, log: &mut Log) {
        log.record(format!("{} elements in {} headquarter", self.elements, self.side));
    }

    fn next_kind(&self) -> Kind {
        let cycle = match self.side {
            Side::Red => [Iceman, Lion, Wolf, Ninja, Dragon],
            Side::Blue => [Lion, Dragon, Ninja, Iceman, Wolf],
        };
        cycle[self.births % cycle.len()]
    }

    fn pay(&mut self, price: u32) -> bool {
        let affordable = self.elements >= price;
        if affordable {
            self.elements -= price;
        }
        affordable
    }
}
