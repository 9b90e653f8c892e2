//! The reference and the mistakes, made to differ only in their code. Pure.

use crate::problem::{Problem, Tool};
use crate::program::program_of_all;
use seedjudge_core::model::{InputError, Program, text::listed};
use seedjudge_lang::syntax::{Node, Splice, Tree, grammar_for, spliced};
use std::path::Path;

pub struct LookAlikes {
    pub reference: Program,
    /// The reference in another layout, which fails a test that knows it by its size or its hash.
    pub twin: Program,
    pub mistakes: Vec<Program>,
}

/// For a problem whose reference is a program.
pub fn look_alikes(problem: &Problem) -> Result<LookAlikes, InputError> {
    let model = problem.answers.reference_program().expect("`student_tests` needs one");
    let reference = disguised(problem, model, model)?;
    let paths = |program: &Program| {
        let files = program.files.iter().chain(&program.data);
        files.map(|file| file.path.clone()).collect::<Vec<_>>()
    };
    let mut mistakes = Vec::new();
    for tool in problem.checks.mistakes.iter().map(|mistake| &mistake.tool) {
        let mistake = disguised(problem, tool, model)?;
        if paths(&mistake) != paths(&reference) {
            let cause = "a student's tests could tell it from the reference by its files' names";
            let hint = format!("give it the reference's files: {}", listed(paths(&reference)));
            return Err(InputError::in_file(&tool.path, cause).with_hint(hint));
        }
        if (&mistake.files, &mistake.data) == (&reference.files, &reference.data) {
            let cause = "it is the same as the reference, so no test can catch it";
            return Err(InputError::in_file(&tool.path, cause).with_hint("put a mistake in it"));
        }
        mistakes.push(mistake);
    }
    Ok(LookAlikes { twin: rewritten(reference.clone(), blank_lines), reference, mistakes })
}

/// Without comments, and with the `model`'s name where each is one file.
fn disguised(problem: &Problem, tool: &Tool, model: &Tool) -> Result<Program, InputError> {
    let (mut files, name) = (tool.files.clone(), &model.files[0].path);
    if (tool.own_files, model.own_files) == (1, 1)
        && Path::new(&files[0].path).extension() == Path::new(name).extension()
    {
        files[0].path.clone_from(name);
    }
    let program =
        program_of_all(problem, &files).map_err(|why| InputError::in_file(&tool.path, why))?;
    Ok(rewritten(program, no_comments))
}

fn no_comments(tree: &Tree) -> Vec<Splice> {
    let is_comment = |it: &Node| ["comment", "line_comment", "block_comment"].contains(&it.kind());
    let comments = tree.root().descendants().filter(is_comment);
    comments.map(|it| Splice::new(it.bytes(), " ")).collect()
}

fn blank_lines(tree: &Tree) -> Vec<Splice> {
    let starts = tree.root().children().map(|it| it.bytes().start);
    let begins_a_line =
        |at: &usize| tree.text[..*at].ends_with('\n') && !tree.text[..*at].ends_with("\\\n");
    let places = starts.filter(begins_a_line).chain([tree.text.len()]);
    places.map(|at| Splice::insert(at, "\n")).collect()
}

fn rewritten(mut program: Program, changes: fn(&Tree) -> Vec<Splice>) -> Program {
    for file in &mut program.files {
        let changed = || {
            let text = str::from_utf8(&file.bytes).ok()?;
            Some(spliced(text, &changes(&Tree::parse(text, grammar_for(&file.path)?).ok()?)))
        };
        if let Some(text) = changed() {
            file.bytes = text.into_bytes();
        }
    }
    program
}
