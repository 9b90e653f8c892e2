//! Who should have handed in work.

use super::batch::Batch;
use super::names::name_key;
use super::people::{People, found};
use super::sheet::Identity;
use super::student::{Student, Unjudged, is_absence, remark_on};
use seedjudge_core::intake::{Layout, Row, Table};
use seedjudge_core::model::text::listed;
use seedjudge_core::model::{InputError, ProblemGrades};
use std::collections::{HashMap, HashSet};

const NOT_ON_ROSTER: &str = "not on the roster";
/// Whom Canvas adds to a course once a teacher has used its Student View.
const CANVAS_TEST_STUDENT: &str = "Student, Test";
/// Follows the id of an absent student when somebody else's submission has it too.
pub const ID_CLASH: &str = " (roster)";

#[derive(Default)]
pub struct RollCall {
    /// The roster's name for each id that it has.
    present: HashMap<String, Option<String>>,
    pub absent: Vec<(Student, Unjudged)>,
}

/// Each student of a roster, with their row. One in two sections has two rows, and is given once.
pub fn enrolled(roster: &Table) -> Result<Vec<(&Row, Identity)>, InputError> {
    let people = People::of(roster, &[])?;
    people.refuse_shared_ids(people.best_column(&[]))?;
    let mut all: Vec<_> =
        people.rows.iter().copied().zip(Identity::in_rows(&people, &[])).collect();
    let mut seen = HashSet::new();
    all.retain(|(_, it)| {
        it.student.name != CANVAS_TEST_STUDENT && seen.insert(it.student.id.clone())
    });
    Ok(all)
}

/// The id and the section of each row that has one.
pub fn sections(roster: &Table) -> Result<Vec<(String, String)>, InputError> {
    let people = People::of(roster, &[])?;
    let Some(column) = people.header.column(&["section", "sections"]) else { return Ok(vec![]) };
    let rows = people.rows.iter().zip(Identity::in_rows(&people, &[]));
    let sections = rows.map(|(row, it)| (it.student.id, row.cell(column).trim().to_owned()));
    Ok(sections.filter(|(_, section)| !section.is_empty()).collect())
}

/// Finds each row's student by id, or by name where that finds more: a Moodle download has
/// numbers of its own.
pub fn call(roster: &Table, students: &[Student]) -> Result<RollCall, InputError> {
    let people = People::of(roster, students)?;
    let column = people.best_column(students);
    let (by_id, by_name) = (people.join(column, students), join_by_name(&people, students));
    let alone = if found(&by_name) > found(&by_id) { by_name } else { by_id };
    let join = people.join_teams(students).unwrap_or(alone);
    if found(&join) == 0 {
        let ids = listed(students.iter().take(3).map(Student::label));
        return Err(InputError::in_file(&roster.path, "nobody on it has handed in work")
            .with_hint(format!("it needs a column `id` with ids such as {ids}")));
    }
    people.refuse_shared_ids(column)?;
    let (mut call, mut called) = (RollCall::default(), HashSet::new());
    let taken: HashSet<_> = students.iter().map(|student| student.id.as_str()).collect();
    let claimed: HashSet<_> = join.iter().flatten().collect();
    let mut unclaimed: HashMap<_, Vec<_>> = HashMap::new();
    for (_, student) in students.iter().enumerate().filter(|(at, _)| !claimed.contains(at)) {
        unclaimed.entry(name_key(&student.name)).or_default().push(student.id.clone());
    }
    for (row, student) in people.rows.iter().zip(join) {
        let (id, name) = (people.id(row, column), people.name(row));
        let Some(id) = Some(id).filter(|id| !id.is_empty()).or(name.as_deref()) else {
            continue;
        };
        if !called.insert(id.to_owned()) {
            continue;
        }
        match student {
            Some(index) => drop(call.present.insert(students[index].id.clone(), name)),
            None if name.as_deref() == Some(CANVAS_TEST_STUDENT) => {}
            None => {
                let name = name.clone().unwrap_or(id.to_owned());
                let id = format!("{id}{}", if taken.contains(id) { ID_CLASH } else { "" });
                let student = Student { id, name };
                let cause = cause_of_absence(&student, &unclaimed);
                call.absent.push((student, cause));
            }
        }
    }
    Ok(call)
}

/// Names the students, and lists those without a submission as `JE`.
pub fn apply(
    roster: &Table,
    problem: &mut ProblemGrades,
    batch: &Batch,
    students: &[Student],
) -> Result<Option<String>, InputError> {
    let call = call(roster, students)?;
    withdraw(problem);
    let mut strangers = Vec::new();
    for grade in &mut problem.submissions {
        match call.present.get(&grade.id) {
            // Moodle takes feedback back under the name that it gave.
            Some(Some(name)) if batch.layout != Layout::Moodle => grade.name.clone_from(name),
            Some(_) => {}
            None => {
                grade.notes.push(NOT_ON_ROSTER.to_owned());
                strangers.push(Student::from(&*grade).label());
            }
        }
    }
    for (who, cause) in call.absent {
        problem.submissions.push(cause.grade(problem, &who));
    }
    Ok(remark_on(&format!("{}: {NOT_ON_ROSTER}", problem.name), strangers))
}

/// Undoes [`apply`], but for the names.
pub fn withdraw(problem: &mut ProblemGrades) {
    problem.submissions.retain(|grade| !is_absence(grade));
    for grade in &mut problem.submissions {
        grade.notes.retain(|note| note != NOT_ON_ROSTER);
    }
}

