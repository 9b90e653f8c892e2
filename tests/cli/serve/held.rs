//! Held marks reach a student by no route, until they are released.

use super::access_rules::course_rows;
use super::decisions::save;
use super::source;
use super::team::{Team, page_of};
use crate::client::{Visitor, between};

/// The mark, that with the comment's points, the total, the override, and the words.
const HELD: [&str; 7] = ["17.25", "13.75", "113.75", "61.125", "Walrus", "Quokka", "Narwhal"];

/// What every GET route answers, but for the key that each form gets afresh.
fn all_pages(visitor: &Visitor) -> Vec<String> {
    let fresh = regex_lite::Regex::new("name=\"sending\" value=\"[^\"]*\"").unwrap();
    let rows = course_rows().into_iter().filter(|row| row.method == "GET");
    rows.map(|row| fresh.replace_all(&visitor.get(&row.address).text, "").into_owned()).collect()
}

#[test]
fn a_students_pages_and_their_version_are_the_same_before_and_after_held_marks() {
    let team = Team::with("marks = 'held'", &["ada"]);
    let ([ada, bo], teacher) = (["ada", "bo"].map(|id| team.sign_in(id)), &team.teacher);
    let before = [&ada, &bo].map(all_pages);
    let version = between(&ada.get("/").text, "data-version=\"", "\"").to_owned();
    let require_same = || {
        for (student, before) in [&ada, &bo].into_iter().zip(&before) {
            for (now, before) in all_pages(student).iter().zip(before) {
                assert_eq!(now, before);
            }
        }
        assert_eq!(ada.get("/changes?version=0").text, version);
    };
    save(teacher, &page_of("ada"), "marks", "mark+Style=17.25&comment=Walrus").is(303);
    teacher.comment("ada", "line=4&text=Quokka&change=-3.5").is(303);
    save(teacher, &page_of("bo"), "score", "score=61.125&reason=Narwhal").is(303);
    assert_eq!(team.score("ada"), "113.75");
    require_same();
    let fill = || teacher.upload("/teacher/sum/sheet", &[], &[("s.csv", b"id,grade\nada,\n")]);
    fill().unwrap().is(409).says("held");

    teacher.post("/teacher/sum/release", "").is(303);
    let release = team.latest_entry();
    ada.get("/hand-ins/1").says("113.75").says("Walrus").says("Quokka");
    ada.get("/").says("113.75");
    bo.get("/assignments/sum").says("61.1").says("Narwhal");
    assert_ne!(ada.get("/changes?version=0").text, version);
    fill().unwrap().is(200);
    teacher.get("/teacher/sum/sheet.csv").says("ada,113.75");

    teacher.undo(release).is(303);
    require_same();
    teacher.get("/teacher/sum/sheet.csv").is(409).hides(&HELD);
    save(teacher, &page_of("ada"), "score", "score=61.125&reason=Narwhal").is(303);
    require_same();

    ada.try_it(&source("right.c"), None).is(200).hides(&HELD);
    ada.hand_in("").is(400).hides(&HELD);
    ada.post("/hand-ins/1", "text=").is(400).hides(&HELD);
    ada.graded("right.c").hides(&HELD);
    ada.graded("broken.c").hides(&HELD).hides(&["earlier version"]);
    ada.get("/compare?old=1&new=3").is(200).hides(&HELD);
}
