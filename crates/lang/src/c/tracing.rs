//! A copy of a program that reports what it does.

use super::CFamily;
use crate::syntax::{Node, Tree, Wrap};
use crate::trace::{Counter, Tracing, Watch};

const PRINTS: [&str; 4] = ["printf", "puts", "putchar", "putchar_unlocked"];
const WRITES: [&str; 4] = ["fprintf", "fputs", "fputc", "putc"];

impl Tracing for CFamily {
    fn with_counter(&self, text: String, counter: &Counter, _: bool) -> String {
        let code = include_str!("inserted/counter.c");
        counter.fill(code, Counter::COMPILED_STATEMENTS_A_MILLISECOND) + &text
    }

    fn watch(&self, tree: &Tree, line: usize) -> Option<Watch> {
        super::watching::watch(tree, line)
    }

    fn count_runs(&self, _: Node, site: usize) -> Wrap {
        (format!("{{ seedjudge_hit({site}); "), " }".into())
    }

    fn mark_output(&self, node: Node, marks: [&str; 2]) -> Option<Wrap> {
        let has = |names: &[&str]| names.iter().any(|name| node.has_token(name));
        let [open, close] = if node.kind() != "expression_statement" {
            return None;
        } else if has(&PRINTS) || has(&WRITES) && has(&["stdout"]) {
            marks.map(|mark| format!("__builtin_printf(\"{mark}\")"))
        } else if *self == Self::Cpp && has(&["cout"]) && has(&["<<"]) {
            // Unlike `<<`, it leaves a field width for the next value.
            marks.map(|mark| format!("std::cout.write(\"{mark}\", {})", mark.len()))
        } else {
            return None;
        };
        Some((format!("{{ {open}; "), format!(" {close}; }}")))
    }
}
