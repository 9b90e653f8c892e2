//! The fixed text that a program prints, set right from the answer.

use super::EditKind::*;
use super::changes::Changes;
use super::formats::CONVERSION;
use super::words::{self, Hunk};
use super::{Clues, Notation, Topic};
use crate::syntax::{Node, Splice};

use std::collections::BTreeSet;
use std::ops::Range;

const ESCAPES: [(&str, &str); 4] = [("\\", r"\\"), ("\n", r"\n"), ("\t", r"\t"), ("\"", "\\\"")];
const LONGEST_TEXT: usize = 160;
/// For each statement around a new one. Missing text mostly comes before or after all the rest.
const DOUBT_OF_DEPTH: i32 = 8;

/// A stretch of a literal between its quotes and its conversions.
struct Stretch {
    bytes: Range<usize>,
    printed: String,
    has_conversions: bool,
    /// Its statement prints nothing else, so without it the statement should go.
    is_all: bool,
}

pub fn suggest(changes: &mut Changes, clues: &Clues) {
    let reader = changes.notation.format_reader;
    let printing: Vec<_> =
        changes.nodes().filter(|it| it.is_printing() && !it.has_token(reader)).collect();
    let literals = printing.iter().flat_map(|step| step.tokens()).filter(|it| it.is_literal());
    let stretches: Vec<_> = literals.flat_map(|it| stretches(&changes.notation, it)).collect();
    let mut missing = BTreeSet::new();
    for &(answer, output) in &clues.misses {
        let (answer, output) = words::windows(answer, output);
        let hunks = words::hunks(answer, output);
        for stretch in &stretches {
            for text in rewordings(stretch, answer, output, &hunks) {
                if is_fixed_text(text, &stretch.printed, clues)
                    && !(text.is_empty() && stretch.is_all)
                {
                    changes.add(Reworded, [stretch.replaced_by(text)]);
                    // The same slip, copied to other lines.
                    let alike = stretches.iter().filter(|it| it.printed == stretch.printed);
                    changes.add(RewordedEverywhere, alike.map(|it| it.replaced_by(text)));
                }
            }
        }
        let texts = hunks.iter().take(4).map(|hunk| &answer[hunk.answer.clone()]);
        missing.extend(texts.filter(|text| !text.is_empty() && is_fixed_text(text, "", clues)));
    }
    for text in missing {
        for stretch in stretches.iter().filter(|it| it.printed.trim().is_empty()) {
            changes.add(TextAppended, [stretch.replaced_by(&(stretch.printed.clone() + text))]);
        }
        print_it(changes, text);
    }
    if !clues.misses.is_empty() {
        let blanks = stretches.iter().filter(|it| it.printed.trim().is_empty() && !it.is_all);
        blanks.for_each(|it| changes.add(LineEnd, [it.replaced_by("")]));
        printing.into_iter().for_each(|step| changes.ask_language(Topic::LineEnds, step));
    }
}

/// What the answer has where the output has this stretch. A difference at its edge may be its own
/// or its neighbour's, so both are tried.
fn rewordings<'a>(
    stretch: &Stretch,
    answer: &'a str,
    output: &str,
    hunks: &[Hunk],
) -> Vec<&'a str> {
    let in_answer = |at: usize| match hunks.iter().rfind(|hunk| hunk.output.start <= at) {
        Some(hunk) if at <= hunk.output.end => [hunk.answer.start, hunk.answer.end],
        Some(hunk) => [hunk.answer.end + at - hunk.output.end; 2],
        None => [at; 2],
    };
    let places = output.match_indices(&stretch.printed).map(|(at, text)| at..at + text.len());
    let places = places.filter(|place| !place.is_empty());
    let touches = |place: &Range<usize>| {
        hunks.iter().any(|hunk| hunk.output.start <= place.end && place.start <= hunk.output.end)
    };
    let texts = places.filter(touches).take(3).flat_map(|place| {
        let (starts, ends) = (in_answer(place.start), in_answer(place.end));
        starts.into_iter().flat_map(move |start| ends.map(|end| answer.get(start..end)))
    });
    texts.flatten().collect()
}

