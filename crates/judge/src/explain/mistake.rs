//! Whether a submission fails just as one of the problem's known mistakes does.

use super::inquiry::Inquiry;
use crate::problem::Mistake;
use crate::runner::{Judged, Runner, judge_tool};
use seedjudge_core::cache::Key;
use seedjudge_core::compare::tokens;
use seedjudge_core::model::{Cause, Hint, Verdict, prose};
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Each costs a whole time limit, and more would tell little.
const TIMEOUTS_COMPARED: usize = 2;

/// A mistake is looked at further only if it shares one of so many failures, the smallest.
const FAILURES_TO_START_FROM: usize = 3;

type Slot = Arc<OnceLock<Option<Behaviour>>>;

/// By the mistake's position, and the case's group and digest. Only what is asked for is run.
pub type Behaviours = Mutex<HashMap<(usize, usize, String), Slot>>;

#[derive(Clone)]
pub struct Behaviour {
    verdict: Verdict,
    /// The first difference, or the kind of crash.
    reason: Option<String>,
    /// A hash of a wrong answer that is blind to layout. Absent where the output was not kept.
    tokens: Option<Key>,
    /// It ends normally, having printed something that is not the answer.
    prints_wrongly: bool,
}

impl Behaviour {
    fn of(judged: &Judged) -> Self {
        let verdict = judged.ruling.verdict;
        let execution = judged.execution.as_ref().filter(|_| verdict == Verdict::WrongAnswer);
        let tokens = execution.map(|execution| {
            let spaced = tokens(&execution.stdout).flat_map(|token| token.iter().chain(b" "));
            Key::of_bytes(&spaced.copied().collect::<Vec<_>>())
        });
        let prints_wrongly = matches!(verdict, Verdict::WrongAnswer | Verdict::Presentation)
            && judged.output_key != Key::of_bytes(b"");
        Self { verdict, reason: judged.ruling.reason.clone(), tokens, prints_wrongly }
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.verdict, &self.reason) == (other.verdict, &other.reason)
            && self.tokens.zip(other.tokens).is_none_or(|(own, other)| own == other)
    }
}

impl Inquiry<'_> {
    /// One mistake that accounts for every case, or else two that do so together.
    pub(super) fn known_mistakes(&self, known: &Behaviours) -> Vec<Hint> {
        let mistakes = &self.prepared.problem.checks.mistakes;
        // A hint would say what the student's tests are to catch.
        if mistakes.is_empty() || self.prepared.problem.suite.has_student_tests() {
            return Vec::new();
        }
        let mut own = self.own_behaviours();
        let shares_a_failure = |&index: &usize| {
            let failures = own.iter().filter(|(_, own)| own.verdict != Verdict::Accepted);
            failures.take(FAILURES_TO_START_FROM).any(|(case, own)| {
                self.behaviour(known, index, *case).is_some_and(|known| known.is_like(own))
            })
        };
        let likely: Vec<_> = (0..mistakes.len()).filter(shares_a_failure).collect();
        if likely.is_empty() || self.add_skipped_cases(&mut own).is_none() || !is_telling(&own) {
            return Vec::new();
        }
        let pairs = likely.iter().flat_map(|&first| {
            (0..mistakes.len())
                .filter(move |&second| second != first)
                .map(move |second| vec![first, second])
        });
        let mut choices = likely.iter().map(|&only| vec![only]).chain(pairs);
        let mut chosen =
            choices.find(|chosen| self.account_for(known, chosen, &own)).unwrap_or_default();
        chosen.sort_unstable();
        chosen.into_iter().map(|index| hint_of(&mistakes[index])).collect()
    }

    /// Where one of them fails, the submission fails just so; where several do, it fails somehow;
    /// and it passes the rest. Each must be the only one to fail somewhere.
    fn account_for(
        &self,
        known: &Behaviours,
        chosen: &[usize],
        own: &[(usize, Behaviour)],
    ) -> bool {
        let mut needed = BTreeSet::new();
        let is_accounted_for = |(case, own): &(usize, Behaviour)| {
            let each =
                chosen.iter().map(|&index| Some((index, self.behaviour(known, index, *case)?)));
            let Some(mut failing) = each.collect::<Option<Vec<_>>>() else { return false };
            failing.retain(|(_, known)| known.verdict != Verdict::Accepted);
            match &failing[..] {
                [] => own.verdict == Verdict::Accepted,
                [(index, only)] => {
                    needed.insert(*index);
                    only.is_like(own)
                }
                _ => own.verdict != Verdict::Accepted,
            }
        };
        own.iter().all(is_accounted_for) && needed.len() == chosen.len()
    }

    /// A contest stops at the first failure, which alone says little.
    fn add_skipped_cases(&self, own: &mut Vec<(usize, Behaviour)>) -> Option<()> {
        let mut timeouts = self.count(Verdict::TimeLimit);
        let skipped = self.subject.judged.len()..self.prepared.cases.len();
        if skipped.is_empty() {
            return Some(());
        }
        let runner = Runner::new(self.prepared, self.subject.build?.clone());
        for case in skipped.filter(|&case| self.may_read(&self.prepared.cases[case])) {
            if timeouts >= TIMEOUTS_COMPARED {
                break;
            }
            let behaviour = Behaviour::of(&runner.judge(&self.prepared.cases[case]).ok()?);
            timeouts += usize::from(behaviour.verdict == Verdict::TimeLimit);
            own.push((case, behaviour));
        }
        runner.records.save();
        Some(())
    }

    /// Small failing cases first, since they rule a mistake out soonest.
    fn own_behaviours(&self) -> Vec<(usize, Behaviour)> {
        let all = self.cases().map(|(index, _, judged)| (index, Behaviour::of(judged)));
        let (timeouts, mut others): (Vec<_>, Vec<_>) =
            all.partition(|(_, own)| own.verdict == Verdict::TimeLimit);
        others.sort_by_key(|(case, own)| {
            (own.verdict == Verdict::Accepted, self.prepared.cases[*case].invocation.input.len())
        });
        others.extend(timeouts.into_iter().take(TIMEOUTS_COMPARED));
        others
    }

    fn behaviour(&self, known: &Behaviours, index: usize, case: usize) -> Option<Behaviour> {
        let mistake = &self.prepared.problem.checks.mistakes[index];
        let case = &self.prepared.cases[case];
        let slot = {
            let mut slots = known.lock().unwrap_or_else(PoisonError::into_inner);
            slots.entry((index, case.group, case.record.digest.clone())).or_default().clone()
        };
        slot.get_or_init(|| Some(Behaviour::of(&judge_tool(self.prepared, &mistake.tool, case)?)))
            .clone()
    }
}

/// Any broken program may crash, hang or print nothing on every case.
fn is_telling(own: &[(usize, Behaviour)]) -> bool {
    own.iter().any(|(_, own)| own.verdict == Verdict::Accepted || own.prints_wrongly)
}

fn hint_of(mistake: &Mistake) -> Hint {
    let text = prose::inline(&mistake.hint.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    Hint::new(Cause::KnownMistake, text)
}
