//! The evidence for a guess at the line: which lines a few failing and passing cases run.

use super::inquiry::Inquiry;
use super::witness::Witness;
use crate::prepared::ReadyCase;
use crate::rewritten::{Speed, Tracer};
use crate::runner::Judged;
use seedjudge_core::model::{End, Hint, Verdict};
use seedjudge_lang::diagnose::likely::{self, Coverage, Symptom};
use seedjudge_lang::diagnose::{Cause, Finding};
use seedjudge_lang::trace::Line;

/// Each is one more run. A few of each kind tell most branches apart.
const MOST_OTHER_FAILING: usize = 3;
const MOST_PASSING: usize = 6;
/// The first failures may call a function that is not written yet, and so run no line.
const MOST_TRIED: usize = 8;

impl Inquiry<'_> {
    /// `seen` is where a witness was seen to go wrong.
    pub(super) fn guess(&self, seen: Option<&(&Witness, Finding)>) -> Option<Hint> {
        if self.is_interactive() {
            return None;
        }
        let failures: Vec<_> = match seen {
            Some((witness, finding)) => {
                vec![(witness.case, witness.judged, self.symptom(witness, finding)?)]
            }
            None => self.cases().filter_map(unobserved).take(MOST_TRIED).collect(),
        };
        if failures.is_empty() {
            return None;
        }
        let tracer = Tracer::new(self.prepared, self.subject.program, Speed::AsGraded)?;
        let lines_run = |case: &ReadyCase, judged: &Judged| {
            let (end, report) = tracer.run(case)?;
            // The copy must end as the original did. A test has no end of its own to compare with.
            let is_faithful = end == judged.end || case.invocation.probe.is_some();
            Some(report.lines_run()).filter(|lines| is_faithful && !lines.is_empty())
        };
        let (case, judged, symptom, lines) =
            failures.into_iter().find_map(|(case, judged, symptom)| {
                Some((case, judged, symptom, lines_run(case, judged)?))
            })?;
        let mut others: Vec<_> = self.cases().filter(|it| !std::ptr::eq(it.1, case)).collect();
        others.sort_by_key(|(_, case, _)| case.invocation.input.len());
        let traced = |verdict, most| {
            let alike = others.iter().filter(move |(.., it)| {
                it.ruling.verdict == verdict && !matches!(it.end, End::Exceeded(_))
            });
            alike.take(most).filter_map(|(_, case, judged)| lines_run(case, judged))
        };
        // A failure that starts in another function has a cause of its own.
        let (start, mut failing) = (lines[0], vec![lines]);
        failing
            .extend(traced(judged.ruling.verdict, MOST_OTHER_FAILING).filter(|it| it[0] == start));
        let passing = traced(Verdict::Accepted, MOST_PASSING).collect();
        Some(likely::line(&self.code, &Coverage { failing, passing }, symptom)?.shown())
    }

    /// Nothing where the line that was seen is itself the likeliest.
    fn symptom(&self, witness: &Witness, seen: &Finding) -> Option<Symptom> {
        let (output, answer) = (&witness.execution.stdout[..], witness.case.answer());
        let has_right_numbers = !numbers(answer).is_empty() && numbers(output) == numbers(answer);
        let is_invisible =
            witness.finding.as_ref().is_some_and(|it| it.cause == Cause::InvisibleByte);
        if !witness.needs_explaining() || has_right_numbers || is_invisible {
            return None;
        }
        let place = seen.place?;
        let line = Line { file: place.file, number: place.line };
        match seen.cause {
            Cause::PrintedBy => {}
            Cause::EndedAt if witness.verdict() == Verdict::WrongAnswer => {
                return Some(Symptom::Output);
            }
            Cause::EndedAt => return Some(Symptom::ExitAt(line)),
            _ => return None,
        }
        let (offset, _) = self.first_fault(witness)?;
        // A word of the line's own that is in no answer is a prompt, a label or a slip in spelling.
        let source = String::from_utf8_lossy(&self.subject.program.files[place.file].bytes);
        let word = word_at(output, offset);
        let is_answered = |(_, case, _): (_, &ReadyCase, _)| {
            case.answer().split(|it| !it.is_ascii_alphabetic()).any(|it| it == word.as_bytes())
        };
        let is_stray = word.len() > 1
            && source.lines().nth(place.line - 1).is_some_and(|line| line.contains(word))
            && !self.cases().any(is_answered);
        (!is_stray).then_some(Symptom::PrintedAt(line))
    }
}

/// A failure that can be traced, though no line was seen to go wrong in it.
fn unobserved<'a>(
    (_, case, judged): (usize, &'a ReadyCase, &'a Judged),
) -> Option<(&'a ReadyCase, &'a Judged, Symptom)> {
    let symptom = match (judged.ruling.verdict, case.invocation.probe) {
        (Verdict::WrongAnswer, None) => Symptom::Output,
        (Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::TimeLimit, Some(_)) => {
            Symptom::Call
        }
        _ => return None,
    };
    Some((case, judged, symptom))
}

/// Each run of digits without the zeros before it, and each minus sign.
fn numbers(text: &[u8]) -> Vec<&[u8]> {
    let runs = text.split(|it| !it.is_ascii_digit() && *it != b'-');
    let runs = runs.filter(|it| it.iter().any(u8::is_ascii_digit));
    runs.map(|it| &it[it.iter().take_while(|&&digit| digit == b'0').count()..]).collect()
}

/// The letters around `offset`, or after the blanks there.
fn word_at(text: &[u8], offset: usize) -> &str {
    let (before, rest) = text.split_at(offset.min(text.len()));
    let letters = before.iter().rev().take_while(|it| it.is_ascii_alphabetic()).count();
    let from = if letters > 0 { &text[before.len() - letters..] } else { rest.trim_ascii_start() };
    let word = from.split(|it| !it.is_ascii_alphabetic()).next().unwrap_or_default();
    str::from_utf8(word).unwrap_or_default()
}
