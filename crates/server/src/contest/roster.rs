//! The CSV file that lists a contest's teams.

use crate::accounts::Roster;
use seedjudge_core::intake::{Table, read_table};
use seedjudge_core::model::InputError;
use std::path::Path;

/// The id with which the judge signs in.
pub const JUDGE: &str = "judge";
const ID_TITLES: [&str; 6] = ["id", "team id", "login", "username", "student id", "team"];
const NAME_TITLES: [&str; 4] = ["team name", "name", "full name", "team"];

pub fn read(path: &Path) -> Result<Roster, InputError> {
    from_table(&read_table(path)?)
}

fn from_table(table: &Table) -> Result<Roster, InputError> {
    let (header, rows) = table.under_header(&ID_TITLES)?;
    let (id, name) = (table.require(header, &ID_TITLES)?, header.column(&NAME_TITLES));
    let mut roster = Roster::beside(JUDGE);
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

    fn teams(text: &str) -> Result<Vec<crate::contest::Team>, InputError> {
        from_table(&Table::parse("teams.csv".as_ref(), text.as_bytes())?).map(Roster::into_accounts)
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
        assert_eq!(error("???"), "teams.csv:4: `???` cannot be an id: it has no letter or digit");
        assert_eq!(error(",Bo"), "teams.csv:4: there is no id here");
        assert_eq!(error("bo,Bo,Cy"), "teams.csv:4: this row has more cells than the header");
    }

    proptest! {
        #![proptest_config(test_support::seeded())]

        #[test]
        fn in_any_roster_that_is_taken_an_id_means_one_team(rows in "[aAİ ,;\"\n\t\u{1b}]{0,24}") {
            let teams = teams(&format!("id,name\n{rows}")).unwrap_or_default();
            for team in &teams {
                prop_assert_eq!(teams.iter().filter(|other| other.answers_to(&team.id)).count(), 1);
            }
        }
    }
}
