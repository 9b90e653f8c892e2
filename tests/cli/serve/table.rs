//! The whole course in one table, and what is done for many students or in their place.

use super::decisions::save;
use super::team::{Team, page_of};
use super::{FIXTURES, in_hours, source};
use crate::client::between;
use jiff::{SignedDuration, Timestamp};

#[test]
fn the_download_has_totals_no_formula_and_no_silent_zero() {
    let course = Team::course(&format!("[[assignment]]\nproblem = '../{FIXTURES}/two.toml'"));
    course.0.write(&format!("{FIXTURES}/two.toml"), source("sum.toml"));
    let team = Team::serving(course);
    for id in ["ada", "bo", "cy"] {
        let student = team.sign_in(id);
        student.graded("right.c");
        let file = source("right.c");
        student.feedback(
            student.upload("/assignments/two", &[], &[("a.c", file.as_bytes())]).unwrap(),
        );
    }
    team.teacher.mark("ada", 15);
    team.teacher.mark("cy", 0);
    let fail = "UPDATE judgements SET verdict = 'JE', score = NULL WHERE run = 6";
    team.database().execute(fail, []).unwrap();
    team.teacher
        .once("/teacher", |page| page.contains("could not be judged"))
        .says("<b>215</b>")
        .says("so far");
    let table = team.teacher.get("/scores.csv").text;
    let rows = [
        "id,name,section,sum (120),two (100),total (220),note",
        "ada,Ada Lovelock,A,115,100,215,",
        "bo,Bo,a,,100,,sum: not marked",
        "cy,'=Cy,B,100,,,two: could not be judged",
        "dee,Dee,C and B,,,0,",
    ];
    assert_eq!(Vec::from_iter(table.trim_start_matches('\u{feff}').lines()), rows);
}

#[test]
fn a_search_shows_the_rows_that_have_all_its_words() {
    let team = Team::with("", &[]);
    for (search, wanted) in
        [("", "ada bo cy dee"), ("LOVE", "ada"), ("b+dee", "dee"), ("%22%3E%3Ci%3E", "")]
    {
        let page = team.teacher.get(&format!("/teacher?q={search}")).is(200).hides(&["<i>"]).text;
        let rows = page.split("<tr data-text=\"").skip(1).map(|row| between(row, "", ">"));
        let shown = rows.filter(|row| !row.ends_with("hidden")).map(|row| between(row, "", " "));
        assert_eq!(Vec::from_iter(shown).join(" "), wanted);
    }
}

#[test]
fn an_extension_for_many_is_one_entry_and_shortens_nobodys() {
    let team = Team::with(&format!("due = {}", in_hours(-30)), &["ada", "bo", "cy"]);
    let (teacher, ids) = (&team.teacher, ["ada", "bo", "cy"]);
    for id in ids {
        teacher.mark(id, 0);
    }
    save(teacher, &page_of("bo"), "time", "extension=5d").is(303);
    let give = |fields| teacher.post("/extensions", &format!("assignment=sum&{fields}"));
    give("extension=soon&for+ada=on").is(400).says("value=\"soon\"").says("\"for ada\" checked");
    give("extension=1d").is(400).says("Tick the students");
    give("extension=1d&for+ada=on&for+eve=on").is(409).says("left the roster");
    give("extension=1d&for+bo=on").is(409).says("that long already");
    give("extension=1d&for+ada=on&for+bo=on&for+dee=on").is(303);
    assert_eq!(
        (ids.map(|id| team.score(id)).join(" "), team.latest_entry()),
        ("90 100 80".into(), 5)
    );
    teacher.undo(5).is(303);
    assert_eq!(ids.map(|id| team.score(id)), ["80", "100", "80"]);
}

#[test]
fn staff_hand_in_for_a_student_and_only_a_teacher_past_the_limits_or_at_another_time() {
    let team = Team::with(&format!("due = {}\nattempts = 1", in_hours(-30)), &[]);
    let ([ada, sam], teacher) = (["ada", "sam"].map(|id| team.sign_in(id)), &team.teacher);
    let day = |days: i64| {
        let moment = Timestamp::now() + SignedDuration::from_hours(24 * days);
        moment.strftime("%Y-%m-%d %H:%M").to_string()
    };
    let receipt = |id| ada.once(&format!("/hand-ins/{id}"), |it| !it.contains("will appear here"));
    sam.hand_in_for("ada", &day(-3)).is(403).says("Only a teacher");
    sam.hand_in_for("ada", "").is(303);
    receipt(1).says("Sam").says("attempt 1 of 1");
    ada.get("/").says("<b>80</b>");
    ada.hand_in(&source("right.c")).is(403);
    sam.hand_in_for("ada", "").is(403);

    teacher.hand_in_for("ada", &day(3)).is(400).says("a time that has passed").says(&day(3)[..10]);
    teacher.hand_in_for("ada", &day(-3)).is(303);
    receipt(2).says("of 2");
    ada.get("/").says("2 of 2 attempts used");
    ada.get("/").says("<b>100</b>");
    for entry in [1, 2] {
        teacher.undo(entry).is(303);
    }
    ada.get("/hand-ins/1").is(404);
    ada.graded("right.c").says("attempt 1 of 1");
}
