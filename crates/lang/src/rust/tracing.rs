//! A copy of a program that reports what it does.

use super::Rust;
use crate::syntax::{Node, Wrap};
use crate::trace::{Counter, Tracing};

impl Tracing for Rust {
    fn with_counter(&self, text: String, counter: &Counter, is_root: bool) -> String {
        let code = if is_root { include_str!("inserted/counter.rs") } else { "" };
        text + "\n" + &counter.fill(code, Counter::COMPILED_STATEMENTS_A_MILLISECOND)
    }

    fn count_runs(&self, node: Node, site: usize) -> Wrap {
        let hit = format!("crate::seedjudge_hit({site}); ");
        if node.is_block() { (format!("{{ {hit}"), " }".into()) } else { (hit, String::new()) }
    }

    fn mark_output(&self, node: Node, marks: [&str; 2]) -> Option<Wrap> {
        let words: Vec<_> = node.tokens().take(7).map(Node::text).collect();
        let [open, close] = match words[..] {
            _ if node.kind() != "macro_invocation" => return None,
            ["print" | "println", ..] => marks.map(|mark| format!("print!(\"{mark}\")")),
            ["write" | "writeln", "!", "(", stream, ",", ..]
            | ["write" | "writeln", "!", "(", "&", "mut", stream, ","] => {
                marks.map(|mark| format!("let _ = write!({stream}, \"{mark}\")"))
            }
            _ => return None,
        };
        Some((format!("({{ {open}; let printed_ = "), format!("; {close}; printed_ }})")))
    }
}
