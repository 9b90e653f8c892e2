//! Who was late, and what it costs them.

mod claims;

pub use claims::percent;

use super::batch::Batch;
use super::ledger::{Earlier, LateFile, Lateness, ProblemLedger, TimedWork};
use super::names::{loosely, unambiguous};
use super::options::Options;
use super::sheet::Sheet;
use super::student::{Student, remark_on};
use claims::{Claim, Claims, Stray};
use jiff::Timestamp;
use seedjudge_core::intake::{Layout, read_table};
use seedjudge_core::model::moment::last_instant;
use seedjudge_core::model::{Extension, Grade, InputError, LatePolicy, ProblemGrades};
use std::collections::{BTreeMap, HashSet};

pub struct Late {
    /// For late work that the policy does not price.
    flat: Option<f64>,
    policy: Option<LatePolicy>,
    list: Option<Claims>,
    /// The rows of the list that are nobody's in this class.
    strays: Vec<Stray>,
    sheet: Option<Claims>,
    /// The work came through Moodle, so a worksheet that is up to date has a time for all of it.
    sheet_has_times: bool,
}

impl Late {
    pub fn read(
        batch: &Batch,
        options: &Options,
        sheet: Option<&Sheet>,
        students: &[Student],
    ) -> Result<Self, InputError> {
        let (flat, mut policy) = (options.late_penalty, batch.late.clone());
        if options.late.is_some() && flat.is_none() && policy.is_none() {
            let cause = "--late lists late work, but nothing says what that costs";
            return Err(InputError::new(format!("{}: {cause}", batch.problem))
                .with_hint("add --late-penalty PERCENT, or a [late] table to the problem"));
        }
        if let Some(extensions) = policy.as_mut().and_then(|policy| policy.extensions.as_mut()) {
            spell_as_the_class(extensions, students);
        }
        let zone = policy.as_ref().and_then(|policy| Some(policy.due.as_ref()?.0.time_zone()));
        let list =
            options.late.as_deref().map(|path| claims::in_list(&read_table(path)?, students, zone));
        let (mut in_sheet, mut sheet_has_times) = (sheet.map(|_| Claims::new()), false);
        if let Some(sheet) = sheet
            && let people = sheet.people()?
            && people.is_worksheet
        {
            let time_column = claims::require_times(&people);
            let has_column = time_column.is_ok();
            if zone.is_some() && list.is_none() {
                time_column?;
            }
            let rows = sheet.rows_with_work(&people);
            let claims = claims::in_worksheet(&people, rows, zone)?;
            sheet_has_times = has_column && batch.layout == Layout::Moodle
                || claims.values().any(|claim| claim.written_time.is_some());
            in_sheet = Some(claims);
        }
        let (list, strays) = list.transpose()?.unzip();
        let strays = strays.unwrap_or_default();
        Ok(Self { flat, policy, list, strays, sheet: in_sheet, sheet_has_times })
    }

    /// A row that is nobody's is an error, since the student it was meant for would go free. One
    /// list can serve several problems, of which a student may have skipped some.
    pub fn refuse_strays(
        all: &[&Self],
        kept_problems: &[&str],
        earlier: Option<&Earlier>,
    ) -> Result<(), InputError> {
        let now = all.iter().flat_map(|late| &late.list).flat_map(Claims::keys);
        let ledgers = kept_problems.iter().filter_map(|&name| earlier?.ledger.problems.get(name));
        let files = ledgers.flat_map(|ledger| &ledger.late_files);
        let before = files.filter(|(_, file)| **file == LateFile::List).map(|(id, _)| id);
        let listed: HashSet<_> = now.chain(before).map(|id| loosely(id)).collect();
        for late in all {
            let own: HashSet<_> =
                late.list.iter().flat_map(Claims::keys).map(|id| loosely(id)).collect();
            let is_elsewhere = |id: String| listed.contains(&id) && !own.contains(&id);
            if let Some(stray) = late.strays.iter().find(|it| !is_elsewhere(loosely(&it.id))) {
                return Err(stray.error.clone());
            }
        }
        Ok(())
    }

