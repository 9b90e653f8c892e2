//! What lies in a command's working folder: the student's work, and the teacher's files over it.

use super::Command;
use crate::error::JudgeError;
use crate::prepared::Prepared;
use crate::problem::{Problem, saved::Saved};
use crate::program::handed_in;
use seedjudge_core::model::{Description, Language, Program, SourceFile, is_header, text};
use seedjudge_lang::toolchain::Build;
use std::path::Path;
use std::sync::Arc;

/// What a build tool or a test runner reads unasked, in lower case. A folder counts as a file does.
#[rustfmt::skip]
const BUILD_SCRIPTS: &[&str] = &[
    "makefile", "gnumakefile", "cmakelists.txt", "cmakecache.txt", "cmakepresets.json",
    "cmakeuserpresets.json", "configure", "configure.ac", "makefile.am", "makefile.in",
    "meson.build", "build.ninja", "sconstruct", "rakefile", "run_autograder",
    "conftest.py", "pytest.ini", "pytest.toml", "tox.ini", "setup.cfg", "setup.py",
    "pyproject.toml", "noxfile.py", "pyvenv.cfg",
    "cargo.toml", "cargo.lock", "build.rs", "rust-toolchain", "rust-toolchain.toml",
    "pom.xml", "build.xml", "gradlew", "mvnw", "junit-platform.properties", "meta-inf",
    "package.json", "go.mod", "go.work",
];
const BUILD_SCRIPT_ENDINGS: [&str; 7] =
    [".mk", ".make", ".cmake", ".gradle", ".gradle.kts", ".pth", ".pyc"];
/// Python would load a file or a folder of such a name in place of its own.
const RUNNER_MODULES: [&str; 7] = [
    "sitecustomize",
    "usercustomize",
    "pytest",
    "_pytest",
    "unittest",
    "doctest",
    "gradescope_utils",
];

/// A first submission, just on time, since `[late]` takes care of lateness. It has no user and no
/// total, so an autograder that grades by those fails with the reference.
const SUBMISSION_METADATA: &str = r#"{
  "id": 1,
  "created_at": "2000-01-02T00:00:00.000000-08:00",
  "assignment": {
    "release_date": "2000-01-01T00:00:00.000000-08:00",
    "due_date": "2000-01-02T00:00:00.000000-08:00",
    "late_due_date": null,
    "group_size": null,
    "group_submission": false
  },
  "submission_method": "upload",
  "users": [],
  "previous_submissions": []
}
"#;

fn is_build_script(path: &str) -> bool {
    path.to_ascii_lowercase().split('/').any(|name| {
        let module = name.strip_suffix(".py").unwrap_or(name);
        // `make` would build its own Makefile anew from Makefile.c or Makefile.sh.
        name.starts_with('.')
            || name.starts_with("makefile.")
            || name.starts_with("gnumakefile.")
            || BUILD_SCRIPTS.contains(&name)
            || BUILD_SCRIPT_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || RUNNER_MODULES.contains(&module)
    })
}

impl Command {
    fn teachers_file(&self, path: &str) -> Option<&SourceFile> {
        let clashes = |it: &&SourceFile| {
            Path::new(&it.path).starts_with(path) || Path::new(path).starts_with(&it.path)
        };
        self.files.iter().find(clashes)
    }

    /// An autograder copies what it wants of a submission, often over a stub of its own.
    pub(crate) fn takes(&self, problem: &Problem, path: &str) -> bool {
        let is_asked_for = || {
            let reference = problem.answers.reference_program();
            self.is_autograder()
                && reference.is_some_and(|it| it.files.iter().any(|file| file.path == path))
        };
        !is_build_script(path)
            && !self.results.names(path)
            && (self.teachers_file(path).is_none() || is_asked_for())
    }

    /// Those of a submission's files that it gets, as they would be if they were saved cleanly.
    pub(super) fn own_files(&self, problem: &Problem, files: &[SourceFile]) -> Vec<SourceFile> {
        let clean = |file: &SourceFile| {
            let is_script = file.bytes.starts_with(b"#!") || file.path.ends_with(".sh");
            let is_code = is_script || is_source(problem, &file.path);
            if !is_code || !problem.build.repair {
                return file.clone();
            }
            let mut saved = Saved::new(file.bytes.clone());
            saved.decode(problem.build.encoding);
            SourceFile { path: file.path.clone(), bytes: saved.clean.to_vec() }
        };
        files.iter().filter(|file| self.takes(problem, &file.path)).map(clean).collect()
    }

