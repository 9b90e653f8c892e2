//! The board for a terminal. It reads the same without colour.

use super::Board;
use crate::contest::standings::{Cell, Row};
use anstyle::AnsiColor;
use seedjudge_core::model::prose;
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_grades::report::colour::{BOLD, DIM, GREEN, PLAIN, RED, paint};
use seedjudge_grades::report::layout::{self, Styled};

const LONGEST_NAME: usize = 28;
const LEGEND: &str =
    "2/47 solved by the 2nd try, in minute 47   * first solve   -3 rejected   ? pending";

impl Board {
    pub fn table(&self) -> String {
        let titles = ["#", "team", "solved", "penalty"].map(String::from);
        let header = titles.into_iter().chain(self.log.letters.iter().map(visible));
        let solvers = self.solvers().into_iter().map(|count| count.to_string());
        let footer = ["", "solved by", "", ""].map(String::from).into_iter().chain(solvers);

        let mut lines = vec![header.map(|title| (title, BOLD)).collect()];
        lines.extend(self.rows.iter().map(|row| self.line(row)));
        lines.push(footer.map(|text| (text, DIM)).collect());
        let table = layout::table(&lines, |column| column != 1);
        let (title, caption) = (paint(BOLD, prose::inline(&self.log.title)), self.caption());
        format!("{title}\n{caption}\n\n{table}\n{}\n", paint(DIM, LEGEND))
    }

    fn line(&self, row: &Row) -> Vec<Styled> {
        let name = shortened(&prose::inline(&self.log.teams[row.team].name), LONGEST_NAME);
        let totals = [row.rank.to_string(), name, row.solved.to_string(), row.penalty.to_string()];
        let totals = totals.into_iter().map(|text| (text, PLAIN));
        totals.chain(row.cells.iter().map(cell)).collect()
    }
}

fn cell(cell: &Cell) -> Styled {
    let (tries, pending) = (cell.tries, cell.pending);
    let yellow = AnsiColor::Yellow.on_default();
    match cell.solved_at {
        Some(minute) if cell.first_solve => (format!("*{tries}/{minute}"), GREEN.bold()),
        Some(minute) => (format!("{tries}/{minute}"), GREEN),
        None if pending > 0 && tries > 0 => (format!("-{tries}?{pending}"), yellow),
        None if pending > 0 => (format!("?{pending}"), yellow),
        None if tries > 0 => (format!("-{tries}"), RED),
        None => (".".to_owned(), DIM),
    }
}
