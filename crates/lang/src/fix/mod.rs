//! Small changes that might fix a program, the likeliest first. Pure: the judge tries them.

pub mod batch;
mod borrowed;
mod changes;
pub mod edits;
mod expressions;
mod formats;
mod habits;
pub mod inputs;
mod interface;
mod kinds;
mod loops;
mod operands;
mod outline;
mod rejected;
pub mod screening;
mod site;
mod statements;
mod stubs;
#[cfg(test)]
mod tests;
mod variables;
mod wording;
pub mod words;

pub use changes::Changes;
pub(crate) use formats::conversions_of;
pub use interface::{Budget, Chooser, Edits, FlagChange, Notation, Rewriting, Topic};
pub use kinds::{Cost, EditKind};
pub use outline::Outline;
pub use stubs::Summary;

use crate::diagnose::Diagnostic;
use crate::source::line_of;
use crate::syntax::{Splice, Tree, spliced, tree_of};
use crate::trace::Line;
use seedjudge_core::model::Program;
use std::collections::{BTreeSet, HashMap};

/// The environment variable that holds a candidate's number. Each language's chooser names it.
pub const CHOICE_VARIABLE: &str = "SEEDJUDGE_CHOICE";

/// Taken off a change to the loop that the program does not leave, which must be at fault.
const BONUS_IN_STUCK_LOOP: i32 = 20;
/// A change that comes up several times is the likelier for it, but not beyond an everyday slip.
const LEAST_COST_BY_VOTES: i32 = 20;
/// A kind costs one more after each so many of its candidates, so that none crowds out the rest.
const CROWD: i32 = 6;

/// A change to one file.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub file: usize,
    pub splices: Vec<Splice>,
    pub kind: EditKind,
    /// That of its kind, and what speaks for or against this one.
    pub cost: i32,
}

/// What is known about how a program fails.
#[derive(Default)]
pub struct Clues<'a> {
    /// Programs that pass.
    pub donors: &'a [&'a Outline],
    /// The answer and the output, on a few failing cases.
    pub misses: Vec<(&'a [u8], &'a [u8])>,
    /// The starts of the cases' answers, each once.
    pub answers: &'a [String],
    /// Statements that the first failing case does not run.
    pub unreached: BTreeSet<Line>,
    /// The loop that it does not leave.
    pub stuck_in: Option<Line>,
}

impl Candidate {
    pub fn is_borrowed(&self) -> bool {
        use EditKind::*;
        matches!(
            self.kind,
            BorrowedInPlace
                | BorrowedArm
                | BorrowedStatement
                | BorrowedLookalike
                | BorrowedFunction
        )
    }

    /// It puts one operator, number or name in the place of another.
    pub fn swaps_one_word(&self) -> bool {
        let [splice] = &self.splices[..] else { return false };
        let is_word = splice.text.chars().all(|it| it.is_alphanumeric() || it == '_');
        let is_operator = splice.text.chars().all(|it| "+-*/%<>=!&|".contains(it));
        !splice.bytes.is_empty() && !splice.text.is_empty() && (is_word || is_operator)
    }

    pub fn applied_to(&self, program: &Program) -> Program {
        let mut changed = program.clone();
        let text = str::from_utf8(&program.files[self.file].bytes).unwrap_or_default();
        changed.files[self.file].bytes = spliced(text, &self.splices).into();
        changed
    }
}

/// For a program that builds.
pub fn candidates(program: &Program, clues: &Clues) -> Vec<Candidate> {
    ranked(program, |file, changes| {
        wording::suggest(changes, clues);
        formats::suggest(changes);
        expressions::suggest(changes, clues);
        changes.nodes().for_each(|node| changes.ask_language(Topic::Declarations, node));
        variables::suggest_stand_ins(changes);
        statements::suggest(changes);
        loops::suggest(changes);
        operands::suggest(changes);
        habits::suggest(changes);
        borrowed::suggest(changes, clues.donors);
        stubs::suggest(changes, clues.donors);
        let tree = changes.tree;
        changes.found.retain_mut(|(cost, splices)| {
            if clues.stuck_in.is_some_and(|it| is_in_loop(tree, file, it, splices)) {
                cost.total -= BONUS_IN_STUCK_LOOP;
            }
            splices.iter().any(|splice| can_matter(tree, file, splice, &clues.unreached))
        });
    })
}

/// For a program that does not build, and its first error.
pub fn for_rejection(program: &Program, error: &Diagnostic) -> Vec<Candidate> {
    ranked(program, |file, changes| {
        if error.place.is_none_or(|place| place.file == file) {
            rejected::suggest(changes, error);
        }
    })
}

fn ranked(program: &Program, suggest: impl Fn(usize, &mut Changes)) -> Vec<Candidate> {
    let (mut all, mut positions) = (Vec::<Candidate>::new(), HashMap::new());
    for (file, source) in program.files.iter().enumerate() {
        let Some(tree) = tree_of(program, source) else { continue };
        let mut changes = Changes::new(&tree);
        suggest(file, &mut changes);
        for (Cost { kind, total: cost }, splices) in changes.found {
            let position = *positions.entry((file, splices.clone())).or_insert(all.len());
            match all.get_mut(position) {
                Some(known) if cost < known.cost => (known.kind, known.cost) = (kind, cost),
                Some(known) => known.cost -= i32::from(known.cost > LEAST_COST_BY_VOTES),
                None => all.push(Candidate { file, splices, kind, cost }),
            }
        }
    }
    all.sort_by_key(|candidate| candidate.cost);
    let mut counts = HashMap::<_, i32>::new();
    for candidate in &mut all {
        let earlier = counts.entry(candidate.kind).or_default();
        candidate.cost += *earlier / CROWD;
        *earlier += 1;
    }
    all.sort_by_key(|candidate| candidate.cost);
    all
}

/// Not inside a statement that the failing case never runs.
fn can_matter(tree: &Tree, file: usize, splice: &Splice, unreached: &BTreeSet<Line>) -> bool {
    let line = line_of(tree.text, splice.bytes.start);
    let is_whole_branch = splice.text.trim_start().starts_with("else");
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own_indent = tree.text.lines().nth(line - 1).map_or(0, indent);
    let is_after_block = splice.text.strip_prefix('\n').is_some_and(|it| indent(it) < own_indent);
    is_whole_branch || is_after_block || !unreached.contains(&Line { file, number: line })
}

fn is_in_loop(tree: &Tree, file: usize, start: Line, splices: &[Splice]) -> bool {
    let mut loops = tree.root().descendants().filter(|node| node.is_loop());
    let stuck = loops.find(|node| Line { file, number: node.line() } == start);
    stuck.is_some_and(|it| splices.iter().any(|splice| it.bytes().contains(&splice.bytes.start)))
}
