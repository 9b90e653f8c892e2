//! Pointing the paths in a teacher's file at the right thing, once it is in the student's crate.

use super::cargo_only::folders_filled_in;
use super::items::{items_of, name_of, removed, words};
use crate::syntax::{Node, Splice};
use std::collections::BTreeSet;

/// Through this path, no macro of the student's can take the place of the standard one.
pub const STANDARD_MACROS: &str = "crate::seedjudge::std::";
const ASSERTIONS: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne \
    matches panic unreachable";
const BUILT_IN: &str = "std core alloc crate self super clippy rustfmt bool char str f32 f64 \
    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize as in for impl dyn mut return use let";

pub type Names = BTreeSet<String>;

/// What the paths are fitted to.
#[derive(Default)]
pub struct Student {
    pub modules: Names,
    pub imports: Names,
    /// Its root is neither `lib.rs` nor `main.rs`, so the course may have it deep in a crate.
    pub is_one_module: bool,
}

pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

pub fn is_built_in(word: &str) -> bool {
    is_among(BUILT_IN, word)
}

pub fn modules_in(root: Node) -> Names {
    let modules = root.descendants().filter(|it| it.kind() == "mod_item");
    modules.map(|it| name_of(it).to_owned()).collect()
}

/// The names that `use` brings in.
pub fn imports_in(root: Node) -> Names {
    let mut names = Names::new();
    for words in root.descendants().filter(|it| it.is_import()).map(words) {
        for (at, three) in words.windows(3).enumerate() {
            match three {
                ["use", ..] => {}
                ["{" | ",", "self", _] => {
                    let list = words[..=at].iter().rposition(|it| *it == "{").unwrap_or(0);
                    names.insert(words[list.saturating_sub(2)].to_owned());
                }
                [_, name, ";" | "," | "}"] => drop(names.insert((*name).to_owned())),
                _ => {}
            }
        }
    }
    names
}

/// The first words of paths that the file does not account for: its name for the student's crate.
pub fn crate_names(root: Node<'_>) -> Vec<Node<'_>> {
    let (tokens, known) = (Vec::from_iter(root.tokens()), &modules_in(root) | &imports_in(root));
    let starts_a_path = |three: &&[Node]| {
        let [before, word, after] = [0, 1, 2].map(|at| three[at].text());
        let is_in_list = three[1].ancestors().any(|it| {
            it.kind() == "scoped_use_list" && {
                it.child("list").is_some_and(|list| list.bytes().contains(&three[1].bytes().start))
            }
        });
        let is_generic_call = three[2].parent().is_some_and(|it| it.kind() == "generic_function")
            || three[1].parent().is_some_and(|it| {
                it.text()[three[1].bytes().end - it.bytes().start..].starts_with("::<")
            });
        (after == "::" || (before, after) == ("use", "as"))
            && !["::", ".", "$"].contains(&before)
            && three[1].kind() == "identifier"
            && word.starts_with(char::is_lowercase)
            && !is_among(BUILT_IN, word)
            && !(is_in_list || is_generic_call)
            && (!known.contains(word) || before == "use" && imports_itself(three[1], root))
    };
    tokens.windows(3).filter(starts_a_path).map(|three| three[1]).collect()
}

/// As in `use leap::leap;`, where a crate and its function share a name.
fn imports_itself(first: Node, root: Node) -> bool {
    let import = first.ancestors().find(|it| it.is_import());
    !modules_in(root).contains(first.text())
        && import.is_some_and(|it| imports_in(it).contains(first.text()))
}

/// `module` is the path of the test file that this file is or belongs to, and `own` are its items.
pub fn fitted(text: &str, root: Node, student: &Student, module: &str, own: &Names) -> Vec<Splice> {
    let mut splices = Vec::from_iter(folders_filled_in(root));
    for name in crate_names(root) {
        let (word, rest) = (name.text(), &text[name.bytes().end..]);
        let is_imported = name.ancestors().any(|it| it.is_import());
        let is_students = student.modules.contains(word)
            || student.imports.contains(word) && !is_imported && !root_imports(root, word);
        if own.contains(word) && !is_imported {
            continue;
        }
        if !is_students || rest.starts_with(&format!("::{word}::")) {
            splices.push(Splice::new(name.bytes(), "crate"));
        } else if is_imported {
            splices.push(Splice::new(name.bytes(), format!("crate::{word}")));
        }
    }
    for item in root.descendants() {
        match words_of_import(item)[..] {
            ["extern", "crate", name, ";"] | ["use", name, ";"] if !is_among(BUILT_IN, name) => {
                splices.push(removed(text, item))
            }
            ["extern", "crate", name, "as", alias, ";"] if !is_among(BUILT_IN, name) => {
                splices.push(Splice::new(item.bytes(), format!("use crate as {alias};")))
            }
            ["use", "::", name, ..] if !is_among(BUILT_IN, name) => {
                let [colons, name] = [1, 2].map(|at| item.tokens().nth(at).unwrap_or(item).bytes());
                splices.push(Splice::new(colons.start..name.end, "crate"))
            }
            _ => {}
        }
    }
    let (tokens, words) = (Vec::from_iter(root.tokens()), words(root));
    let is_redefined = |name: &str| words.windows(3).any(|it| it == ["macro_rules!", name, "{"]);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |at| words[at]);
        match words[at..] {
            [name, "!", ..]
                if is_among(ASSERTIONS, name) && before != "::" && !is_redefined(name) =>
            {
                splices.push(Splice::new(token.bytes(), format!("{STANDARD_MACROS}{name}")))
            }
            ["crate", "::", name, ..] if own.contains(name) => {
                splices.push(Splice::new(token.bytes(), module))
            }
            ["crate", "::", ..] if student.is_one_module => {
                let is_outer = |pair: &&[&str]| {
                    matches!(pair, [name, "::"] if name.starts_with(char::is_lowercase)
                        && !student.modules.contains(*name))
                };
                let last = at + 2 * words[at + 2..].chunks(2).take_while(is_outer).count();
                splices.push(Splice::new(token.bytes().start..tokens[last].bytes().end, "crate"))
            }
            _ => {}
        }
    }
    splices
}

fn root_imports(root: Node, name: &str) -> bool {
    items_of(root).any(|it| words_of_import(it).get(1) == Some(&name))
}

fn words_of_import(item: Node<'_>) -> Vec<&str> {
    let is_import = item.is_import() || item.kind() == "extern_crate_declaration";
    if is_import { words(item) } else { Vec::new() }
}
