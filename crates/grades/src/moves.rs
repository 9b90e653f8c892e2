//! Whose score moved in a regrade, and why.

use super::ledger::Earlier;
use super::student::{Student, Unjudged, is_absence};
use super::teacher_files::FinalGrades;
use seedjudge_core::model::text::{listed, points, visible};
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades, Verdict};
use std::collections::{BTreeMap, HashMap};

/// One line for each student whose score or verdict is not what it was.
pub fn changes(earlier: &Earlier, now: &FinalGrades) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in &now.gradebook.problems {
        let Some(before) = earlier.problem(&problem.name) else { continue };
        let entry = now.ledger.problems.get(&problem.name);
        let regrade = Regrade {
            before,
            after: problem,
            is_same_problem: entry.is_some_and(|e| earlier.has_version(&problem.name, &e.digest)),
            earlier,
            now,
        };
        let mut pairs: BTreeMap<&str, [Option<&Grade>; 2]> = BTreeMap::new();
        for (side, grades) in [before, problem].into_iter().enumerate() {
            for grade in &grades.submissions {
                pairs.entry(&grade.id).or_default()[side] = Some(grade);
            }
        }
        let moved = pairs.into_values().filter_map(|[old, new]| regrade.line(old, new));
        lines.extend(moved.map(|line| visible(format!("{}: {line}", problem.name))));
    }
    lines
}

/// What made the judge give another result.
#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Unjudged(Unjudged),
    #[error("{}", listed(.0))]
    Cases(Vec<String>),
    #[error("work was handed in")]
    HandedIn,
    #[error("the submission changed")]
    Submission,
    #[error("it could be judged this time")]
    NowJudged,
    #[error("the rubric changed")]
    Rubric,
    #[error("the limits changed")]
    Limits,
    #[error("the compiler's flags changed")]
    Flags,
    #[error("the problem's points changed")]
    Points,
    #[error("the problem's way of judging changed")]
    Judging,
    #[error("the compiler changed")]
    Compiler,
    #[error("nothing changed, so the program's time or output varies between runs")]
    Nothing,
}

struct Regrade<'a> {
    before: &'a ProblemGrades,
    after: &'a ProblemGrades,
    is_same_problem: bool,
    earlier: &'a Earlier,
    now: &'a FinalGrades,
}

impl Regrade<'_> {
    fn line(&self, old: Option<&Grade>, new: Option<&Grade>) -> Option<String> {
        let who = Student::from(new.or(old)?).label();
        Some(match (old, new) {
            (Some(old), Some(new)) if standing(old) == standing(new) && old.score == new.score => {
                return None;
            }
            (Some(old), Some(new)) => {
                format!("{who}: {} -> {}: {}", standing(old), standing(new), self.why(old, new))
            }
            (None, Some(new)) => format!("{who}: new, {}", standing(new)),
            (old, None) => format!("{who}: no longer there, and had {}", standing(old?)),
        })
    }

    fn why(&self, old: &Grade, new: &Grade) -> String {
        let mut causes = Vec::new();
        if (old.verdict, old.raw_score, old.judged_max())
            != (new.verdict, new.raw_score, new.judged_max())
        {
            causes.push(self.why_judged_otherwise(old, new).to_string());
        }
        if old.marks.max_points() != new.marks.max_points() {
            causes.push(Cause::Rubric.to_string());
        }
        let marks = new.marks.items.iter().filter(|mark| !old.marks.items.contains(mark));
        causes.extend(marks.filter_map(|mark| {
            Some(format!("{} is {}/{}", mark.name, points(mark.points?), points(mark.max_points)))
        }));
        let reasons = |grade: &Grade| -> Vec<_> {
            grade.adjustments.iter().map(|adjustment| adjustment.reason.clone()).collect()
        };
        let (had, has) = (reasons(old), reasons(new));
        causes.extend(has.iter().filter(|reason| !had.contains(reason)).cloned());
        // Where a score came or went, the other causes say why.
        let is_worth_saying = old.score.is_some() && new.score.is_some() || causes.is_empty();
        let withdrawn = had.iter().filter(|it| is_worth_saying && !has.contains(it));
        causes.extend(withdrawn.map(|reason| format!("withdrawn ({reason})")));
        causes.join("; ")
    }

    fn why_judged_otherwise(&self, old: &Grade, new: &Grade) -> Cause {
        let compiler = |book: &Gradebook| book.compilers.get(&new.language?).cloned();
        let flags = |grade: &Grade| grade.build.as_ref().map(|build| build.flags.clone());
        if new.verdict == Verdict::JudgeError {
            Cause::Unjudged(Unjudged::recorded_in(new))
        } else if is_absence(old) {
            Cause::HandedIn
        } else if old.source_digest != new.source_digest {
            Cause::Submission
        } else if old.verdict == Verdict::JudgeError {
            Cause::NowJudged
        } else if let Some(cases) = self.changed_cases(new) {
            Cause::Cases(cases)
        } else if self.before.limits != self.after.limits {
            Cause::Limits
        } else if flags(old) != flags(new) {
            Cause::Flags
        } else if !self.is_same_problem {
            let verdicts =
                |grade: &Grade| -> Vec<_> { grade.cases.iter().map(|c| c.verdict).collect() };
            if verdicts(old) == verdicts(new) { Cause::Points } else { Cause::Judging }
        } else if compiler(&self.earlier.gradebook) != compiler(&self.now.gradebook) {
            Cause::Compiler
        } else {
            Cause::Nothing
        }
    }

    /// Each added, changed or removed case, with this student's verdict on it.
    fn changed_cases(&self, new: &Grade) -> Option<Vec<String>> {
        let mut had: HashMap<_, _> =
            self.before.cases.iter().map(|case| (&case.name, &case.digest)).collect();
        let mut changes = Vec::new();
        for (case, result) in self.after.cases.iter().zip(&new.cases) {
            let verdict = result.verdict.map_or("not run", Verdict::code);
            match had.remove(&case.name) {
                None => changes.push(format!("case {} is new ({verdict})", case.name)),
                Some(digest) if *digest != case.digest => {
                    changes.push(format!("case {} changed ({verdict})", case.name));
                }
                Some(_) => {}
            }
        }
        let removed = self.before.cases.iter().filter(|case| had.contains_key(&case.name));
        changes.extend(removed.map(|case| format!("case {} was removed", case.name)));
        (!changes.is_empty()).then_some(changes)
    }
}

fn standing(grade: &Grade) -> String {
    match grade.score {
        Some(score) => format!("{} {}/{}", grade.verdict, points(score), points(grade.max_score)),
        None => grade.verdict.to_string(),
    }
}
