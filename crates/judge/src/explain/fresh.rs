//! A line for a student who fails only hidden cases, from a fresh seed that fails too.

use super::inquiry::{Inquiry, Subject};
use crate::fix::{failing_seed, secrecy};
use seedjudge_core::model::Hint;
use seedjudge_lang::diagnose::Code;

impl Inquiry<'_> {
    /// It works on a copy of the problem that has no hidden case, so none can choose the line.
    pub(super) fn on_a_fresh_seed(&self) -> Option<Vec<Hint>> {
        let Subject { program, build, .. } = *self.subject;
        let mut prepared = secrecy::without_hidden_cases(self.prepared)?;
        let (mut seed, failure) = failing_seed(&prepared, program).ok()??;
        seed.record.name = "a random input".into();
        seed.record.hidden = false;
        let public = self.cases().filter(|(_, case, _)| !case.record.hidden);
        let public = public.map(|(_, case, judged)| (case.clone(), judged.clone()));
        let (cases, judged): (Vec<_>, Vec<_>) = public.chain([(seed, failure)]).unzip();
        prepared.cases = cases;

        let (subject, code) = (&Subject { program, build, judged: &judged }, Code::new(program));
        let inquiry = Inquiry { prepared: &prepared, subject, code, reads_hidden_cases: false };
        let mut witnesses = inquiry.witnesses();
        witnesses.iter_mut().for_each(|witness| witness.is_first = false);
        let findings = witnesses.iter().filter_map(|it| Some(it.hint(it.finding.clone()?)));
        let mut hints: Vec<_> = findings.collect();
        if witnesses.iter().any(|witness| witness.needs_explaining()) {
            hints.extend(inquiry.with_sanitizers(&witnesses, &mut Vec::new()));
        }
        hints.retain(|hint| hint.line.is_some());
        hints.extend(inquiry.about_the_line(&witnesses, &hints));
        Some(hints)
    }
}
