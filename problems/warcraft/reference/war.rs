//! The map and the clock.

use crate::city::City;
use crate::headquarters::Headquarters;
use crate::log::Log;
use crate::scenario::Scenario;
use crate::side::{PerSide, Side};
use crate::warrior::Warrior;
use std::mem;

/// The log of one scenario.
pub fn simulate(scenario: &Scenario) -> String {
    let mut war = War::new(scenario);
    for now in (0..=scenario.last_minute).step_by(10) {
        war.log.now = now;
        match now % 60 {
            0 => war.make_warriors(scenario),
            10 => war.march(),
            20 => war.cities.iter_mut().for_each(City::produce),
            30 => war.collect(),
            40 => war.fight_battles(),
            _ => war.report(),
        }
        if war.headquarters.0.iter().any(Headquarters::is_taken) {
            break;
        }
    }
    war.log.text
}

struct War {
    headquarters: PerSide<Headquarters>,
    /// From west to east.
    cities: Vec<City>,
    log: Log,
}

impl War {
    fn new(scenario: &Scenario) -> Self {
        Self {
            headquarters: PerSide(
                Side::BOTH.map(|side| Headquarters::new(side, scenario.elements)),
            ),
            cities: (1..=scenario.cities).map(City::new).collect(),
            log: Log::default(),
        }
    }

    fn make_warriors(&mut self, scenario: &Scenario) {
        for side in Side::BOTH {
            self.headquarters[side].make_warrior(scenario, &mut self.log);
        }
    }

    fn march(&mut self) {
        let [red_invader, blue_invader] = Side::BOTH.map(|side| self.advance(side));
        if let Some(invader) = blue_invader {
            self.headquarters[Side::Red].admit(invader, &mut self.log);
        }
        for city in &self.cities {
            city.announce_arrivals(&mut self.log);
        }
        if let Some(invader) = red_invader {
            self.headquarters[Side::Blue].admit(invader, &mut self.log);
        }
    }

    /// Moves one side's warriors a step. Returns the one who leaves the last city, if any.
    fn advance(&mut self, side: Side) -> Option<Warrior> {
        let mut marching = self.headquarters[side].recruit.take();
        for index in self.route(side) {
            marching.iter_mut().for_each(Warrior::step);
            mem::swap(&mut marching, &mut self.cities[index].warriors[side]);
        }
        marching.iter_mut().for_each(Warrior::step);
        marching
    }

    fn collect(&mut self) {
        for city in &mut self.cities {
            if let Some(earnings) = city.collect(&mut self.log) {
                self.headquarters[earnings.side].elements += earnings.elements;
            }
        }
    }

    fn fight_battles(&mut self) {
        let spoils: Vec<_> =
            self.cities.iter_mut().map(|city| city.battle(&mut self.log)).collect();
        for side in Side::BOTH {
            let mut claimed = 0;
            for index in self.route(side).into_iter().rev() {
                match (&spoils[index], &mut self.cities[index].warriors[side]) {
                    (Some(earnings), Some(winner)) if earnings.side == side => {
                        self.headquarters[side].reward(winner);
                        claimed += earnings.elements;
                    }
                    _ => {}
                }
            }
            // Only now, because spoils cannot pay for the rewards of the same minute.
            self.headquarters[side].elements += claimed;
        }
    }

    fn report(&mut self) {
        for side in Side::BOTH {
            self.headquarters[side].report(&mut self.log);
        }
    }

    /// The indices of the cities, in the order in which `side` passes through them.
    fn route(&self, side: Side) -> Vec<usize> {
        let eastwards = 0..self.cities.len();
        match side {
            Side::Red => eastwards.collect(),
            Side::Blue => eastwards.rev().collect(),
        }
    }
}
