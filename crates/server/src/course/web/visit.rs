//! What a visitor to a course may see and decide at this moment.

use super::Visit;
use crate::course::assignment::Assignment;
use crate::course::work::Work;
use crate::store::{Comment, Deciding, StoredRun, Undecided};
use crate::{Account, Change, Refusal, Staff, fingerprint};
use jiff::Timestamp;
use seedjudge_grades::report::Audience;
use std::collections::{BTreeMap, HashSet};

impl Visit {
    /// The only way from a request to anyone's work.
    pub fn students(&self) -> impl Iterator<Item = &Account> {
        let (course, staff) = (&self.snapshot.course, self.staff());
        let everyone = if staff.is_some() { &course.students[..] } else { &[] };
        let is_theirs = move |it: &&Account| staff.is_some_and(|own| course.is_theirs(own, &it.id));
        everyone.iter().filter(is_theirs).chain(self.member())
    }

    /// A student of another section is answered as one who does not exist.
    pub fn student(&self, id: &str) -> Result<&Account, Refusal> {
        self.students().find(|it| it.id == id).ok_or_else(Refusal::not_found)
    }

    /// The only way from a request to a mark.
    pub fn work<'a>(&'a self, assignment: &'a Assignment, student: &'a Account) -> Work<'a> {
        match self.is_staff() {
            true => self.snapshot.work(assignment, student),
            false => self.snapshot.own_work(assignment, student),
        }
    }

    pub fn class<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = Work<'a>> {
        self.students().map(|student| self.work(assignment, student))
    }

    /// A comment may name its student, so one that only other sections have is left out.
    pub fn comments(&self, assignment: &Assignment) -> BTreeMap<i64, &Comment> {
        let all = self.snapshot.comments(assignment).iter().map(|(&id, comment)| (id, comment));
        if self.staff().is_some_and(|staff| staff.sections.is_empty()) {
            return all.collect();
        }
        let placed = self.class(assignment).flat_map(|work| &work.decision.line_comments);
        let own: HashSet<_> = placed.map(|placed| placed.comment).collect();
        all.filter(|(id, _)| own.contains(id)).collect()
    }

    /// `page` is the end of the address of the page on it.
    pub fn work_at(&self, name: &str, page: &str) -> Result<Work<'_>, Refusal> {
        let student = self.student(page.strip_suffix(".html").ok_or_else(Refusal::not_found)?)?;
        Ok(self.work(self.assignment(name)?, student))
    }

    pub fn assignment(&self, name: &str) -> Result<&Assignment, Refusal> {
        self.require_account()?;
        let assignment = self.snapshot.course.assignment(name);
        assignment
            .filter(|it| self.is_staff() || it.has_opened(self.now))
            .ok_or_else(Refusal::not_found)
    }

    /// Another student's hand-in is answered as one that does not exist.
    pub fn hand_in(&self, id: i64) -> Result<(Work<'_>, &StoredRun), Refusal> {
        let of = |student| Some((student, self.snapshot.runs_of(student).find(|it| it.id == id)?));
        let (student, run) = self.students().find_map(of).ok_or_else(Refusal::not_found)?;
        Ok((self.work(self.assignment(&run.problem)?, student), run))
    }

    pub fn audience(&self, assignment: &Assignment) -> Audience {
        let hidden_cases = self.snapshot.last_close(assignment).is_some_and(|at| at <= self.now);
        if self.is_staff() {
            Audience::Teacher
        } else {
            Audience::Student { hints: true, hidden_cases }
        }
    }

    /// Each at which something on this visitor's pages changes.
    pub fn moments(&self) -> impl Iterator<Item = Timestamp> {
        self.snapshot.course.assignments.iter().flat_map(|assignment| {
            let own = self.member().map(|student| self.work(assignment, student).window);
            let due = own.map_or(assignment.due.as_ref().map(|it| it.timestamp()), |own| own.due);
            let closes = own.map_or(assignment.closes, |own| own.closes);
            let last_close = self.snapshot.last_close(assignment);
            [assignment.opens, due, closes, last_close].into_iter().flatten()
        })
    }

    /// A student's does not change with a held mark, so it does not even tell when one is given.
    pub fn fingerprint_of_work(&self) -> u64 {
        let snapshot = &self.snapshot;
        let Some(student) = self.member() else {
            let each = Vec::from_iter(self.students().map(|it| snapshot.fingerprint_of(it)));
            return fingerprint((each, self.staff().map(|_| snapshot.entry())));
        };
        let on = |assignment| {
            let work = self.work(assignment, student);
            let decided = format!("{:?}", (work.decision, work.line_comments()));
            (work.runs, decided, snapshot.is_held(assignment))
        };
        let works = Vec::from_iter(snapshot.course.assignments.iter().map(on));
        fingerprint((works, snapshot.requests_of(student)))
    }

    pub fn marker(&self) -> Result<&Staff, Refusal> {
        self.staff().ok_or_else(|| Refusal::forbidden("This is for the staff."))
    }

    /// Returns once the changes are on the disk, under this visitor's name in the history.
    pub fn decide<T>(
        &self,
        assignment: &Assignment,
        decide: impl FnOnce(&mut Deciding) -> Result<T, Undecided>,
    ) -> Result<T, Refusal> {
        let by = &self.marker()?.account;
        self.site.change(Change::Decisions, |it| it.decide(by, assignment.name(), decide))?
    }
}
