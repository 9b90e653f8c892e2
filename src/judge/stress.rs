//! Drawing fresh seeds until a program fails, then making that failure small.

use super::explain::{self, Subject};
use super::runner::{Judged, Runner};
use super::shrink::{Freedom, shrink};
use super::tool::program_of;
use super::{Explain, Judge, JudgeError, Prepared, ReadyCase, pool, write_up};
use crate::model::{Grade, InputError, Submission, Verdict};
use crate::problem::scoring::Scoring;
use crate::problem::{Case, Input, Judging, Problem};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// The same one draws the same seeds, on every machine and in every version.
    pub master_seed: u64,
    pub count: usize,
    /// For drawing and shrinking together. Builds are not counted.
    pub budget: Duration,
}

pub enum Stressed {
    /// Why the submission cannot be judged.
    Unusable(String),
    /// What the compiler said.
    DoesNotBuild(String),
    Agreed {
        tried: usize,
    },
    Failed(Box<Counterexample>),
}

pub struct Counterexample {
    /// How many seeds it took.
    pub tried: usize,
    pub drawn: ReadyCase,
    pub smallest: ReadyCase,
    /// On `smallest` alone.
    pub grade: Grade,
    pub ran_out_of_time: bool,
}

/// A case, and how a program failed it.
pub type Miss = (ReadyCase, Judged);

impl Judge {
    pub(crate) fn stress(
        &self,
        problem: Problem,
        submission: &Submission,
        search: &Search,
    ) -> Result<Stressed, JudgeError> {
        if seeded_groups(&problem).is_empty() {
            let cause = "stress needs a generator and a reference, to make and answer new cases";
            let hint = "name both in the problem file, or run `seedjudge diff` on the stored cases";
            return Err(InputError::in_file(&problem.path, cause).with_hint(hint).into());
        }
        self.protect_folder_of(submission.origin.as_ref());
        let program = submission
            .unusable
            .clone()
            .map_or_else(|| program_of(&problem, &submission.files), Err);
        let program = match program {
            Ok(program) => program,
            Err(cause) => return Ok(Stressed::Unusable(cause)),
        };
        let built = self.build(&problem, &program, None)?;
        let Some(build) = built.build else { return Ok(Stressed::DoesNotBuild(built.messages)) };
        let mut prepared = self.prepare(problem)?;

        let (runner, deadline) =
            (self.runner(&prepared, build.clone()), Instant::now() + search.budget);
        let (tried, miss) = self.search(&prepared, &runner, search)?;
        let Some(miss) = miss else { return Ok(Stressed::Agreed { tried }) };
        let drawn = miss.0.clone();
        let (mut smallest, judged) = self.shrunk(&prepared, &runner, miss, deadline);
        let ran_out_of_time = Instant::now() >= deadline;

        // Whoever runs this has the generator, so nothing about the case is secret from them.
        smallest.record.hidden = false;
        (prepared.cases, prepared.problem.scoring) = (vec![smallest.clone()], Scoring::default());
        let mut grade = write_up::blank(&prepared, submission, Some(&program));
        write_up::add_cases(&mut grade, &prepared, &[Ok(judged.clone())], true);
        if grade.verdict != Verdict::JudgeError {
            let subject = Subject { program: &program, build: Some(&build), judged: &[judged] };
            explain::add_hints(self, &prepared, &subject, Explain::Deep, &mut grade);
        }
        let found = Counterexample { tried, drawn, smallest, grade, ran_out_of_time };
        Ok(Stressed::Failed(Box::new(found)))
    }

    /// How many seeds were tried, and the first that was not accepted.
    pub(super) fn search(
        &self,
        prepared: &Prepared,
        runner: &Runner,
        search: &Search,
    ) -> Result<(usize, Option<Miss>), JudgeError> {
        let deadline = Instant::now() + search.budget;
        let mut cases = fresh_cases(&prepared.problem, search.master_seed).take(search.count);
        let (mut tried, mut miss) = (0, None);
        while miss.is_none() && (tried == 0 || Instant::now() < deadline) {
            let batch: Vec<_> = cases.by_ref().take(self.jobs).collect();
            if batch.is_empty() {
                break;
            }
            // In the order drawn, so that the number of workers never changes what is found.
            for result in pool::map(&batch, self.jobs, |case| self.attempt(prepared, runner, case))
            {
                tried += 1;
                miss = Some(result?).filter(|(_, judged)| !judged.ruling.is_accepted());
                if miss.is_some() {
                    break;
                }
            }
        }
        self.cache.trim();
        Ok((tried, miss))
    }

