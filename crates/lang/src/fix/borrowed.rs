//! Pieces of passing programs, with their variables renamed.
//!
//! Aligning the two programs' shapes pairs their variables, and says where a piece would go.

use super::EditKind::*;
use super::changes::Changes;
use super::outline::{Class, Outline, Piece, Role, Token};
use crate::of;
use crate::syntax::{Node, Splice};

use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// A piece is aligned with another that starts within so many tokens of its place.
const NEAR: usize = 8;
/// A piece that the program has elsewhere is seldom what it lacks.
const DOUBT_IF_PRESENT: i32 = 14;
/// One of its variables has no partner, so its name is a guess.
const DOUBT_OF_NAME: i32 = 16;
/// A whole arm is a large change, and one that is far from its place an unlikely one.
const DOUBT_OF_ARM: i32 = 14;
/// For each token that changes.
const DOUBT_OF_TOKEN: i32 = 3;
/// For each place that is nearer to where the donor has it.
const DOUBT_OF_PLACE: i32 = 8;

struct Alignment<'a> {
    own: &'a Outline,
    donor: &'a Outline,
    /// For each of the donor's tokens, the position among our own that it comes to.
    places: Vec<usize>,
    names: BTreeMap<&'a str, &'a str>,
}

pub fn suggest(changes: &mut Changes, donors: &[&Outline]) {
    let own = Outline::new(changes.tree);
    let can_lend = |it: &&&Outline| {
        it.language == own.language || of(it.language).grammar().superset == Some(own.language)
    };
    let present: HashSet<_> = own.pieces.iter().map(|piece| texts(&own, piece)).collect();
    for (rank, donor) in (0..).zip(donors.iter().filter(can_lend)) {
        let alignment = Alignment::new(&own, donor);
        for piece in &donor.pieces {
            for (doubt, words) in alignment.renamings(piece) {
                let text = written(&donor.tokens[piece.tokens.clone()], &words);
                let cost =
                    rank + doubt + if present.contains(&words) { DOUBT_IF_PRESENT } else { 0 };
                alignment.replace(changes, piece, &words, &text, cost);
                alignment.insert(changes, piece, &text, cost + words.len() as i32 / 3);
            }
        }
    }
}

fn texts<'a>(outline: &'a Outline, piece: &Piece) -> Vec<&'a str> {
    outline.tokens[piece.tokens.clone()].iter().map(|token| token.text.as_str()).collect()
}

/// On one line, spaced as its writer spaced it.
fn written(tokens: &[Token], words: &[&str]) -> String {
    let spaced = tokens
        .iter()
        .zip(words)
        .flat_map(|(token, word)| [if token.is_spaced { " " } else { "" }, word]);
    spaced.collect::<String>().trim_start().to_owned()
}

impl<'a> Alignment<'a> {
    fn new(own: &'a Outline, donor: &'a Outline) -> Self {
        let (mut places, mut votes) = (Vec::new(), BTreeMap::<_, usize>::new());
        for change in capture_diff_slices(Algorithm::Myers, &donor.shape(), &own.shape()) {
            let (theirs, ours) = (change.old_range(), change.new_range());
            places.extend((0..theirs.len()).map(|step| ours.end.min(ours.start + step)));
            let pairs = donor.tokens[theirs].iter().zip(&own.tokens[ours.clone()]);
            let pairs = pairs.filter(|(it, _)| change.tag() == DiffTag::Equal && is_name(it));
            for (their, our) in pairs {
                *votes.entry((their.text.as_str(), our.text.as_str())).or_default() +=
                    ours.len().min(8);
            }
        }
        let mut votes = Vec::from_iter(votes);
        votes.sort_by_key(|&(_, count)| Reverse(count));
        let mut names = BTreeMap::new();
        for ((their, our), _) in votes {
            if !names.values().any(|&taken| taken == our) {
                names.entry(their).or_insert(our);
            }
        }
        Self { own, donor, places, names }
    }

