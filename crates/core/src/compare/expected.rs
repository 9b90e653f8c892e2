//! What a case expects of a program.

use super::matcher::{Matcher, quoted};
use super::pattern::Pattern;
use super::prompts::{ResultForms, without_prompts};
use super::value::shown_value;
use crate::model::{Channel, Comparison, Content, Execution};
use serde::Serialize;
use std::fmt;
use std::sync::Arc;

/// The problem's digest hashes its JSON, so a new field must be skipped while it is the default.
#[derive(Clone, Debug, Serialize)]
pub struct Expected {
    pub stdout: Matcher,
    /// Only what this captures in standard output, and in the answer, is compared.
    pub extract: Option<Pattern>,
    /// The input is typed, and what counts of the output is what best passes this comparison.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignoring_prompts: Option<Comparison>,
    /// The lines that are never prompts. They come from other cases' answers, which have their own digests.
    #[serde(skip)]
    pub result_forms: Arc<ResultForms>,
    pub stderr: Matcher,
    pub exit: Exit,
    /// By their paths in the working folder.
    pub files: Vec<(String, Matcher)>,
    /// Globs. When the case is made ready, the reference's files that match join `files`.
    pub reference_files: Vec<String>,
    /// Globs that only `files` may match.
    pub no_other_files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub returns: Option<Returns>,
}

/// The value of a call.
#[derive(Clone, Debug, Serialize)]
pub enum Returns {
    AskReference,
    Value(serde_json::Value),
}

/// What the reference prints, and nothing else.
impl Default for Expected {
    fn default() -> Self {
        Self {
            stdout: Matcher::AskReference,
            extract: None,
            ignoring_prompts: None,
            result_forms: Arc::default(),
            stderr: Matcher::Anything,
            exit: Exit::Status(0),
            files: Vec::new(),
            reference_files: Vec::new(),
            no_other_files: Vec::new(),
            returns: None,
        }
    }
}

impl Expected {
    pub fn output(answer: impl Into<Content>) -> Self {
        Self { stdout: Matcher::text(answer), ..Self::default() }
    }

    /// The whole of a right output, where one is known.
    pub fn answer(&self) -> Option<&Content> {
        self.stdout.whole()
    }

    /// The answer, if the whole of standard output is compared with it as text.
    pub fn compared_text(&self) -> Option<&Content> {
        let is_text = matches!(self.stdout, Matcher::Text { .. }) && self.extract.is_none();
        if is_text { self.answer() } else { None }
    }

    /// Leaves only what counts in the `stdout` of an execution whose input was typed.
    pub fn drop_prompts(&self, execution: &mut Execution) {
        if let (Some(comparison), Some(dialogue)) =
            (&self.ignoring_prompts, &mut execution.dialogue)
        {
            let answer = self.compared_text().map(|answer| &answer[..]);
            execution.stdout = without_prompts(dialogue, comparison, answer, &self.result_forms);
        }
    }

    /// Whether an answer file could say all of it.
    pub fn is_plain(&self) -> bool {
        matches!(self.stdout, Matcher::AskReference | Matcher::Text { .. })
            && matches!(self.stderr, Matcher::Anything)
            && self.exit == Exit::Status(0)
            && !self.names_files()
            && self.returns.is_none()
    }

    pub fn names_files(&self) -> bool {
        !(self.files.is_empty()
            && self.reference_files.is_empty()
            && self.no_other_files.is_empty())
    }

    pub fn needs_reference(&self) -> bool {
        matches!(self.stdout, Matcher::AskReference)
            || !self.reference_files.is_empty()
            || matches!(self.returns, Some(Returns::AskReference))
    }

    /// Each with its channel. Standard output has none.
    pub fn matchers(&self) -> impl Iterator<Item = (Option<Channel>, &Matcher)> {
        let files = self.files.iter().map(|(path, it)| (Some(Channel::File(path.clone())), it));
        [(None, &self.stdout), (Some(Channel::Stderr), &self.stderr)].into_iter().chain(files)
    }

    /// The `extract` pattern, if it finds nothing in the answer.
    pub fn extracts_nothing(&self, comparison: &Comparison) -> Option<&Pattern> {
        let (pattern, answer) = self.extract.as_ref().zip(self.answer())?;
        pattern.extract(answer, comparison.ignore_case).first_match.is_none().then_some(pattern)
    }

    /// All that it asks beside the answer, as sentences about "it", the program.
    pub fn demands(&self) -> Vec<String> {
        let demand =
            |(channel, matcher): (Option<Channel>, &Matcher)| match (channel, matcher.demand()) {
                (None, demand) => Some(format!("the output should {}", demand?)),
                (Some(channel), Some(demand)) => Some(format!("{channel} should {demand}")),
                (Some(Channel::Stderr), None) => {
                    let text = String::from_utf8_lossy(matcher.whole()?);
                    Some(format!("standard error should be {}", quoted(&text)))
                }
                (Some(channel), None) => Some(format!("it should write {channel}")),
            };
        let exit =
            (self.exit != Exit::Status(0)).then(|| format!("it should exit with {}", self.exit));
        let returns = match &self.returns {
            Some(Returns::Value(value)) => Some(format!("it should return {}", shown_value(value))),
            _ => None,
        };
        self.matchers().filter_map(demand).chain(returns).chain(exit).collect()
    }

    /// Whether what the program leaves at this path is judged.
    pub fn covers_file(&self, path: &str) -> bool {
        let mut globs = self.reference_files.iter().chain(&self.no_other_files);
        self.files.iter().any(|(named, _)| named == path)
            || globs.any(|pattern| glob_matches(pattern, path))
    }
}

pub fn is_valid_glob(pattern: &str) -> bool {
    glob::Pattern::new(pattern).is_ok()
}

/// As in a shell, `*` stays within one folder.
pub fn glob_matches(pattern: &str, path: &str) -> bool {
    let options =
        glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_with(path, options))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Exit {
    Status(u8),
    Nonzero,
}

impl Exit {
    pub fn allows(self, status: i32) -> bool {
        match self {
            Self::Status(wanted) => status == i32::from(wanted),
            Self::Nonzero => status != 0,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => write!(f, "status {status}"),
            Self::Nonzero => write!(f, "a status other than 0"),
        }
    }
}
