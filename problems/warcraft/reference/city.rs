//! A city: its elements, its flag and its battles.

use crate::log::Log;
use crate::side::{PerSide, Side};
use crate::warrior::Warrior;
use std::mem;

const PRODUCTION: u32 = 10;

#[derive(Default)]
pub struct City {
    pub warriors: PerSide<Option<Warrior>>,
    number: usize,
    elements: u32,
    flag: Option<Side>,
    /// `None` before the first battle and after a draw.
    last_winner: Option<Side>,
}

/// A city's elements, on their way to a headquarters.
pub struct Earnings {
    pub side: Side,
    pub elements: u32,
}

impl City {
    pub fn new(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn announce_arrivals(&self, log: &mut Log) {
        for warrior in self.warriors.0.iter().flatten() {
            let (city, strength) = (self.number, warrior.strength());
            log.record(format!("{warrior} marched to city {city} {strength}"));
        }
    }

    pub fn produce(&mut self) {
        self.elements += PRODUCTION;
    }

    /// Gives the elements to a warrior who is alone here.
    pub fn collect(&mut self, log: &mut Log) -> Option<Earnings> {
        let ([Some(warrior), None] | [None, Some(warrior)]) = &self.warriors.0 else {
            return None;
        };
        let elements = mem::take(&mut self.elements);
        log.record(format!("{warrior} earned {elements} elements for his headquarter"));
        Some(Earnings { side: warrior.side(), elements })
    }

    /// Fights a battle if both sides are here. Returns the winner's spoils, if there is a winner.
    pub fn battle(&mut self, log: &mut Log) -> Option<Earnings> {
        let attacking_side = self.attacking_side();
        let [Some(red), Some(blue)] = &mut self.warriors.0 else {
            return None;
        };
        let winner = match attacking_side {
            Side::Red => fight(red, blue, self.number, log),
            Side::Blue => fight(blue, red, self.number, log),
        };
        let previous_winner = mem::replace(&mut self.last_winner, winner);

        let side = winner?;
        self.warriors[side.enemy()] = None;
        let spoils = self.collect(log);
        if previous_winner == winner && self.flag != winner {
            self.flag = winner;
            log.record(format!("{side} flag raised in city {}", self.number));
        }
        spoils
    }

    fn attacking_side(&self) -> Side {
        match (self.flag, self.number % 2) {
            (Some(side), _) => side,
            (None, 1) => Side::Red,
            (None, _) => Side::Blue,
        }
    }
}

/// One exchange of blows. Returns the side that won, or `None` for a draw.
fn fight(
    attacker: &mut Warrior,
    defender: &mut Warrior,
    city: usize,
    log: &mut Log,
) -> Option<Side> {
    let (attacker_legacy, defender_legacy) = (attacker.legacy(), defender.legacy());

    let strength = attacker.strength();
    log.record(format!("{attacker} attacked {defender} in city {city} {strength}"));
    attacker.strike(defender);
    if defender.strikes_back() {
        log.record(format!("{defender} fought back against {attacker} in city {city}"));
        defender.strike_back(attacker);
    }

    let winner = if !defender.is_alive() {
        log.record(format!("{defender} was killed in city {city}"));
        // In this order: a wolf does not double what it gets from a lion.
        attacker.count_attacking_kill();
        attacker.heal(defender_legacy);
        Some(attacker.side())
    } else if !attacker.is_alive() {
        log.record(format!("{attacker} was killed in city {city}"));
        defender.heal(attacker_legacy);
        Some(defender.side())
    } else {
        None
    };
    if attacker.yells_after_attacking() {
        log.record(format!("{attacker} yelled in city {city}"));
    }
    winner
}
