//! Every decision is on record, and can be undone.

use super::comments::edit;
use super::decisions::save;
use super::team::{Team, page_of};
use super::{SUM, in_hours};
use crate::client::between;

#[test]
fn each_kind_of_step_is_listed_and_undone_and_its_undoing_is_undone() {
    let team = Team::with(&format!("due = {}\nattempts = 5", in_hours(-30)), &["ada"]);
    let ([ada, kim], teacher) = (["ada", "kim"].map(|id| team.sign_in(id)), &team.teacher);
    ada.post("/hand-ins/1", "text=Why").is(303);
    let decide = |what, typed| drop(save(&kim, &page_of("ada"), what, typed).is(303));
    let state = || {
        teacher.once("/teacher", |page| !page.contains("being judged"));
        let attempts = between(&ada.get(SUM).text, "<dt>Attempts</dt>", "used").to_owned();
        (team.score("ada"), attempts, ada.get("/hand-ins/1").text.contains("Because"))
    };
    let steps: [(&dyn Fn(), &str, &str); 8] = [
        (&|| kim.mark("ada", 15), "Style: 15", "92"),
        (&|| drop(kim.comment("ada", "line=4&text=Names&change=-5")), "line 4: Names", "88"),
        (&|| drop(edit(&kim, "text=Names&change=-10")), "Names (Style -10)", "84"),
        (&|| decide("time", "extension=2d"), "Extension: 2d", "105"),
        (&|| decide("time", "more_attempts=2"), "More attempts: 2", "105"),
        (&|| drop(kim.post("/requests/1", "text=Because")), "Because", "105"),
        (&|| decide("score", "score=50&reason=Oral"), "Reason: Oral", "50"),
        (&|| drop(kim.hand_in_for("ada", "")), "Handed in for them", "50"),
    ];
    for (take, words, score) in steps {
        let before = state();
        take();
        let (after, entry) = (state(), team.latest_entry());
        assert!(after != before && after.0 == score, "{words}: {before:?} {after:?}");
        let page = teacher.get("/history").text;
        let latest = between(&page, "class=\"card entry\"", "</section>");
        assert!(latest.contains(words) && latest.contains("Kim"), "{latest}");
        // The second is a form that is sent twice.
        for _ in 0..2 {
            teacher.undo(entry).is(303);
            assert_eq!((state(), team.latest_entry()), (before.clone(), entry + 1), "{words}");
        }
        teacher.undo(entry + 1).is(303);
        assert_eq!(state(), after, "{words}");
    }
    teacher.undo(999).is(404);
}

#[test]
fn an_undo_never_overwrites_a_later_change_nor_touches_another_part() {
    let team = Team::with("", &["ada"]);
    let (sam, teacher) = (team.sign_in("sam"), &team.teacher);
    sam.mark("ada", 15);
    teacher.mark("ada", 12);
    sam.comment("ada", "line=1&text=One&change=-1").is(303);
    sam.undo(1).is(409).says("Undo the later change first");
    teacher.undo(2).is(303);
    assert_eq!(team.score("ada"), "114");

    edit(&sam, "text=Two&change=-2").is(303);
    edit(&sam, "text=Three&change=-3").is(303);
    sam.undo(5).is(409);
    sam.undo(1).is(303);
    assert_eq!(team.score("ada"), "");
    teacher.get(&page_of("ada")).says("Three");
}

#[test]
fn an_assistant_undoes_only_what_they_could_have_done() {
    let team = Team::with(&format!("marks = 'held'\ndue = {}", in_hours(5)), &["ada", "cy"]);
    let (sam, teacher) = (team.sign_in("sam"), &team.teacher);
    save(teacher, &page_of("ada"), "time", "extension=2d").is(303);
    save(teacher, &page_of("ada"), "score", "score=5&reason=Oral").is(303);
    teacher.post("/teacher/sum/release", "").is(303);
    teacher.hand_in_for("ada", "").is(303);
    teacher.mark("cy", 3);
    teacher.post("/extensions", "assignment=sum&extension=3d&for+bo=on&for+cy=on").is(303);
    for entry in 1..=6 {
        sam.undo(entry).is(403);
    }
    sam.get("/history").says("Extension: 3d").hides(&["Cy", "Style: 3", "/undo"]);
    sam.hand_in_for("bo", "").is(303);
    sam.undo(7).is(303);
    sam.undo(8).is(403);
}

#[test]
fn a_renamed_student_keeps_comments_requests_claims_and_a_history_that_can_be_undone() {
    let team = Team::with("", &["ada"]);
    let sam = team.sign_in("sam");
    team.sign_in("ada").post("/hand-ins/1", "text=Wondering").is(303);
    sam.post("/teacher/sum/next", "").is(303);
    sam.comment("ada", "line=4&text=Names&change=-2").is(303);
    sam.mark("ada", 15);
    let course = &team.course.0;
    course.run("course rename prog ada al").exits(0);
    course.write("prog/roster.csv", course.read("prog/roster.csv").replace("ada,", "al,"));
    let team = team.restarted();
    let sam = team.sign_in("sam");
    assert_eq!(team.score("al"), "113");
    sam.get("/requests").says("Wondering").says("(al)");
    sam.get("/history?student=al").says("Style: 15").says("line 4: Names");
    sam.undo(2).is(303);
    team.teacher.get("/teacher/sum/").says("1 left to mark, of which colleagues have 1 open");
}
