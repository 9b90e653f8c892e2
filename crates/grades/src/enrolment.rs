//! The students of a served course, and the LMS's sheet with their grades in it.

use super::people::People;
use super::roster::CANVAS_TEST_STUDENT;
use super::sheet::{Filled, Identity, Sheet};
use super::student::Student;
use seedjudge_core::intake::{Row, Table};
use seedjudge_core::model::{InputError, ProblemGrades};

/// Each student of a roster, with their row. One in two sections has two rows, and is given once.
pub fn enrolled(table: &Table) -> Result<Vec<(&Row, Identity)>, InputError> {
    let people = People::of(table, &[])?;
    let column = people.best_column(&[]);
    people.refuse_shared_ids(table, column)?;
    let mut seen = std::collections::HashSet::new();
    let mut students = Vec::new();
    for &row in &people.rows {
        let (id, name) = (people.id(row, column), people.name(row).unwrap_or_default());
        if name != CANVAS_TEST_STUDENT && seen.insert(id) {
            let student = Student { id: id.to_owned(), name };
            students.push((row, Identity::in_row(student, people.header, row)));
        }
    }
    Ok(students)
}

pub fn fill_sheet(
    table: Table,
    column: Option<&str>,
    roster: &[Identity],
    problem: &ProblemGrades,
) -> Result<Filled, InputError> {
    let class = problem.submissions.iter().map(Student::from).collect();
    Sheet::of(table, column, class, Some(roster.to_vec()))?.fill(problem)
}
