//! Changes that may fix a program, and trying many in one build.

mod declarations;
mod rejected;
mod slips;
mod warnings;

use super::CFamily;
use crate::fix::{Budget, Changes, Chooser, Edits, FlagChange, Notation, Rewriting, Topic};
use crate::syntax::{Node, Tree};

impl Edits for CFamily {
    fn rewriting(&self) -> Rewriting {
        // A build must name every candidate that it rejects, and not only the first.
        let dropped = &["-Werror", "-pedantic", "--pedantic", "-Wfatal-errors", "-fmax-errors"];
        Rewriting {
            budget: Some(match self {
                Self::C => Budget { candidates: 1000, own_build: 16, start_ms: 25 },
                Self::Cpp => Budget { candidates: 600, own_build: 37, start_ms: 25 },
            }),
            chooser: Some(Chooser::Statements {
                with_reader: |text, _| include_str!("../inserted/chooser.c").to_owned() + &text,
                number: |_, _| "seedjudge_choice".to_owned(),
            }),
            lenient_flags: FlagChange { dropped, added: &["-w"] },
            quick_flags: FlagChange { dropped: &["-O"], added: &["-O0"] },
        }
    }

    fn notation(&self) -> Notation {
        Notation {
            power: Some(|base, exponent| format!("pow({base}, {exponent})")),
            prints_exactly: true,
            conversions: &[
                ("long long", "lld", "lld"),
                ("long long int", "lld", "lld"),
                ("long", "ld", "ld"),
                ("long int", "ld", "ld"),
                ("double", "f", "lf"),
                ("float", "f", "f"),
                ("int", "", "d"),
            ],
            value_readers: &["scanf", "cin"],
            line_readers: &["fgets"],
            format_reader: "scanf",
            statement_list: "case_statement",
            indexing: match self {
                Self::C => "subscript_expression",
                Self::Cpp => "subscript_argument_list",
            },
            array_declarator: "array_declarator",
            pointer_declarator: "pointer_declarator",
            definitions: &["preproc_def", "preproc_function_def"],
            macro_body: "preproc_arg",
            declaring_words: "int ",
            counting_steps: ["++", "--", " /= 10"],
            ..Notation::with_braces()
        }
    }

    fn suggest(&self, changes: &mut Changes, topic: Topic, node: Node) {
        match topic {
            Topic::LineEnds => slips::line_end(changes, node),
            Topic::Formats => slips::format(changes, node),
            Topic::Expressions => slips::arithmetic(changes, node),
            Topic::Declarations => declarations::suggest(changes, node),
            Topic::Statements => slips::statement(changes, node),
            Topic::Rejection(error) => {
                warnings::suggest(changes, error);
                rejected::suggest(changes, error, *self == Self::Cpp);
            }
        }
    }

    fn declares_variable(&self, name: Node, parent: Node) -> bool {
        name.field() == Some("declarator") && parent.kind() != "function_declarator"
            || parent.kind() == "reference_declarator"
    }

    fn print_statement(&self, tree: &Tree, literal: &str) -> Option<String> {
        Some(match *self == Self::Cpp && tree.text.contains("cout") {
            true => format!("std::cout << {literal};"),
            false => format!("printf({});", literal.replace('%', "%%")),
        })
    }

    fn can_be_chosen(&self, node: Node) -> bool {
        let Some(parent) = node.parent() else { return false };
        let declares = |it: Node| matches!(it.kind(), "declaration" | "init_statement");
        let is_plain_condition = node.field() == Some("condition")
            && (parent.is_loop() || parent.is_if() && !parent.has_token("constexpr"))
            && !node.descendants().any(declares);
        is_plain_condition
            || node.is_step()
            || node.is_block() && parent.kind() != "switch_statement"
    }
}
