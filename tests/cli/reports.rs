use crate::harness::Course;
use std::fs;

const STORED: &str = "tests/fixtures/formats/gradebook-1.json";

/// A course whose `out/` holds the stored example gradebook. One of its submissions is `JE`.
fn graded() -> Course {
    let course = Course::new();
    course.copy(STORED).write("out/gradebook.json", course.read(STORED));
    course
}

fn files_in(course: &Course, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(course.path(folder)).unwrap();
    entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())).collect()
}

fn feedback_holding(course: &Course, text: &str) -> usize {
    let files = files_in(course, "out/feedback");
    assert!(!files.is_empty());
    files.iter().filter(|file| course.read(file).contains(text)).count()
}

#[test]
fn a_gradebook_of_format_1_still_opens() {
    let course = graded();
    course.run("report out").exits(3).says("王小明 (70123)").says("Mean 46.04, median 53.33");
    let again = course.run(&format!("report {STORED} --json -")).json();
    assert_eq!(again["problems"][0]["submissions"][3]["cases"][0]["verdict"], "WA");
}

#[test]
fn a_newer_gradebook_is_refused_clearly() {
    let course = Course::new();
    course.write("new.json", r#"{"format": 2, "classes": []}"#);
    course.run("report new.json").exits(2).says("new.json: has format 2").says("newer seedjudge");
}

#[test]
fn what_is_not_a_gradebook_is_refused_with_its_line() {
    let course = Course::new();
    course.write("cut.json", "{\n\"format\": 1,\n\"problems\": [");
    course.run("report cut.json").exits(2).says("cut.json:3: not a gradebook").says("grade --out");
    course.run("report .").exits(2).says("gradebook.json: No such file");
}

#[test]
fn reveal_releases_hidden_cases_and_leaving_it_out_takes_them_back() {
    let course = graded();
    course.run("report out --reveal").exits(2).says("add --out");
    course.run("report out --out out --reveal").exits(3);
    assert!(feedback_holding(&course, "987123") > 0);
    course.run("report out --out out").exits(3);
    assert_eq!(feedback_holding(&course, "987123"), 0);
}

#[test]
fn only_our_own_stale_pages_are_removed() {
    let course = graded();
    course.run("report out --out out").exits(3);
    course.write("out/feedback/letter.txt", "the teacher's").write("kept.txt", "the teacher's");
    course
        .write("out/.pages", course.read("out/.pages") + "\nfeedback/../../kept.txt\n../kept.txt");
    course.write("out/gradebook.json", course.read(STORED).replace("\"bo\"", "\"bob\""));
    course.run("report out --out out").exits(3);
    for (gone, new) in [
        ("feedback/bo.html", "feedback/bob.html"),
        ("feedback/bo.txt", "feedback/bob.txt"),
        ("students/bo.html", "students/bob.html"),
    ] {
        assert!(!course.path("out").join(gone).exists() && course.path("out").join(new).exists());
    }
    assert_eq!(course.read("out/feedback/letter.txt"), course.read("kept.txt"));
}

#[test]
fn standard_output_carries_one_report_and_nothing_else() {
    let course = graded();
    assert!(course.run("report out --junit - --out out").stdout.starts_with("<?xml"));
    course.run("report out --csv - --json -").exits(2).says("two reports");
}

#[test]
fn a_report_that_cannot_be_written_does_not_cost_the_others() {
    let course = graded();
    course.run("report out --json out --csv grades.csv").exits(2).says("cannot write out");
    assert!(course.read("grades.csv").contains("battle,ada,ada,c,AC,3,3,100,100"));
}
