//! The teams of a contest, and the CSV file that lists them.

use crate::intake::{Table, read_table};
use crate::model::InputError;
use crate::model::text::{is_invisible, shortened, visible};
use serde::Serialize;
use std::collections::HashSet;
use std::path::Path;

/// The id with which the judge signs in.
pub const JUDGE: &str = "judge";
/// In characters.
const LONGEST_ID: usize = 64;
const ID_TITLES: [&str; 6] = ["id", "team id", "login", "username", "student id", "team"];
const NAME_TITLES: [&str; 4] = ["team name", "name", "full name", "team"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Team {
    pub id: String,
    /// Not yet safe for a terminal.
    pub name: String,
}

impl Team {
    pub fn answers_to(&self, typed: &str) -> bool {
        self.id.to_lowercase() == typed.trim().to_lowercase()
    }
}

#[derive(Default)]
pub struct Roster {
    teams: Vec<Team>,
    /// In lower case.
    ids: HashSet<String>,
}

impl Roster {
    /// A team with no name goes by its id.
    pub fn add(&mut self, id: &str, name: &str) -> Result<(), String> {
        let (id, name) = (id.trim(), single_spaced(name));
        let shown = visible(shortened(id, LONGEST_ID));
        if id.is_empty() {
            Err("this team has no id".to_owned())
        } else if id.chars().count() > LONGEST_ID || id.contains(is_invisible) {
            Err(format!("`{shown}` cannot be an id: use up to {LONGEST_ID} visible characters"))
        } else if !id.contains(char::is_alphanumeric) {
            Err(format!("`{shown}` cannot be an id: it has no letter or digit"))
        } else if id.eq_ignore_ascii_case(JUDGE) {
            Err(format!("`{JUDGE}` is the judge's own id; give this team another"))
        } else if !self.ids.insert(id.to_lowercase()) {
            Err(format!("the id `{shown}` is listed twice"))
        } else {
            let name = if name.is_empty() { id.to_owned() } else { name };
            self.teams.push(Team { id: id.to_owned(), name });
            Ok(())
        }
    }

    /// In the natural order of their ids, so that the order of a file never shows.
    pub fn into_teams(mut self) -> Vec<Team> {
        self.teams.sort_by(|a, b| natord::compare(&a.id, &b.id).then_with(|| a.id.cmp(&b.id)));
        self.teams
    }
}

/// A name or a title without the line breaks and odd spaces that pasting brings along.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn read(path: &Path) -> Result<Roster, InputError> {
    from_table(&read_table(path)?)
}

fn from_table(table: &Table) -> Result<Roster, InputError> {
    let (header, rows) = table.under_header(&ID_TITLES)?;
    let (id, name) = (table.require(header, &ID_TITLES)?, header.column(&NAME_TITLES));
    let mut roster = Roster::default();
    for row in rows {
        if row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()) {
            let hint =
                format!("put quotation marks around a name with `{}` in it", table.separator);
            return Err(table
                .error(row, "this row has more cells than the header")
                .with_hint(hint));
        }
        let added = roster.add(row.cell(id), name.map_or("", |name| row.cell(name)));
        added.map_err(|cause| table.error(row, cause))?;
    }
    Ok(roster)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn teams(text: &str) -> Result<Vec<Team>, InputError> {
        from_table(&Table::parse("teams.csv".as_ref(), text.as_bytes())?).map(Roster::into_teams)
    }

    #[test]
    fn a_roster_from_a_spreadsheet_reads_as_a_clean_one() {
        let clean = teams("id,name\nt2,\"Bo, Cy\"\nt10,\n").unwrap();
        assert_eq!(clean.iter().map(|team| &*team.name).collect::<Vec<_>>(), ["Bo, Cy", "t10"]);
        let saved =
            "\u{feff}Spring Cup;;\r\n;;\r\nTeam Name;Room;ID\r\n;2;t10\r\n;;\r\nBo, Cy;1; t2\r\n";
        assert_eq!(teams(saved).unwrap(), clean);
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        let error = |row| teams(&format!("id,name\nada,Ada\n\n{row}\n")).unwrap_err().to_string();
        assert_eq!(error("ADA,Other"), "teams.csv:4: the id `ADA` is listed twice");
        assert_eq!(error("---"), "teams.csv:4: `---` cannot be an id: it has no letter or digit");
        assert_eq!(error(",Bo"), "teams.csv:4: this team has no id");
        assert_eq!(error("bo,Bo,Cy"), "teams.csv:4: this row has more cells than the header");
    }

    proptest! {
        #![proptest_config(crate::contest::seeded())]

        #[test]
        fn in_any_roster_that_is_taken_an_id_means_one_team(rows in "[aAİ ,;\"\n\t\u{1b}]{0,24}") {
            let teams = teams(&format!("id,name\n{rows}")).unwrap_or_default();
            for team in &teams {
                prop_assert_eq!(teams.iter().filter(|other| other.answers_to(&team.id)).count(), 1);
            }
        }
    }
}
