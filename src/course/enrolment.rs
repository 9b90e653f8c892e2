//! The students of a served course, and the LMS's sheet with their grades in it.

use super::people::People;
use super::roster::CANVAS_TEST_STUDENT;
use super::sheet::{Filled, Sheet};
use super::student::Student;
use crate::intake::{Row, Table};
use crate::model::{InputError, ProblemGrades};

/// Where a Moodle worksheet has what a roster is likely to use for ids.
const WORKSHEET_IDS: [&str; 4] = ["id number", "username", "email address", "email"];

/// Each student of a roster, with their row. One in two sections has two rows, and is given once.
pub fn enrolled(table: &Table) -> Result<Vec<(&Row, Student)>, InputError> {
    let people = People::of(table, &[])?;
    let column = people.best_column(&[]);
    people.refuse_shared_ids(table, column)?;
    let mut seen = std::collections::HashSet::new();
    let mut students = Vec::new();
    for &row in &people.rows {
        let (id, name) = (people.id(row, column), people.name(row).unwrap_or_default());
        if name != CANVAS_TEST_STUDENT && seen.insert(id) {
            students.push((row, Student { id: id.to_owned(), name }));
        }
    }
    Ok(students)
}

pub fn fill_sheet(
    table: Table,
    column: Option<&str>,
    mut problem: ProblemGrades,
) -> Result<Filled, InputError> {
    let students =
        |problem: &ProblemGrades| problem.submissions.iter().map(Student::from).collect();
    let class: Vec<_> = students(&problem);
    let people = People::of(&table, &class)?;
    // A worksheet goes by numbers of Moodle's own, so its rows are found by their other columns.
    if people.is_worksheet {
        let own = people.best_column(&class);
        let others = WORKSHEET_IDS.iter().filter_map(|title| people.header.column(&[title]));
        // A student's number can equal another's participant number, so the name must agree too.
        let is_named = |row: &Row, student: &Student| {
            people
                .name(row)
                .is_none_or(|name| name.split_whitespace().eq(student.name.split_whitespace()))
        };
        let by_number = people.rows.iter().zip(people.join(own, &class));
        let by_number =
            by_number.map(|(row, it)| it.filter(|&it| is_named(row, &class[it]))).collect();
        let joins = others.map(|column| people.join(column, &class)).chain([by_number]);
        let best = joins.max_by_key(|join| join.iter().flatten().count()).unwrap_or_default();
        // Until it is found, so that no id is taken for the participant who has it as a number.
        problem.submissions.iter_mut().for_each(|grade| grade.id += " (roster only)");
        for (row, student) in people.rows.iter().zip(best) {
            if let Some(student) = student {
                people.id(row, own).clone_into(&mut problem.submissions[student].id);
            }
        }
    }
    Sheet::of(table, column, students(&problem))?.fill(&problem)
}
