//! Inputs that no case has, answered by the reference. A few cases let many a wrong change pass.

use crate::make_case::make_case;
use crate::prepared::{Prepared, ReadyCase};
use crate::problem::Case;
use crate::stress::seeded_groups;
use seedjudge_core::model::Invocation;
use seedjudge_lang::fix::inputs::varied;
use std::collections::HashSet;

const MOST_INPUTS: usize = 40;
const LARGEST_INPUT_BYTES: usize = 1024;
/// Each may have cost the reference's whole time limit.
const MOST_REFUSALS: usize = 4;

/// None where fresh seeds do this job better.
pub fn cases(prepared: &Prepared) -> Vec<ReadyCase> {
    let answers = &prepared.problem.answers;
    if answers.reference_program().is_none()
        || answers.interactor().is_some()
        || !seeded_groups(&prepared.problem).is_empty()
    {
        return Vec::new();
    }
    let is_model = |case: &&ReadyCase| {
        let is_small = case.invocation.input.len() <= LARGEST_INPUT_BYTES;
        case.invocation.is_plain() && case.expected.is_plain() && is_small
    };
    let models = prepared.cases.iter().filter(is_model);
    let mut known: HashSet<_> = models.clone().map(|it| it.invocation.input.to_vec()).collect();
    let (mut cases, mut refusals) = (Vec::new(), 0);
    for (seed, model) in (0..4 * MOST_INPUTS as u64).zip(models.cycle()) {
        let input = str::from_utf8(&model.invocation.input).ok().and_then(|it| varied(it, seed));
        let Some(input) = input.filter(|it| known.insert(it.clone().into())) else { continue };
        let invocation = Invocation::with_input(input);
        match make_case(prepared, &Case { group: model.group, invocation, ..Case::default() }) {
            Ok(case) => cases.push(case),
            Err(_) => refusals += 1,
        }
        if cases.len() == MOST_INPUTS || refusals == MOST_REFUSALS {
            break;
        }
    }
    cases
}
