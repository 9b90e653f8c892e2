//! No edit, and no other marker, changes a teacher's decision in silence.

use super::{ServedCourse, in_hours, source};
use crate::client::{Page, Server, Visitor, between};

const ADA: &str = "/teacher/sum/students/ada.html";
const BO: &str = "/teacher/sum/students/bo.html";
const QUESTIONS: &str = "/teacher/sum/marks";

pub fn rubric(items: &[(&str, u32)]) -> String {
    let item = |(name, points): &_| format!("[[rubric]]\nname = '{name}'\npoints = {points}\n");
    items.iter().map(item).collect()
}

/// With the item `Style` of 20 points, and a right hand-in by `ada`.
fn course_with_hand_in(settings: &str) -> (ServedCourse, Server, Visitor, Visitor) {
    let course = ServedCourse::with(settings);
    course.add_to_problem(&rubric(&[("Style", 20)]));
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    (course, server, ada, teacher)
}

pub fn change_rubric(course: &ServedCourse, teacher: &Visitor, items: &[(&str, u32)]) {
    course.add_to_problem(&rubric(items));
    teacher.post("/teacher/sum/", "").is(303);
}

/// What one of a page's forms sends, with `typed` in it.
pub fn form(page: &Page, what: &str, typed: &str) -> String {
    let form = between(&page.text, &format!("id=\"{what}\""), "</form>");
    let hidden = |name| format!("{name}={}", between(form, &format!("\"{name}\" value=\""), "\""));
    format!("{}&{typed}", ["what", "seen", "run", "scale"].map(hidden).join("&"))
}

pub fn save(teacher: &Visitor, address: &str, what: &str, typed: &str) -> Page {
    teacher.post(address, &form(&teacher.get(address), what, typed))
}

fn history(teacher: &Visitor) -> Vec<String> {
    let page = teacher.get(ADA);
    let scores = between(&page.text, "id=\"runs\"", "</section>").split("class=\"points\"><b>");
    scores.skip(1).map(|it| between(it, "", "</small>").replace("</b> <small>", " ")).collect()
}

#[test]
fn no_form_overwrites_what_its_sender_has_not_seen() {
    let (_course, _server, _, teacher) =
        course_with_hand_in(&format!("due = {}\nattempts = 3", in_hours(5)));
    // One old page serves all three, since the forms do not get in each other's way.
    let old = teacher.get(ADA);
    for (what, first, second, theirs, mine) in [
        (
            "marks",
            "mark+Style=15&comment=<i>",
            "mark+Style=9&comment=Mine",
            "Comment: &lt;i&gt;",
            ">Mine<",
        ),
        ("time", "extension=2d", "extension=&more_attempts=4", "Extension: 2d", "value=\"4\""),
        ("score", "score=70&reason=Oral", "score=60&reason=Appeal", "Score: 70", ">Appeal<"),
    ] {
        let (first, second) = (form(&old, what, first), form(&old, what, second));
        teacher.post(ADA, &first).is(303);
        teacher.post(ADA, &first).is(303);
        let refused = teacher.post(ADA, &second).is(409).says(theirs).says(mine);
        teacher.get(ADA).hides(&[mine]);
        assert_eq!(form(&refused, what, ""), form(&old, what, ""));
        let version = between(&refused.text, "name=\"replace\" value=\"", "\"");
        teacher.post(ADA, &format!("{second}&replace={version}")).is(303);
        teacher.get(ADA).says(mine);
        teacher.post(ADA, &format!("{first}&replace={version}")).is(409);
    }
}

#[test]
fn of_many_who_save_at_once_one_is_stored_and_the_others_are_told() {
    let (_course, _server, _, teacher) = course_with_hand_in("");
    let (page, teacher) = (teacher.get(ADA), &teacher);
    let statuses: Vec<_> = std::thread::scope(|scope| {
        let forms = (0..8).map(|mark| form(&page, "marks", &format!("mark+Style={mark}")));
        let sent = forms.map(|form| scope.spawn(move || teacher.post(ADA, &form).status));
        Vec::from_iter(sent).into_iter().map(|it| it.join().unwrap()).collect()
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 409).count(), 7);
    let stored = statuses.iter().position(|&status| status == 303).unwrap();
    assert_eq!(history(teacher), [format!("10{stored} / 120")]);
}

