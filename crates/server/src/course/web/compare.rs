//! What changed between two of a student's attempts.

use super::texts::Texts;
use super::{Visit, views};
use crate::store::TextFile;
use crate::{Refusal, Reply};
use axum::extract::Query;
use minijinja::{Value, context};
use seedjudge_core::model::text::visible_lines;
use serde::Deserialize;
use similar::{Algorithm, ChangeTag, capture_diff_slices_deadline, group_diff_ops};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// For all the files. After it the changes are still right, but may not be the fewest.
const PATIENCE: Duration = Duration::from_millis(500);
/// The unchanged lines on each side of a change.
const AROUND: usize = 3;
/// For one file: more than anyone reads.
const MOST_LINES: usize = 2000;

#[derive(Deserialize)]
pub struct Pair {
    old: i64,
    new: i64,
}

pub async fn page(visit: Visit, Query(pair): Query<Pair>) -> Reply {
    let (work, run) = visit.hand_in(pair.new)?;
    let place = |id| work.runs.iter().position(|it| it.id == id).ok_or_else(Refusal::not_found);
    let (places, edition) = ([place(pair.old)?, place(pair.new)?], visit.problem(&run.problem)?);
    let texts_of =
        |id| visit.site.store().files(id).map(|it| Texts::of_hand_in(&it, edition.problem()));
    let (files, left_out) = visit.site.blocking(|| {
        let (old, new) = (texts_of(pair.old)?, texts_of(pair.new)?);
        let left_out = BTreeSet::from_iter(old.left_out.into_iter().chain(new.left_out));
        Ok((changed_files(&old.files, &new.files), Vec::from_iter(left_out)))
    })?;
    let side = |index: usize| {
        context! { attempt => index + 1, run => views::run(&work, &edition, &work.runs[index]) }
    };
    let content = context! {
        name => work.assignment.name(),
        title => edition.problem().title.as_str(),
        ids => work.runs.iter().map(|it| it.id).collect::<Vec<_>>(),
        sides => Vec::from(places.map(side)),
        files,
        left_out,
    };
    visit.page("compare.html", content)
}

fn changed_files(old: &[TextFile], new: &[TextFile]) -> Vec<Value> {
    let deadline = Instant::now() + PATIENCE;
    // One file is the same program under any name.
    if let ([old], [new]) = (old, new) {
        return vec![changes(&new.path, Some(old), Some(new), deadline)];
    }
    let paths: BTreeSet<_> = old.iter().chain(new).map(|file| &file.path).collect();
    let of_path = |path: &String| {
        let [old, new] = [old, new].map(|files| files.iter().find(|it| it.path == *path));
        changes(path, old, new, deadline)
    };
    paths.into_iter().map(of_path).collect()
}

fn changes(path: &str, old: Option<&TextFile>, new: Option<&TextFile>, deadline: Instant) -> Value {
    let [before, after] =
        [old, new].map(|file| file.iter().flat_map(|it| it.text.lines()).collect::<Vec<_>>());
    let steps = capture_diff_slices_deadline(Algorithm::Myers, &before, &after, Some(deadline));
    let mut lines = Vec::new();
    for group in group_diff_ops(steps, AROUND) {
        let changes = group.iter().flat_map(|step| step.iter_changes(&before, &after));
        for (index, change) in changes.enumerate().take(MOST_LINES - lines.len()) {
            lines.push(context! {
                kind => match change.tag() {
                    ChangeTag::Equal => "same",
                    ChangeTag::Delete => "removed",
                    ChangeTag::Insert => "added",
                },
                old => change.old_index().map(|it| it + 1),
                new => change.new_index().map(|it| it + 1),
                text => visible_lines(change.value().replace('\t', "    ")),
                follows_gap => index == 0 && !lines.is_empty(),
            });
        }
    }
    let is_cut_short = lines.len() == MOST_LINES;
    context! { path, is_added => old.is_none(), is_removed => new.is_none(), is_cut_short, lines }
}
