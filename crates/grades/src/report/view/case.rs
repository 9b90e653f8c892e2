//! One case of one grade, ready to draw.

use super::audience::Audience;
use super::channels::Channels;
use super::dialogue::DialogueView;
use super::listing::Listing;
use crate::report::mismatch::Mismatch;
use crate::report::summary::one_line;
use seedjudge_core::model::text::{shell_word, visible};
use seedjudge_core::model::{CaseRecord, CaseResult, Evidence, Excerpt, Language, Verdict, prose};
use serde::Serialize;

const LINES: usize = 10;
/// A test framework ends its traceback with the values that differ.
const FRAMEWORK_LINES: usize = 30;
/// An input of no more lines than this is shown whole.
const SHORT_INPUT: usize = 40;

#[derive(Serialize)]
pub struct CaseView {
    pub name: String,
    pub group: String,
    /// Absent when it was not run.
    pub verdict: Option<Verdict>,
    pub failed: bool,
    pub detail: Detail,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Detail {
    Shown {
        hidden: bool,
        reason: Option<String>,
        cpu_ms: f64,
        memory_kib: u64,
        exhibits: Option<Box<Exhibits>>,
        command: Option<String>,
    },
    /// Holds nothing, so no format can leak it.
    Withheld,
}

/// A failure's evidence. It never has both a mismatch and an output.
#[derive(Serialize)]
pub struct Exhibits {
    pub input: Listing,
    /// A later part of a long input, which is likely to be the one that was answered wrongly.
    pub later_input: Option<Listing>,
    /// Where the input was typed. It is shown in place of the input.
    pub dialogue: Option<DialogueView>,
    pub mismatch: Option<Mismatch>,
    pub output: Option<Listing>,
    pub stderr: Option<Listing>,
    pub channels: Channels,
    /// For the teacher alone.
    pub judge_message: Option<Listing>,
}

impl CaseView {
    /// The caller has found that `audience` sees this case.
    pub(super) fn shown(
        record: &CaseRecord,
        result: &CaseResult,
        audience: Audience,
        language: Option<Language>,
        repeat: Option<&Repeat>,
    ) -> Self {
        // Why the judge failed can name the problem's files and quote its checker.
        let (reason, evidence) = match result.verdict {
            Some(Verdict::JudgeError) if !audience.is_teacher() => (None, None),
            _ => (result.reason.as_deref(), result.evidence.as_deref()),
        };
        let exhibits = |it| Box::new(Exhibits::new(record, result.verdict, it, audience, language));
        let detail = Detail::Shown {
            hidden: result.hidden,
            reason: reason.map(one_line),
            cpu_ms: result.cpu_ms,
            memory_kib: result.memory_kib,
            exhibits: evidence.map(exhibits),
            command: if result.failed() { repeat.map(|it| it.case(record)) } else { None },
        };
        Self {
            name: prose::inline(&result.name),
            group: prose::inline(&result.group),
            verdict: result.verdict,
            failed: result.failed(),
            detail,
        }
    }

    /// It is given a name, the group and the verdict alone, so it can tell nothing else.
    pub(super) fn withheld(name: &str, group: &str, verdict: Option<Verdict>) -> Self {
        let failed = verdict.is_some_and(|verdict| verdict != Verdict::Accepted);
        Self {
            name: prose::inline(name),
            group: prose::inline(group),
            verdict,
            failed,
            detail: Detail::Withheld,
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match &self.detail {
            Detail::Shown { reason, .. } => reason.as_deref(),
            Detail::Withheld => None,
        }
    }
}

impl Exhibits {
    fn new(
        record: &CaseRecord,
        verdict: Option<Verdict>,
        evidence: &Evidence,
        audience: Audience,
        language: Option<Language>,
    ) -> Self {
        let Evidence { output, stderr, .. } = evidence;
        // A program that was stopped before it printed anything has nothing to compare.
        let finished = matches!(verdict, Some(Verdict::WrongAnswer | Verdict::Presentation));
        let answer =
            if finished || output.total_bytes > 0 { evidence.answer.as_ref() } else { None };
        let mismatch = answer
            .zip(evidence.difference)
            .and_then(|(answer, at)| Mismatch::new(&evidence.comparison, answer, output, at));
        let message = if audience.is_teacher() { evidence.judge_message.as_deref() } else { None };
        let message = message.filter(|text| !text.trim().is_empty());
        let runs_code = !record.code.is_empty();
        let has_answer = evidence.answer.as_ref().is_some_and(|it| it.total_bytes > 0);
        let is_rightly_silent = runs_code && !has_answer && output.total_bytes == 0;
        let error_lines = if runs_code { FRAMEWORK_LINES } else { LINES };
        let (input, later_input) = input(&record.input, evidence.input.as_ref());
        Self {
            input,
            later_input,
            dialogue: evidence.dialogue.as_ref().map(DialogueView::new),
            output: (mismatch.is_none() && !is_rightly_silent)
                .then(|| Listing::of_excerpt(output, LINES)),
            mismatch,
            stderr: (stderr.total_bytes > 0).then(|| Listing::of_excerpt(stderr, error_lines)),
            channels: Channels::new(record, evidence, language),
            judge_message: message.map(|text| Listing::of_text(text, LINES)),
        }
    }
}

fn input(start: &Excerpt, later: Option<&Excerpt>) -> (Listing, Option<Listing>) {
    let whole = Listing::of_excerpt(start, SHORT_INPUT);
    match later {
        _ if whole.rest.is_none() => (whole, None),
        None => (Listing::of_excerpt(start, LINES + 2), None),
        Some(later) => {
            let first_lines = Listing::of_excerpt(start, later.lines_before.clamp(1, 3));
            (Listing { rest: None, ..first_lines }, Some(Listing::of_excerpt(later, LINES + 2)))
        }
    }
}

/// The command that repeats a case.
pub struct Repeat(String);

impl Repeat {
    /// Absent where there is no path to give.
    pub fn new(submission: &str, problem: &str) -> Option<Self> {
        let path =
            |path: &str| word(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }));
        let command = format!("seedjudge diff {} {}", path(submission), option("problem", problem));
        (!submission.is_empty()).then_some(Self(command))
    }

    pub fn case(&self, record: &CaseRecord) -> String {
        match record.seed {
            Some(seed) => format!("{} --seed {seed}", self.0),
            None => format!("{} {}", self.0, option("case", &record.name)),
        }
    }
}

fn option(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, word(value))
}

/// Quoting leaves control characters as they are, and a terminal would act on them.
fn word(text: &str) -> String {
    if visible(text) == text {
        return shell_word(text);
    }
    format!("$'{}'", text.as_bytes().escape_ascii())
}
