//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Red,
    Blue,
}

impl Side {
    /// In the order of the log.
    pub const BOTH: [Side; 2] = [Side::Red, Side::Blue];

    pub fn enemy(self) -> Side {
        match self {
            Side::Red => Side::Blue,
            Side::Blue => Side::Red,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Side::Red => "red",
            Side::Blue => "blue",
        })
    }
}

/// One value for each side, indexed by the side.
#[derive(Default)]
pub struct PerSide<T>(pub [T; 2]);

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