#[test]
fn marks_and_an_override_belong_to_the_work_that_was_shown() {
    let (course, _server, ada, teacher) = course_with_hand_in("");
    let old = teacher.get(ADA);
    ada.feedback(ada.hand_in(&(source("right.c") + "// unread\n")));
    teacher.post(ADA, &form(&old, "marks", "mark+Style=15")).is(303);
    assert_eq!(history(&teacher), ["100 before marks", "115 / 120"]);
    teacher.get(ADA).says("These marks are for another hand-in");
    teacher.get("/teacher").says(">check<").says("<b>100<").hides(&["<b>115"]);
    course.0.run("course export prog").exits(0).says("has no score");
    assert!(!course.0.read("export/grades/feedback/ada.txt").contains("115"));

    save(&teacher, ADA, "marks", "mark+Style=12").is(303);
    assert_eq!(history(&teacher), ["112 / 120", "100 before marks"]);
    teacher.get("/teacher").hides(&[">check<"]);
    teacher.post(ADA, &form(&old, "score", "score=119&reason=Appeal")).is(303);
    teacher.get("/teacher/sum/").says("the submission changed after this was written: set to 119");
}

#[test]
fn late_twins_show_one_score_before_marks_and_after() {
    let (_course, _server, ada, teacher) = course_with_hand_in(&format!("due = {}", in_hours(-30)));
    ada.graded("right.c");
    assert_eq!(history(&teacher), ["80 before marks"; 2]);
    ada.get("/").says("<b>80</b>");
    save(&teacher, ADA, "marks", "mark+Style=10").is(303);
    assert_eq!(history(&teacher), ["88 / 120"; 2]);
}

#[test]
fn marks_outlive_a_changed_rubric_and_give_no_score_until_the_teacher_decides() {
    let (course, server, _, teacher) = course_with_hand_in("");
    course.sign_in(&server, "bo").graded("right.c");
    save(&teacher, ADA, "marks", "mark+Style=16").is(303);
    save(&teacher, BO, "marks", "mark+Style=4").is(303);
    let scores = |wanted: [&str; 2]| {
        let page = teacher.get("/teacher");
        let found = page.text.split("class=\"points\"><b>").skip(1).map(|it| between(it, "", "<"));
        assert_eq!(Vec::from_iter(found), wanted);
    };
    let answer = |marks, answer| teacher.post(QUESTIONS, &format!("marks={marks}&answer={answer}"));

    let old = teacher.get(ADA);
    change_rubric(&course, &teacher, &[("Looks", 20)]);
    teacher.post(ADA, &form(&old, "marks", "mark+Style=1")).is(409).says("rubric have changed");
    teacher.get("/teacher/sum/").says("Points changed").says("Style 16 of 20");
    teacher.get(QUESTIONS).says("2 marks for Style (20)").says("keep Looks");
    course.0.run("course export prog").exits(2).says("ada: the rubric has changed");
    answer("Style+(20)", "keep+Looks").is(303);
    answer("Style+(20)", "drop").is(409);
    scores(["116", "104"]);

    // A mark that still fits is in question too, and one that does not is never cut to size.
    change_rubric(&course, &teacher, &[("Looks", 10)]);
    scores(["100", "100"]);
    answer("Looks+(20)", "keep+Looks").is(303);
    scores(["100", "104"]);
    answer("Looks+(20)", "scale+Looks").is(303);
    scores(["108", "104"]);

    change_rubric(&course, &teacher, &[]);
    teacher.get("/teacher").hides(&["<b>10"]);
    change_rubric(&course, &teacher, &[("Looks", 10)]);
    scores(["108", "104"]);
    change_rubric(&course, &teacher, &[]);
    answer("Looks+(10)", "drop").is(303);
    scores(["100", "100"]);
    teacher.get("/teacher/sum/").hides(&["Points changed"]);
}

