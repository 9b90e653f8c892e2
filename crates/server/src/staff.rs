//! Those who run a contest or a course.

use super::Account;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Or a contest's judge.
    Teacher,
    /// Marks and answers.
    Assistant,
}

#[derive(Clone, Debug)]
pub struct Staff {
    pub account: Account,
    pub role: Role,
    /// Empty for one who has every student.
    pub sections: Vec<String>,
}

impl Staff {
    /// The account that every contest or course has.
    pub fn built_in(id: &str) -> Self {
        let name = id[..1].to_uppercase() + &id[1..];
        Self { account: Account::new(id, &name), role: Role::Teacher, sections: Vec::new() }
    }

    pub fn new(account: Account, role: Role, sections: Vec<String>) -> Self {
        Self { account: Account { login: staff_login(&account.id), ..account }, role, sections }
    }
}

/// No student's id has a slash. So a password that a student once had under an id opens nothing of
/// the staff's.
const STAFF_PREFIX: &str = "staff/";

pub fn staff_login(id: &str) -> String {
    format!("{STAFF_PREFIX}{}", id.to_lowercase())
}

pub fn is_staff_login(login: &str) -> bool {
    login.starts_with(STAFF_PREFIX)
}

pub fn id_in(login: &str) -> &str {
    login.strip_prefix(STAFF_PREFIX).unwrap_or(login)
}

/// Whether a roster's cell is this section, or lists it as Canvas does: `A, B, and C`.
pub fn names_section(cell: &str, section: &str) -> bool {
    let (cell, section) = (cell.to_lowercase(), section.trim().to_lowercase());
    let mut parts = cell.split([',', ';']).flat_map(|part| part.split(" and "));
    cell == section || parts.any(|part| part.trim() == section)
}

#[cfg(test)]
mod tests {
    use super::names_section;

    #[test]
    fn a_section_is_found_whole_or_in_a_list_and_never_as_part_of_another() {
        for cell in ["a", "A and B", "C, A, and B", "B, C, and A", "B; A"] {
            assert!(names_section(cell, "A"), "{cell}");
        }
        assert!(names_section("Lab 1, Monday", "lab 1, monday"));
        for cell in ["AB", "A1", "Lab A", "Band A"] {
            assert!(!names_section(cell, "A"), "{cell}");
        }
    }
}
