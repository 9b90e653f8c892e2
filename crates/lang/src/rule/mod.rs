//! What a program must or must not use, and whether it does. Pure.

mod constructs;
mod functions;
mod imports;
mod interface;
mod misread;
mod names;
mod reach;
mod recursion;
mod resolve;
mod survey;
mod term;
#[cfg(test)]
mod tests;
mod usage;

pub(crate) use functions::{inward, items};
pub use interface::{Conventions, Expanded, NodeTest, Vocabulary};
pub use reach::Callers;
pub use term::Term;
pub use usage::Usage;

use crate::diagnose::{Diagnostic, Severity};
use seedjudge_core::model::SourceText;
use seedjudge_core::model::text::{shortened, visible};
use serde::Serialize;
use term::Meaning;
use usage::{Use, What};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rule {
    pub forbid: Vec<Term>,
    pub require: Vec<Term>,
}

impl Rule {
    /// `forbid goto, qsort` or `require recursion`.
    pub fn name(&self) -> String {
        let list = |terms: &[Term]| terms.iter().map(Term::text).collect::<Vec<_>>().join(", ");
        let forbidden = (!self.forbid.is_empty()).then(|| format!("forbid {}", list(&self.forbid)));
        let required =
            (!self.require.is_empty()).then(|| format!("require {}", list(&self.require)));
        forbidden.into_iter().chain(required).collect::<Vec<_>>().join("; ")
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.forbid.iter().chain(&self.require)
    }

    /// Whether it asks for nothing but `builds`, which an empty program does as well as any.
    pub fn only_needs_a_build(&self) -> bool {
        self.terms().all(|term| term.meaning == Meaning::Builds)
    }

    /// Why a program that was built breaks the rule, if it does. `warning` is the compiler's first.
    pub fn broken_by(&self, usage: &Usage, warning: Option<&str>) -> Option<String> {
        let forbidden = self.forbid.iter().find_map(|term| {
            let uses = usage.uses.iter().filter(|it| it.is_certain && term.matches(&it.what));
            // The call says more than the import that made it possible.
            let first = uses.min_by_key(|it| !matches!(it.what, What::Call(_)))?;
            Some(forbidden_use(term, first, usage))
        });
        forbidden.or_else(|| self.require.iter().find_map(|term| unmet(term, usage, warning)))
    }
}

fn forbidden_use(term: &Term, found: &Use, usage: &Usage) -> String {
    let deed = match &found.what {
        What::Construct("recursion") => "makes a recursive call".to_owned(),
        What::Header(header) if header == term::EVERY_HEADER => {
            format!("includes `{}` through `{header}`", term.text())
        }
        What::Header(_) => format!("includes `{}`", term.text()),
        What::Call(_) => format!("calls `{}`", term.text()),
        What::Import(_) => format!("imports `{}`", term.text()),
        What::Construct(_) | What::Mention(_) => format!("uses `{}`", term.text()),
    };
    let path = visible(&usage.paths[found.file]);
    format!("line {} of {path} {deed}, which is not allowed", found.line)
}

fn unmet(term: &Term, usage: &Usage, warning: Option<&str>) -> Option<String> {
    match term.meaning {
        Meaning::Builds => None,
        Meaning::NoWarnings => warning.map(visible),
        _ if usage.uses.iter().any(|it| it.can_run && term.matches(&it.what)) => None,
        _ if usage.uses.iter().any(|it| term.matches(&it.what)) => Some(format!(
            "the program must use `{}`, and does so only in code that never runs",
            term.text()
        )),
        _ => Some(format!("the program must use `{}`, and does not", term.text())),
    }
}

/// About the student's own files: `line 3 of main.c gets a warning: unused variable 'x'`.
pub fn first_warning(messages: &str, sources: &[SourceText]) -> Option<String> {
    let all = Diagnostic::all_in(messages, &[]);
    all.iter().filter(|it| it.severity == Severity::Warning).find_map(|warning| {
        let named = warning.file.as_ref()?.trim_start_matches("./");
        let path = &sources.iter().find(|source| source.path == named)?.path;
        let line = warning.line.map(|line| format!("line {line} of ")).unwrap_or_default();
        Some(format!("{line}{path} gets a warning: {}", shortened(&warning.text, 200)))
    })
}
