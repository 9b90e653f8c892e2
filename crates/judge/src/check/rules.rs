//! The reference is held to the rules, since students are.

use super::findings::{Check, Level};
use crate::error::JudgeError;
use crate::prepared::program_of_all;
use crate::problem::Tool;
use crate::rules;
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::counted;

impl Check {
    pub(super) fn try_rules(&mut self) {
        let problem = &self.prepared.problem;
        let count = counted(problem.suite.rules.len(), "rule");
        let doubts: Vec<_> = problem.suite.doubts().map(|it| Level::Warning.of(it)).collect();
        let findings = match problem.answers.reference_program() {
            _ if problem.suite.rules.is_empty() => return,
            Some(reference) => match self.broken_rules(reference) {
                Ok(broken) if broken.is_empty() => {
                    vec![Level::Passed.of(format!("the reference keeps {count}"))]
                }
                Ok(broken) => broken.into_iter().map(|it| Level::Failed.of(it)).collect(),
                Err(error) => vec![error.into()],
            },
            _ => vec![
                Level::Skipped.of(format!("{count} not tried: there is no reference's source")),
            ],
        };
        self.list(doubts);
        self.list(findings);
    }

    fn broken_rules(&self, reference: &Tool) -> Result<Vec<String>, JudgeError> {
        let (prepared, problem) = (&self.prepared, &self.prepared.problem);
        let mut program = program_of_all(problem, &reference.files)
            .map_err(|why| InputError::in_file(&reference.path, why))?;
        let messages = match problem.suite.has_only_commands() {
            true => String::new(),
            false => prepared.build_program(&program)?.messages,
        };
        let support = &reference.files[reference.own_files..];
        program.files.retain(|file| support.iter().all(|it| it.path != file.path));
        let rulings =
            rules::judge(prepared, &program, &messages, true).into_iter().zip(&problem.suite.rules);
        let broken = rulings.filter(|(ruling, _)| !ruling.is_accepted());
        let said = broken.map(|(ruling, case)| {
            format!(
                "the reference breaks the rule `{}`: {}",
                case.name,
                ruling.reason.unwrap_or_default()
            )
        });
        Ok(said.collect())
    }
}
