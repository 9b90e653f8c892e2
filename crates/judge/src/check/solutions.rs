//! A package's jury solutions, each against the verdict of its folder.

use super::findings::{Check, Finding, Level};
use crate::problem::{Promise, Proof, Solution};
use crate::time_limit::{Timing, grade_solutions, infer_time_limit};
use seedjudge_core::model::{CaseResult, Grade, Verdict, text::shortened};

impl Check {
    pub(super) fn try_solutions(&mut self) {
        let mut solutions = self.prepared.problem.checks.solutions.clone();
        if self.prepared.problem.checks.proof == Proof::AcceptedSolutions
            && solutions.iter().all(|it| it.folder != "accepted")
        {
            let is_accepted = |it: &Finding| it.text.contains("submissions/accepted/");
            let level =
                if self.findings.iter().any(is_accepted) { Level::Warning } else { Level::Failed };
            self.add(
                level,
                "there is no solution in submissions/accepted/ to prove the cases with",
            );
        }
        let mut graded = self.settle_time_limit();
        solutions.retain(|it| graded.iter().all(|(done, _)| done.tool.path != it.tool.path));
        // Each further timeout would cost the whole limit, and say little.
        let is_slow = |it: &Solution| only_has_to_time_out(it, self.prepared.cases.len());
        let (slow, others): (Vec<_>, _) = solutions.into_iter().partition(is_slow);
        graded.extend(grade_solutions(&self.prepared, others));
        self.prepared.problem.suite.give_up_after = Some(1);
        graded.extend(grade_solutions(&self.prepared, slow));
        graded.sort_by(|(_, a), (_, b)| a.id.cmp(&b.id));
        self.findings.extend(graded.iter().map(|(solution, grade)| finding(solution, grade)));
    }

    /// Returns the solutions that were timed on every case. They need no second run, since
    /// the limit leaves them room.
    fn settle_time_limit(&mut self) -> Vec<(Solution, Grade)> {
        let Some(multiplier) = self.prepared.problem.inferred_time.multiplier else {
            return Vec::new();
        };
        let Ok(timing) = infer_time_limit(&mut self.prepared, multiplier) else {
            let why = "no accepted solution passes, so there is no time limit to infer";
            self.add(Level::Failed, why);
            return Vec::new();
        };
        let Timing { slowest, slowest_solution, graded } = timing;
        let how = format!("the {slowest:.2?} of {slowest_solution} times {multiplier}");
        let limit = self.prepared.problem.limits.time();
        self.add(Level::Passed, format!("the time limit is {limit:?}: {how}, rounded up"));
        graded
    }
}

fn only_has_to_time_out(solution: &Solution, cases: usize) -> bool {
    let [promise] = &solution.promises[..] else { return false };
    let is_scored = promise.score.is_some() || promise.partial;
    promise.required == [Verdict::TimeLimit] && promise.cases.len() == cases && !is_scored
}

fn finding(solution: &Solution, grade: &Grade) -> Finding {
    let id = &grade.id;
    let first = grade.first_failure().map(|(_, case)| case);
    match grade.verdict {
        Verdict::JudgeError => {
            let broken = grade.cases.iter().find(|case| case.verdict == Some(Verdict::JudgeError));
            let why = broken.map(described).or(grade.notes.first().cloned()).unwrap_or_default();
            Level::NotJudged.of(format!("{id} could not be judged: {why}"))
        }
        Verdict::CompileError => {
            let messages = grade.build.as_ref().map_or("", |build| build.messages.trim_end());
            Level::Failed.of(format!("{id} does not build\n{}", shortened(messages, 1000)))
        }
        verdict => match solution.promises.iter().find_map(|promise| breach(promise, grade)) {
            Some(breach) => Level::Failed.of(format!("{id} {breach}")),
            None => {
                let on = first.map(|case| format!(" on case {}", case.name)).unwrap_or_default();
                let score = grade.score.filter(|&score| score > 0.0 && score < grade.max_score);
                let scores = score.map(|score| format!(", and scores {score}")).unwrap_or_default();
                Level::Passed.of(format!("{id} gets {verdict}{on}{scores}"))
            }
        },
    }
}

/// How the grade breaks the promise, as the rest of a sentence about the solution.
fn breach(promise: &Promise, grade: &Grade) -> Option<String> {
    let run =
        || promise.cases.iter().map(|&case| &grade.cases[case]).filter(|it| it.verdict.is_some());
    let has = |verdicts: &[Verdict], case: &CaseResult| {
        case.verdict.is_some_and(|it| verdicts.contains(&in_package_terms(it)))
    };
    let either =
        |verdicts: &[Verdict]| verdicts.iter().map(|it| it.code()).collect::<Vec<_>>().join(" or ");
    let (score, most) = (grade.score.unwrap_or(0.0), grade.max_score);
    if let Some(case) = run().find(|case| !has(&promise.permitted, case)) {
        Some(format!("may get only {}, but gets {}", either(&promise.permitted), described(case)))
    } else if !promise.cases.is_empty() && !run().any(|case| has(&promise.required, case)) {
        Some(format!(
            "should get {} on some case, but does not: it gets {}",
            either(&promise.required),
            grade.verdict
        ))
    } else if promise.partial && !(score > 0.0 && score < most) {
        Some(format!("should score part of {most} points, but scores {score}"))
    } else {
        let outside =
            promise.score.filter(|&(least, most)| score < least - 1e-6 || score > most + 1e-6);
        outside
            .map(|(least, most)| format!("should score from {least} to {most}, but scores {score}"))
    }
}

/// The format knows four verdicts.
fn in_package_terms(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::MemoryLimit => Verdict::RuntimeError,
        Verdict::OutputLimit | Verdict::Presentation => Verdict::WrongAnswer,
        other => other,
    }
}

fn described(case: &CaseResult) -> String {
    let for_judges = case.evidence.as_ref().and_then(|evidence| evidence.judge_message.as_ref());
    let why = for_judges.or(case.reason.as_ref()).map(|why| format!(": {why}")).unwrap_or_default();
    format!("{} on case {}{why}", case.verdict.map_or("nothing", Verdict::code), case.name)
}
