use super::{
    Adjustment, Comparison, DialogueExcerpt, Difference, Excerpt, Fix, Forbidden, GivenFile,
    GroupScore, Hint, Isolation, Language, Limits, Marks, Person, Rand, SideEvidence, Verdict,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The record of one grading, from which every report is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gradebook {
    /// The version of this layout.
    pub format: u32,
    #[doc(hidden)]
    pub sandbox: Isolation,
    /// The version line of each compiler that was used.
    pub compilers: BTreeMap<Language, String>,
    /// One entry for each problem that was graded.
    pub problems: Vec<ProblemGrades>,
}

#[doc(hidden)]
impl Gradebook {
    pub const FORMAT: u32 = 1;

    pub fn grades(&self) -> impl Iterator<Item = &Grade> {
        self.problems.iter().flat_map(|problem| &problem.submissions)
    }
}

/// A class's grades on one problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemGrades {
    /// The name of the problem's file or folder.
    pub name: String,
    /// The title that its author gave it.
    pub title: String,
    /// What `--problem` takes to find it again.
    #[doc(hidden)]
    pub origin: String,
    /// The limits on each execution.
    pub limits: Limits,
    #[doc(hidden)]
    pub rand: Rand,
    #[doc(hidden)]
    pub max_score: f64,
    /// In the same order as each grade's `cases`.
    #[doc(hidden)]
    pub cases: Vec<CaseRecord>,
    /// The starter and the provided sources, which are no sign of copying.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub handed_out: Vec<SourceText>,
    /// Sorted by id.
    pub submissions: Vec<Grade>,
}

/// What is the same about a case for the whole class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseRecord {
    pub name: String,
    pub group: String,
    pub hidden: bool,
    /// It runs beside hidden tests, so until their release a student sees its name and verdict alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub beside_hidden: bool,
    pub seed: Option<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The first few of those in its working folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<GivenFile>,
    /// What runs in place of `main`, by the language's id. The key is empty where all share it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub code: BTreeMap<String, String>,
    pub input: Excerpt,
    /// A hash of all that it gives and expects, which tells a regrade that the case changed.
    pub digest: String,
}

/// One submission's result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// Unique in the class: the file's or folder's name, or the LMS's number.
    pub id: String,
    /// The student's name, for display.
    pub name: String,
    /// Absent where the id alone says who this is in the other problems.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub person: Option<Person>,
    #[doc(hidden)]
    pub origin: String,
    /// Absent when no source could be chosen.
    pub language: Option<Language>,
    /// That of the first failing case.
    pub verdict: Verdict,
    /// The score that counts, after overrides and penalties. Absent for a `JE` without an override,
    /// and while marks by hand or the time of late work are missing.
    pub score: Option<f64>,
    /// The problem's points, those of its rubric included.
    pub max_score: f64,
    /// The score as judged.
    pub raw_score: Option<f64>,
    /// What `raw_score` is the sum of. Empty when no case was scored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub groups: Vec<GroupScore>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub adjustments: Vec<Adjustment>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    #[doc(hidden)]
    pub marks: Marks,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub comments: Vec<super::LineComment>,
    /// It came late, by the word of the LMS, a list or the clock.
    pub late: bool,
    /// What was repaired or left out. For a `JE`, the first note says why. No note quotes a hidden case.
    pub notes: Vec<String>,
    /// Likely causes of the failure, the most useful first.
    pub hints: Vec<Hint>,
    /// A small change with which it passes every case, if one was looked for and found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub public_fix: Option<super::PublicFix>,
    /// One for each case of the problem, in order.
    pub cases: Vec<CaseResult>,
    /// A hash of the files as they were handed in.
    #[doc(hidden)]
    pub source_digest: String,
    /// Equal for submissions with the same verdicts, and the same first wrong output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub behaviour: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub build: Option<BuildRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub sources: Vec<SourceText>,
}

impl Grade {
    /// `JE`, with no case run and nothing yet said about why.
    #[doc(hidden)]
    pub fn unjudged<'a>(
        id: &str,
        name: &str,
        cases: impl IntoIterator<Item = &'a CaseRecord>,
        max_score: f64,
    ) -> Self {
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            max_score,
            cases: cases.into_iter().map(CaseResult::not_run).collect(),
            ..Self::default()
        }
    }

    /// The points of the cases alone.
    #[doc(hidden)]
    pub fn judged_max(&self) -> f64 {
        match self.marks.is_empty() {
            true => self.max_score,
            false => super::text::rounded(self.max_score - self.marks.max_points(), 9),
        }
    }

    /// How many cases were accepted.
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Some(Verdict::Accepted)).count()
    }

    #[doc(hidden)]
    pub fn first_failure(&self) -> Option<(usize, &CaseResult)> {
        self.cases.iter().enumerate().find(|(_, case)| case.failed())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildRecord {
    pub flags: Vec<String>,
    /// The start of what the compiler printed. Not yet safe for a terminal.
    pub messages: String,
}

/// A source as the compiler saw it. Not yet safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceText {
    pub path: String,
    pub text: String,
}

/// One submission on one case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    /// Such as `seed-42`.
    pub name: String,
    /// The name of its group.
    pub group: String,
    /// Whether students may not see it.
    pub hidden: bool,
    /// Absent when the case was not run.
    pub verdict: Option<Verdict>,
    /// User and system time.
    pub cpu_ms: f64,
    /// Time on the clock.
    pub wall_ms: f64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// One line on what was observed in a failure, or on why the case was not run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the sandbox refused a program that then failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub forbidden: Option<Forbidden>,
    /// Kept for a submission's first few failures only, so that a gradebook stays small.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub evidence: Option<Box<Evidence>>,
}

impl CaseResult {
    fn not_run(case: &CaseRecord) -> Self {
        let (name, group) = (case.name.clone(), case.group.clone());
        Self { name, group, hidden: case.hidden, ..Self::default() }
    }

    #[doc(hidden)]
    pub fn failed(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Accepted)
    }
}

/// What a failing program printed, beside the answer, around their first difference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// Of a long input, the part that lies as far into it as the difference does into the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Excerpt>,
    /// Absent where a checker or an interactor decides, so that a diff would mislead.
    pub answer: Option<Excerpt>,
    pub output: Excerpt,
    pub stderr: Excerpt,
    /// A diff must not mark what this ignores.
    pub comparison: Comparison,
    /// Absent when the output matches, or when nothing was compared.
    pub difference: Option<Difference>,
    /// Where the fault is in another channel than the whole of standard output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Box<SideEvidence>>,
    /// Where the input was typed. `output` is then without the prompts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<DialogueExcerpt>,
    /// What the checker wrote for the teacher alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge_message: Option<String>,
}