    /// The piece in our own names, with a cost for doubt. One variable without a partner may be any of ours.
    fn renamings(&self, piece: &Piece) -> Vec<(i32, Vec<&'a str>)> {
        let tokens = &self.donor.tokens[piece.tokens.clone()];
        let renamed = |stand_in: &'a str| {
            let name = |token: &'a Token| match is_name(token) {
                true => self.names.get(token.text.as_str()).copied().unwrap_or(stand_in),
                false => token.text.as_str(),
            };
            tokens.iter().map(name).collect()
        };
        let mut strangers =
            tokens.iter().filter(|it| is_name(it) && !self.names.contains_key(it.text.as_str()));
        let Some(stranger) = strangers.next() else { return vec![(0, renamed(""))] };
        if stranger.class == Class::Defined || strangers.any(|other| other.text != stranger.text) {
            return Vec::new();
        }
        let variables = self.own.tokens.iter().filter(|token| token.class == Class::Variable);
        let mut seen = HashSet::new();
        let distinct = variables.filter(|it| seen.insert(&it.text));
        distinct.take(8).map(|it| (DOUBT_OF_NAME, renamed(&it.text))).collect()
    }

    fn replace(&self, changes: &mut Changes, piece: &Piece, words: &[&str], text: &str, cost: i32) {
        let place = self.places[piece.tokens.start];
        let fits = |own: &&Piece| {
            own.role == piece.role || (own.role, piece.role) == (Role::Step, Role::Arm)
        };
        for own in self.own.pieces.iter().filter(fits) {
            // Functions of one name do the same job, however differently they are written.
            let is_same_job = piece.helper.is_some() && piece.helper == own.helper;
            let is_aligned = is_same_job || own.tokens.start.abs_diff(place) <= NEAR;
            let old = texts(self.own, own);
            let distance = strsim::generic_levenshtein(&old, &words.to_vec());
            if distance > 0 && (is_aligned || 2 * distance <= old.len().max(words.len())) {
                let tokens = &self.own.tokens[own.tokens.clone()];
                let bytes = tokens[0].bytes.start..tokens[tokens.len() - 1].bytes.end;
                let kind = if is_aligned { BorrowedInPlace } else { BorrowedLookalike };
                let arm = if piece.role == Role::Arm { DOUBT_OF_ARM } else { 0 };
                let size = distance.min(if is_same_job { 2 } else { 10 }) as i32;
                changes.put(kind + (cost + arm + DOUBT_OF_TOKEN * size), bytes, text);
            }
        }
    }

    fn insert(&self, changes: &mut Changes, piece: &Piece, text: &str, cost: i32) {
        let place = self.own.tokens.get(self.places[piece.tokens.start]);
        let offset = place.map_or(changes.tree.text.len(), |token| token.bytes.start);
        if matches!(piece.role, Role::Step | Role::Arm) {
            let mut steps: Vec<_> = changes.nodes().filter(|node| node.is_step()).collect();
            steps.sort_by_key(|step| step.bytes().start.abs_diff(offset));
            for (rank, &step) in (0..3).zip(&steps) {
                changes.add(
                    BorrowedStatement + (cost + DOUBT_OF_PLACE * rank),
                    changes.before(step, text),
                );
            }
            steps.sort_by_key(|step| step.bytes().end.abs_diff(offset));
            for (rank, &step) in (0..2).zip(&steps) {
                changes.add(
                    BorrowedStatement + (cost + 2 + DOUBT_OF_PLACE * rank),
                    changes.after(step, text),
                );
            }
        }
        for branch in changes.nodes().filter(|node| node.is_if()) {
            let Some(splice) = extended(changes, branch, piece.role, text) else { continue };
            let is_near = splice.bytes.start.abs_diff(offset) < 120;
            changes.add(BorrowedArm + (cost + if is_near { 0 } else { DOUBT_OF_ARM }), [splice]);
        }
    }
}

/// One more arm for a chain of `if` and `else`, after the arm of `branch`.
fn extended(changes: &Changes, branch: Node, role: Role, text: &str) -> Option<Splice> {
    let added = match role {
        Role::Arm => text.replacen("if", changes.notation.else_if, 1),
        Role::Otherwise if branch.child("alternative").is_none() => text.to_owned(),
        _ => return None,
    };
    let line = branch.text_before().rsplit('\n').next()?;
    let indent = &line[..line.len() - line.trim_start().len()];
    Some(Splice::insert(branch.child("consequence")?.bytes().end, format!("\n{indent}{added}")))
}

fn is_name(token: &Token) -> bool {
    matches!(token.class, Class::Variable | Class::Defined)
}
