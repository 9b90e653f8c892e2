//! A score taken apart into groups, so that a student can work it out. Pure.

use super::{Credit, rounded, total};
use crate::problem::scoring::{Combine, Part, Passes, Scoring};
use seedjudge_core::model::{Counting, GroupScore};

/// The smallest groups whose points add up to the score.
pub fn groups(scoring: &Scoring, credits: &[Credit]) -> Vec<GroupScore> {
    let whole = group_score(scoring, credits);
    let inner = scoring.parts.iter().map(|part| match part {
        Part::Group(inner) => Some(groups(inner, credits)),
        Part::Case(..) => None,
    });
    let inner = inner.collect::<Option<Vec<_>>>().unwrap_or_default().concat();
    let adds_up = is_close(inner.iter().map(|group| group.points).sum(), whole.points);
    if !inner.is_empty() && adds_up && scoring.combine == Combine::Sum {
        inner
    } else {
        vec![whole]
    }
}

fn group_score(group: &Scoring, credits: &[Credit]) -> GroupScore {
    let is_accepted = |case: &usize| credits.get(*case).is_some_and(|credit| credit.accepted);
    let cases = cases_of(group);
    let passed = cases.iter().copied().filter(is_accepted).count();
    let (points, best) = (total(group, credits).ok().flatten().unwrap_or(0.0), group.best());
    let is_all_or_nothing = is_close(points, if passed == cases.len() { best } else { 0.0 });
    let counting = match group.combine {
        _ if !group.requires.iter().all(is_accepted) => Counting::Blocked,
        _ if group.passes == Passes::IfAll && is_all_or_nothing => Counting::AllOrNothing,
        Combine::Min if is_all_or_nothing => Counting::AllOrNothing,
        Combine::Min => Counting::Lowest,
        Combine::Max => Counting::Highest,
        _ if group.stops_at_failure => Counting::UntilFailure,
        _ if is_close(points, best * passed as f64 / cases.len() as f64) => Counting::EqualShares,
        Combine::Sum => Counting::Sum,
        Combine::Average => Counting::Average,
    };
    GroupScore {
        name: group.name.clone(),
        passed,
        cases: cases.len(),
        points: rounded(points),
        max_points: best.is_finite().then(|| rounded(best)),
        counting,
    }
}

fn cases_of(group: &Scoring) -> Vec<usize> {
    let cases = |part: &Part| match part {
        Part::Case(case, _) => vec![*case],
        Part::Group(inner) => cases_of(inner),
    };
    group.parts.iter().flat_map(cases).collect()
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-4
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::scoring::Worth;
    use crate::score::Partial;

    /// `+` is an accepted case, `-` a rejected one, and `~` one that a checker gave half.
    fn told(scoring: &Scoring, results: &str) -> Vec<(String, f64, Counting)> {
        let credit = |it| Credit {
            accepted: it != '-',
            partial: (it == '~').then_some(Partial::Fraction(0.5)),
        };
        let groups = groups(scoring, &results.chars().map(credit).collect::<Vec<_>>());
        groups.into_iter().map(|it| (it.name, it.points, it.counting)).collect()
    }

    fn two_groups() -> Scoring {
        let each = Scoring::of_cases("each", 0..2, Worth::Share(20.0), Combine::Sum);
        let all = Scoring::of_cases("all", 2..4, Worth::Share(60.0), Combine::Min);
        Scoring {
            name: "top".into(),
            parts: vec![Part::Group(each), Part::Group(all)],
            ..Scoring::default()
        }
    }

    #[test]
    fn each_group_says_how_its_points_came_about() {
        let expected = [
            ("each".into(), 20.0, Counting::EqualShares),
            ("all".into(), 0.0, Counting::AllOrNothing),
        ];
        assert_eq!(told(&two_groups(), "+-+-"), expected);
        let expected =
            [("each".into(), 30.0, Counting::Sum), ("all".into(), 30.0, Counting::Lowest)];
        assert_eq!(told(&two_groups(), "+~+~"), expected);
    }

    #[test]
    fn groups_that_do_not_add_up_to_the_score_are_shown_as_one() {
        let blocked = Scoring { requires: vec![0], ..two_groups() };
        assert_eq!(told(&blocked, "-+++"), [("top".into(), 0.0, Counting::Blocked)]);
        assert_eq!(told(&blocked, "++++").len(), 2);
        let best = Scoring { combine: Combine::Max, ..two_groups() };
        assert_eq!(told(&best, "++++"), [("top".into(), 60.0, Counting::Highest)]);
    }
}
