//! Which files are the program, and how its text is read.

pub mod names;

use super::Java;
use super::unit_tests::source::holds_only_tests;
use crate::source::lexer::{Kind, line_comment, quoted, until};
use crate::source::signs::{is_doubtful, is_named_by_another, preferring};
use crate::source::{
    Definition, File, Files, HandIn, Shape, SourceError, SourceFacts, Sources, file_name,
};
use crate::syntax::{Node, Tree};

impl Sources for Java {
    fn source_facts(&self) -> SourceFacts {
        SourceFacts {
            masker: Some(comment_or_literal),
            ways_to_read: &["System . in", "readln", "StdIn", "args [ 0", "argv [ 1"],
            ..SourceFacts::default()
        }
    }

    /// A method is among them in a file that declares no class around it.
    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        let definition = |it: Node<'t>| Definition::named(it, it.kind() == "method_declaration");
        tree.root().children().filter_map(definition).collect()
    }

    /// By its tokens, since a newer Java than the grammar's must still be run.
    fn mains<'t>(&self, tree: &'t Tree) -> Vec<Node<'t>> {
        let tokens: Vec<_> = tree.root().tokens().collect();
        let is_main = |three: &&[Node]| three.iter().map(|it| it.text()).eq(["void", "main", "("]);
        tokens.windows(3).filter(is_main).map(|three| three[1]).collect()
    }

    fn belongs_to_a_build_tool(&self, file: &File) -> bool {
        ["module-info.java", "MavenWrapperDownloader.java"].contains(&file_name(file.path))
    }

    /// A student's JUnit class is no part of the program, whatever it is called.
    fn narrow(&self, sources: &mut Files, _: HandIn) -> Result<(), SourceError> {
        let is_own_test = |file: &File| {
            file.path.ends_with(".java")
                && file.text.contains("org.junit")
                && file.tree().is_some_and(|tree| holds_only_tests(&tree))
                && !is_named_by_another(file, sources, |it| it.lexed().code)
        };
        let rest: Files = sources.iter().copied().filter(|file| !is_own_test(file)).collect();
        if !rest.is_empty() {
            *sources = rest;
        }
        Ok(())
    }

    /// Many a class has a `main` that tries it out. The program's is in a class that no other uses.
    fn entries<'f>(&self, own: &[&'f File<'f>], alone: bool, hand_in: HandIn) -> Files<'f> {
        let mains = own.iter().copied().filter(|file| file.is_entry()).collect();
        let tops = preferring(mains, |file| !is_named_by_another(file, own, |it| it.lexed().code));
        let entries = preferring(tops.clone(), |file| {
            file.stem() == "Main" && !is_doubtful(file, &tops, own)
        });
        let is_library = alone && hand_in.shape != Shape::Program;
        if entries.len() > 1 && is_library { vec![own[0]] } else { entries }
    }

    fn notes_entry(&self, own: &[&File], _: Shape) -> bool {
        own.iter().filter(|file| file.is_entry()).count() > 1
    }

    fn stem_for(&self, file: &File, stem: &str) -> Option<String> {
        Some(names::name_for_file(&file.tree()?, stem))
    }
}

fn comment_or_literal(rest: &str) -> Option<(Kind, usize)> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(line_comment(rest)),
        [b'/', b'*', ..] => Some((Kind::Comment, until(rest, 2, "*/").1)),
        [b'"', b'"', b'"', ..] => Some(quoted(rest, &rest[..3], true)),
        [b'"' | b'\'', ..] => Some(quoted(rest, &rest[..1], false)),
        _ => None,
    }
}
