//! Each case's result in, the submission's score out. Pure.

pub mod breakdown;

use crate::problem::Problem;
use crate::problem::scoring::{Part, Passes, Scoring, Worth};

/// What one case earned. A case that was not run is not accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Credit {
    pub accepted: bool,
    pub partial: Option<Partial>,
}

/// A score that a checker gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Partial {
    Points(f64),
    /// Of the case's points.
    Fraction(f64),
}

/// Checkers print a few decimals, so a third of 100 points may come back a little too large.
const SLACK: f64 = 1e-4;

/// Takes one credit for each case. An error says why a checker's score makes no sense.
pub fn score(problem: &Problem, credits: &[Credit]) -> Result<f64, String> {
    total(&problem.suite.scoring, credits).map(|points| rounded(points.unwrap_or(0.0)))
}

/// Whether the score is the same however the cases after these go.
pub fn is_settled(problem: &Problem, credits: &[Credit]) -> bool {
    let if_the_rest = |accepted| {
        let mut all = credits.to_vec();
        all.resize(problem.suite.case_names().count(), Credit { accepted, partial: None });
        score(problem, &all).ok()
    };
    if_the_rest(true).is_some_and(|best| Some(best) == if_the_rest(false))
}

pub fn max_score(problem: &Problem) -> f64 {
    rounded(problem.suite.scoring.best())
}

/// Seven sevenths of 60 points must come to 60.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

/// A group's points, or nothing when it does not pass.
fn total(group: &Scoring, credits: &[Credit]) -> Result<Option<f64>, String> {
    let credit = |case: usize| credits.get(case).copied().unwrap_or_default();
    if !group.requires.iter().all(|&case| credit(case).accepted) {
        return Ok(None);
    }
    let fault = |cause| format!("in the group `{}`, {cause}", group.name);
    let (mut scores, mut passed) = (Vec::new(), 0);
    for part in &group.parts {
        let (passes, points) = match part {
            Part::Case(case, worth) => {
                (credit(*case).accepted, earned(*worth, credit(*case)).map_err(fault)?)
            }
            Part::Group(inner) => total(inner, credits)?.map_or((false, 0.0), |all| (true, all)),
        };
        scores.push(points);
        passed += usize::from(passes);
        if !passes && group.stops_at_failure {
            break;
        }
    }
    let passes = match group.passes {
        Passes::Always => true,
        Passes::IfAll => passed == scores.len(),
        Passes::IfAny => passed > 0 || scores.is_empty(),
    };
    let points = group.combine.apply(&scores);
    match group.range {
        Some((least, most)) if passes => within(points, least, most).map(Some).map_err(fault),
        _ => Ok(passes.then_some(points)),
    }
}

fn earned(worth: Worth, Credit { accepted, partial }: Credit) -> Result<f64, String> {
    let part_of = |points: f64, partial| match partial {
        Partial::Points(given) => within(given, 0.0, points),
        Partial::Fraction(fraction) => Ok(within(fraction, 0.0, 1.0)? * points),
    };
    match (worth, partial) {
        (Worth::Whole { accepted: points, rejected }, None) => {
            Ok(if accepted { points } else { rejected })
        }
        (Worth::Whole { .. }, Some(_)) => {
            Err("the checker scored a case that takes no score".into())
        }
        (Worth::Open { rejected }, _) if !accepted => Ok(rejected),
        (Worth::Open { .. }, Some(Partial::Points(given))) if given.is_finite() => Ok(given),
        (Worth::Open { .. }, _) => Err("the checker gave an accepted case no points".into()),
        (Worth::Share(points) | Worth::UpTo(points), None) | (Worth::Fixed(points), _) => {
            Ok(if accepted { points } else { 0.0 })
        }
        (Worth::Share(points), Some(partial)) => part_of(points, partial),
        (Worth::UpTo(points), Some(partial)) if accepted => part_of(points, partial),
        (Worth::UpTo(_), Some(_)) => Err("the checker scored a case that it rejected".into()),
    }
}

fn within(score: f64, least: f64, most: f64) -> Result<f64, String> {
    if (least - SLACK..=most + SLACK).contains(&score) {
        return Ok(score.max(least).min(most));
    }
    Err(format!("the score {score} is outside the range {least} to {}", rounded(most)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::scoring::Combine;

    /// `+` is an accepted case and `-` a rejected one.
    fn points(group: &Scoring, results: &str) -> f64 {
        let credit = |result| Credit { accepted: result == '+', partial: None };
        let credits: Vec<_> = results.chars().map(credit).collect();
        rounded(total(group, &credits).unwrap().unwrap_or(0.0))
    }

    #[test]
    fn shares_add_up_to_exactly_the_points() {
        let group = Scoring::of_cases("g", 0..7, Worth::Share(60.0 / 7.0), Combine::Sum);
        assert_eq!((points(&group, "+++++++"), rounded(group.best())), (60.0, 60.0));
        assert_eq!(points(&group, "+------"), 8.571429);
    }

    #[test]
    fn all_or_nothing_loses_everything_to_one_case() {
        let group = Scoring::of_cases("g", 0..3, Worth::Share(60.0), Combine::Min);
        assert_eq!((points(&group, "+++"), points(&group, "+-+")), (60.0, 0.0));
    }

    #[test]
    fn a_group_scores_nothing_without_the_cases_that_it_requires() {
        let group = Scoring::of_cases("g", 1..2, Worth::Fixed(30.0), Combine::Min);
        let group = Scoring { requires: vec![0], ..group };
        assert_eq!((points(&group, "++"), points(&group, "-+")), (30.0, 0.0));
    }

    #[test]
    fn cases_after_a_failure_do_not_count_where_judging_stops() {
        let worth = Worth::Whole { accepted: 1.0, rejected: 0.0 };
        let group = Scoring::of_cases("g", 0..4, worth, Combine::Sum);
        let group = Scoring { stops_at_failure: true, passes: Passes::IfAny, ..group };
        assert_eq!(points(&group, "++-+"), 2.0);
        assert_eq!(points(&Scoring { passes: Passes::IfAll, ..group }, "++-+"), 0.0);
    }

    #[test]
    fn a_checker_gives_points_or_a_fraction() {
        let given = |partial| Credit { accepted: true, partial: Some(partial) };
        assert_eq!(earned(Worth::UpTo(8.0), given(Partial::Points(3.0))), Ok(3.0));
        assert_eq!(earned(Worth::Share(8.0), given(Partial::Fraction(0.25))), Ok(2.0));
    }

    #[test]
    fn a_score_that_makes_no_sense_is_an_error() {
        let given = |accepted, partial| Credit { accepted, partial: Some(partial) };
        for partial in [9.0, -1.0, f64::NAN].map(Partial::Points) {
            assert!(earned(Worth::Share(8.0), given(true, partial)).is_err());
        }
        assert!(earned(Worth::Share(8.0), given(true, Partial::Fraction(1.5))).is_err());
        assert!(earned(Worth::UpTo(8.0), given(false, Partial::Points(1.0))).is_err());
        let whole = Worth::Whole { accepted: 8.0, rejected: 0.0 };
        assert!(earned(whole, given(true, Partial::Points(1.0))).is_err());
        let unscored = Credit { accepted: true, partial: None };
        assert!(earned(Worth::Open { rejected: 0.0 }, unscored).is_err());
    }
}
