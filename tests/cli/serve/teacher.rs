//! The teacher's decisions, regrades, sheets and the export.

use super::{FIXTURES, ServedCourse, in_hours};
use crate::client::{between, eventually};
use serde_json::Value;

fn scores(gradebook: &str) -> Vec<Option<f64>> {
    let gradebook: Value = serde_json::from_str(gradebook).unwrap();
    let grades = gradebook["problems"][0]["submissions"].as_array().unwrap();
    grades.iter().map(|grade| grade["score"].as_f64()).collect()
}

#[test]
fn the_pages_the_sheet_the_export_and_grading_the_export_give_the_same_scores() {
    let course = ServedCourse::with(&format!("due = {}\nattempts = 2", in_hours(-30)));
    course.add_to_problem("[[rubric]]\nname = 'style'\npoints = 20\n");
    let server = course.serve("");
    let [ada, bo, cy, teacher] =
        ["ada", "bo", "cy", "teacher"].map(|id| course.sign_in(&server, id));
    let rule = |id, fields| teacher.post(&format!("/teacher/sum/students/{id}.html"), fields);
    ada.graded("right.c").says("late by 1 day 6 h").says("not marked yet");
    ada.graded("narrow.c").hides(&["this one counts"]);
    ada.hand_in("int x;").is(403);
    bo.graded("right.c");

    rule("ada", "what=marks&mark+style=21&comment=Kept").is(400).says("from 0 to 20").says("Kept");
    rule("cy", "what=score&score=50").is(400).says("Give the reason");
    rule("bo", "what=time&extension=2001-01-01+10:00").is(400).says("is not an extension");
    rule("ada", "what=marks&mark+style=12,5&comment=%3Ci%3ENeat").is(303);
    rule("ada", "what=time&more_attempts=1").is(303);
    rule("bo", "what=marks&mark+style=20").is(303);
    rule("bo", "what=time&extension=1d").is(303);
    rule("cy", "what=score&score=50&reason=Oral+exam").is(303);
    ada.graded("broken.c");
    ada.get("/hand-ins/1").says("<b>90</b>").says("&lt;i&gt;Neat");
    bo.get("/").says("<b>108</b>");
    cy.get(super::SUM).says("Oral exam");
    teacher.get("/teacher").says("<b>90</b>").says("<b>108</b>").says("<b>50</b>");

    let worksheet = "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n\
        Participant 7,Bo,bo@example.edu,,,12.00\nParticipant 8,Ada,ada@example.edu,,,12.00\n";
    let filled = teacher.upload("/teacher/sum/sheet", &[], &[("w.csv", worksheet.as_bytes())]);
    filled.unwrap().is(200).says("2 of 2 rows filled").says("not in the sheet");
    teacher
        .get("/teacher/sum/sheet.csv")
        .says("bo@example.edu,,10.80,")
        .says("ada@example.edu,,9.00,");

    let exported = course.0.run("course export prog --out term").exits(0);
    let expected = [90.0, 108.0, 50.0].map(Some);
    assert_eq!(scores(&course.0.read("term/grades/gradebook.json")), expected);
    assert!(course.0.read("term/roster.csv").contains("cy,'=Cy"));
    course.0.run(between(&exported.stdout, "  seedjudge ", "\n")).says("No score moved");
    assert_eq!(scores(&course.0.read("term/grades/gradebook.json")), expected);
    course.0.run("course export prog --out term").exits(2).says("there already");
}

#[test]
fn after_a_test_changes_no_old_score_is_given_out_until_the_regrade() {
    let course = ServedCourse::with("counts = 'last'");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c");
    ada.graded("narrow.c").says("this one counts");
    teacher.post("/teacher/sum/", "").is(303);
    assert_eq!(course.number("SELECT max(round) FROM runs"), 1);
    drop(server);

    course.0.write(&format!("{FIXTURES}/sum/hidden/billions.in"), "40 2\n");
    course.0.write(&format!("{FIXTURES}/sum/hidden/billions.out"), "42\n");
    course.0.run("course export prog").exits(2).says("tests have changed");
    let server = course.serve("");
    let [ada, teacher] = [ada, teacher].map(|visitor| server.welcome_back(&visitor));
    teacher.get("/teacher/sum/").says("Tests changed").says("not graded since the problem changed");
    ada.get("/hand-ins/2").says("its score may change").hides(&super::HIDDEN);
    teacher.post("/teacher/sum/", "").is(303);
    ada.once("/hand-ins/2", |page| page.contains("<b>100</b>")).says("Before it was regraded");
    teacher
        .once("/teacher/sum/", |page| !page.contains("waiting to be"))
        .says("moved the raw score of 1 hand-in");

    course.0.write(&format!("{FIXTURES}/sum.toml"), "titel = 'x'\n");
    teacher.post("/teacher/sum/", "").is(400).says("Nothing was regraded").says("titel");
    ada.graded("right.c").says("<b>100</b>");
}

#[test]
fn a_participant_number_is_not_taken_for_another_students_number() {
    let course = ServedCourse::with("");
    course.0.write("prog/roster.csv", "id,name\n7,Ada\n8,Bo\n");
    let server = course.serve("");
    course.sign_in(&server, "7").graded("right.c");
    let teacher = course.sign_in(&server, "teacher");
    let fill = |name| {
        let sheet = format!(
            "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,{name},,,10.00\n"
        );
        teacher.upload("/teacher/sum/sheet", &[], &[("w.csv", sheet.as_bytes())]).unwrap()
    };
    fill("Bo").is(400).says("w.csv");
    fill("Ada").is(200).says("1 of 1 row filled");
}

#[test]
fn a_student_who_joins_late_gets_a_password_without_a_restart() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    course.0.run("serve prog --port 0").exits(2).says("being served already");
    let teacher = course.sign_in(&server, "teacher");
    course.0.write("prog/roster.csv", course.0.read("prog/roster.csv") + "dee,Dee\n");
    eventually(|| teacher.get("/teacher").text.contains("None yet"));
    let slip = teacher.post("/teacher", "id=dee").is(200);
    server.sign_in("dee", between(&slip.text, "<code>", "<")).get("/").says("Adding Up");
}
