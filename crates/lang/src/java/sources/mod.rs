//! Which files are the program, and how its text is read.

mod masker;
pub mod names;

use super::Java;
use crate::source::signs::{is_doubtful, is_named_by_another, preferring};
use crate::source::{
    Definition, File, Files, HandIn, Masker, Shape, SourceError, Sources, file_name,
};
use crate::syntax::{Node, Tree};
use seedjudge_core::model::Program;

impl Sources for Java {
    fn masker(&self) -> Option<Masker> {
        Some(masker::comment_or_literal)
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

    fn ways_to_read(&self) -> &'static [&'static str] {
        &["System . in", "readln", "StdIn", "args [ 0", "argv [ 1"]
    }

    fn belongs_to_a_build_tool(&self, file: &File) -> bool {
        ["module-info.java", "MavenWrapperDownloader.java"].contains(&file_name(file.path()))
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

    fn complete(
        &self,
        program: &mut Program,
        own: &mut Files,
        _: HandIn,
    ) -> Result<(), SourceError> {
        if own.len() > 1 && own.iter().filter(|file| file.is_entry()).count() > 1 {
            program.notes.push(format!("{} is the file that is run", own[0].shown()));
        }
        Ok(())
    }

    fn stem_for(&self, file: &File, stem: &str) -> Option<String> {
        Some(names::name_for_file(&file.tree()?, stem))
    }
}
