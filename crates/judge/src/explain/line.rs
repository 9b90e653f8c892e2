//! The line that a failing program was at, as a traced copy of it shows.

use super::inquiry::Inquiry;
use super::witness::Witness;
use crate::rewritten::{Speed, Tracer};
use seedjudge_core::compare::{Outcome, compare, tokens};
use seedjudge_core::model::{End, Hint, Language, Limit, SourceFile};
use seedjudge_lang::diagnose::{Cause, Finding, observed};
use seedjudge_lang::fix::words;

impl Inquiry<'_> {
    /// A guess and then what was seen. There is no need to guess where one of the `causes` has a line.
    pub(super) fn about_the_line(&self, witnesses: &[Witness], causes: &[Hint]) -> Vec<Hint> {
        let seen = self.first_observation(witnesses);
        let has_line = causes.iter().any(|hint| hint.line.is_some());
        let guess = if has_line { None } else { self.guess(seen.as_ref()) };
        guess.into_iter().chain(seen.map(|(witness, finding)| witness.hint(finding))).collect()
    }

    fn first_observation<'w>(
        &self,
        witnesses: &'w [Witness<'w>],
    ) -> Option<(&'w Witness<'w>, Finding)> {
        let mut traceable =
            witnesses.iter().filter(|witness| self.is_traceable(witness)).peekable();
        traceable.peek()?;
        let tracer = Tracer::new(self.prepared, self.subject.program, Speed::AsGraded)?;
        traceable.find_map(|witness| Some((witness, self.observe(&tracer, witness)?)))
    }

    fn observe(&self, tracer: &Tracer, witness: &Witness) -> Option<Finding> {
        let (end, mut report) = tracer.run(witness.case)?;
        if self.may_run_teachers_main(witness) {
            report.forget_main();
        }
        match witness.execution.end {
            End::Exceeded(_) if end == End::Exited(0) => None,
            End::Exceeded(_) => observed::running_loop(&self.code, &report),
            own if own != end => None,
            End::Exited(status) if !witness.case.expected.exit.allows(status) => {
                observed::failing_exit(&self.code, &report, status)
            }
            _ => {
                let (offset, is_missing) = self.first_fault(witness)?;
                observed::wrong_output(
                    &self.code,
                    &report,
                    witness.execution.printed(),
                    witness.execution.offset_in_printed(offset),
                    is_missing,
                )
            }
        }
    }

    fn may_run_teachers_main(&self, witness: &Witness) -> bool {
        let is_script = |language| seedjudge_lang::of(language).grammar().runs_top_level;
        let may_start = |file: &SourceFile| {
            Language::of_file(&file.path).is_some_and(is_script)
                || words::holds(&file.bytes, "main")
        };
        witness.case.invocation.probe.is_some()
            || self.prepared.problem.build.provided.iter().any(may_start)
    }

    /// Its offset in the output, and whether the answer has more words from there on.
    pub(super) fn first_fault(&self, witness: &Witness) -> Option<(usize, bool)> {
        let (ruling, output) = (&witness.judged.ruling, &witness.execution.stdout);
        let Some(pattern) = &witness.case.expected.extract else {
            let at = ruling.difference?;
            let rest = witness.case.answer().get(at.answer_offset..)?;
            // The statement that ended a line too early says more than the program's end does.
            let ends_line_early = output.get(at.output_offset) == Some(&b'\n')
                && output[..at.output_offset].last().is_some_and(|&it| it != b'\n')
                && rest.first().is_some_and(|it| !it.is_ascii_whitespace());
            return Some((at.output_offset, tokens(rest).next().is_some() && !ends_line_early));
        };
        let comparison = self.prepared.comparison(witness.case);
        let values = |text| pattern.extract(text, comparison.ignore_case);
        let (wanted, found) = (values(witness.case.expected.answer()?), values(output));
        let (Outcome::Wrong(at) | Outcome::Layout(at)) =
            compare(comparison, wanted.values.as_bytes(), found.values.as_bytes())
        else {
            return None;
        };
        let (alike, rest) = found.values.as_bytes().split_at(at.output_offset);
        if tokens(rest).next().is_none() {
            return Some((output.len(), true));
        }
        // Each match is one line of the values. Its place is known only in valid text.
        let start = *found.starts.get(alike.iter().filter(|&&byte| byte == b'\n').count())?;
        str::from_utf8(&output[..start.min(output.len())]).is_ok().then_some((start, true))
    }

    fn is_traceable(&self, witness: &Witness) -> bool {
        match witness.execution.end {
            _ if self.is_interactive() => false,
            End::Exited(status) if witness.case.expected.exit.allows(status) => {
                self.first_fault(witness).is_some()
            }
            // An exception and `void main` name their own lines.
            End::Exited(_) => {
                witness.finding.as_ref().is_none_or(|it| it.cause == Cause::ExitStatus)
            }
            End::Exceeded(limit) => matches!(limit, Limit::Cpu | Limit::Stdout | Limit::Memory),
            End::Signalled(_) => false,
        }
    }
}
