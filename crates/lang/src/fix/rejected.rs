//! Changes that answer a compiler's first error.

use super::ideas::Ideas;
use crate::diagnose::errors::Error;
use crate::diagnose::{beginner, build};
use crate::syntax::{Node, Splice, spliced};
use seedjudge_core::model::Language;

/// A name or a header that this compiler lacks, and what takes its place. Nothing removes its line.
const REPLACEMENTS: [(&str, &str); 9] = [
    ("conio.h", ""),
    ("windows.h", ""),
    ("stdafx.h", ""),
    ("pch.h", ""),
    ("getch", ""),
    ("clrscr", ""),
    ("scanf_s", "scanf"),
    ("printf_s", "printf"),
    ("__int64", "long long"),
];

pub fn suggest(ideas: &mut Ideas, whole: &Error) {
    let (line, error) = (whole.place.map(|place| place.line), whole.text.as_str());
    let tokens: Vec<_> = ideas.tree.root().tokens().collect();
    stray_characters(ideas);
    if let Some(name) = whole.unknown_name() {
        unknown_name(ideas, &tokens, name);
    }
    for node in ideas.nodes() {
        if node.text().is_empty() && !node.is_named() {
            ideas.add(8, [Splice::insert(node.bytes().start, node.kind())]);
        }
        if node.is_function() && node.function_name() == Some("main") && error.contains("main") {
            ideas.add(4, node.child("type").map(|kind| Splice::new(kind.bytes(), "int")));
        }
    }
    if error.contains("end of input") || error.contains("unclosed") || error.contains("end of file")
    {
        closing_brace(ideas, &tokens);
    }
    let Some(line) = line else { return };
    // A compiler often notices on the line after the slip.
    let previous = tokens.iter().map(|it| it.line()).rfind(|&it| it < line).unwrap_or(line);
    for (rank, number) in [(0, line), (1, previous)] {
        let on_line: Vec<_> = tokens.iter().copied().filter(|it| it.line() == number).collect();
        punctuation(ideas, &on_line, error, rank);
    }
    if ideas.tree.language == Language::Rust && error.contains("mutable") {
        let names = ideas.variables.iter().filter(|it| whole.first_name() == Some(it.name.text()));
        Vec::from_iter(names.map(|it| it.name.bytes().start))
            .into_iter()
            .for_each(|at| ideas.add(2, [Splice::insert(at, "mut ")]));
    }
}

fn stray_characters(ideas: &mut Ideas) {
    let (text, root) = (ideas.tree.text, ideas.tree.root());
    let prose: Vec<_> = root
        .descendants()
        .filter(|it| it.is_literal() || it.is_comment())
        .map(Node::bytes)
        .collect();
    let in_code = text
        .char_indices()
        .filter(|(at, c)| !c.is_ascii() && !prose.iter().any(|it| it.contains(at)));
    let plain = in_code.filter_map(|(at, character)| {
        Some(Splice::new(
            at..at + character.len_utf8(),
            String::from_iter(build::stray_kind(character)?.1),
        ))
    });
    ideas.add(0, plain);
}

