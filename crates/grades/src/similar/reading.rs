//! Sources in, their statements out.

use super::Work;
use super::statements::{self, Statement};
use seedjudge_core::model::{Language, SourceText};
use seedjudge_lang::syntax::{MAX_BYTES, Tree, grammar_for};
use std::collections::HashSet;
use std::{panic::resume_unwind, thread};

/// A submission, parsed.
pub struct Reading {
    /// That of its longest source. C counts as C++, since one is copied into the other.
    pub language: Option<Language>,
    pub statements: Vec<Statement>,
    pub notes: Vec<String>,
}

pub fn read_all(works: &[Work]) -> Vec<Reading> {
    let share = works.len() / thread::available_parallelism().map_or(1, usize::from) + 1;
    let read_some = |some: &[Work]| some.iter().map(|work| read(&work.sources)).collect::<Vec<_>>();
    thread::scope(|scope| {
        let workers: Vec<_> =
            works.chunks(share).map(|some| scope.spawn(move || read_some(some))).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.flat_map(|some| some.unwrap_or_else(|cause| resume_unwind(cause))).collect()
    })
}

pub fn read(sources: &[SourceText]) -> Reading {
    let (mut trees, mut notes, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut bytes_left = MAX_BYTES;
    // A backup of a file would otherwise halve what its submission shares.
    for (file, source) in sources.iter().enumerate().filter(|(_, it)| seen.insert(&it.text)) {
        let Some(language) = grammar_for(&source.path) else { continue };
        let Some(left) = bytes_left.checked_sub(source.text.len()) else {
            notes.push(format!("{} is not compared: only 1 MiB of source is", source.path));
            continue;
        };
        bytes_left = left;
        match Tree::parse(&source.text, language) {
            Ok(tree) => trees.push((file, tree)),
            Err(cause) => {
                notes.push(format!(
                    "{} {cause}, so it and later files are not compared",
                    source.path
                ));
                break;
            }
        }
    }
    let declared = trees.iter().flat_map(|(_, tree)| statements::declared_names(tree)).collect();
    let statements =
        trees.iter().flat_map(|(file, it)| statements::statements(it, *file, &declared));
    let longest = trees.iter().map(|(_, tree)| tree).max_by_key(|tree| tree.text.len());
    let language =
        longest.map(|it| seedjudge_lang::of(it.language).grammar().superset.unwrap_or(it.language));
    Reading { language, statements: statements.collect(), notes }
}
