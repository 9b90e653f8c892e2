//! Why a class fails: the students who share each cause, the commonest first.

use super::summary::{self, one_line};
use regex_lite::Regex;
use seedjudge_core::model::{Cause, Grade, Hint, ProblemGrades, Verdict};
use seedjudge_lang::diagnose::errors::first_error;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub struct CommonCause<'a> {
    /// One line, which is true of them all.
    pub title: String,
    /// Two or more, in the gradebook's order.
    pub grades: Vec<&'a Grade>,
    /// For each of those, the file and the line at which it shows, where that is known.
    pub lines: Vec<Option<(&'a str, usize)>>,
    /// How it shows in one of them.
    pub example: Option<String>,
    /// What the teacher can change in the problem, so that this is no fault.
    pub advice: Option<&'static str>,
    /// The title or the example may quote a hidden case.
    pub quotes_hidden_case: bool,
}

impl CommonCause<'_> {
    pub fn verdicts(&self) -> BTreeSet<Verdict> {
        self.grades.iter().map(|grade| grade.verdict).collect()
    }
}

/// Equal for submissions that fail alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'a> {
    /// A hint that means one thing, whatever it quotes. Holds its title.
    Kind(&'static str),
    /// An error or a hint that has a meaning for each message. Holds the message's gist.
    Message(String),
    /// Nothing explains it, but the same cases fail in the same way.
    Behaviour { hash: &'a str, last_words: String },
}

/// One submission that has a cause, and the hint that says so.
#[derive(Clone, Copy)]
struct Member<'a> {
    grade: &'a Grade,
    hint: Option<&'a Hint>,
}

pub fn common_causes(problem: &ProblemGrades) -> Vec<CommonCause<'_>> {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for grade in problem.submissions.iter().filter(|grade| has_failed(grade)) {
        for (cause, hint) in causes_of(grade) {
            by_cause.entry(cause).or_default().push(Member { grade, hint });
        }
    }
    let shared = by_cause.into_iter().filter(|(_, members)| members.len() > 1);
    let mut causes: Vec<_> = shared.map(|(cause, members)| describe(cause, &members)).collect();
    causes.sort_by_key(|cause| (Reverse(cause.grades.len()), &cause.grades[0].id));
    causes
}

pub fn has_failed(grade: &Grade) -> bool {
    !matches!(grade.verdict, Verdict::Accepted | Verdict::JudgeError)
}

/// That of the most useful hint, and each further mistake that the problem's author foresaw.
fn causes_of(grade: &Grade) -> BTreeMap<Likeness<'_>, Option<&Hint>> {
    // A line and a fix say where one student went wrong, and not why.
    let hints = grade
        .hints
        .iter()
        .filter(|it| it.code != Cause::ProvenFix && !it.code.is_observation())
        .enumerate();
    let hints = hints.filter(|(rank, hint)| *rank == 0 || hint.code == Cause::KnownMistake);
    let mut causes = BTreeMap::new();
    for (_, hint) in hints {
        causes.extend(likeness(grade, hint).map(|likeness| (likeness, Some(hint))));
    }
    if causes.is_empty() {
        causes.extend(unexplained(grade).map(|cause| (cause, None)));
    }
    causes
}

fn likeness<'a>(grade: &'a Grade, hint: &Hint) -> Option<Likeness<'a>> {
    if let Some(title) = hint.code.title() {
        return Some(Likeness::Kind(title));
    }
    match (&hint.code, &hint.gist) {
        // A compiler's error keeps its names, since two missing functions are two mistakes.
        (Cause::Exception, Some(gist)) => Some(Likeness::Message(without_values(gist))),
        (Cause::Exception | Cause::CompileError, None) => unexplained(grade),
        (_, gist) => Some(Likeness::Message(gist.as_ref().unwrap_or(&hint.text).clone())),
    }
}

/// Numbers, and a value that is quoted after a colon, come from the input.
fn without_values(message: &str) -> String {
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(: )['"].*['"]|-?\b\d+\b"#).expect("the pattern is valid"));
    VALUE.replace_all(message, "${1}…").replace("….", "…")
}

fn unexplained(grade: &Grade) -> Option<Likeness<'_>> {
    if grade.verdict == Verdict::CompileError {
        let error = first_error(grade.language?, &grade.build.as_ref()?.messages);
        return error
            .map(|it| it.gist())
            .or_else(|| summary::observation(grade))
            .map(Likeness::Message);
    }
    // Unrelated exceptions end with the same status, so only standard error tells them apart.
    let evidence = grade.first_failure()?.1.evidence.as_ref();
    let crash = if grade.verdict == Verdict::RuntimeError { evidence } else { None };
    let last_words = crash.map(|it| without_values(&it.stderr.bytes.escape_ascii().to_string()));
    Some(Likeness::Behaviour {
        hash: grade.behaviour.as_ref()?,
        last_words: last_words.unwrap_or_default(),
    })
}

fn advice(Member { grade, hint }: &Member) -> Option<&'static str> {
    let mut evidence = grade.cases.iter().filter_map(|case| case.evidence.as_ref());
    let prompts_count = evidence.all(|it| it.dialogue.is_none());
    (hint.is_some_and(|hint| hint.code == Cause::Prompt) && prompts_count).then_some(
        "To allow prompts, put `prompts = \"ignore\"` under `[compare]` in the problem file.",
    )
}

/// That of the hint which gave the cause, or else of the fix, or else of the best other hint.
fn line_of<'a>(&Member { grade, hint }: &Member<'a>) -> Option<(&'a str, usize)> {
    let place = |hint: &'a Hint| hint.file.as_deref().zip(hint.line);
    let fixed = grade.fix.as_ref().and_then(|fix| fix.edits.first());
    let fixed = fixed.map(|edit| (edit.file.as_str(), edit.line));
    hint.and_then(place).or(fixed).or_else(|| grade.hints.iter().find_map(place))
}

fn describe<'a>(cause: Likeness, members: &[Member<'a>]) -> CommonCause<'a> {
    let first_is_hidden = |it: &Member| it.grade.first_failure().is_some_and(|(_, it)| it.hidden);
    let hint_is_hidden = |it: &Member| it.hint.is_some_and(Hint::is_withheld);
    let is_hidden = |it: &Member| first_is_hidden(it) || hint_is_hidden(it);
    let shown = members.iter().find(|it| !is_hidden(it)).unwrap_or(&members[0]);
    let observed = summary::observation(shown.grade);
    let hinted = shown.hint.map(|hint| one_line(&hint.text));
    let (title, example) = match cause {
        Likeness::Kind(title) => (title.into(), hinted),
        Likeness::Message(gist) => {
            let said = |it: &Member| it.hint?.gist.clone();
            let all_say_it = members.iter().all(|it| said(it) == said(shown));
            let shared = if all_say_it { said(shown) } else { None };
            let title = one_line(&shared.unwrap_or(gist));
            let own_words = hinted.filter(|hint| *hint != title);
            (title, own_words.or(observed))
        }
        Likeness::Behaviour { .. } => {
            (observed.unwrap_or(shown.grade.verdict.meaning().into()), None)
        }
    };
    let grades = members.iter().map(|member| member.grade).collect();
    CommonCause {
        title,
        grades,
        lines: members.iter().map(line_of).collect(),
        example,
        advice: advice(shown),
        quotes_hidden_case: is_hidden(shown),
    }
}