fn unknown_name(ideas: &mut Ideas, tokens: &[Node], name: &str) {
    let is_use = |token: &&Node| token.text().trim_matches(['<', '>', '"']) == name;
    let uses: Vec<_> = tokens.iter().filter(is_use).copied().collect();
    let renamed = |new: &str| {
        Vec::from_iter(uses.iter().map(|it| Splice::new(it.bytes(), it.text().replace(name, new))))
    };
    match REPLACEMENTS.iter().find(|(lacking, _)| lacking.eq_ignore_ascii_case(name)) {
        Some((_, "")) => {
            let wholes = uses.iter().filter_map(|it| {
                it.ancestors().find(|it| it.is_step() || it.kind() == "preproc_include")
            });
            let line = |whole: Node| {
                whole.bytes().start..whole.bytes().start + whole.text().trim_end().len()
            };
            ideas.add(2, wholes.map(|whole| Splice::new(line(whole), "")));
        }
        Some((_, other)) => ideas.add(2, renamed(other)),
        None => {}
    }
    if let Some(header) = beginner::header_of(name, ideas.tree.language == Language::Cpp)
        .filter(|_| ideas.is_c_family())
    {
        let first = ideas.nodes().find(|node| node.kind() == "preproc_include");
        ideas.add(
            3,
            [Splice::insert(
                first.map_or(0, |it| it.bytes().start),
                format!("#include <{header}>\n"),
            )],
        );
        let last = ideas.nodes().filter(|node| node.kind() == "preproc_include").last();
        let using = last.filter(|_| {
            ideas.tree.language == Language::Cpp && !ideas.tree.text.contains("namespace std")
        });
        ideas.add(4, using.map(|it| Splice::insert(it.bytes().end, "using namespace std;\n")));
    }
    let own = tokens
        .iter()
        .filter(|token| token.kind().ends_with("identifier"))
        .map(|token| token.text());
    if let Some(meant) = beginner::closest(name, own.chain(beginner::common_names())) {
        ideas.add(5, renamed(meant));
    }
    let first_set = uses
        .first()
        .filter(|it| it.field() == Some("left") && ideas.tree.language != Language::Python);
    let keyword = if ideas.tree.language == Language::Rust { "let mut " } else { "int " };
    ideas.add(6, first_set.map(|it| Splice::insert(it.bytes().start, keyword)));
}

fn punctuation(ideas: &mut Ideas, tokens: &[Node], error: &str, rank: i32) {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return };
    let end = last.bytes().end;
    let closing = if ideas.is_python() { ":" } else { ";" };
    if !matches!(last.text(), ";" | ":" | "{" | "}") {
        ideas.add(10 + rank, [Splice::insert(end, closing)]);
    }
    let count = |mark| tokens.iter().filter(|token| token.text() == mark).count();
    let inner_end = if matches!(last.text(), ";" | ":" | "{") {
        last.text_before().trim_end().len()
    } else {
        end
    };
    if count("(") > count(")") {
        ideas.add(9 + rank, [Splice::insert(inner_end, ")")]);
    }
    if count("(") < count(")") {
        ideas.add(
            9 + rank,
            tokens.iter().rfind(|it| it.text() == ")").map(|it| Splice::new(it.bytes(), "")),
        );
    }
    for &token in tokens {
        match token.text() {
            "=" if matches!(first.text(), "if" | "elif" | "while") => {
                ideas.replace(12 + rank, token, "==")
            }
            "," if first.text() == "for" && !ideas.is_python() => {
                ideas.replace(13 + rank, token, ";")
            }
            ";" if error.contains("else") || error.contains("expected identifier") => {
                ideas.replace(14 + rank, token, "")
            }
            "}" if tokens.len() == 1 => ideas.replace(16 + rank, token, ""),
            "print" if error.contains("parentheses") => {
                let gap = token.bytes().end..tokens.get(1).map_or(end, |next| next.bytes().start);
                ideas.add(4, [Splice::new(gap, "("), Splice::insert(end, ")")]);
            }
            _ => {}
        }
    }
    if let Some(indent) = first.indent().filter(|_| error.contains("ndent") && rank == 0) {
        let start = first.bytes().start;
        let known: std::collections::BTreeSet<_> = ideas.nodes().filter_map(Node::indent).collect();
        for other in known.into_iter().map(str::to_owned).chain([format!("{indent}    ")]) {
            ideas.add(
                10 + other.len().abs_diff(indent.len()) as i32,
                [Splice::new(start - indent.len()..start, other)],
            );
        }
    }
}

/// Where the indentation says that it belongs, or else at the end.
fn closing_brace(ideas: &mut Ideas, tokens: &[Node]) {
    let text = ideas.tree.text;
    let prose = ideas.nodes().filter(|it| it.is_literal() || it.is_comment());
    let blank = |it: Node| Splice::new(it.bytes(), " ".repeat(it.text().len()));
    let code = spliced(text, &Vec::from_iter(prose.map(blank)));
    if let Some((brace, end)) = beginner::unclosed_brace(&code).filter(|&(_, end)| end < text.len())
    {
        let line = text[..brace].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        ideas.add(6, [Splice::insert(end, format!("{indent}}}\n"))]);
    }
    ideas.add(7, tokens.last().map(|last| Splice::insert(last.bytes().end, "\n}")));
}
