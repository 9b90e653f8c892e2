//! Trying candidates, the cheapest first, and going on from those that help.

use super::branch::{Attempt, Branch, LAST_RESORT};
use super::builds::{self, Runnable, Shared};
use super::effect::{self, Effect};
use super::screen::{Outcome, Screen};
use super::version::{Version, badness};
use super::{Failing, Obstacle, Searched, proof, rejection};
use crate::error::JudgeError;
use crate::rewritten::Speed;
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Edit, Program, SourceFile};
use seedjudge_lang::fix::edits;
use std::collections::HashSet;

/// A proof takes real builds and every case, so one that fails costs this part of the budget.
const PROOFS_IN_A_BUDGET: i64 = 12;
/// Tracing a version that never ends takes the problem's whole time limit.
const ENDLESS_TRACES_IN_A_BUDGET: i64 = 5;
/// The versions that help may run ahead of the original by this part of the budget. A first step
/// that leads nowhere must not starve the original's own candidates.
const HEAD_STARTS_IN_A_BUDGET: i64 = 6;
/// After a borrowed fix, this part of the budget may go to finding a smaller one.
const SECOND_LOOKS_IN_A_BUDGET: i64 = 5;
/// Of a batch, the search goes on from so many candidates, those that help most.
const MOST_NEW_VERSIONS: usize = 2;
/// What a version's candidates cost more: for each changed line, and if nothing has been gained.
const COST_OF_A_LINE: usize = 6;
const COST_OF_NO_PROGRESS: usize = 30;
/// Where others share a build, a less likely candidate waits for one of its own.
const MOST_COST_ALONE: i32 = 40;

struct Search<'a> {
    failing: &'a Failing<'a>,
    screen: Screen<'a>,
    /// Only quick builds are shared.
    speed: Speed,
    start: Runnable<'a>,
    first_badness: usize,
    tried: HashSet<Key>,
    /// The whole budget.
    candidates: i64,
    has_built: bool,
    /// Whether the last candidate that helped was a borrowed piece.
    has_borrowed: bool,
    found: Option<Vec<Edit>>,
}

pub fn run(failing: &Failing, likely: Option<&[Edit]>) -> Result<Option<Vec<Edit>>, Obstacle> {
    if let Some(likely) = likely
        && let Some(edits) = proof::prove(failing, &edits::applied(failing.program, likely))?
    {
        return Ok(Some(edits));
    }
    let Some(program) = rejection::made_to_build(failing, failing.program)? else {
        return Ok(None);
    };
    if program != *failing.program
        && let Some(edits) = proof::prove(failing, &program)?
    {
        return Ok(Some(edits));
    }
    let candidates = failing.budget.candidates_for(&program);
    let mut screen = Screen::new(failing, candidates);
    let mut obstacle = Obstacle::NoCopyBuilds;
    // A quick build may hide the fault, and then any change would seem to fix it.
    for speed in [Speed::QuickToBuild, Speed::AsGraded] {
        let Some(start) = builds::alone(failing.prepared, &program, speed)? else { continue };
        obstacle = Obstacle::NoFailure;
        let outcomes = (0..screen.trials.len()).map(|trial| screen.run(&start, trial));
        let mut outcomes = outcomes.collect::<Result<Vec<_>, _>>()?;
        if badness(&outcomes) == 0 {
            outcomes.extend(screen.new_failure(&start)?);
        }
        let first_badness = badness(&outcomes);
        if first_badness > 0 {
            screen.budget = candidates;
            let first = Version::new(program, start.clone(), outcomes, 0);
            let (tried, has_built, found) = Default::default();
            let search = Search {
                failing,
                screen,
                speed,
                start,
                first_badness,
                tried,
                candidates,
                has_built,
                has_borrowed: false,
                found,
            };
            return search.explore(first);
        }
    }
    Err(obstacle)
}

impl<'a> Search<'a> {
    fn is_over(&self) -> bool {
        self.found.is_some() || self.screen.budget <= 0
    }

