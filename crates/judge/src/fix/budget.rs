//! How far a search goes. It counts candidates, so that a faster machine finds the same fix.

use seedjudge_core::model::{Language, Program};
use seedjudge_lang::fix::Outline;

/// How many candidates are tried where they share builds, and where each needs its own.
const CANDIDATES: [(Language, i64, i64); 5] = [
    (Language::C, 1000, 60),
    (Language::Cpp, 600, 16),
    (Language::Rust, 500, 16),
    (Language::Python, 250, 100),
    (Language::Java, 80, 10),
];
/// A larger program takes longer to build, and so gets fewer.
const USUAL_TOKENS: i64 = 400;

#[derive(Clone, Copy)]
pub struct Budget {
    pub candidates: i64,
    /// How many candidates a build for one alone counts as.
    pub own_build: i64,
}

impl Budget {
    pub fn for_program(program: &Program) -> Self {
        let known = CANDIDATES.iter().find(|(language, ..)| *language == program.language);
        let (shared, alone) = known.map_or((0, 1), |&(_, shared, alone)| (shared, alone));
        let tokens: usize = Outline::of_program(program).map(|it| it.words().len()).sum();
        let candidates = shared * USUAL_TOKENS / USUAL_TOKENS.max(tokens as i64);
        Self { candidates: candidates.max(shared / 4), own_build: shared / alone }
    }
}
