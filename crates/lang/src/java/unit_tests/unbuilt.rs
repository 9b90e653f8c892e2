//! Taking out of the teacher's sources what does not build with a student's program. A test stays,
//! and fails. What used a part that is taken out goes in the next round.

use super::assemble::{SUITE_FILE, TEACHERS_FOLDER};
use super::doubts::missing_library;
use super::source::{
    annotation_name, annotations, imported, inside, is_library, is_test, line_ends, literal,
    test_annotation,
};
use crate::diagnose::Diagnostics;
use crate::harness::Assembly;
use crate::harness::blame::{missing, reason};
use crate::java::Java;
use crate::source::patterns::regex;
use crate::syntax::{Node, Splice, Tree, spliced};
use std::collections::BTreeMap;
use std::ops::Range;

const CALL: &str = "seedjudge_harness.SeedjudgeRunner.unbuilt";
const MEMBER_LISTS: [&str; 4] =
    ["class_body", "interface_body", "enum_body", "enum_body_declarations"];
/// How javac words a mistake that no program could put right.
const SYNTAX_ERROR: &str = r"^(\S+( or \S+)* expected$|illegal (start|character)|unclosed |reached end of file|not a statement)";

struct Objection {
    line: usize,
    /// In UTF-16 units, from 0.
    column: usize,
    why: String,
    /// One that javac says does not exist.
    package: Option<String>,
}

/// False where nothing changes.
pub fn leave_out(runner: &mut Assembly, said: &str) -> bool {
    let Some(objections) = objections(said, &causes(runner)) else { return false };
    let unfound_in = |(path, objections): (&String, &Vec<Objection>)| -> Vec<String> {
        runner.read(path, |tree| objections.iter().filter_map(|it| unfound(tree, it)).collect())
    };
    let doubt = missing_library(runner, &Vec::from_iter(objections.iter().flat_map(unfound_in)));
    let mut has_changed = false;
    for (path, objections) in objections {
        let changed = runner.read(&path, |tree| {
            let mut splices: Vec<_> = objections.iter().filter_map(|it| remedy(tree, it)).collect();
            // Of two that overlap, the one that starts first is made, and of those the wider.
            splices.sort_by_key(|it| (it.bytes.start, std::cmp::Reverse(it.bytes.end)));
            splices.dedup_by(|later, first| later.bytes.start < first.bytes.end);
            Some(spliced(tree.text, &splices)).filter(|changed| changed != tree.text)
        });
        if let Some(text) = changed {
            runner.put(&path, text);
            has_changed = true;
        }
    }
    let mut suite =
        runner.text(SUITE_FILE).replace("IS_PARTLY_BUILT = false", "IS_PARTLY_BUILT = true");
    if let Some(doubt) = doubt {
        suite = suite.replace("IF_UNBUILT = null", &format!("IF_UNBUILT = {}", literal(&doubt)));
    }
    runner.put(SUITE_FILE, suite);
    has_changed
}

/// The import that it is about, or the package of a name that is written in full.
fn unfound(tree: &Tree, objection: &Objection) -> Option<String> {
    let at = offset_of(tree.text, objection)?;
    let member = tree.root().children().find(|it| it.bytes().contains(&at))?;
    imported(member).or_else(|| objection.package.clone())
}

/// Why each name was taken out, as [`removal`] has noted it. Keyed by the words for its absence.
fn causes(runner: &Assembly) -> BTreeMap<String, String> {
    let (note, mut causes) = (regex(r"/\*seedjudge lacks (\S+) (.*?)\*/"), BTreeMap::new());
    for path in runner.program.units.iter().filter(|it| it.starts_with(TEACHERS_FOLDER)) {
        let text = runner.text(path);
        causes.extend(note.captures_iter(&text).map(|it| (missing(&it[1]), it[2].to_owned())));
    }
    causes
}

/// By the path of the teacher's file. Nothing where one has a syntax error.
fn objections(
    said: &str,
    causes: &BTreeMap<String, String>,
) -> Option<BTreeMap<String, Vec<Objection>>> {
    let (heading, syntax_error) = (regex(r"^(.+\.java):(\d+): (\w+): (.*)"), regex(SYNTAX_ERROR));
    let no_package = regex(r"^package (([a-z]\w*)\S*) does not exist");
    let headings: Vec<_> = heading.captures_iter(said).collect();
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (index, found) in headings.iter().enumerate() {
        if !found[1].starts_with(TEACHERS_FOLDER) || &found[3] != "error" {
            continue;
        }
        if syntax_error.is_match(&found[4]) {
            return None;
        }
        let end =
            headings.get(index + 1).and_then(|it| it.get(0)).map_or(said.len(), |it| it.start());
        let block = &said[found.get(0)?.start()..end];
        let Some(caret) = block.lines().find(|line| line.trim() == "^") else { continue };
        let why = Java.diagnostics(block).first().map_or(found[4].to_owned(), reason);
        let why = causes.get(&why).cloned().unwrap_or(why);
        // javac also takes a class or a field that is missing for a package.
        let package =
            no_package.captures(&found[4]).filter(|it| !causes.contains_key(&missing(&it[2])));
        let package = package.map(|it| it[1].to_owned());
        let objection =
            Objection { line: found[2].parse().ok()?, column: caret.find('^')?, why, package };
        all.entry(found[1].to_owned()).or_default().push(objection);
    }
    Some(all)
}

