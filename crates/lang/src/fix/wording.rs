//! The fixed text that a program prints, set right from the answer.

use super::Clues;
use super::formats::CONVERSION;
use super::ideas::Ideas;
use super::words::{self, Hunk};
use crate::syntax::{Node, Splice};
use seedjudge_core::model::Language;
use std::collections::BTreeSet;
use std::ops::Range;

const ESCAPES: [(&str, &str); 4] = [("\\", r"\\"), ("\n", r"\n"), ("\t", r"\t"), ("\"", "\\\"")];
const LONGEST_TEXT: usize = 160;

/// A stretch of a literal between its quotes and its conversions.
struct Stretch {
    bytes: Range<usize>,
    printed: String,
    has_conversions: bool,
    /// Its statement prints nothing else, so without it the statement should go.
    is_all: bool,
}

pub fn suggest(ideas: &mut Ideas, clues: &Clues) {
    let printing = ideas.nodes().filter(|node| node.is_printing() && !node.has_token("scanf"));
    let printing: Vec<_> = printing.collect();
    let literals = printing.iter().flat_map(|step| step.tokens()).filter(|it| it.is_literal());
    let stretches: Vec<_> = literals.flat_map(|it| stretches(ideas.tree.language, it)).collect();
    let mut missing = BTreeSet::new();
    for &(answer, output) in &clues.misses {
        let (answer, output) = words::windows(answer, output);
        let hunks = words::hunks(answer, output);
        for stretch in &stretches {
            for text in rewordings(stretch, answer, output, &hunks) {
                if is_fixed_text(text, &stretch.printed, clues)
                    && !(text.is_empty() && stretch.is_all)
                {
                    ideas.add(4, [stretch.replaced_by(text)]);
                    // The same slip, copied to other lines.
                    let alike = stretches.iter().filter(|it| it.printed == stretch.printed);
                    ideas.add(7, alike.map(|it| it.replaced_by(text)));
                }
            }
        }
        let texts = hunks.iter().take(4).map(|hunk| &answer[hunk.answer.clone()]);
        missing.extend(texts.filter(|text| !text.is_empty() && is_fixed_text(text, "", clues)));
    }
    for text in missing {
        for stretch in stretches.iter().filter(|it| it.printed.trim().is_empty()) {
            ideas.add(9, [stretch.replaced_by(&(stretch.printed.clone() + text))]);
        }
        print_it(ideas, text);
    }
    if !clues.misses.is_empty() {
        stretches
            .iter()
            .filter(|it| it.printed.trim().is_empty() && !it.is_all)
            .for_each(|it| ideas.add(13, [it.replaced_by("")]));
        printing.into_iter().for_each(|step| line_end(ideas, step));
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
    let places = output.match_indices(&stretch.printed).filter(|_| !stretch.printed.is_empty());
    let places = places.map(|(start, text)| start..start + text.len());
    let touches = |place: &Range<usize>| {
        hunks.iter().any(|hunk| hunk.output.start <= place.end && place.start <= hunk.output.end)
    };
    let texts = places.filter(touches).take(3).flat_map(|place| {
        let (starts, ends) = (in_answer(place.start), in_answer(place.end));
        starts.into_iter().flat_map(move |start| ends.map(|end| answer.get(start..end)))
    });
    texts.flatten().collect()
}

/// Whether `text` is wording and not a result: it has no new number, and each new word mends a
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

fn stretches(grammar: Language, literal: Node) -> Vec<Stretch> {
    let text = literal.text();
    let prefix = text.find(['"', '\'']).unwrap_or(0);
    let is_plain = matches!(&text[..prefix], "" | "f")
        && !text.contains('\n')
        && !literal.kind().starts_with("char");
    let Some(inside) = text.get(prefix + 1..text.len().saturating_sub(1)).filter(|_| is_plain)
    else {
        return Vec::new();
    };
    let mut holes: Vec<_> = CONVERSION.find_iter(inside).map(|found| found.range()).collect();
    if matches!(grammar, Language::Python | Language::Rust) {
        let braces = inside
            .match_indices('{')
            .filter_map(|(at, _)| Some(at..at + inside[at..].find('}')? + 1));
        holes.extend(braces);
        holes.sort_by_key(|hole| hole.start);
    }
    let (offset, has_conversions) = (literal.bytes().start + prefix + 1, !holes.is_empty());
    let is_only_argument = |list: Node| list.kind() == "argument_list" && list.parts().count() == 1;
    let is_all = matches!(grammar, Language::C | Language::Cpp)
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
fn print_it(ideas: &mut Ideas, text: &str) {
    let literal = format!("\"{}\"", escaped(text));
    let statement = match ideas.tree.language {
        Language::Cpp if ideas.tree.text.contains("cout") => format!("std::cout << {literal};"),
        Language::C | Language::Cpp => format!("printf({});", literal.replace('%', "%%")),
        Language::Python if text == "\n" => "print()".to_owned(),
        Language::Python => format!("print({literal}, end=\"\")"),
        Language::Rust => format!("print!({literal});"),
        Language::Java => format!("System.out.print({literal});"),
        _ => return,
    };
    for step in ideas.nodes().filter(|node| node.is_step()) {
        let depth = step.ancestors().filter(|it| it.is_step()).count() as i32;
        let reads = step.has_token("scanf") || step.has_token("cin");
        if reads || step.descendants().any(Node::is_printing) {
            ideas.add(11 + 8 * depth, ideas.after(step, &statement));
            ideas.add(13 + 8 * depth, ideas.before(step, &statement));
        }
    }
}

/// A line break too many or too few, where the way of printing decides.
fn line_end(ideas: &mut Ideas, step: Node) {
    for token in step.tokens() {
        match (ideas.tree.language, token.text()) {
            (Language::Rust | Language::Java, "print") => ideas.replace(13, token, "println"),
            (Language::Rust | Language::Java, "println") => ideas.replace(13, token, "print"),
            (Language::C | Language::Cpp, "puts") => ideas.replace(13, token, "printf"),
            (Language::Cpp, ";") if step.has_token("cout") => {
                ideas.replace(13, token, r#" << "\n";"#);
                ideas.replace(13, token, r#" << " ";"#);
            }
            (Language::Python, "print") if step.text().ends_with(')') => {
                let last = step.bytes().end - 1;
                for option in ["end=\"\"", "end=\" \"", "sep=\"\""] {
                    ideas.add(18, [Splice::insert(last, format!(", {option}"))]);
                }
            }
            _ => {}
        }
    }
}
