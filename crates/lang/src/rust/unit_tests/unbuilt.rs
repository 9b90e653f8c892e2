//! Taking out of the teacher's files what does not build with a student's program.

use super::TESTS_FOLDER;
use super::items::{holds_tests, is_test, name_of, removed, replaced, rewritten, words};
use crate::diagnose::Diagnostics;
use crate::harness::Assembly;
use crate::harness::blame::{missing, reason};
use crate::rust::Rust;
use crate::syntax::{Node, Splice};
use std::collections::BTreeMap;

/// An error, at the place in a teacher's file that led to it.
struct Objection {
    why: String,
    line: usize,
    /// Nothing where it comes from a macro that is called on that line.
    column: Option<usize>,
}

pub fn leave_out(runner: &mut Assembly, said: &str) -> bool {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for (path, objection) in said.split("\n\n").filter_map(objection) {
        by_file.entry(path).or_default().push(objection);
    }
    let mut has_changed = false;
    for (path, objections) in by_file {
        let text = runner.text(path);
        let changed = rewritten(&text, |root| {
            objections.iter().filter_map(|it| without(&text, root, it)).flatten().collect()
        });
        if changed != text {
            has_changed = true;
            runner.put(path, changed);
        }
    }
    has_changed
}

/// With the path of its file.
fn objection(message: &str) -> Option<(&str, Objection)> {
    let error = Rust.diagnostics(message).into_iter().find(|it| it.is_error())?;
    let (mut path, mut line, mut found) = ("", 0, None);
    for row in message.lines().map(str::trim_start) {
        if let Some(place) = row.strip_prefix("--> ").or(row.strip_prefix("::: ")) {
            let mut parts = place.rsplitn(3, ':');
            let (column, first) = (parts.next()?.parse().ok(), parts.next()?.parse().ok()?);
            let file = parts.next()?;
            path = file.rsplit_once("../").map_or(file, |(_, rest)| rest);
            if found.is_none() && path.contains(TESTS_FOLDER) {
                found = Some((path, first, column));
            }
        } else if let Some(number) = row.split_once('|').and_then(|it| it.0.trim().parse().ok()) {
            line = number;
        } else if row.ends_with("in this macro invocation") && path.contains(TESTS_FOLDER) {
            found = Some((path, line, None));
            break;
        }
    }
    found.map(|(path, line, column)| (path, Objection { why: reason(&error), line, column }))
}

fn without(
    text: &str,
    root: Node,
    Objection { why, line, column }: &Objection,
) -> Option<Vec<Splice>> {
    let node = match column {
        Some(column) => {
            let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            let at = start + text[start..].char_indices().nth(column - 1)?.0;
            root.descendants().filter(|it| it.bytes().contains(&at)).last()?
        }
        None => root.descendants().find(|it| {
            it.kind() == "macro_invocation" && (it.line()..=it.last_line()).contains(line)
        })?,
    };
    let around: Vec<_> = [node].into_iter().chain(node.ancestors()).collect();
    let outermost = |kind: &str| around.iter().copied().rfind(|it| it.kind() == kind);
    if let Some(function) = outermost("function_item") {
        let body = function.child("body")?;
        if body.bytes().contains(&node.bytes().start) && !is_failing(body) {
            return Some(vec![failing(text, body, why)]);
        }
        if is_test(function) {
            let from = function.child("parameters")?.bytes().end;
            return Some(vec![replaced(text, from..body.bytes().end, &failing_block(why))]);
        }
    }
    if let Some(import) = outermost("use_declaration") {
        return Some(without_import(text, import, &around));
    }
    let is_item = |it: &&Node| {
        it.parent().is_some_and(|list| {
            list.kind() == "source_file"
                || list.parent().is_some_and(|it| it.kind() == "mod_item")
                    && list.field() == Some("body")
        })
    };
    let item = *around.iter().find(is_item)?;
    if let Some(call) =
        outermost("macro_invocation").filter(|it| it.bytes().start == item.bytes().start)
    {
        if makes_no_tests(root, call) {
            return Some(vec![removed(text, item)]);
        }
        return with_failing_tests(root, call, why);
    }
    // Whatever may make a test stays, so that no test is dropped.
    let may_make_tests = ["mod_item", "macro_definition", "attribute_item"].contains(&item.kind());
    (!may_make_tests).then(|| vec![removed(text, item)])
}

