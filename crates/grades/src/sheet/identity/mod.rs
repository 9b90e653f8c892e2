//! Finds a class in a Moodle worksheet when the work did not come from that assignment's download.
//! A participant's number holds for one assignment, and can equal somebody else's student number.

use crate::names::{address_in, unambiguous};
use crate::people::{People, found};
use crate::student::Student;
use seedjudge_core::intake::{Row, Table};
use seedjudge_core::model::InputError;
use std::collections::BTreeSet;

/// A student, with what their roster says of them besides.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub student: Student,
    /// Under each of [`Self::TITLES`]. Empty where it is not known.
    pub aliases: [String; 3],
}

const EMAIL: usize = 2;

impl Identity {
    /// The surest first.
    pub const TITLES: [&str; 3] = ["ID number", "Username", "Email address"];

    pub fn in_row(student: Student, header: &Row, row: &Row) -> Self {
        let titled = |titles: &[&str]| header.column(titles).map(|column| row.cell(column));
        let email = titled(&[Self::TITLES[EMAIL], "email"]).or_else(|| address_in(row));
        // The second title of each is Canvas's.
        let number = titled(&[Self::TITLES[0], "sis user id"]);
        let aliases = [number, titled(&[Self::TITLES[1], "sis login id"]), email];
        Self { student, aliases: aliases.map(|alias| alias.unwrap_or_default().to_owned()) }
    }

    /// One for each row. Those who are in the `class` have the id that they have there.
    pub(crate) fn in_rows(people: &People, class: &[Student]) -> Vec<Self> {
        let column = people.best_column(class);
        let identity = |(&row, found): (_, Option<usize>)| {
            let id = found.map_or(people.id(row, column), |at| &class[at].id).to_owned();
            let name = people.name(row).or_else(|| Some(class[found?].name.clone()));
            Self::in_row(Student { id, name: name.unwrap_or_default() }, people.header, row)
        };
        people.rows.iter().zip(people.join(column, class)).map(identity).collect()
    }

    /// Everyone on a roster, once each.
    pub(crate) fn on_roster(roster: &Table, class: &[Student]) -> Result<Vec<Self>, InputError> {
        let mut everyone = Self::in_rows(&People::of(roster, class)?, class);
        let mut seen = BTreeSet::new();
        everyone.retain(|it| seen.insert(it.student.id.clone()));
        Ok(everyone)
    }

    pub fn alone(student: Student) -> Self {
        Self { student, aliases: Default::default() }
    }

    fn name(&self) -> Option<BTreeSet<String>> {
        let Student { id, name } = &self.student;
        (name != id && !name.is_empty()).then(|| words(name))
    }

    /// Whether both have this alias, and not the same.
    fn differs_in(&self, other: &Self, alias: usize) -> bool {
        let (own, other) = (key(&self.aliases[alias]), key(&other.aliases[alias]));
        !own.is_empty() && !other.is_empty() && own != other
    }
}

type Join = Vec<Option<usize>>;

/// For each row of the worksheet, its index in `everyone`.
pub fn join(people: &People, everyone: &[Identity]) -> Join {
    let rows = Identity::in_rows(people, &[]);
    let by = |in_row: &dyn Fn(&Identity) -> &str, known: &dyn Fn(&Identity) -> &str| {
        pair(rows.iter().map(in_row), everyone.iter().map(known))
    };
    let aliases = 0..Identity::TITLES.len();
    let mut sure: Vec<_> =
        aliases.clone().map(|at| by(&|it| &it.aliases[at], &|it| &it.aliases[at])).collect();

    // An id may be any of these. Ids of different kinds can collide, so only one kind is used.
    let names: Vec<_> = everyone.iter().map(Identity::name).collect();
    let is_named = |row: usize, who: usize| {
        let cells = &people.rows[row].cells;
        names[who].as_ref().is_some_and(|name| cells.iter().any(|cell| words(cell) == *name))
    };
    let is_another = |row: usize, who: usize| {
        let name = rows[row].name();
        aliases.clone().any(|at| rows[row].differs_in(&everyone[who], at))
            || name.is_some() && names.contains(&name) && !is_named(row, who)
    };
    let mut likely: Vec<_> =
        aliases.clone().map(|at| by(&|it| &it.aliases[at], &|it| &it.student.id)).collect();
    let mailboxes =
        by(&|it| it.aliases[EMAIL].split('@').next().unwrap_or_default(), &|it| &it.student.id);
    likely.push(only(mailboxes, |row, who| !is_another(row, who)));
    let numbers = by(&|it| &it.student.id, &|it| &it.student.id);
    let numbers = only(numbers, |row, who| !is_another(row, who));
    let is_confirmed = only(numbers.clone(), is_named).iter().any(Option::is_some);
    likely.push(only(numbers, |row, who| match names[who] {
        Some(_) => is_named(row, who),
        None => is_confirmed || rows[row].name().is_none(),
    }));
    sure.extend(likely.into_iter().rev().max_by_key(|join| found(join)));

    let (mut joined, mut taken) = (vec![None; rows.len()], BTreeSet::new());
    for join in sure {
        for (place, who) in joined.iter_mut().zip(join) {
            if place.is_none() {
                *place = who.filter(|&who| taken.insert(who));
            }
        }
    }
    joined
}

/// Pairs equal texts. One that either side has twice says nothing.
fn pair<'a>(rows: impl Iterator<Item = &'a str>, known: impl Iterator<Item = &'a str>) -> Join {
    let rows: Vec<_> = rows.map(key).collect();
    let (in_rows, in_known) = (unambiguous(rows.iter().cloned()), unambiguous(known.map(key)));
    let find =
        |key: &String| if key.is_empty() { None } else { in_rows[key].and(*in_known.get(key)?) };
    rows.iter().map(find).collect()
}

fn only(join: Join, is_kept: impl Fn(usize, usize) -> bool) -> Join {
    join.into_iter().enumerate().map(|(row, who)| who.filter(|&who| is_kept(row, who))).collect()
}

/// Without what people and spreadsheets change: letter case, leading zeros, and `.0` after a number.
fn key(text: &str) -> String {
    let whole = text.strip_suffix(".0").filter(|number| number.parse::<u64>().is_ok());
    whole.unwrap_or(text).trim_start_matches('0').to_lowercase()
}

/// The same for `Ana Silva` and `Silva, Ana`.
fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests;
