//! A list of runs in a CSV file: a time, a team, a problem, and one more column.

use super::standings::Run;
use super::{DEFAULT_PENALTY, Elapsed, RunLog, Team};
use jiff::Timestamp;
use seedjudge_core::intake::{Row, Table, read_table};
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_core::model::{InputError, Verdict};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

/// A board has a cell for each team and problem, so two long columns would fill any memory.
const MOST_PROBLEMS: usize = 100;
const TEAM_TITLES: [&str; 2] = ["team", "team id"];

pub struct RunRow<'a> {
    pub row: &'a Row,
    pub time: Elapsed,
    pub team: &'a str,
    pub problem: &'a str,
    pub last: &'a str,
}

/// The rows of a table of runs. `last` holds the titles that its fourth column may have.
pub fn lines<'a>(
    table: &'a Table,
    last: &[&str],
    duration: Option<Elapsed>,
) -> Result<Vec<RunRow<'a>>, InputError> {
    let (header, rows) = table.under_header(&TEAM_TITLES)?;
    let column = |titles| table.require(header, titles);
    let (time, team) = (column(&["time", "contest time"])?, column(&TEAM_TITLES)?);
    let (problem, last) = (column(&["problem", "problem id"])?, column(last)?);
    let line = |row: &'a Row| {
        let cell = |column| match row.cell(column) {
            "" => Err(table.error(row, format!("`{}` is empty", visible(header.cell(column))))),
            // It would quietly make a second team out of one.
            text if text.contains(char::is_control) => Err(table
                .error(row, format!("`{}` has a control character", visible(shortened(text, 40))))),
            text => Ok(text),
        };
        let time = time_of(cell(time)?, duration)
            .map_err(|(cause, hint)| table.error(row, cause).with_hint(hint))?;
        Ok(RunRow { row, time, team: cell(team)?, problem: cell(problem)?, last: cell(last)? })
    };
    rows.iter().map(line).collect()
}

fn time_of(text: &str, duration: Option<Elapsed>) -> Result<Elapsed, (String, &'static str)> {
    match (Elapsed::from_clock(text), duration) {
        (None, _) => Err((
            format!("`{}` is not a time", visible(shortened(text, 40))),
            "write the time since the start as H:MM:SS; in a spreadsheet, use the format [h]:mm:ss",
        )),
        (Some(time), Some(end)) if time >= end => Err((
            format!("the run at {time} is not before the end, at {end}"),
            "remove the row, or correct the contest's duration",
        )),
        (Some(time), _) => Ok(time),
    }
}

impl RunLog {
    /// Reads a `RUNS.csv`. Its teams and problems are those that it mentions.
    pub fn read_csv(path: &Path, duration: Option<Elapsed>) -> Result<Self, InputError> {
        Self::from_table(&read_table(path)?, duration)
    }

    fn from_table(table: &Table, duration: Option<Elapsed>) -> Result<Self, InputError> {
        let lines = lines(table, &["verdict", "result"], duration)?;
        let (teams, team_index) = distinct(lines.iter().map(|line| line.team));
        let (letters, problem_index) = distinct(lines.iter().map(|line| line.problem));
        if letters.len() > MOST_PROBLEMS {
            let cause =
                format!("it names {} problems; the limit is {MOST_PROBLEMS}", letters.len());
            return Err(InputError::in_file(&table.path, cause)
                .with_hint("check that the titles are above the right columns"));
        }
        let run = |line: &RunRow| {
            let verdict = Some(verdict_of(line.last).ok_or_else(|| not_a_verdict(table, line))?);
            let (team, problem) = (team_index[line.team], problem_index[line.problem]);
            Ok(Run { time: line.time, team, problem, verdict })
        };
        Ok(Self {
            runs: lines.iter().map(run).collect::<Result<_, InputError>>()?,
            title: table.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            start: Timestamp::UNIX_EPOCH,
            duration,
            penalty: DEFAULT_PENALTY,
            teams: teams.into_iter().map(|id| Team::new(&id, &id)).collect(),
            letters,
        })
    }
}