fn offset_of(text: &str, objection: &Objection) -> Option<usize> {
    let start: usize = text.split_inclusive('\n').take(objection.line - 1).map(str::len).sum();
    let mut units = 0;
    let is_there = |(_, letter): &(usize, char)| {
        units += letter.len_utf16();
        units > objection.column
    };
    Some(start + text[start..].char_indices().find(is_there)?.0)
}

fn remedy(tree: &Tree, objection: &Objection) -> Option<Splice> {
    let (at, why) = (offset_of(tree.text, objection)?, &*objection.why);
    let has_error = |node: &Node| node.bytes().contains(&at);
    let mut member = tree.root().children().find(has_error)?;
    while let Some(list) = members_of(member)
        && let Some(inner) = list.children().find(|it| it.is_named() && has_error(it))
    {
        member = inner;
    }
    let replace = |bytes: Range<usize>, text: &str| {
        Some(Splice::new(bytes.clone(), text.to_owned() + &line_ends(&tree.text[bytes])))
    };
    let failing = format!("throw {CALL}({});", literal(why));
    let part = member.children().find(has_error)?;
    match member.kind() {
        // A library that is missing is the teacher's to provide.
        "import_declaration" if is_library(&imported(member)?) => None,
        "import_declaration" => replace(member.bytes(), ""),
        "block" | "static_initializer" => {
            let block = if member.kind() == "block" { member } else { part };
            replace(inside(block), &format!("if (true) {failing}"))
        }
        "method_declaration" | "constructor_declaration" if part.kind() == "throws" => {
            replace(part.bytes(), "")
        }
        "method_declaration" | "constructor_declaration" if part.field() == Some("body") => {
            // What comes before stays, since it may be an assumption that skips the test.
            let statement = part.children().find(|it| it.is_named() && has_error(it));
            let is_stub = statement.is_none_or(|it| it.text().contains(CALL));
            let start =
                statement.filter(|_| !is_stub).map_or(inside(part).start, |it| it.bytes().start);
            if tree.text[inside(part)].trim_start().starts_with(&format!("throw {CALL}")) {
                return replace(member.bytes(), &removal(member, why));
            }
            replace(start..inside(part).end, &failing)
        }
        "method_declaration" if is_test(member) => {
            let annotation = test_annotation(member)?.child("name")?.text();
            let is_plain = annotation.rsplit('.').next() == Some("Test");
            let annotation = match annotation {
                _ if is_plain => annotation,
                "Theory" => "org.junit.Test",
                _ => "org.junit.jupiter.api.Test",
            };
            let name = member.child("name")?.text();
            // It keeps its weight, and stays hidden.
            let marks = annotations(member).filter(|it| annotation_name(*it) == Some("GradedTest"));
            let words = marks.flat_map(Node::tokens).filter(|it| !it.is_comment());
            let marks: String = words.map(Node::text).collect();
            let stub = format!("@{annotation} {marks} public void {name}() {{ {failing} }}");
            replace(member.bytes(), &stub)
        }
        // JUnit would pass over a rule or a set-up that is not there, and run the tests without it.
        "field_declaration" | "method_declaration" if is_for_junit(member) => {
            replace(member.bytes(), &format!("{{ if (true) {failing} }}{}", removal(member, why)))
        }
        _ if members_of(member).is_some() && may_have_tests(member) => {
            let is_students_class = part.kind() == "superclass" && !part.text().contains("Test");
            if is_students_class { replace(part.bytes(), "") } else { None }
        }
        _ => replace(member.bytes(), &removal(member, why)),
    }
}

fn members_of(class: Node<'_>) -> Option<Node<'_>> {
    let body = class.child("body")?;
    let list = body.children().find(|it| it.kind() == "enum_body_declarations").unwrap_or(body);
    Some(list).filter(|it| MEMBER_LISTS.contains(&it.kind()))
}

fn is_for_junit(member: Node) -> bool {
    let marks = regex(r"^@([\w.]+\.)?(Before|After|Rule|ClassRule|RegisterExtension)");
    annotations(member).any(|it| marks.is_match(it.text()))
}

/// Its own or inherited ones.
fn may_have_tests(class: Node) -> bool {
    let is_base = |it: &Node| ["superclass", "super_interfaces"].contains(&it.kind());
    let names_tests = regex("Test|Contract|Spec");
    class.descendants().any(is_test)
        || annotations(class).any(|it| regex("RunWith|Suite|Nested").is_match(it.text()))
        || class.children().filter(is_base).any(|base| names_tests.is_match(base.text()))
}

/// Notes for later rounds why its names are gone, which are not the student's to define.
fn removal(member: Node, why: &str) -> String {
    let declarators = member.children().filter(|it| it.kind() == "variable_declarator");
    let names = declarators.chain([member]).filter_map(|it| it.child("name"));
    let why = why.replace("*/", "* /").replace('\\', "/");
    names.map(|name| format!("/*seedjudge lacks {} {why}*/", name.text())).collect()
}
