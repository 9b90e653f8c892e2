//! What a case runs in place of a program's `main`.

use super::names::{Names, Uses};
use crate::unit_tests::{TestSuite, UnitTest};
use seedjudge_core::model::{Language, text::shortened};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Serialize)]
pub struct Probe {
    /// Its position among the problem's probes.
    pub number: usize,
    pub set: ProbeSet,
    pub action: Action,
    /// Its case gives `exit`, so ending the program may be what is asked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub may_exit: bool,
    #[serde(skip)]
    pub needs: Arc<Needs>,
}

/// What the teacher's own sources say that a student is to write.
#[derive(Debug, Default)]
pub struct Needs {
    /// Those that the reference or the starter defines.
    pub functions: Names,
    /// All that the reference defines, if there is one.
    pub in_reference: Option<Names>,
    /// All that the provided files define.
    pub provided: Names,
}

/// Probes that are built together. Hidden ones are kept apart, since a program can read its own
/// executable, and print it on a public case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum ProbeSet {
    Public,
    Hidden,
    TestsOfGroup(usize),
}

#[derive(Clone, Debug, Serialize)]
pub enum Action {
    /// An expression, whose value is reported.
    Call(Snippet),
    /// Statements.
    Code(Snippet),
    /// The suite, and the position of a test in it. Until they are listed, it stands for all.
    Test(#[serde(skip)] Arc<TestSuite>, usize),
}

#[derive(Clone, Debug, Serialize)]
pub enum Snippet {
    Any(String),
    /// By the language's id.
    Each(BTreeMap<String, String>),
}

impl Snippet {
    pub fn for_language(&self, language: Language) -> Option<&str> {
        match self {
            Self::Any(text) => Some(text),
            Self::Each(texts) => {
                let borrowed = || texts.get(crate::of(language).borrows_calls_from()?.id());
                texts.get(language.id()).or_else(borrowed).map(String::as_str)
            }
        }
    }

    /// Each text, with its language's id unless it is for all.
    pub fn texts(&self) -> Vec<(Option<&str>, &str)> {
        match self {
            Self::Any(text) => vec![(None, text)],
            Self::Each(texts) => texts.iter().map(|(id, text)| (Some(&**id), &**text)).collect(),
        }
    }
}

impl Probe {
    /// It builds with any program that does.
    pub fn simplest() -> Self {
        let (set, action) = (ProbeSet::Public, Action::Call(Snippet::Any("0".into())));
        Self { number: 0, set, action, may_exit: false, needs: Arc::default() }
    }

    /// The teacher's source of it, if there is one in this language.
    pub fn text(&self, language: Language) -> Option<&str> {
        match &self.action {
            Action::Call(snippet) | Action::Code(snippet) => snippet.for_language(language),
            Action::Test(suite, _) => {
                suite.suits(language).then(|| self.test().map_or("", |test| &test.code))
            }
        }
    }

    /// The functions that only a library can have answered, in a program that defines `own`.
    pub fn lacking(&self, own: &Names, language: Language) -> Names {
        let (Some(text), None) = (self.text(language), self.suite()) else {
            return Names::new();
        };
        let (uses, needs) = (Uses::of(text, language), &self.needs);
        let not_own = &(&uses.called - own) - &needs.provided;
        let is_unused = |names: &Names| uses.all.is_disjoint(names);
        let asked = &not_own & &needs.functions;
        let tests_nothing = is_unused(own) && is_unused(&needs.provided);
        // The teacher may mean that, where it uses nothing of the reference's either.
        if asked.is_empty() && tests_nothing && !needs.in_reference.as_ref().is_some_and(is_unused)
        {
            return not_own;
        }
        asked
    }

    /// Its source for people to read, by the language's id or by an empty one.
    pub fn sources(&self) -> BTreeMap<String, String> {
        let texts = match &self.action {
            Action::Call(snippet) | Action::Code(snippet) => snippet.texts(),
            Action::Test(..) => self.test().map(|test| (None, &*test.code)).into_iter().collect(),
        };
        let shown = |(id, text): (Option<&str>, &str)| {
            (
                id.unwrap_or_default().to_owned(),
                shortened(textwrap::dedent(text).trim_matches('\n'), 2000),
            )
        };
        texts.into_iter().filter(|(_, text)| !text.trim().is_empty()).map(shown).collect()
    }

    /// What a case's stored digest covers of it.
    pub fn digested_sources(&self) -> BTreeMap<String, String> {
        match self.suite() {
            Some(suite) if !crate::of(suite.language).digests_test_code() => BTreeMap::new(),
            _ => self.sources(),
        }
    }

    pub fn suite(&self) -> Option<&Arc<TestSuite>> {
        if let Action::Test(suite, _) = &self.action { Some(suite) } else { None }
    }

    pub fn test(&self) -> Option<&UnitTest> {
        if let Action::Test(suite, index) = &self.action { suite.tests.get(*index) } else { None }
    }
}
