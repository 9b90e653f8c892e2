//! A guess at the line that causes a failure, where the line that shows it is another.

use super::history::{self, Statement};
use super::observed::place;
use super::{Cause, Code, Finding};
use crate::trace::Line;

/// Following values back takes time by the square of this.
const MOST_STATEMENTS: usize = 2000;

// A line's points. Which cases run it counts most, and the rest mostly settles ties.
const RUN_BY_FAILURES_ALONE: f64 = 100.0;
const IN_THE_HISTORY: f64 = 30.0;
const EACH_STEP_BACK: f64 = -3.0;
// Beginners slip where they work something out, and seldom where they only copy or print it.
const CALCULATION: f64 = 25.0;
const CONDITION: f64 = 20.0;
const LOOP_HEAD: f64 = 15.0;
const IN_A_LOOP: f64 = 6.0;

const OPERATORS: [&str; 17] =
    ["+", "-", "*", "/", "//", "%", "**", "+=", "-=", "*=", "/=", "//=", "%=", "?", "<", ">", "=="];

/// The lines that each of a few cases ran, in the order in which they first ran.
pub struct Coverage {
    /// The first is the failure to explain.
    pub failing: Vec<Vec<Line>>,
    pub passing: Vec<Vec<Line>>,
}

/// Where a failure shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    PrintedAt(Line),
    /// It ended there with a wrong exit status.
    ExitAt(Line),
    /// Output is missing, or it is not known which statement wrote what is wrong.
    Output,
    /// A call or a test failed.
    Call,
}

/// Nothing where the likeliest line is the one where the failure shows.
pub fn line(code: &Code, coverage: &Coverage, symptom: Symptom) -> Option<Finding> {
    let trees: Vec<_> = code.trees().collect();
    let (statements, failure) = (history::statements(&trees), coverage.failing.first()?);
    if statements.len() > MOST_STATEMENTS {
        return None;
    }
    if symptom == Symptom::Call
        && let Some(line) = end_without_return(&statements, failure)
    {
        return Some(guess(code, line, "its function ends here without reaching a `return`"));
    }
    let is_result = |it: &Statement| match symptom {
        Symptom::PrintedAt(line) | Symptom::ExitAt(line) => it.line == line,
        Symptom::Output => it.node.is_printing(),
        Symptom::Call => (it.is_return() || it.node.is_printing()) && failure.contains(&it.line),
    };
    let results: Vec<_> = (0..statements.len()).filter(|&it| is_result(&statements[it])).collect();
    let history = history::steps_back(&statements, &results);
    // Fixed text that passing cases print too, such as a prompt, stands where other output should.
    if let Symptom::PrintedAt(printer) = symptom
        && history.len() == results.len()
        && coverage.passing.iter().any(|lines| lines.contains(&printer))
    {
        return line(code, coverage, Symptom::Output);
    }
    let points = |position: usize| {
        let steps = history.get(&position);
        RUN_BY_FAILURES_ALONE * suspicion(&statements, position, coverage)
            + steps.map_or(0.0, |&it| (IN_THE_HISTORY + EACH_STEP_BACK * it as f64).max(0.0))
            + points_for_kind(&statements[position])
    };
    // A method may do all of its work on an object, and return nothing.
    let suspects = (0..statements.len())
        .filter(|it| symptom == Symptom::Call || history.contains_key(it))
        .filter(|&it| has_run(&statements[it], failure));
    let (best, _) = suspects.map(|it| (it, points(it))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let suspect = &statements[best];
    let passes_without_it =
        !coverage.passing.is_empty() && !coverage.passing.iter().any(|it| has_run(suspect, it));
    let reason = match symptom {
        Symptom::PrintedAt(line) | Symptom::ExitAt(line) if line == suspect.line => return None,
        _ if passes_without_it => "of the cases that were traced, only failing ones run it".into(),
        Symptom::PrintedAt(line) => format!("what {} prints depends on it", code.name(place(line))),
        Symptom::ExitAt(line) => format!("reaching {} depends on it", code.name(place(line))),
        Symptom::Output => "what the program writes depends on it".into(),
        Symptom::Call if history.contains_key(&best) => "the result depends on it".into(),
        Symptom::Call => "the failing case runs it".into(),
    };
    Some(guess(code, suspect.line, &reason))
}

/// For a line that the search for a fix has changed to good effect.
pub fn from_a_change(code: &Code, line: Line) -> Finding {
    guess(code, line, "a small change to it makes a failing case pass")
}

fn guess(code: &Code, line: Line, reason: &str) -> Finding {
    Finding::at(code, place(line), Cause::LikelyLine, format!("may be the cause: {reason}."))
}

/// A declaration and an `elif` are not counted, so they go by the statements around them.
fn has_run(statement: &Statement, lines: &[Line]) -> bool {
    let node = statement.node;
    match node.parent() {
        Some(parent) if !node.is_step() && !node.is_loop() => {
            let around = parent.line()..=parent.last_line();
            lines.iter().any(|it| it.file == statement.line.file && around.contains(&it.number))
        }
        _ => lines.contains(&statement.line),
    }
}

/// From 0 to 1: how well running it tells failing cases from passing ones. A condition also counts
/// for each way that it can go.
fn suspicion(statements: &[Statement], position: usize, coverage: &Coverage) -> f64 {
    let statement = &statements[position];
    let own = ochiai(coverage, |lines| has_run(statement, lines));
    if !statement.is_branch() {
        return own;
    }
    let held = statements.iter().filter(|it| it.holder == Some(position) && it.node.is_step());
    let ways = held.filter(|it| !it.is_branch()).flat_map(|it| {
        [true, false].map(|is_taken| {
            ochiai(coverage, |lines| has_run(statement, lines) && has_run(it, lines) == is_taken)
        })
    });
    ways.fold(own, f64::max)
}

/// Ochiai's measure of how closely something goes with failing.
fn ochiai(coverage: &Coverage, happens: impl Fn(&[Line]) -> bool) -> f64 {
    let count = |runs: &[Vec<Line>]| runs.iter().filter(|lines| happens(lines)).count() as f64;
    let (failing, passing) = (count(&coverage.failing), count(&coverage.passing));
    failing / (coverage.failing.len() as f64 * (failing + passing)).sqrt().max(1.0)
}

fn points_for_kind(statement: &Statement) -> f64 {
    let node = statement.node;
    let is_operator = |word: &&str| OPERATORS.contains(word);
    let kind = if node.is_loop() {
        LOOP_HEAD
    } else if statement.is_branch() {
        CONDITION
    } else if statement.words.iter().any(is_operator) {
        CALCULATION
    } else {
        0.0
    };
    kind + if node.ancestors().any(|it| it.is_loop()) { IN_A_LOOP } else { 0.0 }
}

/// The last line of the function that was called, if it has a `return` with a value and ran none.
/// Only a script can do that and be built.
fn end_without_return(statements: &[Statement], failure: &[Line]) -> Option<Line> {
    let at = |line: &Line| statements.iter().find(|it| it.line == *line && it.function.is_some());
    let first = failure.iter().find_map(at)?;
    let own = statements.iter().filter(|it| it.function == first.function);
    let returns: Vec<_> = own.clone().filter(|it| it.is_return() && it.words.len() > 1).collect();
    let falls_off = crate::of(first.node.language()).grammar().runs_top_level
        && !returns.is_empty()
        && !own.clone().any(|it| it.is_return() && failure.contains(&it.line));
    // A string that stands alone is a comment.
    let last = own.rev().find(|it| it.words.len() > 1)?;
    falls_off.then_some(last.line)
}
