//! Finds a start of each piece such that together they make up the answer.
//!
//! The longest start that fits is not always the one: the menu `1) Add` fits the first digit of the
//! answer `12`. So this keeps every place in the answer that the pieces so far can reach.

use super::super::token::is_space;
use super::piece::Piece;
use crate::model::{Comparison, Mode};
use std::collections::BTreeMap;

/// Steps for each byte of a piece, after which no earlier place is tried for it. Without a bound, a
/// long output that repeats itself would take quadratic time.
const EFFORT_PER_BYTE: usize = 8;
const LEAST_EFFORT: usize = 1024;

/// How a place in the answer was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    /// An index into the arrivals.
    previous: Option<usize>,
    piece: usize,
    cut: usize,
}

pub fn cuts(
    comparison: &Comparison,
    answer: &[u8],
    earlier: &[Piece],
    last: &[u8],
) -> Option<Vec<usize>> {
    let end = match comparison.mode {
        Mode::Exact => answer.len(),
        _ => answer.iter().rposition(|&byte| !is_space(byte)).map_or(0, |index| index + 1),
    };
    let walker = Walker { comparison, answer, end };
    let (mut reached, mut arrivals) = (BTreeMap::from([(0, None)]), Vec::new());
    for (index, piece) in earlier.iter().enumerate() {
        let mut furthest = *reached.keys().next_back()?;
        // The answer may have more blanks or more decimals than the piece.
        let longest_reach = 4 * piece.text.len() + 32;
        let mut effort = LEAST_EFFORT + EFFORT_PER_BYTE * piece.text.len();
        let may_be_skipped = piece.least == 0;
        let mut new_places = BTreeMap::new();
        for (&from, &previous) in reached.iter().rev() {
            if from + longest_reach < furthest {
                break;
            }
            effort = effort.saturating_sub(1);
            for (cut, place) in walker.walk(piece.text, from) {
                effort = effort.saturating_sub(1);
                let is_known = new_places.contains_key(&place)
                    || may_be_skipped && reached.contains_key(&place);
                if !is_known && piece.may_cut(cut) {
                    new_places.insert(place, Some(arrivals.len()));
                    arrivals.push(Arrival { previous, piece: index, cut });
                    furthest = furthest.max(place);
                }
            }
            if effort == 0 {
                break;
            }
        }
        if !may_be_skipped {
            reached.clear();
        }
        reached.extend(new_places);
    }
    let completes = |from: usize| {
        let (cut, place) = walker.walk(last, from).last().unwrap_or((0, from));
        cut == last.len() && place >= end
    };
    let starts = reached.range(walker.places_for_last(last)).rev();
    let mut latest = *starts.take(LEAST_EFFORT).find(|(from, _)| completes(**from))?.1;
    let mut cuts = vec![0; earlier.len()];
    while let Some(index) = latest {
        let Arrival { previous, piece, cut } = arrivals[index];
        (cuts[piece], latest) = (cut, previous);
    }
    Some(cuts)
}

struct Walker<'a> {
    comparison: &'a Comparison,
    answer: &'a [u8],
    /// Where the part of the answer that must be printed ends.
    end: usize,
}

impl Walker<'_> {
    /// Each length of `piece` that fits the answer from `from` on, with the place that it leads to.
    fn walk(&self, piece: &[u8], from: usize) -> impl Iterator<Item = (usize, usize)> {
        let step = move |&(cut, place): &(usize, usize)| self.step(piece, cut, place);
        std::iter::successors(step(&(0, from)), step)
    }

    fn step(&self, piece: &[u8], cut: usize, place: usize) -> Option<(usize, usize)> {
        let printed = *piece.get(cut)?;
        if is_space(printed) {
            return Some((cut + 1, self.past_space(printed, place)?));
        }
        let Comparison { absolute_tolerance, relative_tolerance, .. } = self.comparison;
        let starts_token = |text: &[u8], at: usize| at == 0 || is_space(text[at - 1]);
        if absolute_tolerance.or(*relative_tolerance).is_some()
            && starts_token(piece, cut)
            && starts_token(self.answer, place)
        {
            let (wanted, found) = (first_token(&self.answer[place..]), first_token(&piece[cut..]));
            if self.comparison.accepts_token(wanted, found) {
                return Some((cut + found.len(), place + wanted.len()));
            }
        }
        let wanted = *self.answer.get(place)?;
        let fits = wanted == printed
            || self.comparison.ignore_case && wanted.eq_ignore_ascii_case(&printed);
        fits.then_some((cut + 1, place + 1))
    }

    /// Where a printed blank or line end leads.
    fn past_space(&self, printed: u8, place: usize) -> Option<usize> {
        let rest = &self.answer[place..];
        let run = |is_in: fn(u8) -> bool| rest.iter().take_while(|&&byte| is_in(byte)).count();
        match self.comparison.mode {
            Mode::Lines | Mode::Tokens if place >= self.end => Some(place),
            Mode::Tokens => {
                let next = place + run(is_space);
                (next == 0 || is_space(self.answer[next - 1])).then_some(next)
            }
            _ if rest.first() == Some(&printed) => Some(place + 1),
            Mode::Exact => None,
            Mode::Lines => {
                let blanks = run(|byte| is_space(byte) && byte != b'\n');
                let next = if printed == b'\n' { place + blanks + 1 } else { place };
                (rest.get(blanks) == Some(&b'\n')).then_some(next)
            }
        }
    }

    /// The last piece has the answer's last tokens, so it starts within or just before the first.
    fn places_for_last(&self, last: &[u8]) -> std::ops::RangeInclusive<usize> {
        let ends_token = |&at: &usize| {
            !is_space(self.answer[at - 1]) && self.answer.get(at).is_none_or(|&it| is_space(it))
        };
        let token_ends = (1..=self.answer.len()).rev().filter(ends_token);
        let mut bounds = [self.answer.len()]
            .into_iter()
            .chain(token_ends)
            .skip(super::super::tokens(last).count());
        let latest = bounds.next().unwrap_or(0);
        bounds.next().unwrap_or(0)..=latest
    }
}

fn first_token(text: &[u8]) -> &[u8] {
    text.split(|&byte| is_space(byte)).next().unwrap_or(text)
}
