//! The files of a student's that the teacher's take the place of.

use crate::problem::Problem;
use seedjudge_core::model::{SourceFile, text::decode};
use seedjudge_lang::source::file_name;

/// One for each that differs from the teacher's. An unchanged copy loses nothing, so it gets none.
pub fn notes_on_replaced(problem: &Problem, files: &[SourceFile]) -> Vec<String> {
    let provided = problem.build.provided.iter().map(|file| (&*file.path, &*file.bytes));
    let tests = problem.suite.probes.iter().filter_map(|probe| probe.test_file());
    let teachers: Vec<_> =
        provided.chain(tests.map(|file| (&*file.name, file.text.as_bytes()))).collect();
    let is_changed = |file: &&SourceFile| {
        let namesakes = || teachers.iter().filter(|it| file_name(it.0) == file_name(&file.path));
        let is_copy = |bytes| {
            let [own, theirs] = [&*file.bytes, bytes].map(|it| decode(it, problem.build.encoding));
            own.text.split_whitespace().eq(theirs.text.split_whitespace())
        };
        namesakes().next().is_some() && !namesakes().any(|(_, bytes)| is_copy(bytes))
    };
    let note = |file: &SourceFile| {
        format!(
            "{} is replaced by the teacher's file of that name, so nothing in it counts",
            file.path
        )
    };
    files.iter().filter(is_changed).map(note).collect()
}
