//! Whose account is whose, as the LMS's roster and the teacher say.

use super::stand_in::member;
use super::{School, student};
use crate::client::{between, eventually};
use crate::serve::ServedCourse;
use crate::serve::team::Team;
use serde_json::{Value, json};

const ASSISTANT: &str = "Instructor#TeachingAssistant";

impl School {
    /// That of their account, or nothing.
    fn login(&self, username: &str) -> String {
        let query = "SELECT coalesce(account, '') FROM lms WHERE kind = 'person' AND key = ?";
        let key = format!("{} u-{username}", self.lms.url);
        self.team.database().query_one(query, [key], |row| row.get(0)).unwrap()
    }

    fn choose(&self, username: &str, choice: &str) -> u16 {
        let form = format!("do=join&who+{}+u-{username}={choice}", self.lms.url);
        self.team.teacher.post("/lms", &form).status
    }

    fn replace_member(&self, with: Value) {
        let mut state = self.lms.state();
        state.members.retain(|it| it["user_id"] != with["user_id"]);
        state.members.push(with);
        drop(state);
        self.press("do=read");
    }
}

#[test]
fn a_namesake_waits_for_the_teacher_who_can_also_part_them_again() {
    let namesake = member("al7", "Lovelock, Ada", "Learner");
    let school = School::of(Team::course(""), &[namesake.clone(), student("bo")]);
    school.team.sign_in("ada").graded("right.c");
    school.set("ada", 60);
    school.click(&namesake).is(403).says("a teacher has to say");
    school
        .page_once("nobody in the LMS has this account")
        .says("No id agrees")
        .says("1 in doubt")
        .says("data-alike");
    assert_eq!(school.choose("al7", "is+bo"), 409);
    assert_eq!(school.choose("al7", "is+teacher"), 404);
    assert_eq!(school.choose("al7", "is+ada"), 303);
    let browser = school.enter(&namesake);
    browser.get("/hand-ins/1").is(200);
    school.gets("al7", "10/20");

    school.press(&format!("part={}+u-al7", school.lms.url));
    assert!(browser.get("/hand-ins/1").is(303).header("location").starts_with("/sign-in"));
    school.click(&namesake).is(403);
    // The number was for someone else's work.
    school.gets("al7", "NotReady");
    assert_eq!(school.choose("al7", "new"), 303);
    school.enter(&namesake).get("/hand-ins/1").is(404);
}

#[test]
fn a_namesake_of_the_staff_or_of_someone_who_left_is_not_an_obvious_one() {
    let leaving = [member("tom", "Tom Tern", "Instructor"), member("eve", "Eve Earl", "Learner")];
    let course = ServedCourse::with("");
    let staff = "\n[staff]\numa = { name = 'Uma Ure', role = 'assistant' }\n";
    course.0.write("prog/course.toml", course.0.read("prog/course.toml") + staff);
    let school = School::of(course, &leaving);
    school.lms.state().members.truncate(1);
    school.press("do=read");
    school.page_once("1 in the LMS");
    for (id, name) in [("t2", "Tom Tern"), ("e2", "Eve Earl"), ("u2", "Uma Ure")] {
        school.replace_member(member(id, name, "Learner"));
    }
    school.page_once("4 in the LMS").says("2 in doubt").hides(&["data-alike", "obvious ones<"]);
    assert_eq!(school.login("t2"), "t2");
}

#[test]
fn the_lmss_own_sheets_as_the_roster_join_by_their_ids_logins_and_addresses() {
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n\
        \"Ames, Ada\",11,A001,aames,S\n\"Boyd, Bo\",12,A002,bboyd,S\n\"Cruz, Cy\",13,A003,cy@x.edu,S\n";
    let moodle = "Identifier,Full name,ID number,Username,Email address,Status,Grade,Maximum Grade\n\
        Participant 11,Ada Ames,A001,aames,a@x.edu,,,10\nParticipant 12,Bo Boyd,A002,bboyd,b@x.edu,,,10\n\
        Participant 13,Cy Cruz,A003,ccruz,cy@x.edu,,,10\n";
    let members = [
        json!({"user_id": "u-1", "name": "Ada Ames", "lis_person_sourcedid": "A001", "roles": ["Learner"]}),
        json!({"user_id": "u-2", "name": "Bo Boyd", "ext_user_username": "bboyd", "roles": ["Learner"]}),
        json!({"user_id": "u-3", "name": "Cy Cruz", "email": "Cy@x.edu", "roles": ["Learner"]}),
    ];
    for roster in [canvas, moodle] {
        let course = ServedCourse::with("");
        course.0.write("prog/roster.csv", roster);
        let page = School::of(course, &members).page_once("Who is who");
        assert_eq!(page.text.matches("the same id").count(), 3, "{roster}{}", page.text);
    }
}

