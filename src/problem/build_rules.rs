//! How a problem has sources repaired and built.

use crate::model::{Description, Language, Rand};
use std::collections::BTreeMap;

/// A package's flags for C++. The first stands for the newest standard that the compiler has.
pub const NEWEST_CPP: [&str; 2] = ["-std=newest", "-O2"];

#[derive(Clone, Debug)]
pub struct BuildRules {
    pub allow: Vec<Language>,
    /// Only for the languages whose default flags are replaced.
    pub flags: BTreeMap<Language, Vec<String>>,
    pub rand: Rand,
    /// Whether sources are repaired before they are built.
    pub repair: bool,
    /// The encoding of text that is not UTF-8, where the author named one.
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

impl BuildRules {
    pub fn description(&self, language: Language) -> &Description {
        language.description()
    }
}

impl Default for BuildRules {
    fn default() -> Self {
        Self {
            allow: Language::ALL.into(),
            flags: BTreeMap::new(),
            rand: Rand::default(),
            repair: true,
            encoding: None,
        }
    }
}
