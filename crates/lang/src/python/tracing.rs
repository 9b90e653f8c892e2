//! A copy of a program that reports what it does.

use super::Python;
use crate::syntax::{Node, Tree, Wrap};
use crate::trace::{Counter, Tracing, Watch};

const STATEMENTS_A_MILLISECOND: u128 = 4000;

impl Tracing for Python {
    fn with_counter(&self, text: String, counter: &Counter, _: bool) -> String {
        let start = counter.fill("seedjudge_start(SITES, COUNTS, FUEL)", STATEMENTS_A_MILLISECOND);
        format!("{}{start}\n{text}", include_str!("inserted/counter.py"))
    }

    fn watch(&self, tree: &Tree, line: usize) -> Option<Watch> {
        super::watching::watch(tree, line)
    }

    fn count_runs(&self, node: Node, site: usize) -> Wrap {
        let separator = node.indent().map_or("; ".into(), |indent| format!("\n{indent}"));
        (format!("seedjudge_hit({site}){separator}"), String::new())
    }

    fn mark_output(&self, node: Node, marks: [&str; 2]) -> Option<Wrap> {
        let prints = node.kind() == "expression_statement"
            && ["print", "input", "stdout"].iter().any(|name| node.has_token(name));
        let [open, close] = marks.map(|mark| format!("seedjudge_mark(\"{mark}\")"));
        prints.then(|| (format!("{open}; "), format!("; {close}")))
    }
}