#[test]
fn someone_who_leaves_is_signed_out_and_comes_back_to_their_work() {
    let (school, mut eve) = (School::with(""), student("eve"));
    school.lms.state().page_size = 2;
    school.replace_member(eve.clone());
    school.page_once("5 in the LMS");
    let browser = school.enter(&eve);
    browser.graded("right.c");
    eve["status"] = "Inactive".into();
    school.replace_member(eve);
    school.page_once("<td>has left");
    browser.get("/hand-ins/1").is(303);
    school.team.teacher.get("/scores.csv").hides(&["eve,"]);

    let mut successor = student("eve");
    successor["user_id"] = "u-other".into();
    school.replace_member(successor.clone());
    school.page_once("They fit someone who has left");
    assert_eq!(school.choose("other", "new"), 303);
    school.enter(&successor).get("/hand-ins/1").is(404);
    browser.get("/").is(303);

    let renamed =
        json!({"user_id": "u-eve", "name": "Eve New", "email": "new@x.edu", "roles": ["Learner"]});
    school.replace_member(renamed.clone());
    school.enter(&renamed).get("/hand-ins/1").is(200).says("Eve New");
}

#[test]
fn nobody_gets_more_than_their_role() {
    let (ida, tom) = (member("ida", "Ida", "Instructor"), member("tom", "Tom", ASSISTANT));
    let members = [ida.clone(), tom.clone(), student("ned"), student("uma"), student("teacher")];
    let school = School::of(Team::course(""), &members);
    let may = |who: &Value| {
        let browser = school.enter(who);
        ["/teacher", "/lms"].map(|address| browser.get(address).status == 200)
    };
    assert_eq!(may(&ida), [true, true]);
    assert_eq!(may(&tom), [true, false]);
    assert_eq!(may(&student("teacher")), [false, false]);
    assert_eq!(may(&member("tom", "Tom", "Instructor")), [true, false]);
    // As Moodle sends a non-editing teacher.
    assert_eq!(may(&member("ned", "", "Instructor")), [true, false]);
    school.click(&student("uma")).is(403);
    school.send(&school.begin(&member("ida", "Ida", "Learner"))).is(403).says("as a student");

    let browser = school.enter(&ida);
    school.replace_member(member("ida", "Ida", "Learner"));
    eventually(|| school.login("ida") == "ida");
    eventually(|| browser.get("/teacher").status == 303);
    assert_eq!(may(&member("ida", "Ida", "Learner")), [false, false]);
}

#[test]
fn a_student_who_is_staff_for_a_while_keeps_their_grade_and_gets_their_account_back() {
    // Ada is on the course's roster, and Eve only on the LMS's.
    for (id, as_staff) in [("ada", 403), ("eve", 303)] {
        let school = School::of(Team::course(""), &["ada", "bo", "eve"].map(student));
        school.enter(&student(id)).graded("right.c");
        school.set(id, 60);
        school.gets(id, "10/20");
        school.click(&member(id, "", "Instructor")).is(as_staff);
        // Whatever was owed has gone by the time that this arrives.
        school.set("bo", 30);
        school.gets("bo", "5/20");
        school.enter(&student(id)).get("/hand-ins/1").is(200);
        assert_eq!(school.login(id), id);
        assert_eq!((school.grade(id), school.lms.calls("/scores")), ("10/20".into(), 2));
    }
}

