//! Whether a program draws other random numbers than the reference does.

use super::inquiry::Inquiry;
use super::witness::Witness;
use crate::plan::Plan;
use crate::prepared::{ReadyCase, program_of_all};
use crate::problem::{Judging, Reference};
use seedjudge_core::compare::{Outcome, compare};
use seedjudge_core::model::{Hint, Invocation, Rand, Verdict};
use seedjudge_core::monster;
use seedjudge_lang::diagnose::{Code, seed};
use seedjudge_lang::toolchain::BuildPlan;
use std::sync::OnceLock;

impl Inquiry<'_> {
    pub(super) fn about_seed(&self, witness: &Witness, is_seeded: &OnceLock<bool>) -> Option<Hint> {
        // With other numbers, a case passes only by luck.
        let is_mostly_wrong = 2 * self.count(Verdict::WrongAnswer) > self.subject.judged.len();
        let is_wrong =
            witness.verdict() == Verdict::WrongAnswer && witness.judged.ruling.difference.is_some();
        if !is_mostly_wrong || !is_wrong || !is_seeded.get_or_init(|| self.is_seeded()) {
            return None;
        }
        if let Some(finding) = seed::in_source(&self.code) {
            return Some(finding.shown());
        }
        self.same_for_every_seed().or_else(|| self.right_under_other_rand(witness))
    }

    /// Whether the answers depend on `rand()`. Elsewhere a program may seed it as it likes.
    fn is_seeded(&self) -> bool {
        let problem = &self.prepared.problem;
        let is_one_number = |case: &ReadyCase| {
            str::from_utf8(case.invocation.input.trim_ascii())
                .is_ok_and(|text| text.parse::<i32>().is_ok())
        };
        matches!(problem.answers.judging, Judging::Compare)
            && match &problem.answers.reference {
                Some(Reference::Monster) => true,
                Some(Reference::Program(reference)) => program_of_all(problem, &reference.files)
                    .is_ok_and(|program| seed::calls_rand(&Code::new(&program))),
                // A students' bundle has no reference, but its statement tells.
                None => {
                    problem.statement.as_ref().is_some_and(|text| text.contains("srand"))
                        && self.prepared.cases.iter().all(is_one_number)
                }
            }
    }

    fn same_for_every_seed(&self) -> Option<Hint> {
        let outputs = self.cases().filter_map(|(_, case, judged)| {
            Some((case.answer(), &judged.execution.as_ref()?.stdout[..]))
        });
        Some(seed::same_for_every_seed(&self.code, &outputs.take(3).collect::<Vec<_>>())?.shown())
    }

    fn right_under_other_rand(&self, witness: &Witness) -> Option<Hint> {
        let problem = &self.prepared.problem;
        let comparison = self.prepared.comparison(witness.case);
        let is_right_under = |&rand: &Rand| {
            let answer = self.answer_under(rand, &witness.case.invocation);
            // A short answer, such as a die's throw, would match by chance.
            answer.is_some_and(|answer| {
                answer.len() > 4
                    && !matches!(
                        compare(comparison, &answer, &witness.execution.stdout),
                        Outcome::Wrong(_)
                    )
            })
        };
        let used = Rand::ALL
            .into_iter()
            .filter(|&rand| rand != problem.build.rand)
            .find(is_right_under)?;
        Some(witness.hint(seed::right_under(used, problem.build.rand)))
    }

    fn answer_under(&self, rand: Rand, invocation: &Invocation) -> Option<Vec<u8>> {
        let problem = &self.prepared.problem;
        let Reference::Program(reference) = problem.answers.reference.as_ref()? else {
            return monster::answer(&invocation.input, rand);
        };
        let program = program_of_all(problem, &reference.files).ok()?;
        let plan = BuildPlan { rand, ..self.prepared.build_plan(&program) };
        let build = self.prepared.build(plan).ok()?.build?;
        let execution = self.execute(&Plan::new(&build, problem.tool_limits(), invocation))?;
        execution.succeeded().then_some(execution.stdout)
    }
}