/// The names in natural order, and each spelling's place among them. Letter case does not make a
/// second team or problem, here as in a contest.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> (Vec<String>, HashMap<&'a str, usize>) {
    let spellings: BTreeSet<_> = names.map(|name| (name.to_lowercase(), name)).collect();
    let mut spellings = Vec::from_iter(spellings);
    spellings.sort_by(|a, b| natord::compare(&a.0, &b.0));
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    for same in spellings.chunk_by(|a, b| a.0 == b.0) {
        places.extend(same.iter().map(|(_, spelling)| (*spelling, distinct.len())));
        distinct.push(same[0].1.to_owned());
    }
    (distinct, places)
}

/// Ours, and what other judges call them.
fn verdict_of(text: &str) -> Option<Verdict> {
    let upper = text.to_ascii_uppercase();
    let code = match upper.as_str() {
        "OK" | "CORRECT" => "AC",
        "RTE" => "RE",
        "TL" => "TLE",
        "ML" => "MLE",
        code => code,
    };
    let spelled_out = |verdict: &Verdict| verdict.meaning().eq_ignore_ascii_case(text);
    Verdict::from_code(code).or_else(|| Verdict::ALL.into_iter().find(spelled_out))
}

fn not_a_verdict(table: &Table, line: &RunRow) -> InputError {
    table
        .error(line.row, format_args!("`{}` is not a verdict", visible(shortened(line.last, 40))))
        .with_hint(format_args!("write one of {}", Verdict::ALL.map(Verdict::code).join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const HEADER: &str = "time,team,problem,verdict\n";

    fn log(text: &str) -> Result<RunLog, InputError> {
        RunLog::from_table(&Table::parse("runs.csv".as_ref(), text.as_bytes())?, "5h".parse().ok())
    }

    #[test]
    fn runs_from_a_spreadsheet_read_as_clean_ones() {
        let clean = log(&format!("{HEADER}0:05:04.5,t2,A,RE\n1:00:00,t2,A,AC\n")).unwrap();
        let saved = "\u{feff}Verdict;TEAM;Problem;Time\r\n;;;\r\nrte;t2;A;00:05:04,5\r\nAccepted;T2 ;a;01:00:00";
        assert_eq!(log(saved).unwrap().runs, clean.runs);
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        let error =
            |row| log(&format!("{HEADER}0:01:00,t,A,AC\n\n{row}\n")).unwrap_err().to_string();
        assert_eq!(error("05:04.1,t,A,AC"), "runs.csv:4: `05:04.1` is not a time");
        assert_eq!(error("0:02:00,t,A,Maybe"), "runs.csv:4: `Maybe` is not a verdict");
        assert_eq!(error("0:02:00,t\x1bu,A,AC"), r"runs.csv:4: `t\x1bu` has a control character");
        assert_eq!(error("0:02:00,t,A"), "runs.csv:4: `verdict` is empty");
        assert!(
            error("5:00:00,t,A,AC").starts_with("runs.csv:4: the run at 5:00:00 is not before")
        );
    }

    proptest! {
        #![proptest_config(test_support::seeded())]

        #[test]
        fn any_file_that_is_taken_makes_a_board_with_a_line_for_each_team(
            rows in "([0-5]:[0-6]0:00(\\.9+)?,[tT01 \u{1b}王]{1,3},[Aa\"\u{7}],(AC|AC|WA|CE|JE|x)\n){0,4}"
        ) {
            if let Ok(log) = log(&format!("{HEADER}{rows}")) {
                let board = log.clone().board(Some(log.last_moment()), None);
                let table = anstream::adapter::strip_str(&board.table()).to_string();
                prop_assert_eq!(table.lines().count(), log.teams.len() + 7);
            }
        }
    }
}
