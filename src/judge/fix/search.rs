//! Trying candidates, the cheapest first, and going on from those that help.

use super::screen::{Entrant, Outcome, Screen};
use super::{Patient, Searched, proof, rejection};
use crate::cache::Key;
use crate::judge::error::JudgeError;
use crate::judge::rewritten::Tracer;
use crate::mend::{self, Candidate, Clues, Outline, edits};
use crate::model::{Edit, End, Language, Program, SourceFile, text};
use std::collections::{BTreeSet, HashSet, VecDeque};

/// How many candidates are tried where they share builds, and where each needs its own.
const BUDGETS: [(Language, i64, i64); 4] = [
    (Language::C, 1000, 60),
    (Language::Cpp, 600, 16),
    (Language::Rust, 300, 16),
    (Language::Python, 250, 100),
];
/// Each takes a real build or more, and every case.
const MOST_PROOFS: usize = 6;
const LARGEST_BATCH: usize = 96;
const EVERYDAY_COST: i32 = 16;

type Found = Result<Option<Vec<Edit>>, JudgeError>;

/// A version of the program that still fails.
struct Version {
    program: Program,
    /// One for each of the screen's trials.
    outcomes: Vec<Outcome>,
    /// Added to the cost of each of its candidates.
    handicap: i32,
    /// Made when they are first needed.
    candidates: Option<VecDeque<Candidate>>,
    batch_size: usize,
}

struct Search<'a> {
    patient: &'a Patient<'a>,
    screen: Screen<'a>,
    answers: Vec<String>,
    tried: HashSet<Key>,
    first_badness: usize,
    proofs: usize,
}

pub fn run(patient: &Patient) -> Found {
    let Some(start) = rejection::made_to_build(patient)? else { return Ok(None) };
    let answers = patient.prepared.cases.iter().map(|case| case.answer());
    let answers = answers.map(|it| text::decode(&it[..it.len().min(4096)], None).text.into_owned());
    let mut search = Search {
        patient,
        screen: Screen::new(patient, budget(&start, true)),
        answers: Vec::from_iter(answers.take(200).collect::<BTreeSet<_>>()),
        tried: HashSet::new(),
        first_badness: 0,
        proofs: 0,
    };
    if start != *patient.program
        && let Some(edits) = proof::prove(patient, &start)?
    {
        return Ok(Some(edits));
    }
    let Some(outcomes) = search.baseline(&start)? else { return Ok(None) };
    search.first_badness = badness(&outcomes);
    let first = search.version(start, outcomes);
    search.explore(vec![first])
}

/// In candidates. A larger program takes longer to build, and so gets fewer.
fn budget(program: &Program, is_batched: bool) -> i64 {
    let known = BUDGETS.iter().find(|(language, ..)| *language == program.language);
    let (shared, alone) = known.map_or((12, 12), |&(_, shared, alone)| (shared, alone));
    let tokens: usize = Outline::of_program(program).map(|it| it.words().len()).sum();
    if is_batched { (shared * 400 / tokens.max(400) as i64).max(alone) } else { alone }
}

fn badness(outcomes: &[Outcome]) -> usize {
    outcomes.iter().map(|outcome| outcome.badness).sum()
}

impl Version {
    fn probe(&self) -> usize {
        self.outcomes.iter().position(|outcome| !outcome.is_accepted).unwrap_or(0)
    }

    /// Nothing when it has no candidate left.
    fn next_cost(&self) -> Option<i32> {
        let next = self.candidates.as_ref().map_or(Some(0), |all| Some(all.front()?.cost));
        Some(self.handicap + next?)
    }
}

