//! A package's jury solutions, each against the verdict of its folder.

use super::{Check, Finding, Level};
use crate::judge::{Explain, GradeOptions};
use crate::model::{CaseResult, Grade, Submission, Verdict, text::shortened};
use crate::problem::{Rule, Solution};

impl Check<'_> {
    pub(super) fn try_solutions(&mut self) {
        let problem = &self.prepared.problem;
        if !problem.is_package {
            return;
        }
        let solutions = problem.solutions.clone();
        let is_skipped = self
            .findings
            .iter()
            .any(|it| it.level == Level::Skipped && it.text.contains("submissions/accepted/"));
        if solutions.iter().all(|solution| solution.folder != "accepted") {
            let level = if is_skipped { Level::Warning } else { Level::Failed };
            self.add(
                level,
                "there is no solution in submissions/accepted/ to prove the cases with",
            );
        }
        self.settle_time_limit();
        // Each further timeout would cost the whole limit, and say little.
        let is_slow = |it: &Solution| only_has_to_time_out(it, self.prepared.cases.len());
        let (slow, others) = solutions.into_iter().partition::<Vec<_>, _>(is_slow);
        for (solutions, give_up_after) in [(others, None), (slow, Some(1))] {
            self.prepared.problem.give_up_after = give_up_after;
            let submissions: Vec<_> = solutions.iter().map(submission).collect();
            let options = GradeOptions { explain: Explain::Nothing, ..GradeOptions::default() };
            let grades =
                self.judge.grade(&self.prepared, &submissions, &options, &|_| {}).submissions;
            for (solution, Submission { id, .. }) in solutions.iter().zip(&submissions) {
                let grade = grades.iter().find(|grade| grade.id == *id);
                self.findings.extend(grade.map(|grade| finding(solution, grade)));
            }
        }
    }

    fn settle_time_limit(&mut self) {
        let Some(multiplier) = self.prepared.problem.time_multiplier else { return };
        let default = self.prepared.problem.limits.time_ms;
        let inferred = self.judge.infer_time_limit(&mut self.prepared, multiplier);
        self.prepared.problem.limits.time_ms = *inferred.as_ref().unwrap_or(&default);
        let limit = self.prepared.problem.limits.time();
        let how = format!("the slowest accepted solution times {multiplier}, rounded up");
        let passed = |_| Level::Passed.of(format!("the time limit is {limit:?}: {how}"));
        self.findings.push(inferred.map_or_else(Finding::from, passed));
    }
}

fn only_has_to_time_out(solution: &Solution, cases: usize) -> bool {
    let [rule] = &solution.rules[..] else { return false };
    let is_scored = rule.score.is_some() || rule.partial;
    rule.required == [Verdict::TimeLimit] && rule.cases.len() == cases && !is_scored
}

fn submission(solution: &Solution) -> Submission {
    let id = format!(
        "{}/{}",
        solution.folder,
        solution.tool.path.file_name().unwrap_or_default().display()
    );
    let (origin, files) = (solution.tool.path.display().to_string(), solution.tool.files.clone());
    Submission { name: id.clone(), id, origin, files, ..Submission::default() }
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
        verdict => match solution.rules.iter().find_map(|rule| breach(rule, grade)) {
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

/// How the grade breaks the rule, as the rest of a sentence about the solution.
fn breach(rule: &Rule, grade: &Grade) -> Option<String> {
    let run =
        || rule.cases.iter().map(|&case| &grade.cases[case]).filter(|it| it.verdict.is_some());
    let has = |verdicts: &[Verdict], case: &CaseResult| {
        case.verdict.is_some_and(|it| verdicts.contains(&in_package_terms(it)))
    };
    let either =
        |verdicts: &[Verdict]| verdicts.iter().map(|it| it.code()).collect::<Vec<_>>().join(" or ");
    let (score, most) = (grade.score.unwrap_or(0.0), grade.max_score);
    if let Some(case) = run().find(|case| !has(&rule.permitted, case)) {
        Some(format!("may get only {}, but gets {}", either(&rule.permitted), described(case)))
    } else if !rule.cases.is_empty() && !run().any(|case| has(&rule.required, case)) {
        Some(format!(
            "should get {} on some case, but does not: it gets {}",
            either(&rule.required),
            grade.verdict
        ))
    } else if rule.partial && !(score > 0.0 && score < most) {
        Some(format!("should score part of {most} points, but scores {score}"))
    } else {
        let outside =
            rule.score.filter(|&(least, most)| score < least - 1e-6 || score > most + 1e-6);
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
