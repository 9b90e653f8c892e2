//! A copy of a program that reports what it does.

use super::Java;
use crate::syntax::{Node, Wrap};
use crate::trace::{Counter, Tracing};

impl Tracing for Java {
    fn with_counter(&self, text: String, counter: &Counter, is_root: bool) -> String {
        let code = if is_root { include_str!("inserted/SeedjudgeTrace.java") } else { "" };
        text + "\n" + &counter.fill(code, Counter::COMPILED_STATEMENTS_A_MILLISECOND)
    }

    fn count_runs(&self, _: Node, site: usize) -> Wrap {
        (format!("{{ SeedjudgeTrace.hit({site}); "), " }".into())
    }

    fn mark_output(&self, node: Node, marks: [&str; 2]) -> Option<Wrap> {
        let stream = match Vec::from_iter(node.tokens().take(3).map(Node::text))[..] {
            _ if node.kind() != "expression_statement" => return None,
            ["System", ".", "out"] => "System.out",
            [stream, ".", "print" | "println" | "printf"] => stream,
            _ => return None,
        };
        let [open, close] = marks.map(|mark| format!("{stream}.print(\"{mark}\");"));
        Some((format!("{{ {open} "), format!(" {close} }}")))
    }
}
