//! Whether an attempt may become a run. What is refused here is not recorded and costs nothing.

use super::{Contest, ServedContest};
use crate::new_run::language_of;
use crate::{ServerError, store::NewRun};
use jiff::Timestamp;
use seedjudge_core::intake;
use seedjudge_core::model::{Description, InputError, KNOWN, Size, SourceFile};
use seedjudge_judge::problem::Problem;
use std::path::Path;

/// For all of a run's files together.
pub const SOURCE_LIMIT: Size = Size(256 << 10);

pub struct Attempt<'a> {
    pub at: Timestamp,
    pub team: &'a str,
    pub letter: &'a str,
    pub files: Vec<SourceFile>,
}

impl<'a> Attempt<'a> {
    /// `source` is a file, a folder or an archive.
    pub fn from_disk(
        at: Timestamp,
        team: &'a str,
        letter: &'a str,
        source: &Path,
    ) -> Result<Self, InputError> {
        // The problem is not read yet. It may describe the language of any one file, or take a recipe.
        let ending = source.extension().filter(|_| !intake::is_archive(&source.to_string_lossy()));
        let extensions = Vec::from_iter(ending.map(|it| it.to_string_lossy().into_owned()));
        let languages =
            [&KNOWN.recipes[..], &[Description { extensions, ..Description::default() }]].concat();
        let submission = intake::submission(
            source,
            intake::Reading { languages: &languages, ..Default::default() },
        )?;
        match submission.unusable {
            Some(cause) => Err(InputError::in_file(source, cause)),
            None => Ok(Self { at, team, letter, files: submission.files }),
        }
    }

    /// The checks that need no problem to be read. Gives the team's id and the letter, as the
    /// contest spells them.
    pub fn check(&self, contest: &Contest) -> Result<(String, String), InputError> {
        let team = contest.team(self.team)?.id.clone();
        let letter = contest.listed_problem(self.letter)?.key.clone();
        contest.check_open(self.at)?;
        if self.files.iter().map(|file| file.bytes.len() as u64).sum::<u64>() > SOURCE_LIMIT.0 {
            return Err(too_large());
        }
        Ok((team, letter))
    }

    /// Reads the problem first, if it has not been read.
    pub fn admit_to(self, served: &ServedContest) -> Result<NewRun, ServerError> {
        let contest = served.settings();
        let (_, letter) = self.check(&contest)?;
        let edition = served.grader.current(contest.listed_problem(&letter)?)?;
        Ok(self.admit(&contest, edition.problem())?)
    }

    pub fn admit(self, contest: &Contest, problem: &Problem) -> Result<NewRun, InputError> {
        let (team, letter) = self.check(contest)?;
        let language = language_of(&self.files, problem, &format!("problem {letter}"))?;
        Ok(NewRun {
            at: self.at,
            account: team,
            problem: letter,
            language,
            files: self.files,
            sending: None,
        })
    }
}

fn too_large() -> InputError {
    InputError::new(format_args!("the source is over the limit of {SOURCE_LIMIT}"))
        .with_hint("send the source itself, not the compiled program")
}

impl Contest {
    fn check_open(&self, at: Timestamp) -> Result<(), InputError> {
        let schedule = &self.schedule;
        let cause = match schedule.elapsed(at) {
            Some(_) => return Ok(()),
            None if at < schedule.start => {
                format!("the contest does not start until {}", schedule.shown(schedule.start))
            }
            None => format!("the contest ended at {}", schedule.shown(schedule.end())),
        };
        Err(InputError::new(cause))
    }
}
