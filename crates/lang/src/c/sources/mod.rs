//! Which files are the program, and how its text is read.

mod definitions;
mod guard;
mod include;
mod masker;

use super::CFamily;
use crate::source::signs::preferring;
use crate::source::{
    Definition, File, Files, HandIn, Lexed, SourceError, SourceFacts, Sources, Text, file_name,
    paths,
};
use crate::syntax::{Node, Tree};
use seedjudge_core::model::{Language, Program, SourceFile};
use std::collections::HashSet;

impl Sources for CFamily {
    fn source_facts(&self) -> SourceFacts {
        SourceFacts {
            masker: Some(masker::comment_or_literal),
            ways_to_read: &[
                "scanf", "scanf_s", "getchar", "gets", "stdin", "cin", "read ( 0", "argv [ 1",
            ],
            akin: &[Language::C, Language::Cpp],
            ..SourceFacts::default()
        }
    }

    fn repair_decoded(&self, text: &mut Text) {
        guard::drop_guards(text);
    }

    /// To gcc `.C` means C++, but it mostly comes from a system that writes names in capitals.
    fn other_language(&self, path: &str, text: &str) -> Option<Language> {
        let is_cpp = path.ends_with(".C") && cpp_feature(&Lexed::new(text, Language::C)).is_some();
        is_cpp.then_some(Language::Cpp)
    }

    fn repair_paths(&self, file: &mut File, paths: &[&str]) {
        include::repair_includes(file, paths);
    }

    fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        definitions::definitions(tree)
    }

    fn mains<'t>(&self, tree: &'t Tree) -> Vec<Node<'t>> {
        definitions::mains(tree)
    }

    fn belongs_to_a_build_tool(&self, file: &File) -> bool {
        let name = file_name(file.path);
        (name.starts_with("feature_tests.c") && file.text.contains("_FEATURE:"))
            || (name.starts_with("CMake") && file.stem().ends_with("CompilerId"))
    }

    /// A source that another includes would define everything twice if it were compiled as well.
    fn narrow(&self, sources: &mut Files, hand_in: HandIn) -> Result<(), SourceError> {
        let is_own = |file: &File| file.is_akin(Language::C);
        let is_kept = |file: &File| is_own(file) && sources.iter().any(|it| it.path == file.path);
        let includers = hand_in.files.iter().filter(|file| file.is_header || is_kept(file));
        let mut included: HashSet<String> = includers.flat_map(include::included_paths).collect();
        // A header that no source uses cannot bring in the program's `main`.
        let units = sources.iter().filter(|it| is_own(it) && !included.contains(it.path));
        let reached = include::reached_from(units.map(|it| it.path), hand_in.files);
        for file in sources.iter().filter(|it| is_own(it) && !reached.contains(it.path)) {
            if included.contains(file.path) && file.is_entry() && !reached.is_empty() {
                included.remove(file.path);
            }
        }
        if sources.iter().any(|file| is_own(file) && !included.contains(file.path)) {
            sources.retain(|file| !is_own(file) || !included.contains(file.path));
        }
        Ok(())
    }

    /// The `main` of a module's self-test is under an `#if`.
    fn entries<'f>(&self, own: &[&'f File<'f>], _: bool, _: HandIn) -> Files<'f> {
        const CONDITIONS: [&str; 2] = ["preproc_if", "preproc_ifdef"];
        let is_plain = |main: &Node| !definitions::is_in(*main, &CONDITIONS);
        let mains = own.iter().copied().filter(|file| file.is_entry()).collect();
        preferring(mains, |file| file.tree().is_some_and(|it| self.mains(&it).iter().any(is_plain)))
    }

    fn complete(
        &self,
        program: &mut Program,
        own: &mut Files,
        hand_in: HandIn,
    ) -> Result<(), SourceError> {
        // They are linked in the order of their names, wherever `main` is.
        own.sort_by_key(|file| file.path);
        if program.language == Language::C && own.iter().any(|it| it.language == Language::Cpp) {
            if !hand_in.files.iter().any(|file| file.text.contains("extern \"C\"")) {
                return Err(SourceError::MixedLanguages(paths(own)));
            }
            program.language = Language::Cpp;
        }
        Ok(())
    }

    /// Templates are handed in as headers alone.
    fn unit_for_headers(&self, paths: &[&str]) -> Option<SourceFile> {
        let is_header = |path: &&&str| [".h", ".hpp", ".hh"].iter().any(|it| path.ends_with(it));
        let text: String =
            paths.iter().filter(is_header).map(|it| format!("#include \"{it}\"\n")).collect();
        let path = if *self == Self::Cpp { "headers.cpp" } else { "headers.c" };
        (!text.is_empty()).then(|| SourceFile { path: path.into(), bytes: text.into() })
    }
}

/// The offset and the wording of something that C++ has and C has not.
pub fn cpp_feature(lexed: &Lexed) -> Option<(usize, String)> {
    const HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint cstdio \
        cstdlib cstring ctime deque fstream functional iomanip iostream list map memory numeric \
        queue random set sstream stack string unordered_map unordered_set utility vector";
    let is_header = |name| HEADERS.split(' ').any(|header| header == name);
    if lexed.find(&["__cplusplus"]).is_some() {
        return None;
    }
    let words = lexed.words();
    words.windows(4).find_map(|window| {
        let feature = match [window[0].1, window[1].1, window[2].1, window[3].1] {
            ["include", "<", name, ">"] if is_header(name) => format!("<{name}>"),
            ["include", "<", "bits", "/"] => "<bits/stdc++.h>".to_owned(),
            ["using", "namespace", ..] => "using namespace".to_owned(),
            ["std", ":", ":", _] => "std::".to_owned(),
            ["template", "<", "class" | "typename", _] => "template".to_owned(),
            ["{", "public" | "private", ":", _] => format!("{}:", window[1].1),
            ["=", "new", "int" | "char" | "long" | "double", _] => "new".to_owned(),
            _ => return None,
        };
        Some((window[0].0, feature))
    })
}
