//! A copy of a program that reports what it does, and the reading of that report. Pure.
//!
//! Each printing statement brackets its own output with marks, so the marks pass through the same
//! buffers as the bytes that they are about. Standard error gets each statement's first run, and
//! now and then the count of every loop.

mod interface;
mod report;
#[cfg(test)]
mod tests;
mod watch;

pub use interface::{Counter, Tracing};
pub use report::Report;
pub(crate) use watch::{Expressions, MOST_TIMES, holds};
pub use watch::{Watch, Watched};

use crate::of;
use crate::syntax::{Node, Tree, Wrap, tree_of, wrapped};
use seedjudge_core::model::Program;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A larger program has no line traced.
const MOST_SITES: usize = 5000;
/// In the output, `OPEN`, a site's number and `NUMBERED` come before what a statement prints.
const OPEN: u8 = 0x1c;
const NUMBERED: u8 = 0x1d;
const CLOSE: u8 = 0x1e;
const STANDARD_ERROR: [&str; 3] = ["stderr", "cerr", "err"];
const EXITS: [&str; 5] = ["exit", "_exit", "_Exit", "quit", "SystemExit"];

/// A line of the original, by the file's position in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line {
    pub file: usize,
    pub number: usize,
}

#[derive(Clone, Copy)]
struct Site {
    line: Line,
    /// It returns from `main`, or calls `exit`.
    is_exit: bool,
}

pub struct Traced {
    pub program: Program,
    /// A loop has the two at 2n and 2n + 1: its start, and each round. Other statements follow.
    sites: Vec<Site>,
    loops: usize,
    /// The last line of `main`, or of a script.
    end: Option<Line>,
}

impl Traced {
    /// The copy stops itself once it has repeated about `time`'s worth of statements.
    pub fn new(original: &Program, time: Duration) -> Option<Self> {
        let trees = original.files.iter().map(|file| tree_of(original, file)).enumerate();
        let trees: Vec<_> = trees.filter_map(|(file, tree)| Some((file, tree?))).collect();
        let nodes = || trees.iter().flat_map(|(_, tree)| tree.root().descendants());
        if trees.is_empty() || nodes().filter(|node| node.is_step()).count() > MOST_SITES {
            return None;
        }
        let loops = nodes().filter(|&node| counted_loop(node).is_some()).count();
        let nowhere = Site { line: Line { file: 0, number: 0 }, is_exit: false };
        let (program, sites) = (original.clone(), vec![nowhere; 2 * loops]);
        let mut traced = Self { program, sites, loops: 0, end: None };
        let texts: Vec<_> = trees.iter().map(|(file, tree)| traced.mark(*file, tree)).collect();
        let counter = Counter { sites: traced.sites.len(), loops, time };
        for ((file, tree), text) in trees.iter().zip(texts) {
            let is_root = original.units.first() == Some(&original.files[*file].path);
            traced.program.files[*file].bytes =
                of(tree.language).with_counter(text, &counter, is_root).into();
            traced.end =
                traced.end.or(end_of(tree, is_root).map(|number| Line { file: *file, number }));
        }
        Some(traced)
    }

    fn mark(&mut self, file: usize, tree: &Tree) -> String {
        let (language, mut wraps) = (of(tree.language), Vec::new());
        for node in tree.root().descendants() {
            let site = Site { line: Line { file, number: node.line() }, is_exit: false };
            if let Some((step, body)) = counted_loop(node) {
                let first = 2 * self.loops;
                self.sites[first..first + 2].fill(site);
                self.loops += 1;
                wraps.push((step.bytes(), language.count_runs(step, first)));
                wraps.push((body.bytes(), language.count_runs(body, first + 1)));
            } else if node.is_step() && !node.is_loop() && can_be_marked(node) {
                wraps.push((node.bytes(), language.count_runs(node, self.sites.len())));
                self.sites.push(Site { is_exit: is_exit(node), ..site });
            }
            if let Some(marks) = around_output(node, self.sites.len()) {
                wraps.push((node.bytes(), marks));
                self.sites.push(site);
            }
        }
        wrapped(tree.text, &wraps)
    }
}

fn around_output(node: Node, site: usize) -> Option<Wrap> {
    let open = format!("{}{site}{}", OPEN as char, NUMBERED as char);
    let marks = of(node.language()).mark_output(node, [&open, &(CLOSE as char).to_string()])?;
    let is_about_errors = STANDARD_ERROR.iter().any(|name| node.has_token(name));
    (!is_about_errors && can_be_marked(node)).then_some(marks)
}

/// The statement that a loop is, and its body.
fn counted_loop(node: Node) -> Option<(Node, Node)> {
    let step = [node].into_iter().chain(node.parent()).find(|it| it.is_step());
    let body = node.child("body").filter(|&body| node.is_loop() && can_be_marked(body))?;
    Some((step.filter(|&step| can_be_marked(step))?, body))
}

/// Not where the parser lost its way, as after a macro that stands for a loop, and not in code
/// that the compiler runs.
pub fn can_be_marked(node: Node) -> bool {
    let is_broken = |it: Node| it.kind() == "ERROR" || it.text().is_empty();
    let grammar = of(node.language()).grammar();
    let runs_with_the_program = node.enclosing_function().map_or(grammar.runs_top_level, |it| {
        let mut head = it.tokens().map(Node::text).take_while(|&word| word != "(");
        !head.any(|word| grammar.compile_time_words.contains(&word))
    });
    runs_with_the_program
        && !node.children().any(is_broken)
        && !node.descendants().last().is_some_and(is_broken)
        && !node.parent().is_some_and(is_broken)
}

fn is_exit(step: Node) -> bool {
    if !step.is_simple_step() {
        return false;
    }
    let is_in_main = step.enclosing_function().is_some_and(Node::is_main);
    let words: Vec<_> = step.tokens().map(Node::text).collect();
    let calls_exit = words.windows(2).any(|pair| EXITS.contains(&pair[0]) && pair[1] == "(");
    calls_exit || is_in_main && words.first() == Some(&"return")
}

fn end_of(tree: &Tree, is_root: bool) -> Option<usize> {
    let whole = match of(tree.language).grammar().runs_top_level {
        true if is_root => tree.root().parts().last(),
        true => None,
        false => tree.root().descendants().find(|node| node.is_main()),
    };
    whole.map(Node::last_line)
}
