//! A compiler's first warning about the student's own files.

use crate::diagnose::{Diagnostic, Severity};
use seedjudge_core::model::SourceText;
use seedjudge_core::model::text::shortened;

/// `line 3 of main.c gets a warning: unused variable 'x'`.
pub fn first_warning(messages: &str, sources: &[SourceText]) -> Option<String> {
    let all = Diagnostic::all_in(messages, &[]);
    all.iter().filter(|it| it.severity == Severity::Warning).find_map(|warning| {
        let named = warning.file.as_ref()?.trim_start_matches("./");
        let path = &sources.iter().find(|source| source.path == named)?.path;
        let line = warning.line.map(|line| format!("line {line} of ")).unwrap_or_default();
        Some(format!("{line}{path} gets a warning: {}", shortened(&warning.text, 200)))
    })
}