#[test]
fn an_account_that_is_set_aside_follows_a_rename_unless_the_teacher_gives_it_away() {
    let (eve, helping) = (student("eve"), member("eve", "", "Instructor"));
    let school = School::of(Team::course(""), std::slice::from_ref(&eve));
    school.enter(&eve).graded("right.c");
    school.enter(&helping);
    school.team.teacher.get("/teacher").says("no longer students in the LMS").hides(&["NEW_ID"]);
    school.team.course.0.run("course rename prog eve dee").exits(0);
    school.enter(&eve).get("/hand-ins/1").is(200);
    assert_eq!(school.login("eve"), "dee");

    school.click(&helping);
    school.replace_member(student("dee"));
    school.page_once("Someone else in the LMS fits");
    assert_eq!(school.choose("dee", "is+dee"), 303);
    school.enter(&eve).get("/hand-ins/1").is(404);
    assert_eq!(school.login("dee"), "dee");
}

#[test]
fn a_rename_that_cannot_move_an_account_that_is_set_aside_moves_nothing() {
    let eve = student("eve");
    let school = School::of(Team::course(""), std::slice::from_ref(&eve));
    school.enter(&eve).graded("right.c");
    school.enter(&member("eve", "", "Instructor"));
    // As a full disk would. RAISE would be taken for a clash of two rows.
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON lms WHEN new.record LIKE '%\"dee\"%'
                BEGIN SELECT json('no JSON'); END";
    school.team.database().execute(fail, []).unwrap();
    school.team.course.0.run("course rename prog eve dee").exits(3);
    assert_eq!(school.team.course.number("SELECT count(*) FROM runs WHERE team = 'eve'"), 1);
    school.enter(&eve).get("/hand-ins/1").is(200);
}

#[test]
fn staff_must_come_from_the_lms_again_after_twelve_hours() {
    let school = School::of(Team::course(""), &[student("ned"), student("eve")]);
    for (who, hours) in [(member("ned", "", "Instructor"), 12), (student("eve"), 7 * 24)] {
        let reply = school.click(&who).is(303);
        assert!(reply.header("set-cookie").ends_with(&format!("Max-Age={}", hours * 3600)));
        let left = "SELECT (ends / 1000 - unixepoch() + 1800) / 3600 FROM sessions
                    ORDER BY rowid DESC LIMIT 1";
        assert_eq!(school.team.course.number(left), hours);
    }
}

#[test]
fn a_former_password_or_session_opens_no_new_account() {
    let school = School::with("");
    let (team, dee) = (&school.team, school.team.sign_in("dee"));
    team.course.0.write("prog/roster.csv", "id,section\nada,A\nbo,A\ncy,B\n");
    eventually(|| dee.get("/").status == 303);
    let other = member("dee", "Another Dee", "Learner");
    school.replace_member(other.clone());
    school.enter(&other).get("/").says("Another Dee");
    dee.get("/").is(303);
    let passwords = team.course.0.read("prog/passwords.csv");
    let password = between(&passwords, "dee,Dee,", "\n").trim();
    for id in ["dee", &school.login("dee")] {
        team.server.stranger().try_password(id, password).is(401);
    }
}

#[test]
fn a_student_whom_only_the_lms_lists_is_exported_fills_a_sheet_and_can_be_renamed() {
    let eve = member("eve", "=<img src=x>\u{1b}[2J", "Learner");
    let school = School::of(ServedCourse::with(""), std::slice::from_ref(&eve));
    let (teacher, course) = (&school.team.teacher, &school.team.course.0);
    school.enter(&eve).graded("right.c");
    school.gets("eve", "20/20");
    for address in ["/lms", "/teacher", "/teacher/sum/"] {
        teacher.get(address).says("&lt;img").hides(&["<img src=x", "\u{1b}"]);
    }
    teacher.get("/scores.csv").says("eve,").hides(&[",=<"]);
    teacher.upload("/teacher/sum/sheet", &[], &[("s.csv", b"id,grade\neve,\n")]).unwrap().is(200);
    teacher.get("/teacher/sum/sheet.csv").says("eve,100");
    let exported = course.run("course export prog").exits(0);
    assert!(!exported.stderr.contains("not on the roster"), "{}", exported.stderr);
    // The others on the roster have not handed in.
    course.run(between(&exported.stdout, "  seedjudge ", "\n")).exits(3).says("No score moved");
    assert!(course.read("export/grades/feedback/eve.txt").contains("100"));

    course.run("course rename prog eve cy").exits(0);
    eventually(|| !teacher.get("/scores.csv").text.contains("eve,"));
    school.enter(&eve).get("/hand-ins/1").is(200);
    assert_eq!(school.login("eve"), "cy");
}
