//! What is known about one student's work: its sources, and what it got wrong.

use super::shape::hash;
use crate::report::student_label;
use encoding_rs::Encoding;
use seedjudge_core::model::text::decode;
use seedjudge_core::model::{Grade, ProblemGrades, SourceFile, SourceText, Verdict};
use seedjudge_core::notebook::as_script;
use seedjudge_lang::syntax::grammar_for;
use serde::Serialize;
use std::collections::HashMap;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Work {
    pub id: String,
    pub name: String,
    pub sources: Vec<SourceText>,
    /// It is there to be compared with, as an earlier year's is.
    pub is_earlier: bool,
    /// Its first failure, where few others print the same.
    pub rare_output: Option<WrongOutput>,
}

#[derive(Clone, Debug, Serialize)]
pub struct WrongOutput {
    pub case: String,
    pub reason: String,
    /// How many in the class print it.
    pub students: usize,
    digest: u64,
}

impl Work {
    /// Each submission of a graded class.
    pub fn graded(problem: &ProblemGrades) -> Vec<Self> {
        let mut students: HashMap<u64, usize> = HashMap::new();
        for digest in problem.submissions.iter().filter_map(wrong_output_digest) {
            *students.entry(digest).or_default() += 1;
        }
        let most_for_rare = (problem.submissions.len() / 20).max(3);
        let rare_output = |grade: &Grade| {
            let (digest, (_, failure)) = wrong_output_digest(grade).zip(grade.first_failure())?;
            let (case, students) = (failure.name.clone(), students[&digest]);
            let reason = failure.reason.clone().unwrap_or_default();
            (students <= most_for_rare).then_some(WrongOutput { case, reason, students, digest })
        };
        let work = |grade: &Grade| Self {
            id: grade.id.clone(),
            name: grade.name.clone(),
            sources: grade.sources.clone(),
            is_earlier: false,
            rare_output: rare_output(grade),
        };
        problem.submissions.iter().map(work).collect()
    }

    pub fn label(&self) -> String {
        student_label(&self.id, &self.name)
    }

    pub fn output_shared_with(&self, other: &Self) -> Option<&WrongOutput> {
        self.rare_output.as_ref().filter(|own| {
            other.rare_output.as_ref().is_some_and(|others| others.digest == own.digest)
        })
    }
}

/// Printing nothing is how unrelated programs fail, so it is no evidence.
fn wrong_output_digest(grade: &Grade) -> Option<u64> {
    let (case, failure) = grade.first_failure()?;
    let output = &failure.evidence.as_ref()?.output;
    let is_wrong = matches!(failure.verdict?, Verdict::WrongAnswer | Verdict::Presentation);
    (is_wrong && !output.bytes.trim_ascii().is_empty())
        .then(|| hash((case, &output.bytes, output.offset, output.total_bytes)))
}

/// The files that have a grammar, as text.
pub fn sources_of(files: &[SourceFile], encoding: Option<&'static Encoding>) -> Vec<SourceText> {
    let source = |file: SourceFile| {
        // Notepad adds `.txt` to a name that it does not know.
        let path = file.path.strip_suffix(".txt").unwrap_or(&file.path);
        grammar_for(path)?;
        let text = decode(&file.bytes, encoding).text.replace("\r\n", "\n").replace('\r', "\n");
        Some(SourceText { path: path.to_owned(), text })
    };
    files.iter().flat_map(as_script).filter_map(source).collect()
}
