//! The penalty for late work. Lateness comes from the LMS or a list, never from file times.

use super::batch::Batch;
use super::figure::{Figure, tidy};
use super::ledger::{Ground, Ledger, Penalties, ProblemLedger};
use super::people::People;
use super::student::{Student, unknown_id};
use crate::intake::{Table, read_table};
use crate::model::{Adjustment, Grade, InputError, ProblemGrades, text::points};
use std::collections::BTreeSet;
use std::path::Path;

pub struct Late {
    percent: f64,
    list: Option<Table>,
    /// The ids that a Moodle worksheet marks as late. None without a sheet.
    marked: Option<BTreeSet<String>>,
}

impl Late {
    pub fn new(
        percent: f64,
        list: Option<&Path>,
        marked: Option<BTreeSet<String>>,
    ) -> Result<Self, InputError> {
        Ok(Self { percent, list: list.map(read_table).transpose()?, marked })
    }

    /// Reads `10` or `10%`, from 0 to 100.
    pub fn percent(text: &str) -> Result<f64, &'static str> {
        let figure = Figure::parse(text.trim_end_matches('%').trim_end());
        let percent = figure.map(|figure| figure.value).filter(|&percent| percent <= 100.0);
        percent.ok_or("a penalty is a percentage from 0 to 100")
    }

    /// The list's penalty for each of its students. A row that is nobody's is an error, since the
    /// student it was meant for would go free.
    pub fn listed(&self, students: &[Student]) -> Result<Penalties, InputError> {
        let Some(table) = &self.list else { return Ok(Penalties::new()) };
        let people = People::of(table, students)?;
        let column = people.best_column(students);
        let own = people.header.column(&["penalty", "percent", "late penalty", "penalty percent"]);
        let mut penalties = Penalties::new();
        for (row, student) in people.rows.iter().zip(people.join(column, students)) {
            let id = people.id(row, column);
            let unknown = || table.error(row, format!("no student has the id `{id}`"));
            let student = student.ok_or_else(|| unknown_id(unknown(), id, students))?;
            let percent = match own.map_or("", |column| row.cell(column)) {
                "" => self.percent,
                cell => Self::percent(cell).map_err(|hint| {
                    table.error(row, format!("`{cell}` is not a penalty")).with_hint(hint)
                })?,
            };
            if penalties.insert(students[student].id.clone(), percent).is_some_and(|p| p != percent)
            {
                return Err(table
                    .error(row, format!("{id} is listed with two penalties"))
                    .with_hint("keep one row for each student"));
            }
        }
        Ok(penalties)
    }

    /// Replaces the penalties of those who were just graded. Others keep theirs.
    pub fn record(
        &self,
        problem: &ProblemGrades,
        students: &[Student],
        ledger: &mut ProblemLedger,
    ) -> Result<Option<String>, InputError> {
        let listed = self.listed(students)?;
        let ProblemLedger { penalties, grounds, .. } = ledger;
        for Grade { id, late, .. } in &problem.submissions {
            let is_marked = self.marked.as_ref().is_some_and(|marked| marked.contains(id));
            let (percent, ground) = match listed.get(id) {
                Some(&percent) => (percent, Some(Ground::List)),
                None if *late => (self.percent, None),
                None if is_marked => (self.percent, Some(Ground::Sheet)),
                None => (0.0, None),
            };
            penalties.remove(id);
            penalties.extend((percent > 0.0).then(|| (id.clone(), percent)));
            grounds.remove(id);
            grounds
                .extend(ground.filter(|_| percent + self.percent > 0.0).map(|g| (id.clone(), g)));
        }
        let remark =
            "nobody is marked as late, so the penalty changes nothing; --late takes a list";
        Ok((self.percent > 0.0 && penalties.is_empty()).then(|| remark.to_owned()))
    }

    /// Forgetting a file on a regrade must not quietly lift a penalty, or take an extension away.
    pub fn refuse_missing_ground(&self, batch: &Batch, ledger: &Ledger) -> Result<(), InputError> {
        let Some(entry) = ledger.problems.get(&batch.problem).filter(|_| self.percent > 0.0) else {
            return Ok(());
        };
        for student in batch.chosen() {
            let flag = match entry.grounds.get(&student.id) {
                Some(Ground::List) if self.list.is_none() => "--late",
                Some(Ground::Sheet) if self.marked.is_none() => "--sheet",
                _ => continue,
            };
            let (problem, who) = (&batch.problem, student.label());
            return Err(InputError::new(format!(
                "the earlier run of {problem} took the lateness of {who} from {flag}, which this one lacks"
            ))
            .with_hint(format!("give {flag} again, or lift all penalties with --late-penalty 0")));
        }
        Ok(())
    }
}

/// Forgetting the flag on a regrade must not quietly raise scores.
pub fn refuse_silent_pardon(batch: &Batch, ledger: &Ledger) -> Result<(), InputError> {
    let penalties = ledger.problems.get(&batch.problem).map(|entry| &entry.penalties);
    match penalties.and_then(Penalties::first_key_value) {
        None => Ok(()),
        Some((id, percent)) => Err(InputError::new(format!(
            "the earlier run of {} had a late penalty ({}% for {id}), and this one has none",
            batch.problem,
            points(*percent),
        ))
        .with_hint("give the same --late-penalty again, or --late-penalty 0 to lift it")),
    }
}

pub fn apply(problem: &mut ProblemGrades, penalties: &mut Penalties) {
    penalties.retain(|id, _| problem.submissions.iter().any(|grade| grade.id == *id));
    for grade in &mut problem.submissions {
        if let (Some(score), Some(percent)) = (grade.score, penalties.get(&grade.id)) {
            grade.score = Some(tidy(score * (100.0 - percent) / 100.0));
            let reason = format!("late: -{}%", points(*percent));
            grade.adjustments.push(Adjustment { reason, stale: false });
        }
    }
}
