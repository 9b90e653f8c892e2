use super::*;
use proptest::prelude::*;
use test_support::seeded;

const RULES: Scoring = Scoring { teams: 4, problems: 3, penalty: 20, freeze: None };

/// Each run is `TIME TEAM PROBLEM VERDICT`.
fn runs(lines: &[&str]) -> Vec<Run> {
    let run = |line: &&str| {
        let words: Vec<_> = line.split(' ').collect();
        Run {
            time: words[0].parse().unwrap(),
            team: words[1].parse().unwrap(),
            problem: words[2].parse().unwrap(),
            verdict: Verdict::from_code(words[3]),
        }
    };
    lines.iter().map(run).collect()
}

fn frozen_at(time: &str) -> Scoring {
    Scoring { freeze: time.parse().ok(), ..RULES }
}

#[test]
fn a_solve_costs_its_floored_minute_and_its_earlier_rejections() {
    let runs =
        runs(&["1 0 0 WA", "2 0 0 CE", "3 0 0 PE", "0:10:59 0 0 AC", "11 0 0 WA", "12 0 1 TLE"]);
    let row = &standings(&runs, RULES)[0];
    assert_eq!((row.solved, row.penalty, row.cells[0].tries, row.cells[1].tries), (1, 50, 3, 1));
}

#[test]
fn a_run_that_could_not_be_judged_stays_pending_and_costs_nothing() {
    let row = &standings(&runs(&["1 0 0 JE", "2 0 0 waiting", "5 0 0 AC"]), RULES)[0];
    assert_eq!((row.penalty, row.cells[0].pending), (5, 2));
}

#[test]
fn the_earlier_last_solve_breaks_a_tie_and_full_ties_share_a_rank() {
    let runs =
        runs(&["10 0 0 AC", "30 0 1 AC", "20 1 0 AC", "20 1 1 AC", "20 2 0 AC", "0:20:30 2 1 AC"]);
    let ranks: Vec<_> = standings(&runs, RULES).iter().map(|row| (row.team, row.rank)).collect();
    assert_eq!(ranks, [(1, 1), (2, 1), (0, 3), (3, 4)]);
}

#[test]
fn every_frozen_run_is_pending_unless_the_problem_was_solved_before() {
    let runs = runs(&["59 0 1 AC", "60 0 0 CE", "61 0 0 AC", "62 0 0 WA", "63 0 1 WA"]);
    let row = &standings(&runs, frozen_at("60"))[0];
    assert_eq!((row.solved, row.cells[0].pending, row.cells[1].pending), (1, 3, 0));
}

#[test]
fn the_first_solve_goes_by_the_second_and_waits_for_earlier_runs() {
    let runs = runs(&["0:05:30 0 0 AC", "0:05:10 1 0 AC", "6 2 1 waiting", "7 3 1 AC"]);
    let firsts: Vec<_> = standings(&runs, RULES)
        .iter()
        .filter(|row| row.cells.iter().any(|cell| cell.first_solve))
        .map(|row| row.team)
        .collect();
    assert_eq!(firsts, [1]);
}

fn any_verdict() -> impl Strategy<Value = Option<Verdict>> {
    let any = proptest::option::of(proptest::sample::select(&Verdict::ALL[..]));
    prop_oneof![Just(Some(Verdict::Accepted)), any.clone(), any]
}

/// In order of time, no two at the same moment.
fn any_runs() -> impl Strategy<Value = Vec<Run>> {
    let run = (0..RULES.teams, 0..RULES.problems, any_verdict());
    proptest::collection::btree_map(0..7_200_000u64, run, 0..40).prop_map(|runs| {
        let run = |(millis, (team, problem, verdict))| Run {
            time: Elapsed::from_millis(millis).unwrap(),
            team,
            problem,
            verdict,
        };
        runs.into_iter().map(run).collect()
    })
}

/// The rules once more, a team at a time and with no running state.
fn score_by_the_book(runs: &[Run], team: usize) -> (usize, u64, Option<u64>) {
    let solve = |problem| {
        let own = || runs.iter().filter(move |run| (run.team, run.problem) == (team, problem));
        let accepted = own().find(|run| run.verdict == Some(Verdict::Accepted))?.time;
        let free = [None, Some(Verdict::CompileError), Some(Verdict::JudgeError)];
        let rejections = own().filter(|run| run.time < accepted && !free.contains(&run.verdict));
        Some((accepted.minute(), rejections.count() as u64))
    };
    let solves: Vec<_> = (0..RULES.problems).filter_map(solve).collect();
    let penalty = solves.iter().map(|(minute, rejections)| minute + 20 * rejections).sum();
    (solves.len(), penalty, solves.iter().map(|solve| solve.0).max())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_rank_is_one_more_than_the_teams_that_did_better(runs in any_runs()) {
        let merit = |team| {
            let (solved, penalty, last) = score_by_the_book(&runs, team);
            (Reverse(solved), penalty, last)
        };
        let rows = standings(&runs, RULES);
        prop_assert!(rows.is_sorted_by_key(|row| row.rank));
        for row in rows {
            prop_assert_eq!((Reverse(row.solved), row.penalty, row.last_solve), merit(row.team));
            let better = (0..RULES.teams).filter(|&other| merit(other) < merit(row.team));
            prop_assert_eq!(row.rank, better.count() + 1);
        }
    }

    #[test]
    fn the_order_of_the_log_does_not_matter(
        (runs, shuffled) in any_runs().prop_flat_map(|runs| (Just(runs.clone()), Just(runs).prop_shuffle()))
    ) {
        prop_assert_eq!(standings(&runs, RULES), standings(&shuffled, RULES));
    }

    #[test]
    fn a_frozen_board_is_the_same_whatever_the_frozen_verdicts(
        runs in any_runs(),
        others in proptest::collection::vec(any_verdict(), 40),
    ) {
        let rules = frozen_at("60");
        let mut changed = runs.clone();
        for (run, other) in changed.iter_mut().zip(others) {
            if run.time.minute() >= 60 {
                run.verdict = other;
            }
        }
        prop_assert_eq!(standings(&runs, rules), standings(&changed, rules));
    }
}
