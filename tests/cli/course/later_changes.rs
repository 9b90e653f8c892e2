//! What changes after a grading gives no wrong score and erases nothing. The students are invented.

use super::late::{LATE, moodle, outcomes};
use super::*;

const ON_TIME: &str = "Monday, 8 February 2027, 11:00 PM";
const FIRST: &str = "class/S1_1_assignsubmission_file/a.c";
const OLD_TIME: &str =
    "1 null: the work has changed, but not its time: no score until it is known when it came";

fn regraded(course: &Course, more: &str) -> Vec<String> {
    course.run(&format!("grade class -p sum --out out {more}")).exits(0);
    outcomes(&gradebook(course, "out"))
}

#[test]
fn work_that_an_old_worksheet_does_not_know_has_no_score() {
    let no_time =
        "null: the worksheet has no time for this work: no score until it is known when it came";
    for (table, price) in [(LATE, ""), ("", "--late-penalty 10")] {
        let course = moodle(table, &[("", ON_TIME), ("No submission", "-"), ("", ON_TIME)]);
        course.write(FIRST, HALF_RIGHT);
        assert_eq!(regraded(&course, &format!("--sheet sheet.csv {price}"))[0], "1 50.0: ");
        course.write(FIRST, RIGHT).write("class/S4_4_assignsubmission_file/a.c", RIGHT);
        for _ in 0..2 {
            let wanted = [OLD_TIME, &format!("2 {no_time}"), "3 100.0: ", &format!("4 {no_time}")];
            assert_eq!(regraded(&course, ""), wanted);
        }
        assert_eq!(course.read("out/sheet-graded.csv").matches(",,10.00").count(), 2);

        let newer = course.read("sheet.csv").replacen("11:00", "11:30", 1);
        course.write("sheet.csv", newer).write("late.csv", "id,penalty\n2,20\n4,0\n");
        let scores = regraded(&course, "--late late.csv");
        assert_eq!(scores[..2], ["1 100.0: ", "2 80.0: late: -20%"]);
    }
}

#[test]
fn a_time_in_the_list_is_for_the_work_that_it_was_first_seen_with() {
    let course = moodle(LATE, &[("", ON_TIME)]);
    regraded(&course, "--sheet sheet.csv");
    course.write(FIRST, HALF_RIGHT).write("late.csv", "id,submitted\n1,2027-02-08 23:00\n");
    assert_eq!(regraded(&course, "--late late.csv"), ["1 50.0: "]);
    course.write(FIRST, RIGHT);
    assert_eq!(regraded(&course, ""), [OLD_TIME]);
}

#[test]
fn an_old_worksheet_withholds_nothing_where_lateness_is_free() {
    let course = moodle("", &[("", ON_TIME), ("No submission", "-")]);
    regraded(&course, "--sheet sheet.csv");
    course.write(FIRST, HALF_RIGHT);
    assert_eq!(regraded(&course, ""), ["1 50.0: ", "2 100.0: "]);
}

#[test]
fn a_second_problem_leaves_the_first_ones_filled_sheet() {
    let course = class();
    course.write("problems/two.toml", course.read("problems/sum.toml"));
    course.write("s.csv", "id,A,B\nbo,,\n");
    let fill = |problem, column, more| {
        course.run(&format!(
            "grade submissions/sum -p {problem} --sheet s.csv --sheet-column {column} {more}"
        ))
    };
    for (more, folder) in [("--out out", "out/"), ("", "")] {
        fill("sum", "A", more).exits(0);
        fill("two", "B", more).exits(0);
        assert_eq!(course.read(&format!("{folder}s-graded.csv")), "id,A,B\nbo,50.00,\n");
        assert_eq!(course.read(&format!("{folder}s-two-graded.csv")), "id,A,B\nbo,,50.00\n");
    }
    fill("sum", "A", "--out out --sheet-out mine.csv").exits(0);
    fill("two", "B", "--out out --sheet-out mine.csv").exits(2).says("another problem's");
}

#[test]
fn an_override_gives_no_score_once_the_problem_has_other_points() {
    let course = class();
    let write = |ada: &str, bo: &str| {
        let entry = |id, change| format!("[[override]]\nid = '{id}'\nreason = 'r'\n{change}\n");
        course.write("out/overrides.toml", entry("ada", ada) + &entry("bo", bo));
    };
    let now = || {
        course.run("grade --out out").exits(0);
        standings(&gradebook(&course, "out"))
    };
    write("adjust = -5", "score = 85");
    assert_eq!(now(), "ada AC 95.0, bo WA 85.0");
    course
        .write("problems/sum.toml", format!("points = 200\n{}", course.read("problems/sum.toml")));
    let ran = course.run("grade --out out").says("Needs attention").says("out_of = 200");
    ran.says("set to 85 of 100").says("adjusted by -5 of 100");
    assert_eq!(now(), "ada AC null, bo WA null");
    write("adjust = -5\nout_of = 200", "score = 170");
    assert_eq!(now(), "ada AC 195.0, bo WA 170.0");
    write("hold = true", "score = 170");
    assert_eq!(now(), "ada AC null, bo WA 170.0");
}
