//! Trying candidates, the cheapest first, and going on from those that help.

use super::builds::{self, Runnable, Shared};
use super::screen::{Outcome, Screen};
use super::version::{Version, badness};
use super::{Failing, Searched, proof, rejection};
use crate::error::JudgeError;
use crate::rewritten::Speed;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Edit, SourceFile};
use seedjudge_lang::fix::{Candidate, edits};
use std::collections::{BTreeSet, HashSet};

/// Each takes a real build or more, and every case.
const MOST_PROOFS: usize = 6;
const EVERYDAY_COST: i32 = 16;
/// Where others share a build, a less likely candidate is not worth one of its own.
const MOST_COST_ALONE: i32 = 40;

struct Search<'a> {
    failing: &'a Failing<'a>,
    screen: Screen<'a>,
    /// Only quick builds are shared.
    speed: Speed,
    start: Runnable<'a>,
    first_badness: usize,
    tried: HashSet<Key>,
    proofs: usize,
    found: Option<Vec<Edit>>,
}

pub fn run(failing: &Failing, likely: Option<&[Edit]>) -> Result<Option<Vec<Edit>>, JudgeError> {
    if let Some(likely) = likely
        && let Some(edits) = proof::prove(failing, &edits::applied(failing.program, likely))?
    {
        return Ok(Some(edits));
    }
    let Some(program) = rejection::made_to_build(failing)? else { return Ok(None) };
    if program != *failing.program
        && let Some(edits) = proof::prove(failing, &program)?
    {
        return Ok(Some(edits));
    }
    let candidates = failing.budget.candidates_for(&program);
    let mut screen = Screen::new(failing, candidates);
    // A quick build may hide the fault, and then any change would seem to fix it.
    for speed in [Speed::QuickToBuild, Speed::AsGraded] {
        let Some(start) = builds::alone(failing.prepared, &program, speed)? else { continue };
        let outcomes = (0..screen.trials.len()).map(|trial| screen.run(&start, trial));
        let mut outcomes = outcomes.collect::<Result<Vec<_>, _>>()?;
        if badness(&outcomes) == 0 {
            outcomes.extend(screen.new_failure(&start)?);
        }
        let first_badness = badness(&outcomes);
        if first_badness > 0 {
            screen.budget = candidates;
            let first = Version::new(program, start.clone(), outcomes, 0);
            let (tried, proofs, found) = Default::default();
            let search =
                Search { failing, screen, speed, start, first_badness, tried, proofs, found };
            return search.explore(vec![first]);
        }
    }
    Ok(None)
}

impl<'a> Search<'a> {
    fn is_over(&self) -> bool {
        self.found.is_some() || self.screen.budget <= 0 || self.proofs == MOST_PROOFS
    }

    fn explore(mut self, mut open: Vec<Version<'a>>) -> Result<Option<Vec<Edit>>, JudgeError> {
        while !self.is_over() {
            open.retain(|version| version.next_cost().is_some());
            let Some(version) = open.iter_mut().min_by_key(|version| version.next_cost()) else {
                break;
            };
            let mut better = self.try_a_batch(version)?;
            better.sort_by_key(|version| version.extra_cost);
            open.extend(better.into_iter().take(2));
        }
        Ok(self.found)
    }

    /// Returns the versions that do better, and still fail.
    fn try_a_batch(&mut self, version: &mut Version<'a>) -> Result<Vec<Version<'a>>, JudgeError> {
        let (failing, prepared) = (self.failing, self.failing.prepared);
        let shares_builds = self.speed == Speed::QuickToBuild && failing.can_share_builds();
        let most = if shares_builds { self.screen.budget as usize } else { 1 };
        let batch = version.next_batch(failing, &self.screen, most, |program| {
            self.tried.insert(Key::of_files(program.files.iter().map(SourceFile::named_bytes)))
                && (1..=edits::MOST_LINES).contains(&edits::size(failing.program, program))
        });
        let candidates: Vec<_> = batch.iter().map(|(candidate, _)| candidate).collect();
        let shared = match shares_builds {
            true => builds::together(prepared, &version.program, &candidates)?,
            false => vec![Shared::NeedsOwnBuild; batch.len()],
        };
        let mut better = Vec::new();
        for ((Candidate { cost, .. }, program), shared) in batch.into_iter().zip(shared) {
            if self.is_over() {
                break;
            }
            self.screen.budget -= 1;
            (failing.class.on_progress)(Searched::Candidate);
            let runnable = match shared {
                Shared::Built(runnable) => Some(runnable),
                Shared::NeedsOwnBuild if !shares_builds || cost <= MOST_COST_ALONE => {
                    self.screen.budget -= failing.budget.own_build - 1;
                    builds::alone(prepared, &program, self.speed)?
                }
                _ => None,
            };
            let Some(runnable) = runnable else { continue };
            let Some(mut outcomes) = self.improvement(version, &runnable, cost)? else { continue };
            failing.note_lead(version, &program, cost, &outcomes);
            if badness(&outcomes) == 0 {
                outcomes.extend(self.screen.new_failure(&runnable)?);
            }
            // Lines that are already changed count against it, and progress for it.
            let lines = edits::size(failing.program, &program);
            match badness(&outcomes) {
                0 if self.screen.spoils_nearby(&runnable, [&version.runnable, &self.start])? => {}
                0 => {
                    self.proofs += 1;
                    self.found = proof::prove(failing, &program)?;
                }
                left => {
                    let extra_cost = (12 * lines + 90 * left / self.first_badness) as i32;
                    better.push(Version::new(program, runnable, outcomes, extra_cost));
                }
            }
        }
        Ok(better)
    }

    /// Its outcomes, if it does better on the first failing case and better in all. That case may
    /// need two changes, so an everyday one is tried on the last failing case too.
    fn improvement(
        &mut self,
        version: &mut Version,
        runnable: &Runnable,
        cost: i32,
    ) -> Result<Option<Vec<Outcome>>, JudgeError> {
        for new_trial in version.outcomes.len()..self.screen.trials.len() {
            version.outcomes.push(self.screen.run(&version.runnable, new_trial)?);
        }
        let mut outcomes = version.outcomes.clone();
        let mut first_tried = BTreeSet::from([version.first_failure()]);
        if cost <= EVERYDAY_COST {
            first_tried.extend(outcomes.iter().rposition(|it| !it.is_accepted));
        }
        for &trial in &first_tried {
            outcomes[trial] = self.screen.run(runnable, trial)?;
        }
        if badness(&outcomes) >= badness(&version.outcomes) {
            return Ok(None);
        }
        for trial in (0..outcomes.len()).rev().filter(|trial| !first_tried.contains(trial)) {
            outcomes[trial] = self.screen.run(runnable, trial)?;
            // A change that breaks a case which passed is no step towards a fix.
            let breaks_it = version.outcomes[trial].is_accepted && !outcomes[trial].is_accepted;
            if breaks_it || self.screen.budget < 0 {
                return Ok(None);
            }
        }
        Ok((badness(&outcomes) < badness(&version.outcomes)).then_some(outcomes))
    }
}
