//! Whether a candidate helps, found out with as few runs as will do.

use super::builds::Runnable;
use super::screen::{Outcome, Screen};
use super::version::{Version, badness};
use crate::error::JudgeError;

/// Up to this cost a candidate is tried on two cases, and is kept if it only changes the output.
const EVERYDAY_COST: i32 = 16;

/// What a candidate does to the version that it changes.
pub enum Effect {
    Better(Vec<Outcome>),
    /// No closer on the first failing case, and no further, with another output. These outcomes
    /// end with that case's.
    Different(Vec<Outcome>),
    Endless,
    NoBetter,
}

/// It helps if it does better on the first failing case and better in all. That case may need two
/// changes, so an everyday one is tried on the last failing case too.
pub fn of(
    screen: &mut Screen,
    version: &mut Version,
    runnable: &Runnable,
    cost: i32,
) -> Result<Effect, JudgeError> {
    for new_trial in version.outcomes.len()..screen.trials.len() {
        version.outcomes.push(screen.run(&version.runnable, new_trial)?);
    }
    let (before, first) = (&version.outcomes, version.first_failure());
    let mut outcomes = before.clone();
    outcomes[first] = screen.run(runnable, first)?;
    if outcomes[first].ran_out_of_time && !before[first].ran_out_of_time {
        return Ok(Effect::Endless);
    }
    let is_everyday = cost <= EVERYDAY_COST;
    let last = before.iter().rposition(|it| !it.is_accepted && !it.ran_out_of_time);
    let last = last.filter(|&last| is_everyday && last != first);
    if let Some(last) = last {
        outcomes[last] = screen.run(runnable, last)?;
    }
    if badness(&outcomes) >= badness(before) {
        let is_different = badness(&outcomes) == badness(before)
            && outcomes[first].badness == before[first].badness
            && outcomes[first].output != before[first].output;
        if is_everyday && is_different && !outcomes[first].is_accepted {
            outcomes.truncate(first + 1);
            return Ok(Effect::Different(outcomes));
        }
        return Ok(Effect::NoBetter);
    }
    for trial in (0..outcomes.len()).rev().filter(|&trial| trial != first && Some(trial) != last) {
        outcomes[trial] = screen.run(runnable, trial)?;
        // A change that breaks a case which passed is no step towards a fix.
        let breaks_it = before[trial].is_accepted && !outcomes[trial].is_accepted;
        if breaks_it || screen.budget < 0 {
            return Ok(Effect::NoBetter);
        }
    }
    let is_better = badness(&outcomes) < badness(before);
    Ok(if is_better { Effect::Better(outcomes) } else { Effect::NoBetter })
}
