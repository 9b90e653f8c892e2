//! What to build.

use crate::source::file_name;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Description, Limits, Program, Rand, SourceFile};
use serde::Serialize;

/// Everything that decides what a build comes to, apart from the compiler.
#[derive(Clone, Copy)]
pub struct BuildPlan<'a> {
    pub language: &'a Description,
    /// The student's files.
    pub program: &'a Program,
    /// The teacher's files. Each replaces a student's file of its name, in whatever folder.
    pub provided: &'a [SourceFile],
    pub variant: Variant,
    pub flags: &'a [String],
    pub rand: Rand,
    pub limits: &'a Limits,
    /// What the build may run, as the problem names them.
    pub programs: &'a [String],
}

/// A language that has no such variant builds the plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Variant {
    Plain,
    /// With many warnings, none of which stops the build.
    Warned,
    /// With those warnings, and with checks of each memory access.
    MemoryChecked,
    /// Reports invalid accesses and leaks in a file, for a verdict.
    LeakChecked,
}

impl<'a> BuildPlan<'a> {
    /// A plain build with the language's own flags.
    pub fn new(language: &'a Description, program: &'a Program, limits: &'a Limits) -> Self {
        let (variant, flags, rand) = (Variant::Plain, &language.flags, Rand::default());
        Self { language, program, provided: &[], variant, flags, rand, limits, programs: &[] }
    }

    /// All that the build may read.
    pub fn files(self) -> impl Iterator<Item = &'a SourceFile> + Clone {
        // Ours are hidden files, and a submission's own must not take their place.
        let is_kept = move |file: &&SourceFile| {
            !file.path.starts_with(".seedjudge") && !self.replaces(&file.path)
        };
        self.program.files.iter().filter(is_kept).chain(self.provided)
    }

    /// The paths to compile.
    pub fn units(self) -> impl Iterator<Item = &'a str> {
        let own = self.program.units.iter().filter(move |unit| !self.replaces(unit));
        let provided = self.provided.iter().map(|file| &file.path);
        own.chain(provided.filter(move |path| self.language.owns(path))).map(String::as_str)
    }

    pub fn mentions(self, text: &str) -> bool {
        self.files().any(|file| memchr::memmem::find(&file.bytes, text.as_bytes()).is_some())
    }

    pub fn replaces(self, path: &str) -> bool {
        self.provided.iter().any(|file| file_name(&file.path) == file_name(path))
    }

    pub(crate) fn key(self) -> Key {
        let sources = Key::of_files(self.files().map(SourceFile::named_bytes));
        let units: Vec<_> = self.units().collect();
        Key::of("plan", (sources, units, &self.program.edition, self.settings_key()))
    }

    /// Of all but the sources.
    pub(crate) fn settings_key(self) -> Key {
        let limits = (self.limits.build_time_ms, self.limits.build_memory_bytes);
        Key::of("settings", (self.variant, self.flags, self.rand, limits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use seedjudge_core::model::Language;

    #[test]
    fn a_teachers_file_replaces_the_students_of_that_name() {
        let file = |path: &str| SourceFile { path: path.to_owned(), bytes: Vec::new() };
        let mut program = Program::new(Language::C);
        program.files = ["src/list.c", "src/list.h", "src/main.c"].map(file).into();
        program.units = ["src/list.c", "src/main.c"].map(String::from).into();
        let (provided, limits) = (["list.h", "main.c"].map(file), Limits::default());
        let own = BuildPlan::new(Language::C.description().unwrap(), &program, &limits);
        let plan = BuildPlan { provided: &provided, ..own };
        assert!(plan.files().map(|file| &file.path).eq(["src/list.c", "list.h", "main.c"]));
        assert!(plan.units().eq(["src/list.c", "main.c"]));
        assert_ne!(plan.key(), own.key());
    }
}
