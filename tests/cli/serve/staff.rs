//! `[staff]`, its passwords, and its sections.

use super::ServedCourse;
use super::team::{STAFF, Team, page_of};
use crate::client::{between, eventually};

#[test]
fn a_mistake_under_staff_is_named_by_its_line() {
    let course = ServedCourse::with("");
    for (line, place, cause) in [
        ("kim = { role = 'boss' }", "course.toml:11", "assistant"),
        ("kim = { name = 'Kim' }", "course.toml:11", "role"),
        ("kim = { role = 'assistant', section = ['A'] }", "course.toml:11", "`sections`"),
        ("kim = { role = 'teacher', sections = ['A'] }", "course.toml:11", "every section"),
        ("kim = { role = 'assistant', sections = [' '] }", "course.toml:11", "no name"),
        ("Teacher = { role = 'assistant' }", "course.toml:11", "own"),
        ("sam = { role = 'assistant' }", "course.toml:11", "twice"),
        ("ADA = { role = 'assistant' }", "roster.csv:2", "under [staff]"),
    ] {
        course.write_settings(&format!("[staff]\nSam = {{ role = 'assistant' }}\n{line}"));
        course.0.run("serve prog --port 0").exits(2).says(place).says(cause);
    }
}

#[test]
fn a_former_students_password_and_session_open_nothing_of_the_staffs() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let student = course.sign_in(&server, "ada");
    let old = between(&course.0.read("prog/passwords.csv"), "ada,Ada,", "\n").trim().to_owned();
    drop(server);
    course.0.write("prog/roster.csv", "id\nbo\n");
    course.write_settings("[staff]\nada = { role = 'teacher' }");
    let server = course.serve("");
    server.stranger().try_password("ada", &old).is(401);
    assert!(server.welcome_back(&student).get("/teacher").header("location").contains("sign-in"));
    course.sign_in(&server, "ada").get("/teacher").is(200);
}

#[test]
fn an_edit_of_staff_holds_for_those_who_are_signed_in() {
    let team = Team::with("", &[]);
    let [kim, sam, uma] = ["kim", "sam", "uma"].map(|id| team.sign_in(id));
    let edited = STAFF.replace("uma =", "# ").replace("'teacher'", "'assistant'");
    team.course.write_settings(&edited.replace("['A']", "['Z']"));
    eventually(|| uma.get("/teacher").status != 200);
    assert!(uma.get("/teacher").header("location").contains("sign-in"));
    kim.get("/teacher/sum/sheet").is(403);
    sam.get(&page_of("ada")).is(404);
    sam.get("/teacher").is(200).hides(&["Lovelock", "Dee"]);
    team.teacher.get("/").says("which nobody has");
}

#[test]
fn the_command_makes_and_resets_the_staffs_passwords() {
    let course = Team::course("");
    let slips = |flags| course.0.run(&format!("course passwords prog --json - {flags}")).json();
    let (first, reset) = (slips(""), slips("--reset sam"));
    assert_eq!([&first, &reset].map(|it| it.as_array().unwrap().len()), [9, 1]);
    let [old, new] = [&first, &reset].map(|slips| {
        let slip = slips.as_array().unwrap().iter().find(|slip| slip["id"] == "sam");
        slip.unwrap()["password"].as_str().unwrap()
    });
    let server = course.serve("");
    server.stranger().try_password("sam", old).is(401);
    server.sign_in("SAM", new).get(&page_of("ada")).is(200);
}

#[test]
fn sections_are_read_from_a_gradebook_as_canvas_saves_it() {
    let course = Team::course("");
    let roster = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section\r\n    Points Possible,,,,\r\n\
        \"One, Al\",1,,al,\"C, A, and B\"\r\n\"Two, Bea\",2,,bea,B and a\r\n\
        \"Three, Cal\",3,,cal,Lab A\r\n\"Four, Di\",4,,di,\r\n";
    course.0.write("prog/roster.csv", roster);
    let team = Team::serving(course);
    let table = |id| team.sign_in(id).get("/scores.csv");
    table("sam").says("One").says("Two").hides(&["Three", "Four"]);
    table("uma").says("Three").says("Four");
}