/// Known only of a macro of this file that calls no other of them.
fn makes_no_tests(root: Node, call: Node) -> bool {
    let name = call.child("macro").map_or("", Node::text);
    let macros = root.descendants().filter(|it| it.kind() == "macro_definition");
    let (its, others): (Vec<_>, Vec<_>) = macros.partition(|it| name_of(*it) == name);
    let may_lead_to_tests =
        |word: &&str| *word == "test" || others.iter().any(|it| name_of(*it) == *word);
    !its.is_empty()
        && !its.into_iter().chain([call]).any(|it| words(it).iter().any(may_lead_to_tests))
}

fn failing_block(why: &str) -> String {
    format!("{{ crate::seedjudge::unbuilt({why:?}) }}")
}

fn is_failing(body: Node) -> bool {
    body.text().starts_with("{ crate::seedjudge::unbuilt(")
}

fn failing(text: &str, body: Node, why: &str) -> Splice {
    replaced(text, body.bytes(), &failing_block(why))
}

/// Of a list, only the one name goes. Functions that use it fail, since the prelude may have that name.
fn without_import(text: &str, import: Node, around: &[Node]) -> Vec<Splice> {
    let member = around.iter().find(|it| it.parent().is_some_and(|it| it.kind() == "use_list"));
    let (gone, splice) = match member {
        Some(member) => (*member, replaced(text, member.bytes(), "{}")),
        None => (import, removed(text, import)),
    };
    let name = gone.tokens().map(Node::text).filter(|it| *it != ";").last().unwrap_or_default();
    let is_use = |it: &Node| it.kind().ends_with("identifier") && it.kind() != "field_identifier";
    let uses_it = |body: &Node| body.tokens().filter(is_use).any(|it| it.text() == name);
    let functions =
        import.parent().into_iter().flat_map(Node::descendants).filter(|it| it.is_function());
    let bodies = functions.filter_map(|it| it.child("body")).filter(uses_it);
    bodies.map(|body| failing(text, body, &missing(name))).chain([splice]).collect()
}

/// Turns the call to a copy of its macro, whose functions all fail. So its tests keep their names.
fn with_failing_tests(root: Node, call: Node, why: &str) -> Option<Vec<Splice>> {
    let name = call.child("macro")?;
    let is_its = |it: &Node| it.kind() == "macro_definition" && name_of(*it) == name.text();
    let earlier = root.descendants().filter(|it| it.bytes().start < call.bytes().start);
    let definition = earlier.filter(is_its).last()?;
    if name.text().starts_with("seedjudge_") || !holds_tests(definition) {
        return None;
    }
    let copy_name = format!("seedjudge_{}", name.text());
    let (mut copy, mut skipped_until) = (String::new(), 0);
    // The depth of each `fn` whose body is still to come.
    let mut function_depth = None;
    for token in definition.tokens().filter(|it| !it.is_comment()) {
        let depth = token.ancestors().count();
        match (token.text(), token.parent()) {
            _ if token.bytes().start < skipped_until => continue,
            ("{", Some(body)) if function_depth == Some(depth - 1) => {
                (function_depth, skipped_until) = (None, body.bytes().end);
                copy += &failing_block(why);
                continue;
            }
            ("fn", _) => function_depth = Some(depth),
            _ => {}
        }
        if token.text_before().ends_with(char::is_whitespace) {
            copy.push(' ');
        }
        copy += if token.text() == name.text() { &copy_name } else { token.text() };
    }
    Some(vec![Splice::new(name.bytes(), format!("{} {copy_name}", copy.replace('\n', " ")))])
}
