//! Finds the grades that are one person's, where their id differs from problem to problem.

use super::ledger::{Ids, Ledger};
use super::names::{address_in, loosely, name_key, unambiguous};
use super::people::People;
use super::student::{Student, is_absence, remark_on};
use seedjudge_core::model::{Gradebook, Person, ProblemGrades};
use std::collections::{BTreeMap, HashSet};

/// What Moodle calls everyone under blind marking.
const ANONYMOUS: &str = "Participant";

/// What one grade says of whose it is.
struct Clue {
    problem: usize,
    ids: Ids,
    student: Student,
    name: String,
    address: Option<String>,
    is_absence: bool,
}

impl Clue {
    fn lasting_id(&self) -> Option<String> {
        (self.ids == Ids::Lasting).then(|| self.student.id.clone())
    }

    fn cannot_share_a_person_with(&self, other: &Self) -> bool {
        // A roster may list an absent student under another kind of id than their work has.
        let id_of_work = |clue: &Self| {
            if clue.is_absence { None } else { clue.lasting_id().map(|id| loosely(&id)) }
        };
        let differ = |a: Option<String>, b: Option<String>| a.zip(b).is_some_and(|(a, b)| a != b);
        self.problem == other.problem
            || differ(self.address.clone(), other.address.clone())
            || differ(id_of_work(self), id_of_work(other))
    }
}

/// The clues, gathered into persons. A person is known by the index of one of their clues.
struct Persons<'a> {
    clues: &'a [Clue],
    person_of: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl Persons<'_> {
    fn sharing(&self, key: impl Fn(&Clue) -> Option<String>) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, clue) in self.clues.iter().enumerate() {
            if let Some(key) = key(clue) {
                groups.entry(key).or_default().push(index);
            }
        }
        groups.into_values().collect()
    }

    fn could_be_one(&self, a: usize, b: usize) -> bool {
        let differs = |&own: &usize| {
            let mut others = self.members[b].iter().map(|&other| &self.clues[other]);
            others.any(|other| self.clues[own].cannot_share_a_person_with(other))
        };
        !self.members[a].iter().any(differs)
    }

    /// Those who share a key become one, unless any two of them cannot be.
    fn unite_by(&mut self, key: impl Fn(&Clue) -> Option<String>) {
        for group in self.sharing(key) {
            let mut persons: Vec<_> = group.iter().map(|&clue| self.person_of[clue]).collect();
            persons.sort_unstable();
            persons.dedup();
            let fits =
                |at: usize| persons[..at].iter().all(|&it| self.could_be_one(it, persons[at]));
            if (1..persons.len()).all(fits) {
                for &other in &persons[1..] {
                    let moved = std::mem::take(&mut self.members[other]);
                    moved.iter().for_each(|&clue| self.person_of[clue] = persons[0]);
                    self.members[persons[0]].extend(moved);
                }
            }
        }
    }

    /// Those who may or may not be one with a namesake in another problem.
    fn in_doubt(&self) -> HashSet<usize> {
        let mut doubtful = HashSet::new();
        for group in self.sharing(|clue| Some(clue.name.clone())) {
            let persons: Vec<_> = group.iter().map(|&clue| self.person_of[clue]).collect();
            let has_double = |&&own: &&usize| persons.iter().any(|&it| self.could_be_one(own, it));
            doubtful.extend(persons.iter().filter(has_double));
        }
        doubtful
    }
}

