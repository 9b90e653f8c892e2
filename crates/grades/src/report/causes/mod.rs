//! Why a class fails: the students who share each cause, the commonest first.

mod message;
mod titles;

use super::summary::{self, one_line};
use seedjudge_core::model::{Fix, Grade, Hint, ProblemGrades, Verdict};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub struct CommonCause<'a> {
    /// One line, which is true of them all.
    pub title: String,
    /// Two or more, in the gradebook's order.
    pub grades: Vec<&'a Grade>,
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
enum Cause<'a> {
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
fn causes_of(grade: &Grade) -> BTreeMap<Cause<'_>, Option<&Hint>> {
    // A line and a fix say where one student went wrong, and not why.
    let hints =
        grade.hints.iter().filter(|it| it.code != Fix::HINT && !it.is_observation()).enumerate();
    let hints = hints.filter(|(rank, hint)| *rank == 0 || hint.code == "known-mistake");
    let mut causes = BTreeMap::new();
    for (_, hint) in hints {
        let by_message = || Cause::Message(message::gist(grade, hint));
        causes.insert(titles::of(&hint.code).map_or_else(by_message, Cause::Kind), Some(hint));
    }
    if causes.is_empty() {
        causes.extend(unexplained(grade).map(|cause| (cause, None)));
    }
    causes
}

fn unexplained(grade: &Grade) -> Option<Cause<'_>> {
    if grade.verdict == Verdict::CompileError {
        return Some(Cause::Message(message::of_compiler(&summary::observation(grade)?)));
    }
    // Unrelated exceptions end with the same status, so only standard error tells them apart.
    let evidence = grade.first_failure()?.1.evidence.as_ref();
    let crash = evidence.filter(|_| grade.verdict == Verdict::RuntimeError);
    let last_words =
        crash.map(|it| message::without_values(&it.stderr.bytes.escape_ascii().to_string()));
    Some(Cause::Behaviour {
        hash: grade.behaviour.as_ref()?,
        last_words: last_words.unwrap_or_default(),
    })
}

fn advice(Member { grade, hint }: &Member) -> Option<&'static str> {
    let mut evidence = grade.cases.iter().filter_map(|case| case.evidence.as_ref());
    let prompts_count = evidence.all(|it| it.dialogue.is_none());
    (hint.is_some_and(|hint| hint.code == "prompt") && prompts_count).then_some(
        "To allow prompts, put `prompts = \"ignore\"` under `[compare]` in the problem file.",
    )
}

fn describe<'a>(cause: Cause, members: &[Member<'a>]) -> CommonCause<'a> {
    let first_is_hidden = |it: &Member| it.grade.first_failure().is_some_and(|(_, it)| it.hidden);
    let hint_is_hidden = |it: &Member| it.hint.is_some_and(|hint| hint.withheld_text.is_some());
    let is_hidden = |it: &Member| first_is_hidden(it) || hint_is_hidden(it);
    let shown = members.iter().find(|it| !is_hidden(it)).unwrap_or(&members[0]);
    let observed = summary::observation(shown.grade);
    let hinted = shown.hint.map(|hint| one_line(&hint.text));
    let (title, example) = match cause {
        Cause::Kind(title) => (title.into(), hinted),
        Cause::Message(gist) => {
            let said = |it: &Member| Some(message::without_place(it.grade, it.hint?));
            let shared = said(shown).filter(|_| members.iter().all(|it| said(it) == said(shown)));
            let title = one_line(&shared.unwrap_or(gist));
            let own_words = hinted.filter(|hint| *hint != title);
            (title, own_words.or(observed))
        }
        Cause::Behaviour { .. } => (observed.unwrap_or(shown.grade.verdict.meaning().into()), None),
    };
    let grades = members.iter().map(|member| member.grade).collect();
    CommonCause {
        title,
        grades,
        example,
        advice: advice(shown),
        quotes_hidden_case: is_hidden(shown),
    }
}
