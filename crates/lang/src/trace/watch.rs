//! A copy of a program that logs the variables of one line, and the table that its log makes. Pure.
//!
//! Standard error gets `@time N` each time that the line runs, and `@value N COLUMN TEXT` for each
//! value. After [`MOST_TIMES`] it gets `@more`, and then nothing.

use crate::of;
use crate::syntax::{Node, tree_of};
use seedjudge_core::model::text::shortened;
use seedjudge_core::model::{Program, Values, ValuesRow};
use std::collections::BTreeMap;

/// Logging so many takes a fraction of a second.
pub(crate) const MOST_TIMES: usize = 5000;
/// Enough to see a trend, and few enough to read at a glance.
const MOST_ROWS: usize = 5;
/// Of those read before the line runs, and of those read after, so that a table fits a phone.
const MOST_BEFORE: usize = 5;
const MOST_AFTER: usize = 2;
const VALUE_CHARACTERS: usize = 40;
/// The sandbox may have dropped the middle of a longer log.
const WHOLE_LOG_BYTES: usize = 500 << 10;

/// What a language makes of one file.
pub struct Watch {
    /// Each of the student's lines keeps its number, so a failure reads as the original's does.
    pub(crate) text: String,
    pub(crate) columns: Vec<String>,
}

/// The expressions to log, each once. Their columns come in this order.
pub(crate) struct Expressions<'t> {
    pub before: Vec<Node<'t>>,
    pub after: Vec<Node<'t>>,
}

impl<'t> Expressions<'t> {
    pub fn new(before: Vec<Node<'t>>, after: Vec<Node<'t>>) -> Option<Self> {
        let (before, after) = (distinct(before, MOST_BEFORE), distinct(after, MOST_AFTER));
        (!before.is_empty() || !after.is_empty()).then_some(Self { before, after })
    }

    /// The last is for a test's result, and stays empty on other lines.
    pub fn columns(&self, result: &str) -> Vec<String> {
        let before = self.before.iter().map(|it| it.text().to_owned());
        let after = self.after.iter().map(|it| format!("{} after", it.text()));
        before.chain(after).chain([result.to_owned()]).collect()
    }
}

fn distinct(nodes: Vec<Node>, most: usize) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::new();
    for node in nodes {
        let fits = node.text().len() <= VALUE_CHARACTERS && node.line() == node.last_line();
        if fits && kept.len() < most && kept.iter().all(|it| it.text() != node.text()) {
            kept.push(node);
        }
    }
    kept
}

/// Whether `inner` is `outer`, or a part of it.
pub(crate) fn holds(outer: Node, inner: Node) -> bool {
    outer.bytes().start <= inner.bytes().start && inner.bytes().end <= outer.bytes().end
}

pub struct Watched {
    pub program: Program,
    columns: Vec<String>,
}

impl Watched {
    /// Nothing where the line has no variable that is safe to read.
    pub fn new(original: &Program, path: &str, line: usize) -> Option<Self> {
        let file = original.files.iter().position(|file| file.path == path)?;
        let tree = tree_of(original, &original.files[file])?;
        let Watch { text, columns } = of(tree.language).watch(&tree, line)?;
        let mut program = original.clone();
        program.files[file].bytes = text.into();
        Some(Self { program, columns })
    }

    /// How far a program got before it was stopped depends on the machine, so that shows the first rows.
    pub fn read(&self, case: &str, log: &[u8], was_stopped: bool) -> Option<Values> {
        let mut has_end = !was_stopped && log.len() < WHOLE_LOG_BYTES;
        let mut logged = BTreeMap::<usize, Vec<String>>::new();
        for line in String::from_utf8_lossy(log).lines() {
            if line == "@more" {
                has_end = false;
            } else if let Some(time) = line.strip_prefix("@time ").and_then(|it| it.parse().ok()) {
                // Several processes ran the line, and their values cannot be told apart.
                if logged.insert(time, vec![String::new(); self.columns.len()]).is_some() {
                    return None;
                }
            } else if let Some((time, column, text)) = value_in(line)
                && let Some(value) = logged.get_mut(&time).and_then(|row| row.get_mut(column))
            {
                *value = shortened(text, VALUE_CHARACTERS);
            }
        }
        let times = logged.keys().next_back().copied().filter(|_| has_end);
        let skipped = if has_end { logged.len().saturating_sub(MOST_ROWS) } else { 0 };
        let shown: Vec<_> = logged.into_iter().skip(skipped).take(MOST_ROWS).collect();
        let has_value = |&column: &usize| shown.iter().any(|(_, row)| !row[column].is_empty());
        let filled: Vec<_> = (0..self.columns.len()).filter(has_value).collect();
        if filled.is_empty() {
            return None;
        }
        let kept = |all: &[String]| filled.iter().map(|&column| all[column].clone()).collect();
        let rows = shown.iter().map(|(time, row)| ValuesRow { time: *time, values: kept(row) });
        let (case, columns) = (case.to_owned(), kept(&self.columns));
        Some(Values { case, times, columns, rows: rows.collect() })
    }
}

fn value_in(line: &str) -> Option<(usize, usize, &str)> {
    let (time, rest) = line.strip_prefix("@value ")?.split_once(' ')?;
    let (column, text) = rest.split_once(' ')?;
    Some((time.parse().ok()?, column.parse().ok()?, text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use seedjudge_core::model::Language;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_source_and_any_log_give_a_small_table_or_none(
            body in r#"([(){}\[\];:=&."\n 王a]|for |while |if |int |a = a;){0,30}"#,
            log in r"(@time [0-9]\n|@value [0-9] [0-3] |@more\n|王{50}|\n){0,30}",
        ) {
            for (path, head) in [("a.c", "int f(int a) { a++;"), ("a.cpp", "int f(int a) {"), ("a.py", "")] {
                let program = Program::of_one_file(Language::of_file(path).unwrap(), path, &format!("{head}{body}"));
                let watched = Watched::new(&program, path, 1);
                let Some(table) = watched.and_then(|it| it.read("one", log.as_bytes(), false)) else { continue };
                prop_assert!((1..=MOST_ROWS).contains(&table.rows.len()));
                for row in table.rows {
                    prop_assert_eq!(row.values.len(), table.columns.len());
                    prop_assert!(row.values.iter().all(|it| it.chars().count() <= VALUE_CHARACTERS));
                }
            }
        }
    }
}
