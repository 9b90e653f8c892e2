//! The ruling on a call or a piece of code, from what its harness reported. Pure.

use super::complaint::one_line;
use super::verdict::Ruling;
use seedjudge_core::compare::{
    Expected, Returns, is_same_value, may_be_same_value, quoted, shown_pair, shown_value,
};
use seedjudge_core::model::{Comparison, End, Execution, Language, Verdict};
use seedjudge_lang::harness::{Action, Probe, Report};
use seedjudge_lang::toolchain::Origin;

/// Nothing when the probe has no fault of its own, which leaves the rest of the case to decide.
pub fn ruling(
    probe: &Probe,
    origin: &Origin,
    expected: &Expected,
    comparison: &Comparison,
    execution: &Execution,
) -> Option<Ruling> {
    let language = origin.program.language;
    let subject = subject(probe, language);
    let wrong = |reason| Some(Ruling::failed(Verdict::WrongAnswer, reason));
    let has_exited = matches!(execution.end, End::Exited(_));
    // Any other status is a fault already.
    let is_status_right = matches!(execution.end, End::Exited(it) if expected.exit.allows(it));
    let report = Report::of(execution);
    if let (Report::Value(_), Some(lacking)) = (&report, lacking(probe, origin)) {
        return wrong(format!("{subject} fails: your code has no {lacking}"));
    }
    match (report, &expected.returns) {
        (Report::CannotRun(why), ..) => Some(Ruling::failed(
            Verdict::JudgeError,
            format!("{subject} cannot run: {}", one_line(&why)),
        )),
        (Report::Failed(why), ..) => wrong(format!("{subject} fails: {}", one_line(&why))),
        _ if !has_exited => None,
        (Report::Missing, Some(Returns::Value(wanted))) if is_status_right => {
            wrong(format!("{subject} should return {}; it ended the program", shown_value(wanted)))
        }
        (Report::Missing, ..) if is_status_right && !probe.may_exit => {
            wrong(format!("the program exits before {subject} has ended"))
        }
        (Report::Value(found), Some(Returns::Value(wanted))) => {
            if is_same_value(comparison, wanted, &found, language) {
                return None;
            }
            if may_be_same_value(comparison, wanted, &found, language) {
                let found = shown_pair(wanted, &found).1;
                let why = format!(
                    "{subject} returned {found}, which cannot be compared; print it with `code`"
                );
                return Some(Ruling::failed(Verdict::JudgeError, why));
            }
            let (wanted, found) = shown_pair(wanted, &found);
            wrong(format!("{subject} should return {wanted}; it returned {found}"))
        }
        _ => None,
    }
}

/// A failure is no verdict on the student where the harness doubts what the probe saw.
pub fn unless_doubted(ruling: Ruling, execution: &Execution) -> Ruling {
    match Report::doubt(execution) {
        Some(doubt) if ruling.verdict != Verdict::Accepted => Ruling::failed(
            Verdict::JudgeError,
            format!("the case fails, but perhaps only because {}", one_line(&doubt)),
        ),
        _ => ruling,
    }
}

/// The functions that a library answered in the student's place, in words.
fn lacking(probe: &Probe, origin: &Origin) -> Option<String> {
    let names = probe.lacking(origin.defined()?, origin.program.language);
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    (!names.is_empty()).then(|| names.join(" or "))
}

/// For a probe that could not be built with the program.
pub fn unbuilt(probe: &Probe, language: Language, why: &str) -> Ruling {
    let reason = format!("{} does not build: {}", subject(probe, language), one_line(why));
    Ruling::failed(Verdict::WrongAnswer, reason)
}

fn subject(probe: &Probe, language: Language) -> String {
    match probe.action {
        Action::Call(_) => quoted(probe.text(language).unwrap_or_default().trim()),
        Action::Code(_) => "the case's code".to_owned(),
        Action::Test(..) => "the test".to_owned(),
    }
}
