//! Changes that may fix a program, and trying many in one build.

use super::Java;
use crate::fix::EditKind::*;
use crate::fix::{Budget, Changes, Chooser, Edits, FlagChange, Notation, Rewriting, Topic};
use crate::syntax::{Node, Tree};

const WIDER: [(&str, &str); 3] = [("int", "long"), ("float", "double"), ("int", "double")];

impl Edits for Java {
    fn rewriting(&self) -> Rewriting {
        const READER: &str = include_str!("inserted/SeedjudgeChoice.java");
        Rewriting {
            budget: Some(Budget { candidates: 80, own_build: 8, start_ms: 600 }),
            chooser: Some(Chooser::Statements {
                with_reader: |text, file| text + "\n" + &READER.replace("FILE", &file.to_string()),
                number: |_, file| format!("SeedjudgeChoice{file}.NUMBER"),
            }),
            lenient_flags: FlagChange { dropped: &["-Werror"], added: &[] },
            ..Rewriting::default()
        }
    }

    fn notation(&self) -> Notation {
        Notation {
            declaring_words: "int ",
            counting_steps: ["++", "--", " /= 10"],
            conversions: &[("double", "f", ""), ("float", "f", "")],
            power: Some(|base, exponent| format!("Math.pow({base}, {exponent})")),
            indexing: "array_access",
            ..Notation::with_braces()
        }
    }

    fn suggest(&self, changes: &mut Changes, topic: Topic, node: Node) {
        match (topic, node.parent()) {
            (Topic::LineEnds, _) => changes.swap_words(LineEnd, node, ["print", "println"]),
            (Topic::Expressions, Some(whole)) if node.kind() == "%" => {
                changes.replace(AbsoluteValue, whole, format!("Math.abs({})", whole.text()))
            }
            (Topic::Declarations, _) if node.field() == Some("type") => changes.widen(node, &WIDER),
            _ => {}
        }
    }

    fn declares_variable(&self, name: Node, parent: Node) -> bool {
        let holders = ["variable_declarator", "formal_parameter", "enhanced_for_statement"];
        name.field() == Some("name") && holders.contains(&parent.kind())
    }

    fn print_statement(&self, _: &Tree, literal: &str) -> Option<String> {
        Some(format!("System.out.print({literal});"))
    }
}
