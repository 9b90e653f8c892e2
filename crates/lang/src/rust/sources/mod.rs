//! Which files are the program, and how its text is read.

mod cargo;
mod masker;

use super::Rust;
use crate::source::signs::{names_after, preferring};
use crate::source::{
    Definition, File, Files, HandIn, Shape, SourceError, SourceFacts, Sources, file_name,
};
use crate::syntax::{Node, Tree};
use cargo::Project;
use seedjudge_core::model::{Language, Program};

impl Sources for Rust {
    fn source_facts(&self) -> SourceFacts {
        SourceFacts {
            masker: Some(masker::comment_or_literal),
            ways_to_read: &["stdin", "env : : args"],
            builds_from_entry: true,
            ..SourceFacts::default()
        }
    }

    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        let definition = |item: Node<'t>| match item.kind() {
            "function_item" => Definition::named(item, true),
            "struct_item" | "enum_item" | "union_item" | "trait_item" | "type_item" => {
                Definition::named(item, false)
            }
            _ => None,
        };
        tree.root().children().filter_map(definition).collect()
    }

    /// By its tokens, since a `main` with a mistake in it may be no function to the parser.
    fn mains<'t>(&self, tree: &'t Tree) -> Vec<Node<'t>> {
        let tokens: Vec<_> = tree.root().tokens().collect();
        let count = |brace| tokens.iter().filter(|it| it.text() == brace).count();
        let is_depth_known = count("{") == count("}");
        let (mut depth, mut mains) = (0_usize, Vec::new());
        for pair in tokens.windows(2) {
            match (pair[0].text(), pair[1].text()) {
                ("{", _) if is_depth_known => depth += 1,
                ("}", _) => depth = depth.saturating_sub(1),
                ("fn", "main") if depth == 0 => mains.push(pair[1]),
                _ => {}
            }
        }
        mains
    }

    fn belongs_to_a_build_tool(&self, file: &File) -> bool {
        file_name(file.path) == "build.rs"
            && (file.text.contains("cargo:") || file.text.contains("OUT_DIR"))
    }

    fn narrow(&self, sources: &mut Files, hand_in: HandIn) -> Result<(), SourceError> {
        let roots = Project::find(hand_in.originals)?.map(|it| it.roots).unwrap_or_default();
        let is_root = |file: &File| roots.iter().any(|root| root == file.path);
        if sources.iter().any(|file| is_library_root(file, hand_in)) {
            sources.retain(|file| is_library_root(file, hand_in));
        } else if sources.iter().any(|file| is_root(file)) {
            sources.retain(|file| file.language != Language::Rust || is_root(file));
        }
        Ok(())
    }

    fn entries<'f>(&self, own: &[&'f File<'f>], _: bool, _: HandIn) -> Files<'f> {
        let modules = names_after(&["mod"], own);
        let mains = own.iter().copied().filter(|file| file.is_entry()).collect();
        preferring(mains, |file| !modules.contains(file.stem()))
    }

    fn complete(
        &self,
        program: &mut Program,
        own: &mut Files,
        hand_in: HandIn,
    ) -> Result<(), SourceError> {
        let Some(project) = Project::find(hand_in.originals)? else { return Ok(()) };
        if !is_library_root(own[0], hand_in) {
            project.refuse_library_use(own[0], hand_in.files)?;
        }
        program.edition = Some(project.edition);
        Ok(())
    }
}

/// A `main.rs` comes before a `lib.rs` where some case runs the program.
fn is_library_root(file: &File, HandIn { shape, files, .. }: HandIn) -> bool {
    let Shape::Library { is_run } = shape else { return false };
    file_name(file.path) == "lib.rs"
        && !(is_run && files.iter().any(|it| file_name(it.path) == "main.rs"))
}
