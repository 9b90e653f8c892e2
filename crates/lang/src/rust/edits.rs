//! Changes that may fix a program, and trying many in one build.

use super::Rust;
use crate::diagnose::Kind;
use crate::fix::EditKind::*;
use crate::fix::{Budget, Changes, Chooser, Edits, FlagChange, Notation, Rewriting, Topic};
use crate::syntax::{Node, Tree};

const WIDER: [(&str, &str); 5] =
    [("i32", "i64"), ("u32", "u64"), ("f32", "f64"), ("u8", "u32"), ("usize", "i64")];

impl Edits for Rust {
    fn rewriting(&self) -> Rewriting {
        Rewriting {
            budget: Some(Budget { candidates: 500, own_build: 31, start_ms: 25 }),
            chooser: Some(Chooser::Statements {
                with_reader: |text, _| text + "\n" + include_str!("inserted/chooser.rs"),
                number: |node, _| {
                    let modules = node.ancestors().filter(|it| it.kind() == "mod_item").count();
                    "super::".repeat(modules) + "seedjudge_choice()"
                },
            }),
            lenient_flags: FlagChange { dropped: &["--cap-lints="], added: &["--cap-lints=allow"] },
            quick_flags: FlagChange {
                dropped: &["-O"],
                added: &["-Copt-level=0", "-Cdebug-assertions=off"],
            },
        }
    }

    fn notation(&self) -> Notation {
        Notation {
            declaring_words: "let mut ",
            counting_steps: [" += 1", " -= 1", " /= 10"],
            line_readers: &["read_line"],
            power: Some(|base, exponent| format!("{base}.pow({exponent} as u32)")),
            indexing: "index_expression",
            definitions: &["const_item"],
            ..Notation::with_braces()
        }
    }

    fn suggest(&self, changes: &mut Changes, topic: Topic, node: Node) {
        match topic {
            Topic::LineEnds => changes.swap_words(LineEnd, node, ["print", "println"]),
            Topic::Expressions => match node.parent() {
                Some(range) if matches!(node.kind(), ".." | "..=") && range.parts().count() > 0 => {
                    changes.swap_words(Strictness, node, ["..", "..="])
                }
                Some(range) if range.kind() == "range_expression" => {
                    changes.off_by_one(BoundByOne, node)
                }
                _ => {}
            },
            Topic::Declarations if node.kind() == "primitive_type" => changes.widen(node, &WIDER),
            Topic::Rejection(error) if error.kind == Kind::Immutable => {
                let names = Vec::from_iter(changes.variables.iter().map(|it| it.name));
                for name in names.iter().filter(|it| error.name.as_deref() == Some(it.text())) {
                    changes.insert(NamedByCompiler, name.bytes().start, "mut ");
                }
            }
            _ => {}
        }
    }

    fn declares_variable(&self, name: Node, parent: Node) -> bool {
        name.field() == Some("pattern") || parent.kind() == "tuple_pattern"
    }

    fn print_statement(&self, _: &Tree, literal: &str) -> Option<String> {
        Some(format!("print!({literal});"))
    }
}
