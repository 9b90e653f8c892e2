//! What a student must not see.

use super::{FIXTURES, HIDDEN, SUM, ServedCourse, in_hours, source};
use crate::client::between;

#[test]
fn no_route_shows_a_student_anothers_work_or_a_teachers_page() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, bo, teacher] = ["ada", "bo", "teacher"].map(|id| course.sign_in(&server, id));
    let version = || between(&bo.get("/").text, "data-version=\"", "\"").to_owned();
    let before = version();
    ada.graded("narrow.c");
    assert_eq!(version(), before);

    let of_ada = ["/hand-ins/1", "/hand-ins/1/files/main.c"].map(|path| (path.to_owned(), 404));
    let of_class = ["/", "/similar.html", "/sheet", "/students/ada.html", "/students/bo.html"];
    let of_class = of_class.map(|path| (format!("/teacher/sum{path}"), 403));
    for (path, status) in of_ada.iter().chain(&of_class).chain(&[("/teacher".into(), 403)]) {
        teacher.get(path).is(200).hides(&["<b>Bo"]);
        bo.get(path).is(*status).hides(&HIDDEN).hides(&["Ada"]);
        server.stranger().get(path).is(303);
    }
    bo.get("/teacher/sum/sheet.csv").is(403);
    let mut from_elsewhere = teacher.clone();
    from_elsewhere.token.clone_from(&bo.token);
    for path in
        ["/teacher", "/teacher/sum/", "/teacher/sum/students/bo.html", "/hand-ins/1/regrade"]
    {
        for sender in [&bo, &from_elsewhere] {
            sender.post(path, "id=ada&what=score&score=100&reason=x").is(403);
        }
    }
    for sender in [&bo, &from_elsewhere] {
        sender
            .upload("/teacher/sum/sheet", &[], &[("s.csv", b"id,grade\nada,\n")])
            .unwrap()
            .is(403);
    }
    assert_eq!(course.number("SELECT count(*) FROM decisions"), 0);
}

#[test]
fn nothing_of_an_assignment_is_shown_before_it_opens() {
    let course = ServedCourse::with(&format!("opens = {}", in_hours(1)));
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    ada.get("/").says("not open yet").hides(&["Adding Up", "sum"]);
    for path in ["", "/samples.zip", "/starter.zip"] {
        ada.get(&format!("{SUM}{path}")).is(404);
    }
    ada.hand_in(&source("right.c")).is(404);
    course.sign_in(&server, "teacher").get(SUM).is(200).says("&lt;script&gt;");
}

#[test]
fn hidden_cases_stay_hidden_until_it_has_closed_for_the_last_student() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("narrow.c");
    let page = ada.once("/hand-ins/1", |page| !page.contains("Looking for the cause"));
    // Only a hidden case fails, and a student's hints rest on the public ones.
    page.says("hidden case 1").hides(&HIDDEN).hides(&["billions", "<b>Hint</b>"]);
    teacher.get("/hand-ins/1").says("<b>Hint</b>").says(HIDDEN[0]).says("&lt;img").hides(&["<img"]);

    course.write_settings(&format!("due = {0}\ncloses = {0}", in_hours(-1)));
    ada.once("/hand-ins/1", |page| page.contains(HIDDEN[0])).says(HIDDEN[1]);
    teacher.post("/teacher/sum/students/bo.html", "what=time&extension=2d").is(303);
    ada.get("/hand-ins/1").hides(&HIDDEN);
    ada.hand_in(&source("right.c")).is(403).says("closed on");
    course.sign_in(&server, "bo").graded("right.c").says("<b>100</b>").hides(&[">late<"]);
}

#[test]
fn a_fault_of_ours_is_no_score_and_tells_the_student_nothing_of_the_checker() {
    let course = ServedCourse::with("");
    let checker = |status| {
        let text = format!(
            "#include <stdio.h>\nint main(void) {{ fputs(\"confidential\", stderr); return {status}; }}"
        );
        course.0.write(&format!("{FIXTURES}/check.c"), text);
    };
    checker(1);
    course.add_to_problem("[compare]\nchecker = 'check.c'\nprotocol = 'icpc'\n");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    ada.graded("right.c").says("The fault is ours").hides(&["confidential", "check.c", "<b>0</b>"]);
    teacher.get("/teacher/sum/").says("Could not be judged");
    checker(42);
    teacher.post("/teacher/sum/", "").is(303);
    ada.once("/hand-ins/1", |page| page.contains("<b>100</b>"));
}

#[test]
fn a_command_with_hidden_tests_shows_names_and_verdicts_until_they_are_released() {
    let course = ServedCourse::with("");
    let script = r#"said=$(sh lab.sh) # SECRET-line
        if [ "$said" = hi ]; then n=1; else n=0; fi
        cat > results.json <<END
{"tests": [{"name": "SECRET-name", "score": $n, "max_score": 1, "visibility": "hidden"},
{"name": "greets", "score": $n, "max_score": 1, "output": "it said $said"}]}
END"#;
    let problem = "hand_in = ['lab.sh']\nreference = 'solution'\n[[group]]\n\
        run = ['sh', 'test.sh']\nfiles = ['test.sh']\nresults = 'results.json'";
    for (path, text) in [("test.sh", script), ("solution/lab.sh", "echo hi"), ("sum.toml", problem)]
    {
        course.0.write(&format!("{FIXTURES}/{path}"), text);
    }
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    let quotes_the_tests = b"head -1 test.sh | cut -d' ' -f4";
    ada.feedback(ada.upload(SUM, &[], &[("lab.sh", quotes_the_tests)]).unwrap());
    let page = ada.once("/hand-ins/1", |page| !page.contains("Looking for the cause"));
    page.says("greets").says("WA").says("hidden case 1").hides(&["SECRET", "it said"]);
    for path in ["/", SUM] {
        ada.get(path).is(200).hides(&["SECRET", "it said"]);
    }
    teacher.get("/hand-ins/1").says("SECRET-name").says("it said SECRET-line");

    course.write_settings(&format!("due = {0}\ncloses = {0}", in_hours(-1)));
    ada.once("/hand-ins/1", |page| page.contains("SECRET-name")).says("it said SECRET-line");
}
