//! The export, and a grading of it, say what the server says.

use super::ServedCourse;
use super::decisions::save;
use super::team::{Team, rewritten};
use crate::harness::grade_of;
use serde_json::Value;

#[test]
fn comments_flags_and_withheld_scores_survive_the_export_and_a_regrade() {
    let course = ServedCourse::with("");
    course.add_to_problem("[[rubric]]\nname = 'Style'\npoints = 20\n");
    let server = course.serve("");
    let [ada, bo, teacher] = ["ada", "bo", "teacher"].map(|id| course.sign_in(&server, id));
    let decide = |id, what, typed| {
        save(&teacher, &format!("/teacher/sum/students/{id}.html"), what, typed).is(303)
    };
    ada.graded("broken.c");
    decide("ada", "marks", "mark+Style=5&comment=-+bad+names%0A-+ok");
    ada.graded("right.c");
    for id in ["bo", "cy"] {
        decide(id, "score", "score=50&reason=Oral");
    }
    bo.graded("right.c");
    let database = rusqlite::Connection::open(course.0.path("prog/course.db")).unwrap();
    let fail = "UPDATE judgements SET verdict = 'JE', score = NULL WHERE run = 2";
    database.execute(fail, []).unwrap();

    let exported = course.0.run("course export prog").exits(0).says("ada has no score");
    let check = || {
        let book: Value =
            serde_json::from_str(&course.0.read("export/grades/gradebook.json")).unwrap();
        let [ada, bo, cy] = ["ada", "bo", "cy"].map(|id| grade_of(&book, id));
        assert_eq!(ada["marks"]["comment"], "- bad names\n- ok");
        assert!(ada["score"].is_null() && ada["adjustments"].to_string().contains("may be better"));
        let is_flagged =
            |grade: &Value| grade["adjustments"].to_string().contains("\"stale\":true");
        assert!(is_flagged(bo) && !is_flagged(cy));
        assert_eq!([&bo["score"], &cy["score"]], [50.0; 2]);
    };
    check();
    let command = exported.stdout.lines().last().unwrap().trim();
    course.0.run(command.strip_prefix("seedjudge ").unwrap()).says("No score moved");
    check();
}

#[test]
fn comments_on_lines_and_their_points_are_in_the_export_and_survive_grading_it() {
    let team = Team::with("marks = 'held'", &["ada", "bo"]);
    let (ada, teacher, course) = (team.sign_in("ada"), &team.teacher, &team.course.0);
    teacher.comment("ada", "line=1&text=Earlier+remark&change=-9").is(303);
    ada.feedback(ada.hand_in(&rewritten()));
    for (id, line, mark) in [("ada", 4, 20), ("bo", 5, 1)] {
        teacher.comment(id, &format!("line={line}&text=Name+these&change=-2.5")).is(303);
        teacher.mark(id, mark);
    }
    let exported = course.run("course export prog").exits(0).says("held");
    let check = || {
        let book: Value =
            serde_json::from_str(&course.read("export/grades/gradebook.json")).unwrap();
        assert_eq!(["ada", "bo"].map(|id| &grade_of(&book, id)["score"]), [117.5, 100.0]);
        let pages =
            ["html", "txt"].map(|it| course.read(&format!("export/grades/feedback/ada.{it}")));
        let evidence = course.run("evidence export/grades ada").exits(0).stdout;
        for text in pages.iter().chain([&evidence]) {
            for words in ["line 4", "Name these", "Style -2.5", "earlier version", "Earlier remark"]
            {
                assert!(text.contains(words), "no {words:?} in {text}");
            }
        }
    };
    check();
    let command = exported.stdout.lines().last().unwrap().trim();
    course.run(command.strip_prefix("seedjudge ").unwrap()).says("No score moved");
    check();
}
