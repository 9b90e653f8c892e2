//! Whose a grade is, across the problems of a gradebook.

use super::Grade;
use serde::{Deserialize, Serialize};

/// How the note of a student who is on the roster and handed in nothing begins.
pub const MISSING: &str = "missing: on the roster";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// One of their ids, which all of their grades share.
    pub key: String,
    /// Work in another problem may be theirs too, so a total could be wrong.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_have_more: bool,
}

#[doc(hidden)]
impl Grade {
    pub fn person_key(&self) -> &str {
        self.person.as_ref().map_or(&self.id, |person| &person.key)
    }

    /// Nothing was handed in, and no score was set by hand.
    pub fn is_not_handed_in(&self) -> bool {
        self.score.is_none() && self.notes.first().is_some_and(|note| note.starts_with(MISSING))
    }
}
