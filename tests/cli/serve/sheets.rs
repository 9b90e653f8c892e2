//! The LMS's sheet, as the server and an export fill it.

use super::ServedCourse;
use crate::client::between;

const HEADER: &str = "Identifier,Full name,ID number,Email address,Status,Grade,Maximum Grade";

/// The first of `ids` earns 100 and the second 0. Gives the grades in the worksheet's rows, which
/// must be the same from the server and from grading the export.
fn grades(roster: &str, ids: [&str; 2], worksheet: &str) -> Vec<String> {
    let course = ServedCourse::with("");
    course.0.write("prog/roster.csv", roster).write("w.csv", worksheet);
    let server = course.serve("");
    course.sign_in(&server, ids[0]).graded("right.c");
    course.sign_in(&server, ids[1]).graded("broken.c");
    let teacher = course.sign_in(&server, "teacher");
    teacher
        .upload("/teacher/sum/sheet", &[], &[("w.csv", worksheet.as_bytes())])
        .unwrap()
        .is(200)
        .hides(&["Regrade"]);
    let served = teacher.get("/teacher/sum/sheet.csv").is(200).text;

    let exported = course.0.run("course export prog").exits(0);
    let grade = between(&exported.stdout, "  seedjudge ", "\n");
    course.0.run(&format!("{grade} --sheet w.csv")).exits(0);
    assert_eq!(course.0.read("export/grades/w-graded.csv"), served);
    served.lines().skip(1).map(|row| row.split(',').nth(5).unwrap().to_owned()).collect()
}

#[test]
fn student_numbers_that_equal_others_participant_numbers_fill_their_own_rows() {
    let worksheet = format!(
        "{HEADER}\nParticipant 7,Bo,8,bo@x.edu,,,10\nParticipant 8,Cy,9,cy@x.edu,,,10\n\
         Participant 9,Ada,7,ada@x.edu,,,10\n"
    );
    assert_eq!(grades("id,name\n7,Ada\n8,Bo\n", ["7", "8"], &worksheet), ["0.00", "", "10.00"]);
}

#[test]
fn logins_fill_the_rows_with_their_addresses() {
    let worksheet = format!(
        "{HEADER}\nParticipant 1,Bo Li,,bo@x.edu,,,10\nParticipant 2,Ada,,ada@x.edu,,,10\n"
    );
    assert_eq!(grades("id\nada\nbo\n", ["ada", "bo"], &worksheet), ["0.00", "10.00"]);
}

#[test]
fn one_worksheet_as_the_roster_fills_another_by_id_number_or_address() {
    let roster = format!(
        "{HEADER}\nParticipant 1,Wei Wang,s5,old@x.edu,,,10\nParticipant 2,Wei Wang,,wei@x.edu,,,10\n"
    );
    let worksheet = format!(
        "{HEADER}\nParticipant 1,Wei Wang,,wei@x.edu,,,10\nParticipant 2,Cy,s6,cy@x.edu,,,10\n\
         Participant 3,Wei Wang,s5,new@x.edu,,,10\n"
    );
    assert_eq!(grades(&roster, ["1", "2"], &worksheet), ["0.00", "", "10.00"]);
}

#[test]
fn each_download_has_the_scores_of_its_moment() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, bo, teacher] = ["ada", "bo", "teacher"].map(|id| course.sign_in(&server, id));
    let sheet = [("own.csv", &b"id,lab\nada,\nbo,\n"[..])];
    let fill = || teacher.upload("/teacher/sum/sheet", &[("column", "lab")], &sheet).unwrap();
    fill().is(400).says("no submission to fill in");
    ada.graded("right.c");
    fill().is(200);
    let download = || teacher.get("/teacher/sum/sheet.csv").is(200).text;
    assert_eq!(download(), "id,lab\nada,100.00\nbo,\n");
    teacher.post("/teacher/sum/students/ada.html", "what=score&score=50&reason=Copied").is(303);
    bo.graded("right.c");
    assert_eq!(download(), "id,lab\nada,50.00\nbo,100.00\n");
}

#[test]
fn a_score_that_an_unjudged_hand_in_may_beat_stays_out_of_the_sheet() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("broken.c");
    ada.graded("right.c");
    let database = rusqlite::Connection::open(course.0.path("prog/course.db")).unwrap();
    let fail = "UPDATE judgements SET verdict = 'JE', score = NULL WHERE run = 2";
    database.execute(fail, []).unwrap();
    teacher.once("/teacher/sum/", |page| page.contains("Could not be judged"));
    let filled = teacher.upload("/teacher/sum/sheet", &[], &[("s.csv", b"id,grade\nada,\n")]);
    filled.unwrap().is(200).says("0 of 1 row filled").says("may be better");

    teacher.post("/teacher/sum/", "").is(303);
    teacher.once("/teacher/sum/", |page| !page.contains("waiting to be"));
    teacher.get("/teacher/sum/sheet.csv").says("ada,100.00");
}
