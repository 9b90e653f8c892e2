//! A program while a harness is added to it.

use super::probe::Probe;
use crate::syntax::{Tree, grammar_for};
use crate::toolchain::BuildPlan;
use seedjudge_core::intake::file_name;
use seedjudge_core::model::{Program, SourceFile};
use std::ops::RangeInclusive;

pub struct Assembly {
    /// The teacher's files are in it too.
    pub program: Program,
    /// The teacher's files that are no sources, and that it needs when it runs: Java's jars.
    pub libraries: Vec<SourceFile>,
    pub problem_flags: Vec<String>,
    /// After the problem's own. Those alone build the framework.
    pub flags: Vec<String>,
    /// The same for the whole class, and so built once, as an object file.
    pub framework: Option<Program>,
    pub places: Vec<Place>,
    /// How many of the program's first units are the student's.
    pub(crate) own_units: usize,
    pub(crate) provided: Vec<SourceFile>,
}

/// Where a probe's source is.
pub struct Place {
    pub probe: usize,
    pub path: String,
    pub lines: RangeInclusive<usize>,
}

impl Assembly {
    pub(crate) fn of(plan: BuildPlan) -> Self {
        let (mut program, provided) = (plan.program.clone(), plan.provided);
        program.files.retain(|file| !plan.replaces(&file.path));
        program.units.retain(|unit| !plan.replaces(unit));
        program.files.extend_from_slice(provided);
        let (libraries, flags, places) = Default::default();
        Self {
            own_units: program.units.len(),
            program,
            libraries,
            problem_flags: plan.flags.to_vec(),
            flags,
            framework: None,
            places,
            provided: provided.to_vec(),
        }
    }

    pub(crate) fn text(&self, path: &str) -> String {
        let file = self.program.files.iter().find(|file| file.path == path);
        file.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()).unwrap_or_default()
    }

    /// What `look` finds in the file's tree. Nothing is found in a file that has none.
    pub(crate) fn read<T: Default>(&self, path: &str, look: impl FnOnce(&Tree) -> T) -> T {
        let (text, language) =
            (self.text(path), grammar_for(path).unwrap_or(self.program.language));
        Tree::parse(&text, language).map(|tree| look(&tree)).unwrap_or_default()
    }

    pub(crate) fn has_main(&self, path: &str) -> bool {
        self.read(path, |tree| !crate::of(tree.language).mains(tree).is_empty())
    }

    /// Adds the file, or replaces the one at this path.
    pub(crate) fn put(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.program.files.retain(|file| file.path != path);
        self.program.files.push(SourceFile { path: path.to_owned(), bytes: bytes.into() });
    }

    /// On a new line, so that the student's lines keep their numbers. Returns the lines added.
    pub(crate) fn append(&mut self, path: &str, text: &str) -> RangeInclusive<usize> {
        if self.program.files.iter().all(|file| file.path != path) {
            self.put(path, "");
        }
        let file = self.program.files.iter_mut().find(|file| file.path == path);
        let bytes = &mut file.expect("it was just added").bytes;
        bytes.push(b'\n');
        let first = memchr::memchr_iter(b'\n', bytes).count() + 1;
        bytes.extend(text.bytes().chain([b'\n']));
        first..=first + text.matches('\n').count()
    }

    pub(crate) fn append_probe(&mut self, path: &str, probe: &Probe, text: &str) {
        let lines = self.append(path, text);
        self.places.push(Place { probe: probe.number, path: path.to_owned(), lines });
    }

    /// An LMS renames files, so a student's only source takes the name that the teacher's code uses.
    pub(crate) fn rename_only_unit(&mut self, wanted: impl IntoIterator<Item = String>) {
        let Program { files, units, .. } = &mut self.program;
        let is_absent = |name: &String| files.iter().all(|file| file_name(&file.path) != name);
        if let (1, Some(name)) = (self.own_units, wanted.into_iter().find(is_absent)) {
            files
                .iter_mut()
                .filter(|it| it.path == units[0])
                .for_each(|it| it.path.clone_from(&name));
            units[0] = name;
        }
    }
}