#[test]
fn an_override_gives_no_grade_once_the_problem_has_other_points() {
    let (course, _server, _, teacher) = course_with_hand_in("");
    save(&teacher, ADA, "score", "score=&reason=Appeal")
        .is(400)
        .says("Give the score")
        .says(">Appeal<");
    save(&teacher, ADA, "score", "score=115&reason=Appeal").is(303);
    save(&teacher, BO, "score", "score=55&reason=Oral").is(303);
    change_rubric(&course, &teacher, &[("Style", 10)]);
    teacher.get("/teacher/sum/").says("set to 115 of 120, but the problem now has 110 points");
    teacher.get(QUESTIONS).says("set to 55 of 120");
    course.0.run("course export prog").exits(2).says("nothing was written");
    assert!(!course.0.path("export").exists());

    save(&teacher, BO, "score", "score=55&reason=Oral").is(303);
    let sheet = b"id,grade,maximum\nada,,10\nbo,,10\n";
    teacher.upload("/teacher/sum/sheet", &[], &[("s.csv", sheet)]).unwrap().is(200);
    teacher.get("/teacher/sum/sheet.csv").says("ada,,10").says("bo,5.00,10");
    save(&teacher, ADA, "score", "score=&reason=").is(303);
    course.0.run("course export prog").exits(0);
}

#[test]
fn decisions_of_format_2_are_taken_to_be_for_the_points_at_the_upgrade() {
    let (course, server, _, teacher) = course_with_hand_in("");
    drop(server);
    let database = rusqlite::Connection::open(course.0.path("prog/course.db")).unwrap();
    let insert = r#"INSERT INTO decisions VALUES ('ada', 'sum', '{"marks":{"Style":4.0}}'),
        ('bo', 'sum', '{"set_score":{"score":55.0,"reason":"Oral","source":""}}')"#;
    database.execute(insert, []).unwrap();
    let server = course.serve("");
    let teacher = server.welcome_back(&teacher);
    teacher.get("/teacher").says("<b>104</b>").says("<b>55</b>");
    change_rubric(&course, &teacher, &[("Style", 10)]);
    teacher.get(QUESTIONS).says("Style 4 of 20").says("set to 55 of 120");
}

#[test]
fn an_export_that_fails_midway_leaves_nothing_and_takes_nothing_else() {
    let (course, _server, _, _) = course_with_hand_in("");
    let database = rusqlite::Connection::open(course.0.path("prog/course.db")).unwrap();
    // No file system takes so long a name.
    database.execute("UPDATE files SET path = ?", ["x".repeat(300)]).unwrap();
    course.0.run("course export prog").exits(2).says("xxx");
    assert!(!course.0.path("export").exists());
    course.0.run("course export prog --out new/..").exits(2).says("there already");
    assert!(course.0.path("prog/course.toml").exists());
}

#[test]
fn a_new_password_is_made_once_however_often_its_page_is_loaded() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [teacher, colleague] = ["teacher"; 2].map(|id| course.sign_in(&server, id));
    let button = || between(&teacher.get("/teacher").text, "formaction=\"", "\"").to_owned();
    let press = |who: &Visitor, address: &str| {
        between(&who.post(address, "id=ada").is(200).text, "<code>", "<").to_owned()
    };
    let old = button();
    let password = press(&teacher, &old);
    let ada = server.sign_in("ada", &password);
    assert_eq!(press(&teacher, &old), password);
    colleague.post(&old, "id=ada").is(409).says("another password since");
    ada.get("/").is(200).says("Adding Up");

    let next = press(&colleague, &button());
    assert_ne!(next, password);
    teacher.post(&old, "id=ada").is(409);
    server.sign_in("ada", &next);
}
