//! Edits of the settings, the roster and a problem in the middle of a term.

use super::{FIXTURES, SUM, ServedCourse, source};
use crate::client::eventually;

impl ServedCourse {
    /// Each assignment is its lines of `course.toml`. The problem `adding` is a copy of `sum`.
    fn assign(&self, assignments: &[&str]) {
        self.0.write(&format!("{FIXTURES}/adding.toml"), source("sum.toml"));
        let tables = assignments.iter().map(|it| format!("[[assignment]]\n{it}\n"));
        let tables = String::from_iter(tables).replace("= './", &format!("= '../{FIXTURES}/"));
        self.0.write("prog/course.toml", format!("title = 'P'\nroster = 'roster.csv'\n{tables}"));
    }

    fn enrol(&self, rows: &str) {
        self.0.write("prog/roster.csv", format!("id,name\n{rows}\n"));
    }
}

#[test]
fn renaming_a_problem_is_refused_until_the_assignment_keeps_its_id() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    teacher.post("/teacher/sum/students/bo.html", "what=score&score=50&reason=Oral").is(303);

    course.assign(&["problem = './adding.toml'"]);
    teacher.once("/", |page| page.contains("Your edit is not in use")).says("has replaced");
    ada.get("/").says("<b>100</b>").hides(&["not in use"]);
    course.0.run("course export prog").exits(2).says("add id = \"sum\"");
    drop(server);
    course.0.run("serve prog --port 0").exits(2).says("add id = \"sum\"");

    course.assign(&["id = 'sum'\nproblem = './adding.toml'"]);
    let server = course.serve("");
    let teacher = server.welcome_back(&teacher);
    teacher.get("/teacher").says("<b>100</b>").says("<b>50</b>").hides(&["In no score"]);
    course.0.run("course export prog").exits(0);
    assert!(course.0.read("export/hand-ins.csv").contains("1,adding,ada,"));

    course.assign(&["id = 'lab1'\nproblem = './adding.toml'"]);
    teacher.once("/", |page| page.contains("Your edit is not in use"));
    course.assign(&["id = 'sum'\nproblem = './sum.toml'"]);
    teacher.once("/", |page| !page.contains("not in use")).hides(&["needs attention"]);
}

#[test]
fn an_id_that_cannot_hold_work_is_refused() {
    let course = ServedCourse::with("");
    let refused = || course.0.run("serve prog --port 0").exits(2);
    course.assign(&["problem = './sum.toml'", "id = 'sum'\nproblem = './adding.toml'"]);
    refused().says("two assignments have the id `sum`");
    for id in ["", "..", "week/1"] {
        course.assign(&[&format!("id = '{id}'\nproblem = './sum.toml'")]);
        refused().says("course.toml:4").says("address");
    }
}

#[test]
fn a_corrected_id_takes_the_work_the_decisions_and_the_password_along() {
    let course = ServedCourse::with("due = '2001-01-01 00:00Z'");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    teacher.post("/teacher/sum/students/ada.html", "what=time&extension=2999-01-01+10:00").is(303);

    course.enrol("ada2,Ada\nbo,Bo");
    teacher.once("/", |page| page.contains("seedjudge course rename prog ada ada2"));
    ada.get("/").says("<b>100</b>");
    course.0.run("course rename prog adda ada2").exits(2).says("the closest id is `ada`");
    course.0.run("course rename prog ada ada3").exits(2).says("the closest id is `ada2`");
    course.0.run("course rename prog ada bo").exits(2).says("another student's id");
    course.0.run("course rename prog bo teacher").exits(2).says("own id");
    course.0.run("course rename prog bo ../x").exits(2).says("folder");
    course.0.run("course rename prog ada ada2").exits(0).says("1 hand-in and 1 decision");

    teacher
        .once("/teacher", |page| page.contains("ada2.html"))
        .hides(&["In no score", "not in use"]);
    ada.get("/").says("<b>100</b>");
    course
        .0
        .write("prog/passwords.csv", course.0.read("prog/passwords.csv").replace("ada,", "ada2,"));
    course.sign_in(&server, "ada2").get("/hand-ins/1").is(200);
    course.0.run("course export prog").exits(0);
    let gradebook = serde_json::from_str(&course.0.read("export/grades/gradebook.json")).unwrap();
    assert_eq!(crate::harness::grade_of(&gradebook, "ada2")["score"], 100.0);
    assert!(!course.0.read("export/grades/gradebook.json").contains("\"ada\""));
}

