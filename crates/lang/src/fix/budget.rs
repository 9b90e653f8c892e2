//! How far a search goes. It counts candidates, so that a faster machine finds the same fix.

use super::Outline;
use seedjudge_core::model::Program;

/// A larger program takes longer to build, and so gets fewer candidates.
const USUAL_TOKENS: i64 = 400;

#[derive(Clone, Copy)]
pub struct Budget {
    pub candidates: i64,
    /// How many candidates a build for one alone counts as.
    pub own_build: i64,
    /// Ample for a program that does next to nothing.
    pub start_ms: u64,
}

impl Budget {
    pub fn candidates_for(self, program: &Program) -> i64 {
        let tokens: usize = Outline::of_program(program).map(|it| it.tokens.len()).sum();
        (self.candidates * USUAL_TOKENS / USUAL_TOKENS.max(tokens as i64)).max(self.candidates / 4)
    }
}
