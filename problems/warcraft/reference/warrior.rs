//! Warriors. What sets a kind apart is one method here, and no other module asks for a kind.

use crate::side::Side;
use std::fmt;

/// In the order of the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Dragon,
    Ninja,
    Iceman,
    Lion,
    Wolf,
}

pub struct Warrior {
    side: Side,
    kind: Kind,
    number: usize,
    health: u32,
    force: u32,
    steps: u32,
    kills: u32,
}

impl Warrior {
    pub fn new(side: Side, kind: Kind, number: usize, health: u32, force: u32) -> Self {
        Self { side, kind, number, health, force, steps: 0, kills: 0 }
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Health and force, as the log words them.
    pub fn strength(&self) -> String {
        format!("with {} elements and force {}", self.health, self.force)
    }

    pub fn heal(&mut self, amount: u32) {
        self.health += amount;
    }

    pub fn strike(&self, enemy: &mut Warrior) {
        enemy.health = enemy.health.saturating_sub(self.force);
    }

    pub fn strike_back(&self, enemy: &mut Warrior) {
        enemy.health = enemy.health.saturating_sub(self.force / 2);
    }

    /// A dragon yells when it has attacked and lived.
    pub fn yells_after_attacking(&self) -> bool {
        self.kind == Kind::Dragon && self.is_alive()
    }

    /// A ninja never strikes back.
    pub fn strikes_back(&self) -> bool {
        self.kind != Kind::Ninja && self.is_alive()
    }

    /// An iceman trades health for force on every second step.
    pub fn step(&mut self) {
        self.steps += 1;
        if self.kind == Kind::Iceman && self.steps % 2 == 0 {
            self.health = self.health.saturating_sub(9).max(1);
            self.force += 20;
        }
    }

    /// A lion leaves its health to whoever kills it. Ask before the first blow.
    pub fn legacy(&self) -> u32 {
        match self.kind {
            Kind::Lion => self.health,
            _ => 0,
        }
    }

    /// A wolf doubles on every second kill that it makes as the attacker.
    pub fn count_attacking_kill(&mut self) {
        self.kills += 1;
        if self.kind == Kind::Wolf && self.kills % 2 == 0 {
            self.health *= 2;
            self.force *= 2;
        }
    }
}

impl fmt::Display for Warrior {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.kind {
            Kind::Dragon => "dragon",
            Kind::Ninja => "ninja",
            Kind::Iceman => "iceman",
            Kind::Lion => "lion",
            Kind::Wolf => "wolf",
        };
        write!(f, "{} {kind} {}", self.side, self.number)
    }
}
