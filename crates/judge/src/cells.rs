//! A grade names each line of a notebook by its cell.

use seedjudge_core::model::{Excerpt, Grade};
use seedjudge_core::notebook::{Cells, name_cells};

pub fn name_in(grade: &mut Grade) {
    if !grade.sources.iter().any(|source| Cells::of(&source.text).is_notebook()) {
        return;
    }
    let (mut reasons, mut excerpts) = (Vec::new(), Vec::new());
    for case in &mut grade.cases {
        reasons.extend(&mut case.reason);
        excerpts.extend(case.evidence.as_mut().map(|it| &mut it.stderr));
    }
    let as_text = |it: &&mut Excerpt| String::from_utf8_lossy(&it.bytes).into_owned();
    let mut errors: Vec<_> = excerpts.iter().map(as_text).collect();
    let texts = (grade.hints.iter_mut().map(|hint| &mut hint.text))
        .chain(grade.build.as_mut().map(|build| &mut build.messages))
        .chain(&mut grade.notes)
        .chain(reasons)
        .chain(&mut errors);
    name_cells(&grade.sources, texts);
    for (excerpt, text) in excerpts.into_iter().zip(errors) {
        excerpt.total_bytes = excerpt.total_bytes - excerpt.bytes.len() + text.len();
        excerpt.bytes = text.into_bytes();
    }
}