    fn attempt(
        &self,
        prepared: &Prepared,
        runner: &Runner,
        case: &Case,
    ) -> Result<Miss, JudgeError> {
        let case = self.make_case(prepared, case)?;
        runner.judge(&case).map(|judged| (case, judged))
    }

    fn shrunk(
        &self,
        prepared: &Prepared,
        runner: &Runner,
        mut miss: Miss,
        deadline: Instant,
    ) -> Miss {
        let problem = &prepared.problem;
        // Without a generator the input is a seed, and one seed is no simpler than another.
        if problem.generator.is_none() || miss.1.ruling.verdict == Verdict::JudgeError {
            return miss;
        }
        let freedom =
            if problem.validators.is_empty() { Freedom::CountedItems } else { Freedom::Any };
        let (start, group) = (miss.0.input.clone(), miss.0.group);
        let way = |judged: &Judged| (judged.ruling.verdict, judged.end);
        shrink(&start, freedom, deadline, &mut |candidate| {
            let input = Input::Stored(Arc::new(candidate.to_vec()));
            let case = Case { name: "shrunk".into(), group, input, answer: None, file: None };
            // An input that the validator or the reference refuses proves nothing.
            let tried = self.attempt(prepared, runner, &case).ok();
            let alike = tried.filter(|(_, judged)| way(judged) == way(&miss.1));
            alike.map(|smaller| miss = smaller).is_some()
        });
        miss
    }
}

/// One group for each way in which the problem turns a seed into a case that it can judge.
pub fn seeded_groups(problem: &Problem) -> Vec<usize> {
    if problem.reference.is_none() && !matches!(problem.judging, Judging::Interactor(_)) {
        return Vec::new();
    }
    let seeded = problem.cases.iter().filter(|case| matches!(case.input, Input::Seed(_)));
    let mut groups: Vec<_> = seeded.map(|case| case.group).collect();
    if groups.is_empty() && problem.generator.is_some() {
        groups.extend(0..problem.groups.len());
    }
    // Of groups that make the same cases the last is kept, which is usually a hidden one.
    let args = |group: usize| &problem.groups[group].generator_args;
    groups.dedup();
    let is_last =
        |group: &usize| groups.iter().all(|other| other <= group || args(*other) != args(*group));
    groups.iter().copied().filter(is_last).collect()
}

/// Seeds that the problem does not list, for each group in turn.
fn fresh_cases(problem: &Problem, master_seed: u64) -> impl Iterator<Item = Case> + use<> {
    let seed_of = |case: &Case| if let Input::Seed(seed) = case.input { Some(seed) } else { None };
    let listed: Vec<_> = problem.cases.iter().filter_map(seed_of).collect();
    // A generator may never have been meant for a negative seed.
    let mask = if listed.iter().any(|&seed| seed < 0) { -1 } else { i32::MAX };
    let seeds =
        draw(master_seed).map(move |seed| seed & mask).filter(move |seed| !listed.contains(seed));
    seeds
        .zip(seeded_groups(problem).into_iter().cycle())
        .map(|(seed, group)| Case::from_seed(seed, group))
}

fn draw(master_seed: u64) -> impl Iterator<Item = i32> {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(master_seed);
    std::iter::repeat_with(move || (generator.next_u64() >> 32).cast_signed() as i32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_master_seed_always_draws_the_same_seeds() {
        // The high halves of xoshiro256++'s first outputs after SplitMix64 seeding with 0.
        assert_eq!(super::draw(0).take(2).collect::<Vec<_>>(), [0x53175d61, 0x61da6f3d]);
    }
}
