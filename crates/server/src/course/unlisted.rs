//! What is stored under an id that the settings do not have. It is in no score, so it is pointed out.

use super::edits::rename_command;
use super::snapshot::{Snapshot, StoredWork};
use seedjudge_core::model::text::{counted, listed, visible};
use std::collections::{BTreeMap, BTreeSet, HashSet};

impl Snapshot {
    pub fn unlisted_work(&self) -> Vec<StoredWork<'_>> {
        let students: HashSet<_> = self.course.students.iter().map(|it| it.id.as_str()).collect();
        let mut stored = self.stored_work();
        stored.retain(|work| {
            !students.contains(work.student) || self.course.assignment(work.assignment).is_none()
        });
        stored
    }

    /// One for each such id, with the remedy.
    pub fn unlisted_notices(&self) -> Vec<String> {
        let course = &self.course;
        let mut of_assignments = BTreeMap::<_, Vec<_>>::new();
        let mut of_students = BTreeMap::<_, Vec<_>>::new();
        for work in self.unlisted_work() {
            match course.assignment(work.assignment) {
                None => of_assignments.entry(work.assignment).or_default().push(work),
                Some(_) => of_students.entry(work.student).or_default().push(work),
            }
        }
        let mut notices = Vec::new();
        for (id, works) in of_assignments {
            let (id, students) = (visible(id), listed(works.iter().map(|it| it.student)));
            notices.push(format!(
                "`{id}` is not in course.toml, and has {} ({students}). An assignment with \
                 `id = \"{id}\"` gets them back.",
                amount(&works)
            ));
        }
        let (left, unknown): (Vec<_>, Vec<_>) =
            of_students.into_iter().partition(|(id, _)| course.left_lms.contains(*id));
        if !left.is_empty() {
            let ids = listed(left.iter().map(|it| it.0));
            notices.push(format!(
                "Work is kept, in no score, for those who are no longer students in the LMS: {ids}."
            ));
        }
        for (id, works) in unknown {
            notices.push(format!(
                "`{id}` is not on the roster, and has {} ({}). If the id has changed, run `{}`.",
                amount(&works),
                listed(works.iter().map(|it| it.assignment)),
                rename_command(course, id, "NEW_ID")
            ));
        }
        let mut extended: BTreeSet<_> = course.extended_ids().collect();
        extended.retain(|id| course.students.iter().all(|student| student.id != *id));
        if !extended.is_empty() {
            let ids = listed(extended);
            notices
                .push(format!("An extension in course.toml is for nobody on the roster: {ids}."));
        }
        notices
    }
}

fn amount(works: &[StoredWork]) -> String {
    let hand_ins: usize = works.iter().map(|work| work.runs.len()).sum();
    let decisions = works.iter().filter(|work| work.is_decided).count();
    let parts = [(hand_ins, "hand-in"), (decisions, "teacher's decision")];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|&(count, noun)| counted(count, noun));
    parts.collect::<Vec<_>>().join(" and ")
}
