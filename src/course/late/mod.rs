//! Who was late, and what it costs them.

mod claims;
mod penalty;

pub use claims::percent;
pub use penalty::apply;

use super::batch::Batch;
use super::ledger::{Ground, Lateness, ProblemLedger};
use super::options::Options;
use super::sheet::Sheet;
use super::student::{Student, remark_on};
use crate::intake::read_table;
use crate::model::{InputError, LatePolicy, ProblemGrades};
use claims::{Claim, Claims};
use std::collections::HashSet;

pub struct Late {
    /// For late work that the policy does not price.
    flat: Option<f64>,
    policy: Option<LatePolicy>,
    list: Option<Claims>,
    sheet: Option<Claims>,
}

impl Late {
    pub fn read(
        batch: &Batch,
        options: &Options,
        sheet: Option<&Sheet>,
        students: &[Student],
    ) -> Result<Self, InputError> {
        let (flat, policy) = (options.late_penalty, batch.late.clone());
        if options.late.is_some() && flat.is_none() && policy.is_none() {
            return Err(InputError::new(
                "--late lists late work, but nothing says what that costs",
            )
            .with_hint("add --late-penalty PERCENT, or a [late] table to the problem"));
        }
        let zone = policy.as_ref().and_then(|policy| Some(policy.due.as_ref()?.0.time_zone()));
        let list =
            options.late.as_deref().map(|path| claims::in_list(&read_table(path)?, students, zone));
        let in_sheet = |sheet: &Sheet| {
            let people = sheet.people()?;
            if !people.is_worksheet {
                return Ok(Claims::new());
            }
            if zone.is_some() && list.is_none() {
                claims::refuse_timeless(&sheet.table, &people)?;
            }
            claims::in_worksheet(&sheet.table, &people, sheet.rows_with_work(&people), zone)
        };
        let sheet = sheet.map(in_sheet).transpose()?;
        Ok(Self { flat, list: list.transpose()?, sheet, policy })
    }

    /// Losing a file or a flag must not quietly lift a penalty, or take an extension away.
    pub fn refuse_silent_change(
        &self,
        batch: &Batch,
        ledger: &ProblemLedger,
    ) -> Result<(), InputError> {
        for student in batch.chosen().filter(|_| self.flat != Some(0.0) || self.policy.is_some()) {
            let flag = match ledger.grounds.get(&student.id) {
                _ if !self.has_a_price() && ledger.penalties.contains_key(&student.id) => {
                    "--late-penalty"
                }
                Some(Ground::List) if self.list.is_none() => "--late",
                Some(Ground::Sheet) if self.sheet.is_none() => "--sheet",
                _ => continue,
            };
            let (problem, who) = (&batch.problem, student.label());
            return Err(InputError::new(format!(
                "the last grading of {problem} settled the lateness of {who} with {flag}, which this one lacks"
            ))
            .with_hint(format!("give {flag} again, or do without it with --forget late")));
        }
        Ok(())
    }

    /// Replaces what the ledger says of those who were just graded. Others keep theirs.
    pub fn record(&self, problem: &mut ProblemGrades, ledger: &mut ProblemLedger) -> Vec<String> {
        let mut disputed = Vec::new();
        for grade in &mut problem.submissions {
            let id = &grade.id;
            let claim = |claims: &Option<Claims>| claims.as_ref()?.get(id).copied();
            let (listed, in_sheet) = (claim(&self.list), claim(&self.sheet));
            let (own, lms) = (listed.unwrap_or_default(), in_sheet.unwrap_or_default());
            let is_late = grade.late || own.is_late || lms.is_late;
            let handed_in = own.handed_in.or(lms.handed_in);
            let (lateness, percent) =
                self.price(id, Claim { is_late, handed_in, due: lms.due, ..own });
            if lms.is_late && lateness.is_none() && listed.is_none() && !self.has_extension(id) {
                disputed.push(id.clone());
            }
            let ground = match listed {
                Some(_) => Some(Ground::List),
                None => (lateness.is_some() && !grade.late).then_some(Ground::Sheet),
            };
            let matters = percent > 0.0 || self.flat > Some(0.0) || self.policy.is_some();
            ledger.set_late(id, lateness, percent, ground.filter(|_| matters));
            grade.late = lateness.is_some();
        }
        let disputed = remark_on(
            "late in Moodle, but on time by `due` (is it in Moodle's time zone?)",
            &disputed,
        );
        let idle = self.why_idle(ledger).map(str::to_owned);
        disputed.into_iter().chain(idle).collect()
    }

    /// An extension that is nobody's may be a typo, or that of a student who is still working.
    pub fn unused_extensions(&self, problem: &ProblemGrades) -> Option<String> {
        let ids: HashSet<_> = problem.submissions.iter().map(|grade| &grade.id).collect();
        let extensions = self.policy.as_ref()?.extensions.as_ref()?;
        let unused: Vec<_> = extensions.keys().filter(|id| !ids.contains(id)).collect();
        remark_on(&format!("{}: an extension, but no student with this id", problem.name), &unused)
    }

    fn price(&self, id: &str, claim: Claim) -> (Option<Lateness>, f64) {
        let flat = self.flat.unwrap_or(0.0);
        let by_clock = self.policy.as_ref().and_then(|policy| {
            let due = policy.due_for(id, &policy.due.as_ref()?.0);
            let seconds = claim.handed_in?.as_second()
                - claim.due.map_or(due, |own| own.max(due)).as_second();
            let has_daily_price = policy.per_day.is_some() || policy.forgives(seconds);
            Some((seconds, if has_daily_price { policy.penalty(seconds) } else { flat }))
        });
        let needs_time = self.policy.as_ref().is_some_and(|policy| policy.penalty(i64::MAX) > 0.0);
        match (by_clock, claim.penalty) {
            (Some((seconds @ 1.., percent)), own) => {
                (Some(Lateness::Seconds(seconds)), own.unwrap_or(percent))
            }
            (Some(_), None | Some(0.0)) => (None, 0.0),
            (_, Some(own)) => (Some(Lateness::Marked), own),
            (None, None) if !claim.is_late => (None, 0.0),
            (None, None) if needs_time && self.flat.is_none() => (Some(Lateness::NeedsTime), 0.0),
            (None, None) => (Some(Lateness::Marked), flat),
        }
    }

    fn has_a_price(&self) -> bool {
        self.flat.is_some() || self.policy.is_some()
    }

    fn has_extension(&self, id: &str) -> bool {
        let extensions = self.policy.as_ref().and_then(|policy| policy.extensions.as_ref());
        extensions.is_some_and(|extensions| extensions.contains_key(id))
    }

    fn why_idle(&self, ledger: &ProblemLedger) -> Option<&'static str> {
        let mut claims = self.list.iter().chain(&self.sheet).flat_map(Claims::values);
        if self.policy.is_some() && claims.all(|claim| claim.handed_in.is_none()) {
            Some(
                "[late] has no times to go by: give Moodle's worksheet with --sheet, or a list with --late",
            )
        } else if self.flat > Some(0.0) && ledger.lateness.is_empty() && ledger.penalties.is_empty()
        {
            Some("nobody is marked as late, so the penalty changes nothing; --late takes a list")
        } else {
            None
        }
    }
}
