//! One thing that a source uses.

use super::imports::Path;

#[derive(Debug)]
pub struct Use {
    pub what: What,
    pub file: usize,
    pub line: usize,
    /// False for what may be the student's own, or no recursion after all. Such a use meets a
    /// `require` and does not break a `forbid`, so a doubt never costs points.
    pub is_certain: bool,
    /// False in code that nothing leads to, which meets no `require`.
    pub can_run: bool,
}

#[derive(Debug)]
pub enum What {
    Construct(&'static str),
    Header(String),
    Import(Path),
    Call(Path),
    /// A type, or a function that is passed on.
    Mention(Path),
}
