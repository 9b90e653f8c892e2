//! Comments on lines, and their points.

use super::decisions::change_rubric;
use super::team::{Team, page_of, rewritten};
use super::{SUM, source};
use crate::client::{Page, Visitor, between};
use crate::harness::has;

const COMMENTS: &str = "/teacher/sum/comments";

/// Of the first comment, as its page is now.
pub fn edit(marker: &Visitor, fields: &str) -> Page {
    let page = marker.get(COMMENTS).text;
    let seen = between(page.split_once("id=\"comment-1\"").unwrap().1, "\"seen\" value=\"", "\"");
    marker.post(COMMENTS, &format!("id=1&item=Style&seen={seen}&{fields}"))
}

#[test]
fn points_add_to_a_mark_within_its_item_and_an_edit_reaches_all_who_have_them() {
    let team = Team::with("", &["ada", "bo", "cy"]);
    let (sam, teacher) = (team.sign_in("sam"), &team.teacher);
    let scores = || ["ada", "bo", "cy"].map(|id| team.score(id));
    sam.comment("ada", "line=4&text=Name+these&change=-2").is(303);
    for (id, line) in [("ada", 6), ("ada", 6), ("bo", 4)] {
        sam.comment(id, &format!("line={line}&reuse=1")).is(303);
    }
    assert_eq!(scores(), [""; 3]);
    for (id, mark) in [("ada", 20), ("bo", 1), ("cy", 19)] {
        teacher.mark(id, mark);
    }
    teacher.comment("cy", "line=1&text=Neat&change=%2B3").is(303);
    assert_eq!(scores(), ["116", "100", "120"]);

    edit(&sam, "text=Name+them&change=-0,5").is(303);
    assert_eq!(scores(), ["119", "100.5", "120"]);
    team.sign_in("bo").get("/hand-ins/2").says("Name them").says("-0.5").hides(&["Name these"]);
    let stale = "id=1&seen=old&text=Mine";
    teacher.post(COMMENTS, stale).is(409).says("Name them").says(">Mine<");

    teacher.comment("cy", "line=2&reuse=1").is(303);
    edit(&sam, "text=Gone").is(403).says("outside your sections").says(">Gone<");
    sam.undo(team.course.number("SELECT entry FROM steps WHERE account IS NULL")).is(403);
    let key = between(&sam.get(&page_of("ada")).text, "name=\"remove\" value=\"", "\"").to_owned();
    sam.comment("ada", &format!("remove={key}")).is(303);
    assert_eq!(scores(), ["119.5", "100.5", "120"]);
}

#[test]
fn a_comment_in_a_notebook_is_named_by_its_cell_even_once_the_work_is_replaced() {
    if !has("python3") {
        return;
    }
    let team = Team::with("counts = 'last'", &[]);
    let (ada, teacher) = (team.sign_in("ada"), &team.teacher);
    let notebook = br#"{"cells": [{"cell_type": "code", "source": "a = 1"},
        {"cell_type": "code", "source": "b = 2\nprint(a + b)"}]}"#;
    ada.feedback(ada.upload(SUM, &[], &[("lab.ipynb", notebook)]).unwrap());
    for line in ["1", "3", "2:3", "2:0", ""] {
        teacher.comment("ada", &format!("line={line}&text=No")).is(400).says("as in 3:2");
    }
    teacher.comment("ada", "line=2:2&text=Read+them").is(303);
    teacher.get("/history").says("lab.ipynb, line 2:2: Read them");
    ada.graded("right.c").says("lab.ipynb, line 2:2 of an earlier version");
}

#[test]
fn a_student_can_have_two_hundred_comments_and_no_more() {
    let team = Team::with("", &["ada"]);
    for number in 0..200 {
        team.teacher.comment("ada", &format!("line=1&text=Remark+{number}")).is(303);
    }
    team.teacher
        .comment("ada", "line=1&text=One+more")
        .is(400)
        .says("limit is 200")
        .says("One more");
    assert_eq!(team.course.number("SELECT count(*) FROM comments"), 200);
}

