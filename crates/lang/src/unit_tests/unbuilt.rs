//! Replacing the teacher's functions that do not build with a student's program.

use crate::diagnose::{Diagnostic, Kind, Severity};
use crate::harness::blame::{missing, reason, undefined_names};
use crate::harness::names::words;
use crate::source::{file_name, line_of};
use crate::syntax::{Splice, spliced};
use std::ops::Range;

/// A teacher's file, and what is between the braces of each function in it. None is inside another.
pub struct Bodies<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub ranges: Vec<Range<usize>>,
}

impl Bodies<'_> {
    /// The text with `failing(why)`, which is one line, in place of each body that an error is
    /// about. Lines keep their numbers. Nothing where that changes nothing.
    pub fn without_blamed(
        &self,
        diagnostics: &[Diagnostic],
        failing: impl Fn(&str) -> String,
    ) -> Option<String> {
        let replace = |body: &Range<usize>| {
            let line_ends: String = self.text[body.clone()].matches('\n').collect();
            let why = self.objection_to(body, diagnostics)?;
            Some(Splice::new(body.clone(), failing(&why) + &line_ends))
        };
        let splices: Vec<_> = self.ranges.iter().filter_map(replace).collect();
        Some(spliced(self.text, &splices)).filter(|changed| changed != self.text)
    }

    fn objection_to(&self, body: &Range<usize>, diagnostics: &[Diagnostic]) -> Option<String> {
        let lines = line_of(self.text, body.start)..=line_of(self.text, body.end);
        let is_here = |it: &Diagnostic| {
            it.file.as_deref().map(file_name) == Some(file_name(self.path))
                && it.line.is_some_and(|line| lines.contains(&line))
        };
        let mut with_notes = diagnostics.chunk_by(|_, next| next.severity == Severity::Note);
        if let Some(error) = with_notes.find(|it| it[0].is_error() && it.iter().any(is_here)) {
            return Some(reason(&error[0]));
        }
        let undefined = diagnostics.iter().filter(|it| it.kind == Kind::UndefinedSymbol);
        let is_used = |name: &String| words(&self.text[body.clone()]).any(|word| word == *name);
        undefined_names(undefined).find(is_used).map(|name| missing(&name))
    }
}
