use super::sample::{self, SECRET};
use super::{for_students, pages};
use crate::report::feedback_html;
use seedjudge_core::model::Verdict;

#[test]
fn feedback_as_text() {
    let pages = pages(&sample::gradebook(), false);
    let texts = ["bo", "echo", "gus"].map(|id| pages[&format!("feedback/{id}.txt")].as_str());
    insta::assert_snapshot!(texts.join("\n========\n"));
}

#[test]
fn a_hidden_case_reaches_a_student_only_when_revealed() {
    let gradebook = sample::only("echo");
    for report in for_students(&gradebook, false) {
        assert!(report.contains("hidden case 1") && !report.contains("It repeats its input."));
        assert!(!["987 ms", "0.987", SECRET].iter().any(|it| report.contains(it)), "{report}");
    }
    for report in for_students(&gradebook, true) {
        assert!(report.contains(&format!("It printed {SECRET}.")), "{report}");
        assert!(report.contains(&format!("--seed {SECRET}")), "{report}");
    }
}

#[test]
fn the_teachers_paths_and_the_checkers_message_are_never_revealed() {
    for id in ["bo", "gus", "=1+1"] {
        for report in for_students(&sample::only(id), true) {
            assert!(!report.contains("week 3") && !report.contains("battle.toml"), "{report}");
            assert!(!report.contains("for the jury"), "{report}");
        }
    }
    let pages = pages(&sample::only("=1+1"), false);
    assert!(pages.values().any(|page| page.contains("for the jury") && page.contains("week 3")));
}

#[test]
fn a_fault_of_the_judge_is_explained_to_the_teacher_alone() {
    let mut gradebook = sample::only("bo");
    let grade = &mut gradebook.problems[0].submissions[0];
    (grade.verdict, grade.score, grade.raw_score) = (Verdict::JudgeError, None, None);
    grade.notes = vec![format!("check.rs crashed on seed-{SECRET}")];
    grade.cases[0].verdict = Some(Verdict::JudgeError);
    grade.cases[0].reason = Some("check.rs crashed".into());
    for report in for_students(&gradebook, false) {
        assert!(report.contains("The judge failed") && !report.contains("check.rs"), "{report}");
    }
    assert!(pages(&gradebook, false)["index.html"].contains("check.rs crashed"));
}

#[test]
fn one_page_covers_all_of_a_students_problems_and_nobody_else() {
    let mut gradebook = sample::gradebook();
    let mut second = sample::only("bo").problems.remove(0);
    second.title = "Sums".into();
    gradebook.problems.push(second);
    let pages = pages(&gradebook, false);
    assert_eq!(pages.len(), 1 + 3 * gradebook.problems[0].submissions.len());
    assert_eq!(pages["feedback/bo.html"], feedback_html(&gradebook, "bo", false));
    let text = &pages["feedback/bo.txt"];
    assert!(text.contains("Battle: bo") && text.contains("Sums: bo") && !text.contains("cy"));
    assert!(!pages["feedback/cy.txt"].contains("Sums"));
}