#[test]
fn a_refused_comment_keeps_what_was_typed_and_any_words_stay_text() {
    let team = Team::with("", &["ada"]);
    let teacher = &team.teacher;
    for (fields, why) in [
        ("line=0", "a line from 1 to 8"),
        ("line=9", "a line from 1 to 8"),
        ("line=1&file=other.c", "a source of this work"),
        ("line=1&change=2", "with its sign"),
        ("line=1&change=-21", "from -20"),
        ("line=1&change=-NaN", "from -20"),
        ("line=1&change=--1", "from -20"),
        ("line=1&run=99", "no judged hand-in"),
    ] {
        teacher
            .comment("ada", &format!("text=Typed+words&{fields}"))
            .is(400)
            .says(why)
            .says("Typed words");
    }
    let long = "x".repeat(2001);
    teacher.comment("ada", &format!("line=1&text={long}")).is(400).says(&long);
    assert_eq!(team.latest_entry() + team.course.number("SELECT count(*) FROM comments"), 0);

    let hostile = "</pre></textarea><img+src=x>{{7*7}}%1B[2J%E2%80%AE";
    teacher.comment("ada", &format!("line=1&text={hostile}")).is(303);
    let live = ["<img src=x", "\u{1b}", "\u{202e}"];
    team.sign_in("ada").get("/hand-ins/1").says("&lt;img src=x&gt;{{7*7}}").hides(&live);
    for address in
        [&page_of("ada"), COMMENTS, "/history", "/teacher/sum/alike?student=ada&comment=1"]
    {
        teacher.get(address).says("&lt;img").hides(&live[..1]);
    }
    team.course.0.run("course export prog").exits(0);
    let feedback = |kind| team.course.0.read(&format!("export/grades/feedback/ada.{kind}"));
    assert!(!live.iter().any(|it| feedback("html").contains(it)));
    let evidence = team.course.0.run("evidence export/grades ada").exits(0).stdout;
    for text in [feedback("txt"), evidence] {
        assert!(text.contains(live[0]) && !text.contains(['\u{1b}', '\u{202e}']), "{text}");
    }
}

#[test]
fn a_comment_on_replaced_work_stays_there_and_is_flagged_and_its_points_do_not_count() {
    let team = Team::with("", &["ada"]);
    let (ada, teacher) = (team.sign_in("ada"), &team.teacher);
    teacher.comment("ada", "line=4&text=First&change=-2").is(303);
    ada.feedback(ada.hand_in(&rewritten())).says("line 4 of an earlier version").says("First");
    teacher.comment("ada", "run=1&line=5&text=Meanwhile&change=-3").is(303);
    teacher.mark("ada", 20);
    assert_eq!(team.score("ada"), "120");
    teacher.get(&page_of("ada")).says("no longer counts");
    ada.get("/hand-ins/1").says("First").says("Meanwhile").hides(&["earlier version"]);
}

#[test]
fn a_comments_points_go_the_way_of_the_marks_when_the_rubric_changes() {
    let team = Team::with("", &["ada"]);
    let teacher = &team.teacher;
    teacher.comment("ada", "line=4&text=Names&change=-4").is(303);
    teacher.mark("ada", 18);
    change_rubric(&team.course, teacher, &[("Looks", 10)]);
    assert_eq!(team.score("ada"), "");
    teacher.post("/teacher/sum/marks", "marks=Style+(20)&answer=scale+Looks").is(303);
    assert_eq!(team.score("ada"), "107");
    teacher.undo(team.latest_entry()).is(303);
    change_rubric(&team.course, teacher, &[("Style", 20)]);
    assert_eq!(team.score("ada"), "114");
}

#[test]
fn those_who_fail_alike_get_a_comment_each_at_their_own_line() {
    let team = Team::with("", &[]);
    let narrow =
        source("right.c").replace("printf(\"%lld\\n\", a + b);", "printf(\"%lld\\n\", a - b);");
    for (id, text) in [
        ("ada", narrow.clone()),
        ("bo", format!("// Bo\n\n{narrow}")),
        ("cy", format!("// Cy\n\n\n\n\n{narrow}")),
        ("dee", source("broken.c")),
    ] {
        let student = team.sign_in(id);
        let sent = student.hand_in(&text).is(303);
        student.once(sent.header("location"), |it| {
            !it.contains("will appear") && !it.contains("Looking for")
        });
    }
    let (teacher, alike) = (&team.teacher, "/teacher/sum/alike?student=ada&comment=1");
    teacher.comment("ada", "line=6&text=Add+them&change=-2").is(303);
    let page = teacher.once(alike, |page| !page.contains("still being")).hides(&["give4"]);
    let line = |run| {
        between(page.text.split_once(&format!("name=\"line{run}\"")).unwrap().1, "value=\"", "\"")
    };
    assert_eq!([line(2), line(3)], ["8", "11"]);
    let sam = team.sign_in("sam");
    sam.get(alike).says("give2").hides(&["give3", "Cy"]);
    sam.post(alike, "give2=on&line2=8&give3=on&line3=11").is(404);
    teacher
        .post(alike, "give2=on&line2=7&give3=on&line3=99")
        .is(400)
        .says("Nobody got it")
        .says("\"99\"");
    assert_eq!(team.latest_entry(), 1);

    teacher.post(alike, "give2=on&line2=8&give3=on&line3=11").is(303);
    sam.post(alike, "give2=on&line2=7").is(303);
    assert_eq!(team.latest_entry(), 2);
    team.sign_in("bo").get("/hand-ins/2").says("line 8").says("Add them");
    team.sign_in("cy").get("/hand-ins/3").says("line 11").says("Add them");
    team.sign_in("dee").get("/hand-ins/4").hides(&["Add them"]);
    sam.undo(2).is(403);
}
