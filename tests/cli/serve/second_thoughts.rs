//! Marks and comments, when the rubric, the work or its owner turns out to be another.

use super::decisions::{rubric, save};
use super::team::{Team, page_of, rewritten};

#[test]
fn a_marker_who_saves_during_a_change_of_the_rubric_neither_confirms_nor_drops_an_old_mark() {
    let course = Team::course("");
    course.add_to_problem(&rubric(&[("Style", 20), ("Design", 10)]));
    let team = Team::serving(course);
    team.sign_in("ada").graded("right.c");
    let (teacher, sam, ada) = (&team.teacher, team.sign_in("sam"), page_of("ada"));
    save(&sam, &ada, "marks", "mark+Style=7&mark+Design=6").is(303);
    team.course.add_to_problem(&rubric(&[("Style", 10), ("Structure", 10)]));
    teacher.post("/teacher/sum/", "").is(303);

    sam.get(&ada).hides(&["value=\"7\""]);
    save(&sam, &ada, "marks", "mark+Style=&mark+Structure=&comment=Read").is(303);
    teacher.post("/teacher/sum/marks", "marks=Style+(20)&answer=scale+Style").is(303);
    teacher.post("/teacher/sum/marks", "marks=Design+(10)&answer=keep+Structure").is(303);
    assert_eq!(team.score("ada"), "109.5");
}

#[test]
fn nothing_of_a_hand_in_that_is_taken_back_reaches_the_student() {
    let team = Team::with("", &[]);
    let (teacher, ada) = (&team.teacher, team.sign_in("ada"));
    teacher.hand_in_for("ada", "").is(303);
    teacher.once("/hand-ins/1", |page| !page.contains("will appear here"));
    teacher.mark("ada", 13);
    teacher.comment("ada", "line=1&text=On+the+wrong+file&change=-2").is(303);
    for wanted in ["", "111", ""] {
        let entry = if team.latest_entry() == 3 { 1 } else { team.latest_entry() };
        teacher.undo(entry).is(303);
        assert_eq!(team.score("ada"), wanted);
    }
    ada.feedback(ada.hand_in(&rewritten())).hides(&["wrong file", "earlier version", "<b>13<"]);
}

#[test]
fn an_assistant_does_not_read_a_comment_that_only_another_section_has() {
    let team = Team::with("", &["ada", "bo", "cy"]);
    let (teacher, sam) = (&team.teacher, team.sign_in("sam"));
    teacher.comment("cy", "line=1&text=Copied").is(303);
    let seen = crate::client::between(
        &teacher.get("/teacher/sum/comments").text,
        "name=\"seen\" value=\"",
        "\"",
    )
    .to_owned();
    teacher
        .post("/teacher/sum/comments", &format!("id=1&seen={seen}&text=Copied+from+Dee"))
        .is(303);
    for address in [&page_of("ada"), "/teacher/sum/comments", "/history"] {
        sam.get(address).is(200).hides(&["Copied"]);
    }
    sam.get("/teacher/sum/alike?student=ada&comment=1").is(404);
    sam.comment("ada", "line=1&reuse=1").is(400).hides(&["Copied"]);
    sam.post("/teacher/sum/comments", "id=1&text=Mine").is(404).hides(&["Copied"]);
    sam.undo(team.latest_entry()).is(404);

    teacher.comment("ada", "line=1&reuse=1").is(303);
    sam.comment("bo", "line=1&reuse=1").is(303);
}

#[test]
fn the_points_of_a_comment_on_earlier_work_are_in_no_mark_beside_the_new_work() {
    let team = Team::with("", &["ada"]);
    team.teacher.mark("ada", 17);
    team.teacher.comment("ada", "line=1&text=Unclear&change=-2").is(303);
    let ada = team.sign_in("ada");
    ada.feedback(ada.hand_in(&rewritten())).says("<b>17</b>").hides(&["<b>15</b>"]);
}

#[test]
fn an_export_does_not_ask_for_marks_where_an_override_gives_the_score() {
    let team = Team::with("", &["ada"]);
    save(&team.teacher, &page_of("ada"), "score", "score=93&reason=Oral").is(303);
    let told = team.course.0.run("course export prog").exits(0);
    assert!(!told.stderr.contains("no score"), "{}", told.stderr);
}
