//! What release `e39674e` wrote: a served course and a graded folder, with invented students.
//! Every later version must open them whole. Never edit the fixtures.

use crate::client::{Server, between};
use crate::harness::{Course, Ran, has};
use serde_json::Value;

const RELEASED: &str = "tests/fixtures/released/format-2";

struct Released(Course);

impl Released {
    fn new() -> Self {
        let course = Course::new();
        course.copy(RELEASED);
        Self(course)
    }

    fn run_in(&self, folder: &str, arguments: &str) -> Ran {
        self.0.run_in(&format!("{RELEASED}/{folder}"), arguments)
    }

    fn read(&self, name: &str) -> String {
        self.0.read(&format!("{RELEASED}/{name}"))
    }

    /// Each score of one problem in a stored gradebook, as `id score`.
    fn scores(&self, gradebook: &str, problem: &str) -> String {
        let gradebook: Value = serde_json::from_str(&self.read(gradebook)).unwrap();
        let problems = gradebook["problems"].as_array().unwrap();
        let grades = &problems.iter().find(|it| it["name"] == problem).unwrap()["submissions"];
        let handed_in = grades.as_array().unwrap().iter().filter(|grade| grade["origin"] != "");
        let each =
            handed_in.map(|grade| format!("{} {}", grade["id"].as_str().unwrap(), grade["score"]));
        each.collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn the_served_course_exports_its_scores_marks_and_every_hand_in() {
    let released = Released::new();
    released.run_in("served", "course export . --out export").exits(0);
    let gradebook = "served/export/grades/gradebook.json";
    assert_eq!(released.scores(gradebook, "sum"), "ada 118.0, bo 66.0, cy 85.0");
    assert_eq!(released.scores(gradebook, "twice"), "ada 100.0, bo 25.0");
    assert_eq!(released.read("served/export/hand-ins.csv").lines().count(), 1 + 7);
    assert!(released.read("served/export/grades/feedback/ada.txt").contains("Name your variables"));
    assert!(released.read("served/export/grades/feedback/cy.txt").contains("Appeal upheld"));
}

#[test]
fn the_served_course_keeps_its_passwords_decisions_and_sources() {
    if !has("python3") {
        return;
    }
    let released = Released::new();
    let reset = released.run_in("served", "course passwords . --reset teacher").exits(0);
    assert!(!reset.stdout.contains("ada"), "the students keep theirs: {}", reset.stdout);
    let row = reset.stdout.lines().find(|row| row.starts_with("teacher ")).unwrap();
    let password = row.split_whitespace().nth(1).unwrap();

    let server = Server::start(&released.0, &format!("serve {RELEASED}/served"));
    let teacher = server.sign_in("teacher", password);
    let ada = teacher.get("/teacher/sum/students/ada.html").is(200);
    ada.says("118").says("Name your variables").says("2027-01-15 12:00");
    teacher.get("/teacher/sum/students/cy.html").is(200).says("Appeal upheld");
    teacher.get("/hand-ins/7/files/lab.py").is(200).says("return n * n");
}

#[test]
fn the_graded_folder_keeps_its_marks_and_its_penalty_through_a_regrade() {
    let released = Released::new();
    let (gradebook, stored) = ("graded/out/gradebook.json", "ada 120.0, bo 30.0, cy 88.0");
    released.run_in("graded", "report out").exits(0).says("120/120").says("30/120").says("88/120");
    if !has("python3") {
        return;
    }
    for only in ["--only bo", ""] {
        released.run_in("graded", &format!("grade class -p twice.toml --out out {only}")).exits(0);
        assert_eq!(released.scores(gradebook, "twice"), stored, "{only}");
    }
}

#[test]
fn the_served_course_takes_marks_comments_and_undo() {
    if !has("python3") {
        return;
    }
    let released = Released::new();
    let slips = released.run_in("served", "course passwords . --reset teacher --json -").json();
    let server = Server::start(&released.0, &format!("serve {RELEASED}/served"));
    let teacher = server.sign_in("teacher", slips[0]["password"].as_str().unwrap());
    let (ada, table) = ("/teacher/sum/students/ada.html", || teacher.get("/scores.csv"));
    let before = table().says("ada,Ada Example,,118,100,218,").text;
    teacher.post(&format!("{ada}/comments"), "line=1&text=Why&item=Style&change=-3").is(303);
    table().says(",115,");
    let page = teacher.get(ada).text;
    let seen = between(between(&page, "id=\"marks\"", "</form>"), "\"seen\" value=\"", "\"");
    teacher.post(ada, &format!("what=marks&seen={seen}&mark+Style=10")).is(303);
    table().says(",107,");
    teacher.get("/history").says("Style: 18").says("Name your variables");
    for entry in [1, 2] {
        teacher.post(&format!("/history/{entry}/undo"), "").is(303);
    }
    assert_eq!(table().text, before);
    teacher.get(ada).says("Name your variables").says("2027-01-15 12:00");
}

#[test]
fn a_backup_leaves_the_format_as_it_is_and_has_every_score() {
    let released = Released::new();
    released.run_in("served", "course backup . --out copy.db").exits(0).says("7 hand-ins");
    let path = |name| released.0.path(&format!("{RELEASED}/served/{name}"));
    for name in ["course.db", "copy.db"] {
        let database = rusqlite::Connection::open(path(name)).unwrap();
        assert_eq!(database.query_one("PRAGMA user_version", [], |row| row.get(0)), Ok(2));
    }
    std::fs::rename(path("copy.db"), path("course.db")).unwrap();
    released.run_in("served", "course export . --out export").exits(0);
    let scores = released.scores("served/export/grades/gradebook.json", "sum");
    assert_eq!(scores, "ada 118.0, bo 66.0, cy 85.0");
}