#[test]
fn two_ids_that_are_swapped_never_show_each_others_work() {
    let course = ServedCourse::with("");
    course.enrol("7,Ada\n8,Bo");
    let server = course.serve("");
    let [ada, bo] = ["7", "8"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    bo.graded("broken.c");
    drop(server);

    course.enrol("8,Ada\n7,Bo");
    course.0.run("serve prog --port 0").exits(2).says("the id of Ada was `7` and is `8`");
    course.0.run("course rename prog 7 8").exits(2).says("rename `8` first");
    for ids in ["7 spare", "8 7", "spare 8"] {
        course.0.run(&format!("course rename prog {ids}")).exits(0);
    }
    let server = course.serve("");
    server.welcome_back(&ada).get("/").says("Ada").says("<b>100</b>");
    server.welcome_back(&bo).get("/hand-ins/1").is(404);
}

#[test]
fn work_under_two_ids_is_listed_and_is_joined_unless_a_decision_would_be_lost() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, bo, teacher] = ["ada", "bo", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    bo.graded("broken.c");
    let attempts = |id, more| {
        let page = format!("/teacher/sum/students/{id}.html");
        super::decisions::save(&teacher, &page, "time", &format!("more_attempts={more}")).is(303)
    };
    attempts("ada", 1);
    attempts("bo", 2);

    course.enrol("bo,Bo\ndee,Dee");
    teacher.once("/teacher/sum/", |page| page.contains("is not on the roster, and has 1 hand-in"));
    bo.get("/").hides(&["roster"]);
    course.0.run("course export prog").exits(0).says("`ada` is not on the roster");
    assert!(course.0.read("export/hand-ins.csv").contains(",AC,100,not listed"));

    course.0.run("course rename prog ada bo").exits(2).says("decided about both");
    assert_eq!(course.number("SELECT count(*) FROM runs WHERE team = 'ada'"), 1);
    attempts("bo", 0);
    course.0.run("course rename prog ada bo").exits(0);
    bo.once(SUM, |page| page.contains("<b>100</b>"));
    teacher.get("/").hides(&["In no score"]);
}

#[test]
fn an_extension_in_the_settings_is_not_left_behind() {
    let course = ServedCourse::with(
        "due = '2001-01-01 00:00Z'\nlate.extensions = { ada = '2d', eve = '1d' }",
    );
    let server = course.serve("");
    course.sign_in(&server, "teacher").get("/").says("for nobody on the roster: eve.");
    course.0.run("course rename prog ada ada2").exits(2).says("has an extension for `ada`");
}

#[test]
fn hand_ins_wait_for_an_assignment_that_is_missing() {
    let course = ServedCourse::with("");
    let both = ["problem = './sum.toml'", "problem = './adding.toml'"];
    course.assign(&both);
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    drop(server);
    let database = rusqlite::Connection::open(course.0.path("prog/course.db")).unwrap();
    database.execute("DELETE FROM judgements", []).unwrap();

    course.assign(&both[1..]);
    course
        .0
        .run("course export prog")
        .exits(0)
        .says("`sum` is not in course.toml, and has 1 hand-in");
    let server = course.serve("--jobs 1");
    let [ada, teacher] = [ada, teacher].map(|visitor| server.welcome_back(&visitor));
    teacher.get("/").says("is not in course.toml");
    let text = source("right.c");
    ada.feedback(ada.upload("/assignments/adding", &[], &[("a.c", text.as_bytes())]).unwrap());
    assert_eq!(course.number("SELECT count(*) FROM judgements WHERE run = 1"), 0);

    course.assign(&both);
    eventually(|| course.number("SELECT count(*) FROM judgements WHERE run = 1") == 1);
    ada.once("/hand-ins/1", |page| page.contains("<b>100</b>"));
}

#[test]
fn judging_one_hand_in_again_does_not_take_up_an_edited_test() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, bo, teacher] = ["ada", "bo", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    bo.graded("right.c");
    let judge_again = |rounds| {
        teacher.post("/hand-ins/1/regrade", "").is(303);
        ada.once("/hand-ins/1", |page| !page.contains("being regraded")).says("<b>100</b>");
        assert_eq!(course.number("SELECT count(*) FROM judgements"), rounds);
        teacher.get("/teacher/sum/").hides(&["Tests changed"]);
    };
    course.0.write(&format!("{FIXTURES}/sum/hidden/billions.out"), "42\n");
    judge_again(3);
    let filled = teacher.upload("/teacher/sum/sheet", &[], &[("s.csv", b"id,grade\nada,\n")]);
    filled.unwrap().is(200).says("these scores are from before");
    course.0.write(&format!("{FIXTURES}/sum.toml"), "titel = 'half an edit'\n");
    judge_again(4);
}
