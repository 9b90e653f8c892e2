//! Whether a program passes only by what an unset variable happened to hold.

use crate::prepared::{Prepared, ReadyCase};
use crate::rewritten::Speed;
use crate::runner::Runner;
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{HIDDEN_NOTE, Program, Verdict};
use seedjudge_lang::diagnose::{Code, Place};
use seedjudge_lang::syntax::{Splice, Tree, spliced};

/// Each costs a build.
const MOST_SUSPECTS: usize = 2;

/// A note, for a program that passes every case. It builds nothing unless the source gives cause.
pub fn note(prepared: &Prepared, program: &Program) -> Option<String> {
    let on_hidden = || Some(format!("{HIDDEN_NOTE}{}", unset_variable(prepared, program, true)?));
    unset_variable(prepared, program, false).or_else(on_hidden)
}

/// Tries either the hidden cases or the public ones.
fn unset_variable(prepared: &Prepared, program: &Program, hidden: bool) -> Option<String> {
    let cases: Vec<_> = prepared.cases.iter().filter(|it| it.record.hidden == hidden).collect();
    if cases.is_empty() {
        return None;
    }
    let (support, trees) = (seedjudge_lang::of(program.language), trees(program));
    let suspects = trees.iter().flat_map(|(file, tree)| {
        support.unset_variables(tree).into_iter().map(move |name| (*file, tree, name))
    });
    let (file, _, name) = suspects.take(MOST_SUSPECTS).find(|&(file, tree, name)| {
        let mut unlucky = program.clone();
        unlucky.files[file].bytes =
            spliced(tree.text, &[Splice::insert(name.bytes().end, " = 12345")]).into();
        fails(prepared, &unlucky, &cases).unwrap_or(false)
    })?;
    Some(format!(
        "it passes by luck: {} gives `{}` no value, and a case fails if it happens to start with another one",
        Code::new(program).name(Place { file, line: name.line() }),
        visible(name.text())
    ))
}

/// The program with each suspect starting at 0.
pub fn with_zeros(program: &Program) -> Program {
    let mut zeroed = program.clone();
    for (file, tree) in trees(program) {
        let names = seedjudge_lang::of(program.language).unset_variables(&tree);
        let zeros: Vec<_> = names.iter().map(|it| Splice::insert(it.bytes().end, " = 0")).collect();
        zeroed.files[file].bytes = spliced(tree.text, &zeros).into();
    }
    zeroed
}

/// Each with its file's position. A language that needs no memory checks leaves nothing unset.
fn trees(program: &Program) -> Vec<(usize, Tree<'_>)> {
    match seedjudge_lang::of(program.language).sanitizers() {
        Some(_) => Code::new(program).trees().collect(),
        None => Vec::new(),
    }
}

fn fails(prepared: &Prepared, program: &Program, cases: &[&ReadyCase]) -> Option<bool> {
    let runner =
        Runner::new(prepared, prepared.build_rewritten(program, Speed::AsGraded).ok()?.build?);
    let verdict =
        |case: &ReadyCase| runner.judge(case).map_or(Verdict::JudgeError, |it| it.ruling.verdict);
    let failure = cases.iter().copied().map(verdict).find(|&verdict| verdict != Verdict::Accepted);
    runner.records.save();
    Some(failure? != Verdict::JudgeError)
}
