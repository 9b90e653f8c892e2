//! A course's students, as its roster lists them.

use super::Course;
use super::settings::TEACHER;
use crate::accounts::Roster;
use seedjudge_core::intake::read_table;
use seedjudge_core::model::InputError;
use seedjudge_grades::{enrolled, sections};
use unicode_normalization::is_nfc;

const ID_RULE: &str =
    "start an id with a letter or a digit, and leave out slashes and loose accents";

/// A student's id names their folder in an export.
pub fn check_id(id: &str) -> Result<(), InputError> {
    if !id.starts_with(char::is_alphanumeric) || id.contains(['/', '\\']) || !is_nfc(id) {
        let cause = format!("`{id}` cannot be the name of a student's folder");
        return Err(InputError::new(cause).with_hint(ID_RULE));
    }
    Ok(())
}

impl Course {
    pub(super) fn with_roster(mut self) -> Result<Self, InputError> {
        let Some(path) = self.files.get(1) else { return Ok(self) };
        let (table, mut roster) = (read_table(path)?, Roster::beside(TEACHER));
        for (row, identity) in enrolled(&table)? {
            let student = &identity.student;
            let added = roster.add(&student.id, &student.name);
            let id = &added.map_err(|cause| table.error(row, cause))?.id;
            check_id(id).map_err(|cause| table.error(row, cause).with_hint(ID_RULE))?;
            if self.staff.iter().any(|staff| staff.account.answers_to(id)) {
                let error = table.error(row, format!("`{id}` is under [staff] in course.toml too"));
                return Err(error.with_hint("take this row out, or use another id under [staff]"));
            }
            self.identities.push(identity);
        }
        self.students = roster.into_accounts();
        if self.students.is_empty() {
            let error = InputError::in_file(path, "there are no students");
            return Err(error.with_hint("add a row for each"));
        }
        for (id, section) in sections(&table)? {
            self.sections.entry(id.trim().to_owned()).or_default().push(section);
        }
        Ok(self)
    }
}
