//! What the editor opens with: the draft, the last hand-in or the starter.

use super::Visit;
use super::texts::Texts;
use crate::course::work::Work;
use crate::store::{Draft, StoredRun, TextFile};
use crate::{Refusal, ServerError, Store, source_name};
use minijinja::{Value, context};
use seedjudge_core::intake::file_name;
use seedjudge_core::model::{Description, Language, SourceFile};
use seedjudge_core::notebook::script_path;
use seedjudge_judge::problem::Problem;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

/// How many of the latest hand-ins are searched for the draft's files, since each has to be read.
const SEARCHED: usize = 5;

/// `from` is a hand-in to go on from, and `usual` the language that the student used last.
pub fn content(
    visit: &Visit,
    work: &Work,
    problem: &Problem,
    from: Option<i64>,
    usual: Option<Language>,
) -> Result<Value, Refusal> {
    let store = visit.site.store();
    let texts_of = |run: &StoredRun| store.files(run.id).map(|it| Texts::of_hand_in(&it, problem));
    visit.site.blocking(|| {
        let draft = store.draft(&work.student.id, work.assignment.name())?;
        let revision = draft.as_ref().map(Draft::revision).unwrap_or_default();
        let is_only_copy = match &draft {
            Some(draft) => !is_handed_in(draft, work, store)?,
            None => false,
        };
        let last = work.runs.last();
        let draft = draft.filter(|it| is_only_copy || last.is_none_or(|run| run.at < it.at));
        let opened = match (draft, last) {
            (Some(draft), _) => Texts { files: draft.files, left_out: Vec::new() },
            (None, Some(run)) => texts_of(run)?,
            (None, None) => Texts::default(),
        };
        let place = work.runs.iter().position(|run| Some(run.id) == from);
        let asked = place.map(|index| texts_of(&work.runs[index])).transpose()?;
        let starts = problem.build.allow.iter().map(|it| (it.id(), start(problem, *it)));
        let state = json!({
            "opened": opened,
            "revision": revision,
            "isOnlyCopy": is_only_copy,
            "asked": place.map(|index| json!({ "id": from, "attempt": index + 1, "texts": asked })),
            "starts": starts.collect::<BTreeMap<_, _>>(),
            "language": first_language(problem, usual).map(|it| it.id().to_owned()),
            "provided": Texts::of(&problem.build.provided, problem).files,
        });
        // Without scripts there is one box, which can hold one file.
        let single = asked.filter(|it| it.files.len() == 1).map(|mut it| it.files.remove(0).text);
        Ok(context! {
            state => state.to_string(),
            expected => problem.build.hand_in.clone(),
            single,
            language => place.map(|index| work.runs[index].language.id().to_owned()),
        })
    })
}

fn is_handed_in(draft: &Draft, work: &Work, store: &Store) -> Result<bool, ServerError> {
    for run in work.runs.iter().rev().take(SEARCHED) {
        let sent = store.files(run.id)?;
        let was_sent = |file: &TextFile| {
            sent.iter().any(|it| it.path == file.path && it.bytes == file.text.as_bytes())
        };
        if draft.files.iter().all(was_sent) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The starter's, or else the usual one.
fn first_language(problem: &Problem, usual: Option<Language>) -> Option<Language> {
    let rank = |it: &Language| (!has_starter_in(problem, *it), Some(*it) != usual);
    problem.build.allow.iter().copied().min_by_key(rank)
}

fn has_starter_in(problem: &Problem, language: Language) -> bool {
    own_starter(problem).any(|file| language_of(problem, &file.path) == Some(language))
}

/// A provided file replaces the student's, so it is not theirs to edit.
fn own_starter(problem: &Problem) -> impl Iterator<Item = &SourceFile> {
    problem
        .starter
        .iter()
        .filter(|file| problem.build.provided.iter().all(|it| it.path != file.path))
}

fn language_of(problem: &Problem, path: &str) -> Option<Language> {
    Description::of_file(&problem.build.languages, &script_path(path)).map(|it| it.id)
}

/// The starter for one language, and an empty file for each that is expected and that it lacks.
fn start(problem: &Problem, language: Language) -> Texts {
    let (own, others): (Vec<_>, Vec<_>) = own_starter(problem)
        .filter(|file| language_of(problem, &file.path).is_some())
        .partition(|file| language_of(problem, &file.path) == Some(language));
    // `lab.c` beside `lab.py` is a starter in two languages, and `util.c` beside `lab.cpp` is one.
    let stem = |path: &str| Path::new(&path.to_lowercase()).with_extension("");
    let has_twin = |file: &SourceFile| own.iter().any(|it| stem(&it.path) == stem(&file.path));
    let is_for_another = own.is_empty() && !others.is_empty();
    let fits = |file: &&SourceFile| !(is_for_another || others.contains(file) && has_twin(file));
    let mut texts = Texts::of(own_starter(problem).filter(fits), problem);
    let empty = |path| TextFile { path, text: String::new() };
    let named = problem.build.hand_in.iter().filter(|it| !it.contains(['*', '?', '[']));
    for path in named.map(|it| script_path(it)) {
        if texts.files.iter().all(|it| file_name(&it.path) != file_name(&path)) {
            texts.files.push(empty(path));
        }
    }
    if texts.files.iter().all(|it| language_of(problem, &it.path).is_none()) {
        texts.files.insert(0, empty(source_name(problem, problem.build.description(language))));
    }
    texts
}
