//! Changes that answer gcc's first error.

use crate::c::diagnostics::headers::header_of;
use crate::diagnose::{Diagnostic, Kind};
use crate::fix::Changes;
use crate::fix::EditKind::*;
use crate::syntax::{Node, Splice};

/// Names and headers that only other compilers have. Their lines can go.
const NEEDLESS: [&str; 6] = ["conio.h", "windows.h", "stdafx.h", "pch.h", "getch", "clrscr"];
const REPLACEMENTS: [(&str, &str); 3] =
    [("scanf_s", "scanf"), ("printf_s", "printf"), ("__int64", "long long")];

pub fn suggest(changes: &mut Changes, error: &Diagnostic, is_cpp: bool) {
    if error.kind == Kind::BadMain
        && let Some(main) = changes.nodes().find(|node| node.is_main())
    {
        changes
            .add(NamedByCompiler, main.child("type").map(|kind| Splice::new(kind.bytes(), "int")));
    }
    let Some(name) = error.unknown_name() else { return };
    let is_include = |node: &Node| node.kind() == "preproc_include";
    if NEEDLESS.iter().any(|it| it.eq_ignore_ascii_case(name)) {
        let uses = changes.uses(name);
        let wholes = uses.filter_map(|it| it.ancestors().find(|it| it.is_step() || is_include(it)));
        let line = |it: Node| it.bytes().start..it.bytes().start + it.text().trim_end().len();
        changes.add(NamedByCompiler, wholes.map(|whole| Splice::new(line(whole), "")));
    }
    if let Some((_, other)) = REPLACEMENTS.iter().find(|it| it.0.eq_ignore_ascii_case(name)) {
        changes.rename(NamedByCompiler, name, other);
    }
    let Some(header) = header_of(name, is_cpp) else { return };
    let start = changes.nodes().find(is_include).map_or(0, |first| first.bytes().start);
    changes.insert(MissingImport, start, format!("#include <{header}>\n"));
    let lacks_using = is_cpp && !changes.tree.text.contains("namespace std");
    if lacks_using && let Some(last) = changes.nodes().filter(is_include).last() {
        changes.insert(MissingImport + 1, last.bytes().end, "using namespace std;\n");
    }
}