/// Namesakes are present only if there are enough submissions for all of them.
fn join_by_name(people: &People, students: &[Student]) -> Vec<Option<usize>> {
    let mut waiting: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, student) in students.iter().enumerate() {
        waiting.entry(name_key(&student.name)).or_default().push(index);
    }
    let keys = people.rows.iter().map(|row| people.name(row).map(|name| name_key(&name)));
    let keys: Vec<_> = keys.collect();
    let mut wanted: HashMap<_, usize> = HashMap::new();
    for key in keys.iter().flatten() {
        *wanted.entry(key).or_default() += 1;
    }
    waiting.retain(|key, found| wanted.get(key).is_some_and(|&rows| rows <= found.len()));
    keys.iter().map(|key| waiting.get_mut(key.as_ref()?)?.pop()).collect()
}

/// `unclaimed` has the ids of the work that no row was joined to, by [`name_key`].
fn cause_of_absence(absent: &Student, unclaimed: &HashMap<String, Vec<String>>) -> Unjudged {
    match unclaimed.get(&name_key(&absent.id)).or(unclaimed.get(&name_key(&absent.name))) {
        Some(ids) => Unjudged::UnclearWork(listed(ids)),
        None => Unjudged::Missing,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ids of those who are absent.
    fn absent(roster: &str, students: &[(&str, &str)]) -> Result<Vec<String>, String> {
        let student = |&(id, name): &(&str, &str)| Student { id: id.into(), name: name.into() };
        let roster = Table::parse("r.csv".as_ref(), roster.as_bytes()).unwrap();
        let call = call(&roster, &students.iter().map(student).collect::<Vec<_>>());
        Ok(call.map_err(|error| error.to_string())?.absent.into_iter().map(|(s, _)| s.id).collect())
    }

    #[test]
    fn the_column_that_holds_the_ids_is_found() {
        let roster = "Student ID,Name,Email\n7,Ada,ADA@example.edu\n8,Bo,bo@example.edu\n";
        assert_eq!(absent(roster, &[("ada", "ada")]).unwrap(), ["bo@example.edu"]);
        assert_eq!(absent("id\n7.0\n8.0\n", &[("7", "7")]).unwrap(), ["8"]);
        assert_eq!(absent(roster, &[("007", "007")]).unwrap(), ["8"]);
    }

    #[test]
    fn a_moodle_download_is_joined_by_name_to_a_roster_of_student_numbers() {
        let roster = "id,name\n1,\"Silva, Ana\"\n2,Wei Wang\n3,Wei Wang\n70123,Bo Li\n4,Cy Ng\n";
        let class = [("70123", "Ana Silva"), ("70124", "Wei Wang"), ("70125", "Cy Ng")];
        assert_eq!(absent(roster, &class).unwrap(), ["2", "3", "70123 (roster)"]);
    }

    #[test]
    fn a_column_of_any_title_is_taken_if_it_alone_fits_the_class() {
        let class = [("429", "429"), ("2", "2")];
        let rosters = [
            "Matrikelnummer;Vorname;Nachname\n429;Ada;Example\n2;Bo;Li\n431;Cy;Ng\n",
            "Kurs 1\n\nName;Email;Matrikel\nAda;a@x.org;429\nBo;b@x.org;2\nCy;c@x.org;431\n",
            "Nr,Legajo\n1,429\n2,2\n3,431\n",
        ];
        for roster in rosters {
            assert_eq!(absent(roster, &class).unwrap(), ["431"], "{roster}");
        }
        for unclear in ["Nr,Nom\n1,Ada\n2,Bo\n", "431,Cy\n429,Ada\n2,Bo\n", "A,B\n429,2\n2,429\n"] {
            let error = absent(unclear, &[("1", "1"), ("2", "2"), ("429", "429")]).unwrap_err();
            assert_eq!(error, "r.csv: there is no column `id`", "{unclear}");
        }
    }

    #[test]
    fn ids_that_only_look_like_moodles_participants_stay_whole() {
        let roster = "Login,Name,A,B,C\nTeam12,Ada,x,y,z\nTeam13,Bo,x,y,z\n";
        assert_eq!(absent(roster, &[("team12", "team12")]).unwrap(), ["Team13"]);
    }

    #[test]
    fn canvas_s_test_student_is_not_missed() {
        let export = "Student,ID,Section\nAda,1,A\nBo,2,A\n\"Student, Test\",3,A\n";
        assert_eq!(absent(export, &[("1", "ada")]).unwrap(), ["2"]);
    }

    #[test]
    fn a_name_is_found_without_its_accents() {
        let class = [("70123", "Seán Müller")];
        assert_eq!(absent("id,name\n1,Sean Muller\n2,Bo Li\n", &class).unwrap(), ["2"]);
    }

    #[test]
    fn a_roster_of_another_class_or_with_one_id_for_two_is_refused() {
        let class = [("ada", "ada")];
        assert_eq!(
            absent("id\nbo\n", &class).unwrap_err(),
            "r.csv: nobody on it has handed in work"
        );
        let twice = absent("id,name\nada,Ada\nada,Ada\nada,Bo\n", &class).unwrap_err();
        assert_eq!(twice, "r.csv:4: the id ada is also on line 2, under another name");
    }
}
