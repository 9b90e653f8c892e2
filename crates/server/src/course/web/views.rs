//! What several templates are given.

use super::Visit;
use crate::course::assignment::{Assignment, Counts};
use crate::course::work::Work;
use crate::store::StoredRun;
use crate::templates::segment;
use crate::{Account, Edition, Refusal};
use jiff::Timestamp;
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::text::{counted, points};
use seedjudge_core::model::{LatePolicy, Verdict};
use seedjudge_grades::{NOT_MARKED, report};

/// An assignment's dates and rules, as they are for one student if `work` is given.
pub fn terms(assignment: &Assignment, work: Option<&Work>, now: Timestamp) -> Value {
    let usual = || assignment.window("", &Default::default());
    let window = work.map_or_else(usual, |work| work.window);
    let shown = |moment: Option<Timestamp>| moment.map(|it| assignment.shown(it, false));
    let has_passed = |moment: Option<Timestamp>| moment.is_some_and(|it| it <= now);
    let takes_late = window.closes != window.due;
    // A teacher can hand in for a student who has no attempt left, which gives them one.
    let allowed = work.map_or(assignment.attempts, Work::attempts);
    let used = work.map(|work| work.runs.len());
    context! {
        state => match () {
            _ if !assignment.has_opened(now) => "not open yet",
            _ if has_passed(window.closes) => "closed",
            _ if has_passed(window.due) => "past due",
            _ => "open",
        },
        opens => shown(assignment.opens),
        due => shown(window.due),
        closes => if takes_late { shown(window.closes) } else { None },
        is_extended => window.is_extended,
        late => if takes_late && window.due.is_some() { late_rule(&assignment.late) } else { None },
        attempts => allowed.map(|most| (most as usize).max(used.unwrap_or(0))),
        used,
        counts => if assignment.counts == Counts::Best { "best" } else { "last" },
    }
}

fn late_rule(late: &LatePolicy) -> Option<String> {
    let mut rule = format!("{}% off for each day that has begun", points(late.per_day?.0));
    rule.extend(late.max.map(|most| format!(", up to {}%", points(most.0))));
    let minutes =
        late.grace.and_then(|grace| Some(grace.minutes()? as usize)).filter(|&minutes| minutes > 0);
    rule.extend(minutes.map(|minutes| format!(", after {} of grace", counted(minutes, "minute"))));
    Some(rule)
}

/// The score that `run` gives, or that there is without any.
pub fn score(work: &Work, edition: &Edition, run: Option<&StoredRun>) -> Value {
    let grade = work.final_grade(edition, run, work.outline(edition, run));
    let has_rubric = !edition.problem().rubric.is_empty();
    let points = grade.score.filter(|_| !has_rubric || !grade.marks.is_empty());
    context! {
        points,
        most => grade.max_score,
        so_far => run.filter(|_| has_rubric).and_then(|run| work.before_marks(edition, run)),
        is_flagged => grade.adjustments.iter().any(|it| it.stale || it.needs_attention),
    }
}

pub fn run(work: &Work, edition: &Edition, run: &StoredRun) -> Value {
    context! {
        id => run.id,
        attempt => work.attempt(run),
        time => work.assignment.shown(run.at, true),
        verdict => run.verdict.map(Verdict::code),
        regrading => run.waiting && run.verdict.is_some(),
        is_late => work.delay(run).is_some(),
        counts => Some(run) == work.counting(),
        is_marked => work.is_marked(run) && !work.decision.marks.is_empty(),
        comments => work.comments().filter(|(placed, _)| placed.source == run.source).count(),
        score => score(work, edition, Some(run)),
    }
}

/// What the pages on one student's work share: whose it is, and the feedback on `run` with its sources.
pub fn feedback(
    visit: &Visit,
    work: &Work,
    edition: &Edition,
    run: Option<&StoredRun>,
) -> Result<Value, Refusal> {
    let audience = visit.audience(work.assignment);
    visit.site.blocking(|| {
        let mut judged = run.map_or(Ok(None), |run| visit.site.served.feedback(work, edition, run))?;
        // For all that the student knows, it is marked.
        if let Some(problem) = &mut judged
            && !visit.is_staff()
            && visit.snapshot.is_held(work.assignment)
        {
            problem.submissions[0].adjustments.retain(|it| !it.reason.starts_with(NOT_MARKED));
        }
        let grade = judged.as_ref().map(|problem| (problem, &problem.submissions[0]));
        // Why the judge failed can name and quote the problem's own files.
        let grade =
            grade.filter(|(_, it)| audience.is_teacher() || it.verdict != Verdict::JudgeError);
        let sources =
            grade.map(|(problem, grade)| report::grade_sources_html(problem, grade, audience));
        Ok(context! {
            name => work.assignment.name(),
            title => edition.problem().title.as_str(),
            student => Serde(work.student),
            is_held => visit.snapshot.is_held(work.assignment),
            terms => terms(work.assignment, Some(work), visit.now),
            feedback => grade.map(|(problem, grade)| report::grade_html(problem, grade, audience)),
            sources => sources.unwrap_or_default(),
            paths => Serde(grade.map(|(_, it)| Vec::from_iter(it.sources.iter().map(|it| &it.path)))),
        })
    })
}

/// The newest first.
pub fn runs(work: &Work, edition: &Edition) -> Vec<Value> {
    work.runs.iter().rev().map(|it| run(work, edition, it)).collect()
}

/// A student, with the address of the staff's page on their work.
pub fn who(assignment: &Assignment, student: &Account) -> Value {
    context! { address => decision_address(assignment, student), ..Value::from(Serde(student)) }
}

pub fn class_address(assignment: &Assignment) -> String {
    format!("/teacher/{}/", segment(assignment.name()))
}

/// That of the staff's page on this work. The class report's links have the same form.
pub fn decision_address(assignment: &Assignment, student: &Account) -> String {
    format!("{}students/{}.html", class_address(assignment), segment(&student.id))
}