impl Search<'_> {
    /// How the unchanged program does. Nothing if it does not fail again, since then any change would seem to mend it.
    fn baseline(&mut self, program: &Program) -> Result<Option<Vec<Outcome>>, JudgeError> {
        let unchanged = Candidate { file: 0, splices: Vec::new(), cost: 0 };
        for is_batched in [true, false] {
            (self.screen.is_batched, self.screen.budget) =
                (is_batched, budget(program, is_batched));
            let Some(Some(entrant)) = self.screen.build(program, &[&unchanged])?.pop() else {
                continue;
            };
            let outcomes =
                (0..self.screen.trials.len()).map(|trial| self.screen.run(&entrant, trial));
            let outcomes = outcomes.collect::<Result<Vec<_>, _>>()?;
            if outcomes.iter().any(|outcome| !outcome.is_accepted) {
                self.screen.budget = budget(program, is_batched);
                return Ok(Some(outcomes));
            }
        }
        Ok(None)
    }

    /// Lines that are already changed count against it, and progress for it.
    fn version(&self, program: Program, outcomes: Vec<Outcome>) -> Version {
        let lines = edits::size(self.patient.program, &program) as i32;
        let left = (90 * badness(&outcomes) / self.first_badness) as i32;
        let batch_size = if self.screen.is_batched { 24 } else { 1 };
        Version { program, outcomes, handicap: 12 * lines + left, candidates: None, batch_size }
    }

    fn explore(&mut self, mut open: Vec<Version>) -> Found {
        while self.screen.budget > 0 && self.proofs < MOST_PROOFS {
            open.retain(|version| version.next_cost().is_some());
            let Some(version) = open.iter_mut().min_by_key(|version| version.next_cost()) else {
                break;
            };
            let batch = self.next_batch(version);
            let candidates: Vec<_> = batch.iter().map(|(candidate, _)| candidate).collect();
            let entrants = self.screen.build(&version.program, &candidates)?;
            let mut better = Vec::new();
            for ((candidate, program), entrant) in batch.into_iter().zip(entrants) {
                if self.screen.budget <= 0 || self.proofs == MOST_PROOFS {
                    break;
                }
                self.screen.budget -= 1;
                (self.patient.on_progress)(Searched::Candidate);
                let Some(entrant) = entrant else { continue };
                let Some(outcomes) = self.improvement(version, &entrant, candidate.cost)? else {
                    continue;
                };
                if badness(&outcomes) > 0 {
                    better.push(self.version(program, outcomes));
                    continue;
                }
                self.proofs += 1;
                if let Some(edits) = proof::prove(self.patient, &program)? {
                    return Ok(Some(edits));
                }
            }
            better.sort_by_key(|version| version.handicap);
            open.extend(better.into_iter().take(2));
        }
        Ok(None)
    }

    /// The cheapest candidates that are new and small enough, each with the program that it makes.
    fn next_batch(&mut self, version: &mut Version) -> Vec<(Candidate, Program)> {
        let mut waiting =
            version.candidates.take().unwrap_or_else(|| self.candidates(version).into());
        let (mut batch, size) = (Vec::new(), version.batch_size.min(self.screen.budget as usize));
        while batch.len() < size
            && let Some(candidate) = waiting.pop_front()
        {
            let program = candidate.applied_to(&version.program);
            let is_new =
                self.tried.insert(Key::of_files(program.files.iter().map(SourceFile::named_bytes)));
            if is_new
                && (1..=edits::MOST_LINES).contains(&edits::size(self.patient.program, &program))
            {
                batch.push((candidate, program));
            }
        }
        version.candidates = Some(waiting);
        if self.screen.is_batched {
            version.batch_size = LARGEST_BATCH.min(2 * version.batch_size);
        }
        batch
    }

    fn candidates(&self, version: &Version) -> Vec<Candidate> {
        let trials = self.screen.trials.iter().zip(&version.outcomes);
        let misses =
            trials.filter(|((case, _), outcome)| !outcome.is_accepted && !case.answer().is_empty());
        let misses = misses
            .take(3)
            .map(|((case, _), outcome)| (case.answer(), &outcome.output[..]))
            .collect();
        let mut clues = Clues {
            donors: &self.patient.donors,
            misses,
            answers: &self.answers,
            ..Clues::default()
        };
        let tracer = Tracer::new(self.patient.prepared, &version.program);
        let (case, _) = self.screen.trials[version.probe()];
        if let Some((end, report)) = tracer.as_ref().and_then(|tracer| tracer.run(case)) {
            clues.unreached = report.unreached();
            clues.stuck_in = report.running_loop().filter(|_| end != End::Exited(0));
        }
        mend::candidates(&version.program, &clues)
    }

    /// Its outcomes, if it does better on the first failing case and better in all. That case may
    /// need two changes, so an everyday one is tried on the last failing case too.
    fn improvement(
        &mut self,
        version: &Version,
        entrant: &Entrant,
        cost: i32,
    ) -> Result<Option<Vec<Outcome>>, JudgeError> {
        let mut outcomes = version.outcomes.clone();
        let last =
            outcomes.iter().rposition(|it| !it.is_accepted).filter(|_| cost <= EVERYDAY_COST);
        let probes: BTreeSet<_> = last.into_iter().chain([version.probe()]).collect();
        for &probe in &probes {
            outcomes[probe] = self.screen.run(entrant, probe)?;
        }
        if badness(&outcomes) >= badness(&version.outcomes) {
            return Ok(None);
        }
        // A change that breaks a case which passed is no step towards a fix.
        for trial in (0..outcomes.len()).rev().filter(|trial| !probes.contains(trial)) {
            outcomes[trial] = self.screen.run(entrant, trial)?;
            if version.outcomes[trial].is_accepted && !outcomes[trial].is_accepted
                || self.screen.budget < 0
            {
                return Ok(None);
            }
        }
        Ok((badness(&outcomes) < badness(&version.outcomes)).then_some(outcomes))
    }
}
