//! Where a problem's answers come from, and who decides whether an output is right.

use super::tool::Tool;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub reference: Option<Reference>,
    pub judging: Judging,
}

#[derive(Clone, Debug)]
pub enum Reference {
    Monster,
    Program(Tool),
}

#[derive(Clone, Debug, Default)]
pub enum Judging {
    /// Each group's `comparison`.
    #[default]
    Compare,
    Checker(Tool, Protocol),
    Interactor(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Icpc,
    Testlib,
}