    /// The command, ready to run on these files of a submission.
    pub(crate) fn build(
        &self,
        prepared: &Prepared,
        files: &[SourceFile],
    ) -> Result<Arc<Build>, JudgeError> {
        let problem = &prepared.problem;
        // A student's work that lacks a file was refused before now. A reference counts whole then.
        let files = &handed_in(problem, files).unwrap_or_else(|_| files.to_vec());
        let (mut own, mut teachers) = (self.own_files(problem, files), self.files.clone());
        if own.is_empty() {
            let names = text::listed(files.iter().map(|file| &file.path));
            return Err(JudgeError::Machine(format!(
                "`{}` would get none of {names}: each is a build script, or is replaced by `files`",
                self.line()
            )));
        }
        let mut words = self.words.clone();
        if self.is_autograder() {
            for (files, folder) in [(&mut own, "submission"), (&mut teachers, "source")] {
                files
                    .iter_mut()
                    .for_each(|it| it.path = format!(".autograder/{folder}/{}", it.path));
            }
            let path = ".autograder/submission_metadata.json".into();
            teachers.push(SourceFile { path, bytes: SUBMISSION_METADATA.into() });
            let start = "cd /autograder && exec source/run_autograder \"$@\"";
            words.splice(..1, ["sh", "-c", start, Self::AUTOGRADER].map(String::from));
        }
        own.append(&mut teachers);
        let toolchains = &prepared.executor.toolchains;
        Ok(toolchains.command_build(&words, own, &self.limits, &problem.build.programs)?)
    }
}

fn is_source(problem: &Problem, path: &str) -> bool {
    is_header(path) || Description::of_file(&problem.build.languages, path).is_some()
}

/// What reports, rules and `similar` read of work that only commands build. It needs no `main`.
pub fn program_as_handed_in(problem: &Problem, files: &[SourceFile]) -> Program {
    let commands: Vec<_> = problem.suite.commands().collect();
    let mut own: Vec<_> = commands.iter().flat_map(|it| it.own_files(problem, files)).collect();
    own.sort_by(|a, b| a.path.cmp(&b.path));
    own.dedup_by(|a, b| a.path == b.path);
    let is_changed = |file: &SourceFile| {
        let words = |it: &SourceFile| {
            let text = text::decode(&it.bytes, problem.build.encoding).text;
            text.split_whitespace().collect::<String>()
        };
        let mut teachers = commands.iter().filter_map(|it| it.teachers_file(&file.path));
        teachers.all(|it| words(it) != words(file))
    };
    let is_dropped = |file: &&SourceFile| own.iter().all(|it| it.path != file.path);
    let note = |file: &SourceFile| match is_build_script(&file.path) {
        true => format!("{} is left out: the teacher's command builds the work", file.path),
        false => format!("{} is the teacher's to provide, so nothing in it counts", file.path),
    };
    // Whether a file equals a hidden one is nothing for its author to learn.
    let is_secret = commands.iter().any(|it| it.has_hidden_tests);
    let dropped = files.iter().filter(is_dropped).filter(|it| is_secret || is_changed(it));
    let notes = dropped.map(note).collect();

    let language_of =
        |file: &SourceFile| Some(Description::of_file(&problem.build.languages, &file.path)?.id);
    let bytes_in = |language: &Language| -> usize {
        let written_in = own.iter().filter(|it| language_of(it) == Some(*language));
        written_in.map(|it| it.bytes.len()).sum()
    };
    let other = Language::with_id("other").expect("it is a plain word");
    let language = own.iter().filter_map(language_of).max_by_key(bytes_in).unwrap_or(other);
    let units = own.iter().filter(|it| language_of(it) == Some(language)).map(|it| it.path.clone());
    let units = units.collect();
    let is_text = |file: &SourceFile| !file.bytes.contains(&0);
    let (files, data) = own
        .into_iter()
        .partition(|it| if language == other { is_text(it) } else { is_source(problem, &it.path) });
    Program { files, units, data, notes, ..Program::new(language) }
}
