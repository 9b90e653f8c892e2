//! Changes that may fix a program, and trying many in one build.

mod returns;
mod screening;
mod summaries;
mod values;

use super::Python;
use crate::diagnose::{Diagnostic, Kind};
use crate::fix::EditKind::*;
use crate::fix::screening::Screener;
use crate::fix::{Budget, Changes, Chooser, Edits, FlagChange, Notation, Rewriting, Topic};
use crate::syntax::{Node, Splice, Tree};
use std::collections::BTreeSet;

impl Edits for Python {
    fn rewriting(&self) -> Rewriting {
        Rewriting {
            budget: Some(Budget { candidates: 2500, own_build: 25, start_ms: 200 }),
            chooser: Some(Chooser::Interpreter(Screener {
                can_screen: screening::can_screen,
                files: screening::files,
            })),
            lenient_flags: FlagChange { dropped: &["-Werror"], added: &[] },
            ..Rewriting::default()
        }
    }

    fn notation(&self) -> Notation {
        Notation {
            is_indented: true,
            empty_statement: "pass",
            else_if: "elif",
            forgotten_mark: ":",
            counting_steps: [" += 1", " -= 1", " //= 10"],
            statement_list: "module",
            power: Some(|base, exponent| format!("{base} ** {exponent}")),
            indexing: "subscript",
            ..Notation::default()
        }
    }

    fn summary(&self, function: Node) -> Option<crate::fix::Summary> {
        summaries::summary(function)
    }

    fn stub<'t>(&self, function: Node<'t>) -> Option<(Node<'t>, Vec<&'t str>)> {
        summaries::stub(function)
    }

    fn suggest(&self, changes: &mut Changes, topic: Topic, node: Node) {
        match topic {
            Topic::LineEnds if node.has_token("print") && node.text().ends_with(')') => {
                for option in [", end=\"\"", ", end=\" \"", ", sep=\"\""] {
                    changes.insert(PrintOption, node.bytes().end - 1, option);
                }
            }
            Topic::Expressions if node.kind() == "/" => changes.replace(WholeDivision, node, "//"),
            Topic::Expressions if is_given_to_range(node) => changes.off_by_one(RangeByOne, node),
            Topic::Declarations if node.field() == Some("function") => {
                changes.widen(node, &[("int", "float"), ("float", "int")]);
                if let ("input", Some(call)) = (node.text(), node.parent()) {
                    changes.replace(PromptInRead, call, "input()");
                    changes.replace(ReadAsNumber, call, format!("int({})", call.text()));
                    changes.replace(ReadStripped, call, format!("{}.strip()", call.text()));
                }
            }
            Topic::Statements => {
                returns::suggest(changes, node);
                values::suggest(changes, node);
                values::indentation(changes, node);
            }
            Topic::Rejection(error) => rejected(changes, error),
            _ => {}
        }
    }

    fn declares_variable(&self, name: Node, parent: Node) -> bool {
        match parent.kind() {
            "assignment" | "for_statement" | "for_in_clause" => name.field() == Some("left"),
            kind => {
                ["parameters", "typed_parameter", "pattern_list", "tuple_pattern"].contains(&kind)
            }
        }
    }

    fn print_statement(&self, _: &Tree, literal: &str) -> Option<String> {
        Some(if literal == r#""\n""# {
            "print()".into()
        } else {
            format!("print({literal}, end=\"\")")
        })
    }
}

fn is_given_to_range(node: Node) -> bool {
    let list = node.parent().filter(|it| it.kind() == "argument_list");
    list.and_then(|it| it.parent()?.child("function")).is_some_and(|it| it.text() == "range")
}

fn rejected(changes: &mut Changes, error: &Diagnostic) {
    let is_on_line = |it: &Node| error.place.is_some_and(|place| place.line == it.line());
    let tokens: Vec<_> = changes.tree.root().tokens().filter(is_on_line).collect();
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return };
    for pair in tokens.windows(2) {
        if pair[0].text() == "print" && error.kind == Kind::CallWithoutParentheses {
            let gap = pair[0].bytes().end..pair[1].bytes().start;
            changes.add(
                NamedByCompiler,
                [Splice::new(gap, "("), Splice::insert(last.bytes().end, ")")],
            );
        }
    }
    if error.kind == Kind::Indentation
        && let Some(indent) = first.indent()
    {
        let blanks = first.bytes().start - indent.len()..first.bytes().start;
        let known: BTreeSet<_> = changes.nodes().filter_map(Node::indent).collect();
        for other in known.into_iter().chain([&*format!("{indent}    ")]) {
            changes.put(
                Indentation + other.len().abs_diff(indent.len()) as i32,
                blanks.clone(),
                other,
            );
        }
    }
}
