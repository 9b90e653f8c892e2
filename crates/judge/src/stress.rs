//! Drawing fresh seeds until a program fails, then making that failure small.

use super::error::JudgeError;
use super::explain::{Explainer, Subject};
use super::make_case::make_case;
use super::options::Explain;
use super::prepared::{Prepared, ReadyCase, program_of};
use super::runner::{Judged, Runner};
use super::shrink::{Freedom, shrink};
use super::{pool, write_up};
use crate::Judge;
use crate::problem::scoring::Scoring;
use crate::problem::{Case, Problem};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use seedjudge_core::compare::Exit;
use seedjudge_core::model::{Grade, InputError, Invocation, Submission, Verdict};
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
    #[doc(hidden)]
    pub fn stress(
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
        if let Some(cause) = &submission.unusable {
            return Ok(Stressed::Unusable(cause.clone()));
        }
        let program = match program_of(&problem, &submission.files) {
            Ok(program) => program,
            Err(error) => return Ok(Stressed::Unusable(error.to_string())),
        };
        let mut prepared = self.prepare(problem)?;
        let built = prepared.build_program(&program)?;
        let Some(build) = built.build else { return Ok(Stressed::DoesNotBuild(built.messages)) };

        let (runner, deadline) =
            (Runner::new(&prepared, build.clone()), Instant::now() + search.budget);
        let (tried, miss) = find_miss(&prepared, &runner, search)?;
        let Some(miss) = miss else { return Ok(Stressed::Agreed { tried }) };
        let drawn = miss.0.clone();
        let (mut smallest, judged) = shrunk(&prepared, &runner, miss, deadline);
        let ran_out_of_time = Instant::now() >= deadline;

        // Whoever runs this has the generator, so nothing about the case is secret from them.
        smallest.record.hidden = false;
        (prepared.cases, prepared.problem.suite.scoring) =
            (vec![smallest.clone()], Scoring::default());
        prepared.problem.suite.rules.clear();
        let mut grade = write_up::blank(&prepared, submission, Some(&program));
        write_up::add_cases(&mut grade, &prepared, Some(&program), &[Ok(judged.clone())], true);
        if grade.verdict != Verdict::JudgeError {
            let subject = Subject { program: &program, build: Some(&build), judged: &[judged] };
            Explainer::new(&prepared).add_hints(&subject, Explain::Deep, &mut grade);
        }
        let found = Counterexample { tried, drawn, smallest, grade, ran_out_of_time };
        Ok(Stressed::Failed(Box::new(found)))
    }
}

/// How many seeds were tried, and the first that was not accepted.
pub fn find_miss(
    prepared: &Prepared,
    runner: &Runner,
    search: &Search,
) -> Result<(usize, Option<Miss>), JudgeError> {
    let deadline = Instant::now() + search.budget;
    let mut cases = fresh_cases(&prepared.problem, search.master_seed).take(search.count);
    let (mut tried, jobs) = (0, prepared.executor.jobs);
    while tried == 0 || Instant::now() < deadline {
        let batch: Vec<_> = cases.by_ref().take(jobs).collect();
        if batch.is_empty() {
            break;
        }
        // In the order drawn, so that the number of workers never changes what is found.
        for result in pool::map(&batch, jobs, |case| attempt(prepared, runner, case)) {
            let (case, judged) = result?;
            tried += 1;
            if !judged.ruling.is_accepted() {
                return Ok((tried, Some((case, judged))));
            }
        }
    }
    Ok((tried, None))
}

fn attempt(prepared: &Prepared, runner: &Runner, case: &Case) -> Result<Miss, JudgeError> {
    let case = make_case(prepared, case)?;
    runner.judge(&case).map(|judged| (case, judged))
}

fn shrunk(prepared: &Prepared, runner: &Runner, mut miss: Miss, deadline: Instant) -> Miss {
    let problem = &prepared.problem;
    // Without a generator the input is a seed, and one seed is no simpler than another.
    if problem.suite.generator.is_none() || miss.1.ruling.verdict == Verdict::JudgeError {
        return miss;
    }
    let freedom =
        if problem.suite.validators.is_empty() { Freedom::CountedItems } else { Freedom::Any };
    let start = miss.0.invocation.input.clone();
    let seed = miss.0.record.seed.unwrap_or_default();
    let drawn = fresh_case(problem, seed, miss.0.group);
    let way = |judged: &Judged| (judged.ruling.verdict, judged.end);
    shrink(&start, freedom, deadline, &mut |candidate| {
        let invocation = Invocation { input: candidate.into(), ..drawn.invocation.clone() };
        let case = Case { name: "shrunk".into(), seed: None, invocation, ..drawn.clone() };
        // An input that the validator or the reference refuses proves nothing.
        let tried = attempt(prepared, runner, &case).ok();
        let alike = tried.filter(|(_, judged)| way(judged) == way(&miss.1));
        alike.map(|smaller| miss = smaller).is_some()
    });
    miss
}

/// One group for each way in which the problem turns a seed into a case that it can judge.
pub fn seeded_groups(problem: &Problem) -> Vec<usize> {
    if problem.answers.reference.is_none() && problem.answers.interactor().is_none() {
        return Vec::new();
    }
    let seeded = problem.suite.cases.iter().filter(|case| case.seed.is_some());
    let mut groups: Vec<_> = seeded.map(|case| case.group).collect();
    if groups.is_empty() && problem.suite.generator.is_some() {
        groups.extend(0..problem.suite.groups.len());
    }
    // Of groups that make the same cases the last is kept, which is usually a hidden one.
    let args = |group: usize| &problem.suite.groups[group].generator_args;
    groups.dedup();
    let is_last =
        |group: &usize| groups.iter().all(|other| other <= group || args(*other) != args(*group));
    groups.iter().copied().filter(is_last).collect()
}

/// Seeds that the problem does not list, for each group in turn.
fn fresh_cases(problem: &Problem, master_seed: u64) -> impl Iterator<Item = Case> {
    let listed: Vec<_> = problem.suite.cases.iter().filter_map(|case| case.seed).collect();
    // A generator may never have been meant for a negative seed.
    let mask = if listed.iter().any(|&seed| seed < 0) { -1 } else { i32::MAX };
    let seeds =
        draw(master_seed).map(move |seed| seed & mask).filter(move |seed| !listed.contains(seed));
    seeds
        .zip(seeded_groups(problem).into_iter().cycle())
        .map(|(seed, group)| fresh_case(problem, seed, group))
}

/// In a group with no seeds of its own, it borrows the arguments and the files of a named case,
/// since the program may not run without them.
fn fresh_case(problem: &Problem, seed: i32, group: usize) -> Case {
    let in_group = || problem.suite.cases.iter().filter(|case| case.group == group);
    let is_model = |case: &&Case| {
        case.line.is_some()
            && case.invocation.probe.is_none()
            && case.expected.exit == Exit::Status(0)
    };
    let models: Vec<_> = in_group().filter(is_model).collect();
    let mut case = Case::from_seed(seed, group);
    if !models.is_empty() && in_group().all(|case| case.seed.is_none()) {
        let model = models[seed.unsigned_abs() as usize % models.len()];
        case.invocation = Invocation { input: case.invocation.input, ..model.invocation.clone() };
        let named = model.expected.files.iter().map(|(path, _)| glob::Pattern::escape(path));
        case.expected.reference_files =
            named.chain(model.expected.reference_files.clone()).collect();
    }
    case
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