    /// Losing a file or a flag must not quietly lift a penalty, or take an extension away.
    pub fn refuse_silent_change(
        &self,
        batch: &Batch,
        ledger: &ProblemLedger,
    ) -> Result<(), InputError> {
        if self.flat == Some(0.0) && self.policy.is_none() {
            return Ok(());
        }
        for student in batch.chosen() {
            let flag = match ledger.late_files.get(&student.id) {
                _ if !self.has_a_price() && ledger.penalties.contains_key(&student.id) => {
                    "--late-penalty"
                }
                Some(LateFile::List) if self.list.is_none() => "--late",
                Some(LateFile::Sheet) if self.sheet.is_none() => "--sheet",
                _ => continue,
            };
            let (problem, who) = (&batch.problem, student.label());
            return Err(InputError::new(format!(
                "the last grading of {problem} took the lateness of {who} from {flag}, which this one lacks"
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
            let claim = |claims: &Option<Claims>| claims.as_ref()?.get(id).cloned();
            let (listed, in_sheet) = (claim(&self.list), claim(&self.sheet));
            let is_unknown_to_sheet = in_sheet.as_ref().is_none_or(|claim| claim.denies_work);
            let (own, lms) = (listed.clone().unwrap_or_default(), in_sheet.unwrap_or_default());
            let has_old_time = match (&own.written_time, &lms.written_time) {
                (Some(time), _) => is_time_of_other_work(grade, LateFile::List, time, ledger),
                (None, Some(time)) => is_time_of_other_work(grade, LateFile::Sheet, time, ledger),
                (None, None) => false,
            };
            let is_late = grade.late || own.is_late || lms.is_late;
            // One price for all needs only the status, and `[late]` needs the time.
            let has_no_time = self.sheet_has_times
                && !is_late
                && lms.written_time.is_none()
                && (self.policy.is_some() || is_unknown_to_sheet);
            let handed_in = own.handed_in.or(lms.handed_in);
            let could_cost =
                own.penalty.is_none() && (self.flat > Some(0.0) || self.goes_by_the_clock());
            let (lateness, percent) = match could_cost {
                true if has_old_time => (Some(Lateness::OldTime), 0.0),
                true if has_no_time => (Some(Lateness::NoTime), 0.0),
                _ => self.price(id, Claim { is_late, handed_in, due: lms.due, ..own }),
            };
            if lms.is_late && lateness.is_none() && listed.is_none() && !self.has_extension(id) {
                disputed.push(id.clone());
            }
            let file = match listed {
                _ if percent == 0.0 && self.flat <= Some(0.0) && self.policy.is_none() => None,
                Some(_) => Some(LateFile::List),
                None => (lateness.is_some() && !grade.late).then_some(LateFile::Sheet),
            };
            ledger.set_late(id, lateness, percent, file);
            grade.late = match lateness {
                Some(Lateness::NoTime | Lateness::OldTime) => grade.late || lms.is_late,
                known => known.is_some(),
            };
        }
        let dispute = "late in Moodle, but on time by `due` (is it in Moodle's time zone?)";
        let idle = self.why_idle(ledger).map(str::to_owned);
        remark_on(dispute, disputed).into_iter().chain(idle).collect()
    }

    /// An extension that is nobody's may be a typo, or that of a student who is still working.
    pub fn unused_extensions(&self, problem: &ProblemGrades) -> Option<String> {
        let ids: HashSet<_> = problem.submissions.iter().map(|grade| &grade.id).collect();
        let extensions = self.policy.as_ref()?.extensions.as_ref()?;
        let unused = extensions.keys().filter(|id| !ids.contains(id));
        remark_on(&format!("{}: an extension, but no student with this id", problem.name), unused)
    }

    fn price(&self, id: &str, claim: Claim) -> (Option<Lateness>, f64) {
        let flat = self.flat.unwrap_or(0.0);
        let by_clock = self.policy.as_ref().and_then(|policy| {
            let (usual, handed_in) = (&policy.due.as_ref()?.0, claim.handed_in?);
            let due = policy.due_for(id, usual).max(claim.due.unwrap_or(Timestamp::MIN));
            let due = last_instant(due).to_zoned_datetime(usual.time_zone().clone());
            let seconds = handed_in.as_second() - due.timestamp().as_second();
            let has_daily_price = policy.per_day.is_some() || policy.forgives(&due, handed_in);
            Some((seconds, if has_daily_price { policy.penalty(&due, handed_in) } else { flat }))
        });
        match (by_clock, claim.penalty) {
            (Some((seconds @ 1.., percent)), own) => {
                (Some(Lateness::Seconds(seconds)), own.unwrap_or(percent))
            }
            (Some(_), None | Some(0.0)) => (None, 0.0),
            (_, Some(own)) => (Some(Lateness::Marked), own),
            (None, None) if !claim.is_late => (None, 0.0),
            (None, None) if self.goes_by_the_clock() && self.flat.is_none() => {
                (Some(Lateness::NeedsTime), 0.0)
            }
            (None, None) => (Some(Lateness::Marked), flat),
        }
    }

    fn goes_by_the_clock(&self) -> bool {
        self.policy.as_ref().is_some_and(LatePolicy::goes_by_the_clock)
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

/// Whether this time was first seen with other sources. If not, it is noted as that of this work.
fn is_time_of_other_work(
    grade: &Grade,
    file: LateFile,
    time: &str,
    ledger: &mut ProblemLedger,
) -> bool {
    let now = TimedWork { file, time: time.to_owned(), source: grade.source_digest.clone() };
    let known = ledger.timed_work.entry(grade.id.clone()).or_insert_with(|| now.clone());
    if known.file != file || known.time != time {
        *known = now;
    }
    known.source != grade.source_digest
}

/// An extension for `Ada` or `7` is that of `ada` or `007`, as a row of a table would be.
fn spell_as_the_class(extensions: &mut BTreeMap<String, Extension>, students: &[Student]) {
    let indices = unambiguous(students.iter().map(|student| loosely(&student.id)));
    for written in Vec::from_iter(extensions.keys().cloned()) {
        if let Some(&Some(index)) = indices.get(&loosely(&written))
            && !extensions.contains_key(&students[index].id)
            && let Some(extension) = extensions.remove(&written)
        {
            extensions.insert(students[index].id.clone(), extension);
        }
    }
}
