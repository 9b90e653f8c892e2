//! A copy of a program that reports what it does, and the reading of that report. Pure.
//!
//! Each printing statement brackets its own output with marks, so the marks pass through the same
//! buffers as the bytes that they are about. Standard error gets each statement's first run, and
//! now and then the count of every loop.

mod interface;
mod marks;
mod report;
mod runtime;
#[cfg(test)]
mod tests;

pub use interface::Tracing;
pub use report::Report;

use crate::syntax::{Node, Splice, Tree, spliced, tree_of};
use seedjudge_core::model::{Language, Program};
use std::time::Duration;

/// A larger program has no line traced.
const MOST_SITES: usize = 5000;
const EXITS: [&str; 5] = ["exit", "_exit", "_Exit", "quit", "SystemExit"];

/// A line of the original, by the file's position in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        let size = runtime::Size { sites: traced.sites.len(), loops, time };
        for ((file, tree), text) in trees.iter().zip(texts) {
            let is_root = original.units.first() == Some(&original.files[*file].path);
            traced.program.files[*file].bytes =
                runtime::add(tree.language, text, &size, is_root).into();
            traced.end =
                traced.end.or(end_of(tree, is_root).map(|number| Line { file: *file, number }));
        }
        Some(traced)
    }

    fn mark(&mut self, file: usize, tree: &Tree) -> String {
        let (mut openings, mut closings) = (Vec::new(), Vec::new());
        let mut wrap = |node: Node, (opening, closing): (String, String)| {
            openings.push(Splice::insert(node.bytes().start, opening));
            closings.push(Splice::insert(node.bytes().end, closing));
        };
        for node in tree.root().descendants() {
            let site = Site { line: Line { file, number: node.line() }, is_exit: false };
            if let Some((step, body)) = counted_loop(node) {
                let first = 2 * self.loops;
                self.sites[first..first + 2].fill(site);
                self.loops += 1;
                wrap(step, marks::count(tree.language, step, first));
                wrap(body, marks::count_round(tree.language, body, first + 1));
            } else if node.is_step() && !node.is_loop() && can_be_marked(node) {
                wrap(node, marks::count(tree.language, node, self.sites.len()));
                self.sites.push(Site { is_exit: is_exit(node), ..site });
            }
            let brackets = marks::around_output(tree.language, node, self.sites.len());
            if let Some(brackets) = brackets.filter(|_| can_be_marked(node)) {
                wrap(node, brackets);
                self.sites.push(site);
            }
        }
        // Where two meet, the inner one closes first, and before the next one opens.
        closings.reverse();
        spliced(tree.text, &[closings, openings].concat())
    }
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
    let runs_early = |function: Node| {
        let mut head = function.tokens().take_while(|token| token.text() != "(");
        let is_rust = function.kind() == "function_item";
        head.any(|it| {
            matches!(it.text(), "constexpr" | "consteval") || is_rust && it.text() == "const"
        })
    };
    let is_statement_or_script = node.enclosing_function().map_or_else(
        || node.ancestors().last().is_some_and(|root| root.kind() == "module"),
        |function| !runs_early(function),
    );
    is_statement_or_script
        && !node.children().any(is_broken)
        && !node.descendants().last().is_some_and(is_broken)
        && !node.parent().is_some_and(is_broken)
}

fn is_exit(step: Node) -> bool {
    if !step.is_simple_step() {
        return false;
    }
    let is_in_main = step.enclosing_function().and_then(Node::function_name) == Some("main");
    let words: Vec<_> = step.tokens().map(Node::text).collect();
    let calls_exit = words.windows(2).any(|pair| EXITS.contains(&pair[0]) && pair[1] == "(");
    calls_exit || is_in_main && words.first() == Some(&"return")
}

fn end_of(tree: &Tree, is_root: bool) -> Option<usize> {
    let is_main = |node: &Node| node.is_function() && node.function_name() == Some("main");
    let whole = match tree.language {
        Language::Python => tree.root().parts().last().filter(|_| is_root),
        _ => tree.root().descendants().find(is_main),
    };
    whole.map(Node::last_line)
}