/// Gives each grade its person. The remark names those who get no total, as a guess could be wrong.
pub fn link(gradebook: &mut Gradebook, ledger: &Ledger) -> Option<String> {
    let clues = clues(gradebook, ledger);
    let mut persons = Persons {
        clues: &clues,
        person_of: (0..clues.len()).collect(),
        members: (0..clues.len()).map(|index| vec![index]).collect(),
    };
    persons.unite_by(Clue::lasting_id);
    persons.unite_by(|clue| clue.address.clone());
    persons.unite_by(|clue| clue.lasting_id().map(|id| loosely(&id)));
    persons.unite_by(|clue| Some(format!("{}/{}", clue.student.id, clue.name)));
    let shared: HashSet<_> = ledger.problems.values().flat_map(|it| &it.shared_names).collect();
    let tells_who = |clue: &Clue| clue.student.name != ANONYMOUS && !shared.contains(&clue.name);
    persons.unite_by(|clue| tells_who(clue).then(|| clue.name.clone()));

    let has_teams = |wanted| clues.iter().any(|clue| (clue.ids == Ids::Teams) == wanted);
    let (mixes_teams_in, doubtful) = (has_teams(true) && has_teams(false), persons.in_doubt());
    let (mut found, mut keys, mut unclear) = (vec![None; clues.len()], HashSet::new(), Vec::new());
    for (index, members) in persons.members.iter().enumerate() {
        let own = members.iter().map(|&member| &clues[member]);
        let best = own.min_by_key(|clue| (clue.ids != Ids::Lasting, clue.is_absence, clue.problem));
        let Some(clue) = best else { continue };
        let mut key = clue.student.id.clone();
        while !keys.insert(key.clone()) {
            key += &format!(" ({})", gradebook.problems[clue.problem].name);
        }
        let is_partial = members.len() < gradebook.problems.len();
        let may_have_more = doubtful.contains(&index) || mixes_teams_in && is_partial;
        unclear.extend(may_have_more.then(|| clue.student.label()));
        for &member in members {
            if may_have_more || key != clues[member].student.id {
                found[member] = Some(Person { key: key.clone(), may_have_more });
            }
        }
    }
    let grades = gradebook.problems.iter_mut().flat_map(|problem| &mut problem.submissions);
    grades.zip(found).for_each(|(grade, person)| grade.person = person);
    let why = match mixes_teams_in {
        true => "no total, as some problems are by teams and others are not",
        false => {
            "no total, as names do not tell whose work is whose; \
                  give each problem its Moodle worksheet, with the email addresses, as --sheet"
        }
    };
    remark_on(why, &unclear)
}

/// In the order of the gradebook's grades.
fn clues(gradebook: &Gradebook, ledger: &Ledger) -> Vec<Clue> {
    let mut clues = Vec::new();
    for (index, problem) in gradebook.problems.iter().enumerate() {
        let known = ledger.problems.get(&problem.name);
        clues.extend(problem.submissions.iter().map(|grade| Clue {
            problem: index,
            ids: known.map(|known| known.ids).unwrap_or_default(),
            student: grade.into(),
            name: name_key(&grade.name),
            address: match grade.id.contains('@') {
                true => Some(grade.id.to_lowercase()),
                false => known.and_then(|known| known.addresses.get(&grade.id).cloned()),
            },
            is_absence: is_absence(grade),
        }));
    }
    clues
}

/// The keys of the names that a table has for several people, with or without work.
pub fn shared_names(people: &People, class: &[Student]) -> Vec<String> {
    let column = people.best_column(class);
    // A student in two sections has two rows.
    let rows =
        people.rows.iter().filter_map(|row| Some((people.id(row, column), people.name(row)?)));
    let names = unambiguous(HashSet::<_>::from_iter(rows).iter().map(|(_, name)| name_key(name)));
    names.into_iter().filter(|(_, only)| only.is_none()).map(|(name, _)| name).collect()
}

/// Each id with its address in a worksheet, whatever the language of the column's title.
pub fn addresses(people: &People, problem: &ProblemGrades) -> Vec<(String, String)> {
    let class: Vec<_> = problem.submissions.iter().map(Student::from).collect();
    let rows = people.rows.iter().zip(people.join(people.best_column(&class), &class));
    let addresses = rows.filter_map(|(row, student)| {
        let (student, address) = (&class[student?], address_in(row)?);
        // The worksheet of another assignment may have the same number for somebody else.
        let is_theirs = people.name(row).is_none_or(|it| name_key(&it) == name_key(&student.name));
        is_theirs.then(|| (student.id.clone(), address.to_lowercase()))
    });
    addresses.collect()
}
