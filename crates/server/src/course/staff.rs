//! `[staff]` in `course.toml`, and which students each of them has.

use super::Course;
use super::settings::TEACHER;
use crate::accounts::Roster;
use crate::staff::names_section;
use crate::{Role, Staff};
use schemars::JsonSchema;
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::visible;
use seedjudge_core::toml_file::{AnyCase, Located, TomlFile};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StaffTable {
    #[schemars(example = &"Kim Example")]
    name: Option<String>,
    role: AnyCase<Role>,
    /// Values of the roster's column `section`. Without them, an assistant has every student.
    #[serde(default)]
    sections: Vec<String>,
}

/// The account `teacher` comes first.
pub fn staff_of(
    file: TomlFile,
    tables: &BTreeMap<String, Located<StaffTable>>,
) -> Result<Vec<Staff>, InputError> {
    let (mut staff, mut ids) = (vec![Staff::built_in(TEACHER)], Roster::beside(TEACHER));
    for (id, table) in tables {
        let added = ids.add(id, table.name.as_deref().unwrap_or_default());
        let hint = "give each of the staff an id of their own, such as `kim`";
        let account = added.map_err(|cause| file.error(table, cause, hint))?.clone();
        if table.role.0 == Role::Teacher && !table.sections.is_empty() {
            let hint = "take `sections` out, or write role = \"assistant\"";
            return Err(file.error(table, "a teacher has every section", hint));
        }
        if table.sections.iter().any(|section| section.trim().is_empty()) {
            return Err(file.error(table, "a section has no name", "write sections = [\"A\"]"));
        }
        staff.push(Staff::new(account, table.role.0, table.sections.clone()));
    }
    Ok(staff)
}

impl Course {
    pub fn sections_of(&self, student: &str) -> &[String] {
        self.sections.get(student).map_or(&[], Vec::as_slice)
    }

    pub fn is_theirs(&self, staff: &Staff, student: &str) -> bool {
        let has = |section: &String| {
            self.sections_of(student).iter().any(|cell| names_section(cell, section))
        };
        staff.sections.is_empty() || staff.sections.iter().any(has)
    }

    /// One for each assistant's section that no student is in.
    pub fn empty_sections(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for Staff { account, sections, .. } in &self.staff {
            for section in sections {
                if !self.sections.values().flatten().any(|cell| names_section(cell, section)) {
                    notices.push(visible(format!(
                        "`{}` has the section `{section}`, which nobody has in the roster's column \
                         `section`.",
                        account.id
                    )));
                }
            }
        }
        notices
    }
}