    fn explore(mut self, first: Version<'a>) -> Result<Option<Vec<Edit>>, Obstacle> {
        let mut branches = vec![Branch::new(first)];
        // How much more has gone to the later versions than to the first.
        let mut lead = 0;
        while !self.is_over() {
            let costs = branches.iter().enumerate();
            let cheapest = costs.filter_map(|(index, it)| Some((it.next_cost()?, index))).min();
            let Some((_, cheapest)) = cheapest else { break };
            let is_starved = lead > self.candidates / HEAD_STARTS_IN_A_BUDGET
                && branches[0].version.next_cost().is_some();
            let (index, before) = (if is_starved { 0 } else { cheapest }, self.screen.budget);
            if index > 0 && !branches[index].is_started {
                self.screen.budget -= self.cost_of_starting(&branches[index].version);
            }
            let mut later = self.try_a_batch(&mut branches[index])?;
            let spent = before - self.screen.budget;
            lead += if index == 0 { -spent } else { spent };
            later.sort_by_key(|version| version.extra_cost);
            branches.extend(later.into_iter().take(MOST_NEW_VERSIONS).map(Branch::new));
        }
        if !self.has_built && self.screen.budget < self.candidates {
            return Err(Obstacle::NoCopyBuilds);
        }
        if self.has_borrowed
            && let Some(borrowed) = self.found.take_if(|it| !edits::are_one_word(it))
        {
            return Ok(Some(self.own_word(&branches[0].version)?.unwrap_or(borrowed)));
        }
        Ok(self.found)
    }

    /// A fix of one word. A borrowed piece can pass by going round the fault, at a line that is right.
    fn own_word(&mut self, first: &Version<'a>) -> Result<Option<Vec<Edit>>, JudgeError> {
        self.screen.budget = self.screen.budget.min(self.candidates / SECOND_LOOKS_IN_A_BUDGET);
        // The batch that held the fix was not run to its end.
        self.tried.clear();
        let mut branch = Branch::new(first.with_own_words(self.failing, &self.screen));
        while !self.is_over() && branch.next_cost().is_some() {
            self.try_a_batch(&mut branch)?;
            branch.pairs.clear();
        }
        Ok(self.found.take())
    }

    /// A version is traced before it has candidates.
    fn cost_of_starting(&self, version: &Version) -> i64 {
        match version.outcomes[version.first_failure()].ran_out_of_time {
            true => self.candidates / ENDLESS_TRACES_IN_A_BUDGET,
            false => self.failing.budget.own_build,
        }
    }

    fn shares_builds(&self) -> bool {
        self.speed == Speed::QuickToBuild && self.failing.can_share_builds()
    }

