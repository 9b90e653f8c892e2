//! How a problem has sources repaired and built.

use seedjudge_core::model::{Description, KNOWN, Language, Rand, SourceFile};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct BuildRules {
    /// The built-in ones, and then those that it adds.
    pub languages: Vec<Description>,
    pub allow: Vec<Language>,
    /// The paths and globs of the student's files that count. Without any, all do.
    pub hand_in: Vec<String>,
    /// The files of tests that students write, which `hand_in` need not name.
    pub student_tests: Vec<String>,
    /// Only for the languages whose default flags are replaced.
    pub flags: BTreeMap<Language, Vec<String>>,
    /// The teacher's files, which are built with every submission.
    pub provided: Vec<SourceFile>,
    /// Those of `provide` that belong to a test framework.
    pub framework: Vec<SourceFile>,
    pub rand: Rand,
    /// Whether sources are repaired before they are built.
    pub repair: bool,
    /// The encoding of text that is not UTF-8, where the author named one.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// What a build may run, by name or by full path. Sorted.
    pub programs: Vec<String>,
}

impl BuildRules {
    /// `language` is one of its own, as that of every program that is made under these rules.
    pub fn description(&self, language: Language) -> &Description {
        self.languages.iter().find(|it| it.id == language).expect("the problem has the language")
    }

    pub fn ids(&self) -> Vec<Language> {
        self.languages.iter().map(|language| language.id).collect()
    }

    /// Allows a new language, or replaces the description of one that it has.
    pub fn add(&mut self, language: Description) {
        match self.languages.iter_mut().find(|it| it.id == language.id) {
            Some(own) => *own = language,
            None => {
                self.allow.push(language.id);
                self.languages.push(language);
            }
        }
    }
}

impl Default for BuildRules {
    fn default() -> Self {
        Self {
            languages: KNOWN.built_in.clone(),
            allow: Language::all().collect(),
            hand_in: Vec::new(),
            student_tests: Vec::new(),
            flags: BTreeMap::new(),
            provided: Vec::new(),
            framework: Vec::new(),
            rand: Rand::default(),
            repair: true,
            encoding: None,
            programs: Vec::new(),
        }
    }
}
