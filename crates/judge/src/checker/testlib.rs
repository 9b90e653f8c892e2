//! What a testlib checker means by its exit status and its message. Pure.
//!
//! The status alone does not tell: `_pc(N)` exits with N, so 0 may be "no points" and 1 "one in a
//! hundred". And the macros `EJUDGE`, `CONTESTER` and `TESTSYS` each change the statuses.

use crate::score::Partial;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quit {
    Right,
    Wrong,
    WrongFormat,
    Scored(Partial),
    Fault,
}

/// What `TESTSYS` adds to the status of `_pc`.
const TESTSYS_BASE: u32 = 50;

pub fn outcome(status: i32, stderr: &str) -> Quit {
    // The checker's own prints may come first, and the output that it quotes comes after.
    if let Some(outcome) = stderr.lines().find_map(|line| announced(status, line)) {
        return outcome;
    }
    let says = |start| stderr.lines().any(|line| line.starts_with(start));
    let objects = ["wrong answer ", "wrong output format ", "partially correct (", "FAIL "];
    match status {
        0 if !objects.into_iter().any(says) => Quit::Right,
        // An uncaught Python exception exits with 1 too.
        1 if !stderr.contains("Traceback (most recent call last)") => Quit::Wrong,
        2 | 4 | 8 => Quit::WrongFormat,
        7 => points(stderr),
        _ => Quit::Fault,
    }
}

/// The outcome that the line starts with, if testlib can give it with this status.
fn announced(status: i32, line: &str) -> Option<Quit> {
    if let Some(rest) = line.strip_prefix("partially correct (") {
        let percent: u32 = rest.split_once(')')?.0.parse().ok()?;
        let fits = |base: u32| i32::from(base.wrapping_add(percent) as u8) == status;
        let score = Quit::Scored(Partial::Fraction(f64::from(percent) / 100.0));
        return (fits(0) || fits(TESTSYS_BASE)).then_some(score);
    }
    match status {
        0xAC if line.starts_with("ok ") => Some(Quit::Right),
        1 | 5 | 0xAB if line.starts_with("wrong answer ") => Some(Quit::Wrong),
        2 | 4 | 0xAA if line.starts_with("wrong output format ") => Some(Quit::WrongFormat),
        3 | 6 | 0xA3 if line.starts_with("FAIL ") => Some(Quit::Fault),
        7 => line.strip_prefix("points ").map(points),
        _ => None,
    }
}

/// `quitpi` gives words in place of a number, and no score follows from those.
fn points(message: &str) -> Quit {
    let first = message.trim_start().trim_start_matches("points").split_whitespace().next();
    let points = first.and_then(|word| word.parse().ok());
    points.map_or(Quit::Fault, |points| Quit::Scored(Partial::Points(points)))
}

#[cfg(test)]
mod tests {
    use super::Quit::*;
    use super::*;

    #[test]
    fn partial_credit_is_a_percentage_whichever_verdict_has_its_status() {
        for percent in 0..=100 {
            let score = Scored(Partial::Fraction(f64::from(percent) / 100.0));
            for before in ["", "ok so far\n"] {
                let message = format!("{before}partially correct ({percent}) close\n");
                assert_eq!(outcome(percent, &message), score);
                assert_eq!(outcome(percent + 50, &message), score);
            }
        }
    }

    #[test]
    fn each_way_of_building_testlib_gives_the_same_outcomes() {
        let messages: [(_, &[_], _); 7] = [
            ("ok 3 numbers", &[0, 0xAC], Right),
            ("wrong answer 1st numbers differ", &[1, 5, 0xAB], Wrong),
            ("wrong output format Expected integer", &[2, 4, 0xAA], WrongFormat),
            ("unexpected eof Unexpected end of file", &[8], WrongFormat),
            ("FAIL the answer is worse", &[3, 6, 0xA3], Fault),
            ("reading\npoints 2.5 near", &[7], Scored(Partial::Points(2.5))),
            ("points points_info=a,b near", &[7], Fault),
        ];
        for (message, statuses, wanted) in messages {
            for &status in statuses {
                assert_eq!(outcome(status, message), wanted, "{status} {message}");
            }
        }
    }

    #[test]
    fn a_checker_without_testlib_is_taken_by_its_status() {
        let outcomes = [0, 1, 2, 3, 5, 40].map(|status| outcome(status, "as judged"));
        assert_eq!(outcomes, [Right, Wrong, WrongFormat, Fault, Fault, Fault]);
        assert_eq!(outcome(7, "3\n"), Scored(Partial::Points(3.0)));
        assert_eq!(outcome(1, "Traceback (most recent call last):"), Fault);
    }

    #[test]
    fn success_beside_an_objection_is_a_fault() {
        for message in ["wrong answer 2 for 3", "FAIL no answer", "partially correct (40) near"] {
            assert_eq!(outcome(0, message), Fault, "{message}");
        }
    }

    #[test]
    fn a_quoted_output_earns_nothing() {
        assert_eq!(outcome(1, "wrong answer found\npartially correct (1) x"), Wrong);
    }
}
