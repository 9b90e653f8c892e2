//! Which classes are graded on which problems.

use super::Args;
use crate::cli::{
    Failure,
    options::{LazyJudge, problem_named},
    output::note_on,
};
use seedjudge_core::intake;
use seedjudge_core::model::{InputError, Submission};
use seedjudge_grades::cluster::{self, Share};
use seedjudge_grades::{Batch, Student, unknown_id};
use seedjudge_judge::problem::Problem;
use seedjudge_judge::{max_score, reading_of};
use std::fs;
use std::path::{Path, PathBuf};

const SUBMISSIONS: &str = "submissions";

pub struct Plan {
    pub parts: Vec<Part>,
    pub judge: LazyJudge,
}

pub struct Part {
    pub problem: Problem,
    pub batch: Batch,
    /// Those that were chosen.
    pub submissions: Vec<Submission>,
}

impl Plan {
    pub fn make(args: &Args) -> Result<Self, Failure> {
        let mut judge = LazyJudge::new(args.judge);
        let parts = match (&args.path, &args.problem.problem) {
            (Some(path), _) => {
                // A mistyped path is the better thing to say than that it names no problem.
                path.metadata().map_err(|error| InputError::io("read", path, &error))?;
                vec![Part::take_in(args.problem.for_path(path)?, path, args, &mut judge)?]
            }
            (None, Some(problem)) => {
                let problem = Problem::find(problem)?;
                let folder = Path::new(SUBMISSIONS).join(&problem.name);
                vec![Part::take_in(problem, &folder, args, &mut judge)?]
            }
            (None, None) => whole_course(args, &mut judge)?,
        };
        let students: Vec<_> = parts.iter().flat_map(|part| part.batch.students.clone()).collect();
        if let Some(id) = args.only.iter().find(|&id| students.iter().all(|s| s.id != *id)) {
            let error = InputError::new(format!("no submission has the id `{id}`"));
            return Err(unknown_id(error, id, &students).into());
        }
        Ok(Self {
            parts: parts.into_iter().filter(|part| !part.submissions.is_empty()).collect(),
            judge,
        })
    }

    pub fn batches(&self) -> Vec<Batch> {
        self.parts.iter().map(|part| part.batch.clone()).collect()
    }

    pub fn digest(&self) -> String {
        cluster::inputs_digest(self.parts.iter().map(|part| (&part.batch, &*part.submissions)))
    }

    pub fn keep_share(&mut self, share: Share) {
        let mut positions = 0..;
        for part in &mut self.parts {
            part.submissions.retain(|_| positions.next().is_some_and(|at| share.holds(at)));
        }
    }
}

impl Part {
    fn take_in(
        problem: Problem,
        path: &Path,
        args: &Args,
        judge: &mut LazyJudge,
    ) -> Result<Self, Failure> {
        let intake::Class { mut submissions, notes, layout } =
            intake::class(path, reading_of(&problem))?;
        notes.iter().for_each(|note| note_on(path, note));
        problem.suite.doubts().for_each(|doubt| note_on(&problem.path, &doubt));
        let problem = judge.with_tests_listed(problem)?;
        let student = |work: &Submission| Student { id: work.id.clone(), name: work.name.clone() };
        let batch = Batch {
            problem: problem.name.clone(),
            digest: problem.digest(),
            max_score: max_score(&problem),
            late: problem.late.clone(),
            rubric: problem.rubric.clone(),
            class: path.to_string_lossy().into_owned(),
            layout,
            students: submissions.iter().map(student).collect(),
            only: args.only.clone(),
        };
        submissions.retain(|submission| batch.chooses(&submission.id));
        Ok(Self { problem, batch, submissions })
    }
}

/// Every problem that has work in `submissions/`. What else is there is remarked on.
fn whole_course(args: &Args, judge: &mut LazyJudge) -> Result<Vec<Part>, Failure> {
    let entries = fs::read_dir(SUBMISSIONS).into_iter().flatten().flatten();
    let mut folders: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|p| p.is_dir()).collect();
    folders.sort();
    let library = Problem::library();
    let mut parts = Vec::new();
    for folder in folders {
        match folder.file_name().and_then(|name| problem_named(&library, name)) {
            None => note_on(&folder, "not graded, as no problem in ./problems/ has this name"),
            Some(_) if intake::is_vacant(&folder) => note_on(&folder, "nothing was handed in"),
            Some(problem) => {
                parts.push(Part::take_in(Problem::find(problem)?, &folder, args, judge)?)
            }
        }
    }
    if parts.is_empty() {
        return Err(InputError::new("./submissions/ has no work for a problem in ./problems/").with_hint(
            "give the class's folder and --problem, or try an example with `seedjudge init demo`",
        ).into());
    }
    Ok(parts)
}
