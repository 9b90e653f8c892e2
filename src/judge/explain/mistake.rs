//! Whether a submission fails just as one of the problem's known mistakes does.

use super::inquiry::Inquiry;
use crate::cache::Key;
use crate::compare::tokens;
use crate::diagnose::Cause;
use crate::judge::prepared::ReadyCase;
use crate::judge::runner::{Judged, Runner};
use crate::model::{Hint, Verdict, prose};
use crate::problem::Mistake;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Each costs a whole time limit, and more would tell little.
const TIMEOUTS_COMPARED: usize = 2;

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
}

impl Behaviour {
    fn of(judged: &Judged) -> Self {
        let verdict = judged.ruling.verdict;
        let execution = judged.execution.as_ref().filter(|_| verdict == Verdict::WrongAnswer);
        let tokens = execution.map(|execution| {
            let spaced = tokens(&execution.stdout).flat_map(|token| token.iter().chain(b" "));
            Key::of_bytes(&spaced.copied().collect::<Vec<_>>())
        });
        Self { verdict, reason: judged.ruling.reason.clone(), tokens }
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.verdict, &self.reason) == (other.verdict, &other.reason)
            && self.tokens.zip(other.tokens).is_none_or(|(own, other)| own == other)
    }
}

impl Inquiry<'_> {
    /// The hint is the author's own sentence, so it gives nothing of a hidden case away.
    pub(super) fn known_mistake(&self, known: &Behaviours) -> Option<Hint> {
        let mistakes = &self.prepared.problem.checks.mistakes;
        if mistakes.is_empty() || !self.is_telling() {
            return None;
        }
        let own = self.own_behaviours();
        let fails_alike = |&(index, mistake): &(usize, &Mistake)| {
            own.iter().all(|(case, own)| {
                self.behaviour(known, index, mistake, *case).is_some_and(|known| known.is_like(own))
            })
        };
        let (_, mistake) = mistakes.iter().enumerate().find(fails_alike)?;
        let text =
            prose::inline(&mistake.hint.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
        Some(Hint { code: Cause::KnownMistake.code().to_owned(), text, withheld_text: None })
    }

    /// Any broken program may crash, hang or print nothing on every case.
    fn is_telling(&self) -> bool {
        let prints_something = |judged: &Judged| {
            matches!(judged.ruling.verdict, Verdict::WrongAnswer | Verdict::Presentation)
                && judged.output_key != Key::of_bytes(b"")
        };
        self.count(Verdict::Accepted) > 0 || self.subject.judged.iter().any(prints_something)
    }

    /// Small failing cases first, since they rule a mistake out soonest.
    fn own_behaviours(&self) -> Vec<(usize, Behaviour)> {
        let all = self.subject.judged.iter().map(Behaviour::of).enumerate();
        let (timeouts, mut others): (Vec<_>, Vec<_>) =
            all.partition(|(_, own)| own.verdict == Verdict::TimeLimit);
        others.sort_by_key(|(case, own)| {
            (own.verdict == Verdict::Accepted, self.prepared.cases[*case].invocation.input.len())
        });
        others.extend(timeouts.into_iter().take(TIMEOUTS_COMPARED));
        others
    }

    fn behaviour(
        &self,
        known: &Behaviours,
        index: usize,
        mistake: &Mistake,
        case: usize,
    ) -> Option<Behaviour> {
        let case = &self.prepared.cases[case];
        let slot = {
            let mut slots = known.lock().unwrap_or_else(PoisonError::into_inner);
            slots.entry((index, case.group, case.record.digest.clone())).or_default().clone()
        };
        slot.get_or_init(|| self.run_mistake(mistake, case)).clone()
    }

    fn run_mistake(&self, mistake: &Mistake, case: &ReadyCase) -> Option<Behaviour> {
        let runner = Runner::new(self.prepared, self.prepared.tool(&mistake.tool).ok()?);
        let judged = runner.judge(case).ok()?;
        runner.remember();
        Some(Behaviour::of(&judged))
    }
}
