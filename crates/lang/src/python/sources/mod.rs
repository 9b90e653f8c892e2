//! Which files are the program, and how its text is read.

mod coding;
mod masker;

use super::Python;
use crate::source::signs::{is_doubtful, names_after, preferring};
use crate::source::{
    Definition, File, Files, HandIn, Shape, SourceFacts, Sources, Text, file_name,
};
use crate::syntax::{Node, Tree};
use encoding_rs::Encoding;
use std::collections::HashSet;

impl Sources for Python {
    fn source_facts(&self) -> SourceFacts {
        SourceFacts {
            masker: Some(masker::comment_or_literal),
            ways_to_read: &["input (", "stdin", "open ( 0", "fileinput", "argv [ 1", "argparse"],
            builds_from_entry: true,
            ..SourceFacts::default()
        }
    }

    fn declared_encoding(&self, bytes: &[u8]) -> Option<&'static Encoding> {
        coding::declared_encoding(bytes)
    }

    fn repair_decoded(&self, text: &mut Text) {
        coding::declare_utf_8(text);
    }

    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        let definition = |statement: Node<'t>| {
            let undecorated = statement.child("definition").unwrap_or(statement);
            match undecorated.kind() {
                "function_definition" => Definition::named(undecorated, true),
                "class_definition" => Definition::named(undecorated, false),
                _ => None,
            }
        };
        tree.root().children().filter_map(definition).collect()
    }

    /// It has a top-level statement that is not a definition or an assignment. Read by the line,
    /// since one slip in a script can hide all of its statements from the parser.
    fn is_entry(&self, file: &File) -> bool {
        let is_action = |line: &str| {
            let first = line.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
            let is_assignment = line.split('(').next().is_some_and(|start| start.contains('='));
            match first {
                "" | "def" | "async" | "class" | "import" | "from" => false,
                "if" | "for" | "while" | "with" | "try" => true,
                _ => !is_assignment,
            }
        };
        file.lexed().code.lines().any(is_action)
    }

    fn belongs_to_a_build_tool(&self, file: &File) -> bool {
        match file_name(file.path) {
            "setup.py" => {
                ["setuptools", "distutils", "cx_Freeze"].iter().any(|it| file.text.contains(it))
            }
            name => ["conftest.py", "noxfile.py", "conanfile.py"].contains(&name),
        }
    }

    fn entries<'f>(&self, own: &[&'f File<'f>], alone: bool, hand_in: HandIn) -> Files<'f> {
        let mut entries = likeliest_entries(own);
        if !alone {
            // Beside a compiled program, a script that reads no standard input is a tool.
            entries.retain(|file| file.says_any(&["input (", "stdin", "open ( 0", "fileinput"]));
        } else if entries.len() > 1 && hand_in.shape != Shape::Program && are_modules(own) {
            return vec![own[0]];
        }
        entries
    }

    fn notes_entry(&self, _: &[&File], shape: Shape) -> bool {
        shape == Shape::Program
    }
}

fn likeliest_entries<'f>(files: &[&'f File<'f>]) -> Files<'f> {
    let imported = names_after(&["import", "from"], files);
    let is_top = |file: &File| !imported.contains(file.stem());
    let is_main = |file: &File| matches!(file.stem(), "main" | "__main__");
    let reads = |file: &File| file.reads_input() || files.iter().any(|it| reads_through(file, it));
    let top_reads_input = files.len() > 1 && files.iter().any(|file| is_top(file) && reads(file));
    // A benchmark or a plot imports the solution, and is no more the program for that.
    let stands_alone = |file: &File| {
        (is_main(file) || !top_reads_input)
            && file.lexed().find(&["if", "__name__"]).is_some()
            && file.reads_input()
    };
    let entries = preferring(files.to_vec(), |file| is_top(file) || stands_alone(file));
    let entries = preferring(entries, |file| file.is_entry());
    preferring(entries.clone(), |file| is_main(file) && !is_doubtful(file, &entries, files))
}

/// It names a function or a class of `module` that reads input.
fn reads_through(file: &File, module: &File) -> bool {
    let names = |name: &str| file.lexed().find(&[name]).is_some();
    let reads = |node: Node| node.tokens().any(|it| ["input", "stdin"].contains(&it.text()));
    let is_used_reader =
        |it: &Definition| names(it.name.text()) && it.name.parent().is_some_and(reads);
    names(module.stem())
        && module.tree().is_some_and(|tree| Python.definitions(&tree).iter().any(is_used_reader))
}

/// Files that define different things, and so are no rival versions of one another.
fn are_modules(files: &[&File]) -> bool {
    let mut defined = HashSet::new();
    files.iter().filter_map(|file| file.tree()).all(|tree| {
        let names: HashSet<_> = Python.definitions(&tree).iter().map(|it| it.name.text()).collect();
        names.into_iter().all(|name| name == "main" || defined.insert(name.to_owned()))
    })
}