/// Whether `text` is wording and not a result: it has no new number, and each new word corrects a
/// spelling, or is in several answers, or is in a passing program.
fn is_fixed_text(text: &str, own: &str, clues: &Clues) -> bool {
    let own = words::split(own);
    let is_fixed = |word: &str| {
        let respells = |old: &&str| {
            strsim::normalized_damerau_levenshtein(&old.to_lowercase(), &word.to_lowercase()) >= 0.6
        };
        own.contains(&word)
            || !word.starts_with(char::is_numeric)
                && (!word.starts_with(char::is_alphabetic)
                    || own.iter().any(respells)
                    || clues.answers.iter().filter(|answer| answer.contains(word)).count() > 1
                    || clues.donors.iter().any(|donor| donor.prints(word)))
    };
    text.len() <= LONGEST_TEXT && words::split(text).into_iter().all(is_fixed)
}

fn stretches(notation: &Notation, literal: Node) -> Vec<Stretch> {
    let text = literal.text();
    let prefix = text.find(['"', '\'']).unwrap_or(0);
    let is_plain = matches!(&text[..prefix], "" | "f")
        && !text.contains('\n')
        && !literal.kind().starts_with("char");
    if !is_plain {
        return Vec::new();
    }
    let Some(inside) = text.get(prefix + 1..text.len().saturating_sub(1)) else {
        return Vec::new();
    };
    let mut holes: Vec<_> = CONVERSION.find_iter(inside).map(|found| found.range()).collect();
    if crate::of(literal.language()).grammar().has_placeholders {
        let closed = |(at, _)| Some(at..at + inside[at..].find('}')? + 1);
        holes.extend(inside.match_indices('{').filter_map(closed));
        holes.sort_by_key(|hole| hole.start);
    }
    let (offset, has_conversions) = (literal.bytes().start + prefix + 1, !holes.is_empty());
    let is_only_argument = |list: Node| list.kind() == "argument_list" && list.parts().count() == 1;
    let is_all = notation.prints_exactly
        && !has_conversions
        && literal.parent().is_some_and(is_only_argument);
    let starts = [0].into_iter().chain(holes.iter().map(|hole| hole.end));
    let ends = holes.iter().map(|hole| hole.start).chain([inside.len()]);
    let stretch = |(start, end)| {
        let unescape = |text: String, (plain, escaped): &(&str, &str)| text.replace(escaped, plain);
        let printed =
            ESCAPES.iter().rev().fold(inside.get(start..end)?.replace(r"\'", "'"), unescape);
        Some(Stretch { bytes: offset + start..offset + end, printed, has_conversions, is_all })
    };
    starts.zip(ends).filter_map(stretch).collect()
}

impl Stretch {
    fn replaced_by(&self, text: &str) -> Splice {
        let text = if self.has_conversions { text.replace('%', "%%") } else { text.to_owned() };
        Splice::new(self.bytes.clone(), escaped(&text))
    }
}

fn escaped(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(plain, escaped))
}

/// A new statement for text that nothing prints, after each statement that could come before it.
fn print_it(changes: &mut Changes, text: &str) {
    let literal = format!("\"{}\"", escaped(text));
    let Some(statement) = crate::of(changes.tree.language).print_statement(changes.tree, &literal)
    else {
        return;
    };
    for step in changes.nodes().filter(|node| node.is_step()) {
        let depth = step.ancestors().filter(|it| it.is_step()).count() as i32;
        let reads = changes.notation.value_readers.iter().any(|it| step.has_token(it));
        if reads || step.descendants().any(Node::is_printing) {
            changes.add(TextPrinted + DOUBT_OF_DEPTH * depth, changes.after(step, &statement));
            changes
                .add(TextPrinted + (2 + DOUBT_OF_DEPTH * depth), changes.before(step, &statement));
        }
    }
}
