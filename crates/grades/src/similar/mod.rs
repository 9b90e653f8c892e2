//! A class's sources in, the pairs that are alike out. Pure, and nothing here changes a score.

mod given;
mod page;
mod parts;
mod reading;
mod score;
mod shape;
mod statements;
#[cfg(test)]
mod tests;
mod work;

pub use page::page;
pub use work::{Work, sources_of};

use reading::{read, read_all};
use score::Index;
use seedjudge_core::model::text::{counted, rounded};
use seedjudge_core::model::{Language, SourceText};
use statements::Statement;
use std::collections::{BTreeMap, HashSet};

/// The least score that is listed, unless the teacher asks for another.
pub const USUAL_MIN_SCORE: f64 = 0.6;
/// With a lower one, chance likenesses chain most of a class into one group.
const GROUP_SCORE: f64 = 0.8;
/// With fewer statements than this to a submission, honest work comes out alike.
const FEWEST_STATEMENTS_TO_TELL: usize = 15;

/// One class, compared.
pub struct Likeness {
    pub works: Vec<Work>,
    pub min_score: f64,
    /// Highest first.
    pub pairs: Vec<Pair>,
    /// Each work's highest score, listed or not. Absent for one that has nothing to compare.
    highest: Vec<Option<f64>>,
    /// Each work's statements that count.
    statements: Vec<Vec<Statement>>,
    /// How many works are little but what much of the class has.
    widespread: usize,
    /// On what was not compared. Not yet safe for a terminal.
    pub notes: Vec<String>,
}

/// Indices into the works. `a` is never an earlier year's.
pub struct Pair {
    pub a: usize,
    pub b: usize,
    pub score: f64,
}

impl Likeness {
    pub fn of(mut works: Vec<Work>, starter: &[SourceText], min_score: f64) -> Self {
        works.sort_by_key(|work| work.is_earlier);
        let mut readings = read_all(&works);
        let starter = read(starter);
        let mut notes: Vec<_> =
            starter.notes.iter().map(|note| format!("starter: {note}")).collect();
        let mut languages: BTreeMap<Language, (Vec<usize>, Vec<_>)> = BTreeMap::new();
        for (index, (work, reading)) in works.iter().zip(&mut readings).enumerate() {
            notes.extend(reading.notes.iter().map(|note| format!("{}: {note}", work.id)));
            match reading.language {
                Some(language) => {
                    given::remove_starter(&mut reading.statements, &starter.statements);
                    let (members, class) = languages.entry(language).or_default();
                    members.push(index);
                    class.push(&mut reading.statements);
                }
                None => notes.push(format!("{}: there is no source to compare", work.id)),
            }
        }

        let (mut pairs, mut highest, mut widespread) = (Vec::new(), vec![None; works.len()], 0);
        for (members, mut class) in languages.into_values() {
            let copies = given::copies(&class.iter().map(|it| &it[..]).collect::<Vec<_>>());
            let copiers: HashSet<_> = copies.keys().flat_map(|&(a, b)| [a, b]).collect();
            widespread += copiers.len();
            given::remove_common(&mut class, &copiers);
            for (&member, statements) in members.iter().zip(&class) {
                highest[member] = Some(0.0_f64);
                if statements.is_empty() && !works[member].is_earlier {
                    let why = "all of it is starter code, or what most of the class has";
                    notes.push(format!("{}: {why}", works[member].id));
                }
            }
            let class: Vec<_> = class.iter().map(|it| &it[..]).collect();
            let index = Index::new(&class, |sharers| score::by_rarity(sharers, class.len()));
            for (position, &a) in members.iter().enumerate().filter(|(_, a)| !works[**a].is_earlier)
            {
                let whole = copies.range((position, 0)..(position + 1, 0));
                let whole = whole.map(|(&(_, other), &score)| (other, score));
                let is_usual =
                    |&(other, _): &(usize, f64)| !copies.contains_key(&(position, other));
                for (other, score) in index.scores_after(position).filter(is_usual).chain(whole) {
                    let (b, score) = (members[other], rounded(score, 4));
                    for member in [a, b] {
                        highest[member] = highest[member].map(|so_far| so_far.max(score));
                    }
                    if score >= min_score {
                        pairs.push(Pair { a, b, score });
                    }
                }
            }
        }
        pairs.sort_by(|x, y| y.score.total_cmp(&x.score).then((x.a, x.b).cmp(&(y.a, y.b))));
        let statements = readings.into_iter().map(|reading| reading.statements).collect();
        Self { works, min_score, pairs, highest, statements, widespread, notes }
    }

    /// Says so if much of the class hands in one program.
    pub fn widespread(&self) -> Option<String> {
        (self.widespread > 0).then(|| {
            format!(
                "{} submissions are nearly one program. If you gave that code, name it as the \
                 problem's `starter` or with `--starter`, and only the rest is compared.",
                self.widespread
            )
        })
    }

    /// Why no score here says much, where that is so.
    pub fn too_small(&self) -> Option<String> {
        let mut sizes: Vec<_> = self.compared().map(|work| self.statements[work].len()).collect();
        sizes.sort_unstable();
        let usual = *sizes.get(sizes.len() / 2)?;
        (usual < FEWEST_STATEMENTS_TO_TELL).then(|| {
            format!(
                "This task is too small to tell: a typical submission has only {} of its own, so \
                 students who worked alone can write the same program.",
                counted(usual, "statement")
            )
        })
    }

    /// This year's works that have a source.
    pub fn compared(&self) -> impl Iterator<Item = usize> {
        (0..self.works.len()).filter(|&it| !self.works[it].is_earlier && self.highest[it].is_some())
    }

    /// Three or more works that are joined by high scores, directly or not. The largest comes first.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut group_of: Vec<_> = (0..self.works.len()).collect();
        let mut groups: Vec<_> = group_of.iter().map(|&work| vec![work]).collect();
        for pair in self.pairs.iter().take_while(|pair| pair.score >= GROUP_SCORE) {
            let (kept, emptied) = (group_of[pair.a], group_of[pair.b]);
            if kept != emptied {
                let moved = std::mem::take(&mut groups[emptied]);
                moved.iter().for_each(|&work| group_of[work] = kept);
                groups[kept].extend(moved);
            }
        }
        groups.retain(|group| group.len() >= 3);
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
        groups
    }
}