    /// Its pairs if it has any, and otherwise its cheapest candidates.
    fn next_attempts(&mut self, branch: &mut Branch<'a>) -> Result<Vec<Attempt<'a>>, JudgeError> {
        let (failing, shares_builds) = (self.failing, self.shares_builds());
        let (version, pairs) = (&mut branch.version, std::mem::take(&mut branch.pairs));
        let mut is_wanted = |program: &Program| {
            self.tried.insert(Key::of_files(program.files.iter().map(SourceFile::named_bytes)))
                && (1..=edits::MOST_LINES).contains(&edits::size(failing.program, program))
        };
        let batch: Vec<_> = if pairs.is_empty() {
            let most = if shares_builds { self.screen.budget.max(1) as usize } else { 1 };
            version.next_batch(failing, &self.screen, most, is_wanted)
        } else {
            let made = pairs.into_iter().map(|it| (it.applied_to(&version.program), it));
            made.filter(|it| is_wanted(&it.0)).map(|(program, it)| (it, program)).collect()
        };
        let candidates: Vec<_> = batch.iter().map(|(candidate, _)| candidate).collect();
        let mut shared = match shares_builds && !batch.is_empty() {
            true => builds::together(failing.prepared, &version.program, &candidates)?,
            false => vec![Shared::NeedsOwnBuild; batch.len()],
        };
        // If sharing has never worked, the fault may lie with the code that chooses.
        if !self.has_built && !shared.iter().any(|it| matches!(it, Shared::Built(_))) {
            shared.fill(Shared::NeedsOwnBuild);
        }
        Ok(batch
            .into_iter()
            .zip(shared)
            .map(|((it, program), built)| (it, program, built))
            .collect())
    }

    /// Returns the versions that still fail, and are worth going on from.
    fn try_a_batch(&mut self, branch: &mut Branch<'a>) -> Result<Vec<Version<'a>>, JudgeError> {
        let are_pairs = !branch.pairs.is_empty();
        let are_last = !are_pairs && branch.version.next_cost().is_none();
        let attempts = match are_last {
            true => std::mem::take(&mut branch.put_off),
            false => self.next_attempts(branch)?,
        };
        branch.is_started = true;
        let mut later = Vec::new();
        for (candidate, program, shared) in attempts {
            if self.is_over() {
                break;
            }
            let is_dear = matches!(shared, Shared::NeedsOwnBuild)
                && self.shares_builds()
                && candidate.cost > MOST_COST_ALONE;
            if !are_last && (is_dear || branch.seems_endless(&candidate)) {
                branch.put_off.push((candidate, program, shared));
                continue;
            }
            let Some(runnable) = self.build(&program, shared)? else { continue };
            match effect::of(&mut self.screen, &mut branch.version, &runnable, candidate.cost)? {
                Effect::Better(outcomes) => {
                    self.has_borrowed = candidate.is_borrowed();
                    if !are_pairs {
                        let version = &branch.version;
                        self.failing.note_lead(version, &program, candidate.cost, &outcomes);
                        branch.note_helper(&candidate, badness(&outcomes));
                    }
                    later.extend(self.follow(&branch.version, program, runnable, outcomes)?);
                }
                Effect::Different(outcomes) if branch.version.extra_cost < LAST_RESORT => {
                    let extra_cost = LAST_RESORT + candidate.cost.max(0);
                    later.push(Version::new(program, runnable, outcomes, extra_cost));
                }
                Effect::Endless => branch.note_endless(&candidate),
                _ => {}
            }
        }
        Ok(later)
    }

    fn build(
        &mut self,
        program: &Program,
        shared: Shared<'a>,
    ) -> Result<Option<Runnable<'a>>, JudgeError> {
        (self.failing.class.on_progress)(Searched::Candidate);
        let (cost, runnable) = match shared {
            Shared::Built(runnable) => (1, Some(runnable)),
            Shared::Rejected => (1, None),
            Shared::NeedsOwnBuild => {
                let runnable = builds::alone(self.failing.prepared, program, self.speed)?;
                (self.failing.budget.own_build, runnable)
            }
        };
        self.screen.budget -= cost;
        self.has_built |= runnable.is_some();
        Ok(runnable)
    }

    /// Proves a program that does better than `parent`, or returns its version if it still fails.
    fn follow(
        &mut self,
        parent: &Version,
        program: Program,
        runnable: Runnable<'a>,
        mut outcomes: Vec<Outcome>,
    ) -> Result<Option<Version<'a>>, JudgeError> {
        if badness(&outcomes) == 0 {
            outcomes.extend(self.screen.new_failure(&runnable)?);
        }
        let left = badness(&outcomes);
        if left > 0 {
            let lines = edits::size(self.failing.program, &program);
            let extra_cost =
                COST_OF_A_LINE * lines + COST_OF_NO_PROGRESS * left / self.first_badness;
            return Ok(Some(Version::new(program, runnable, outcomes, extra_cost as i32)));
        }
        if !self.screen.spoils_nearby(&runnable, [&parent.runnable, &self.start])? {
            self.screen.budget -= self.candidates / PROOFS_IN_A_BUDGET;
            self.found = proof::prove(self.failing, &program)?;
        }
        Ok(None)
    }
}
