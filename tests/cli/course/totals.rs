//! One row for each person, over several problems. The students are invented.

use super::*;
use crate::harness::Ran;

fn with_problems(names: &[&str]) -> Course {
    let course = course();
    for name in names {
        course.write(&format!("problems/{name}.toml"), course.read("problems/sum.toml"));
    }
    course
}

/// Writes a download and its worksheet. Each row is a number, a name, an address and the work.
fn assignment(course: &Course, problem: &str, rows: &[(u32, &str, &str, Option<&str>)]) {
    let mut sheet = "Identifier,Full name,Email address,Grade,Maximum Grade\n".to_owned();
    for (number, name, address, work) in rows {
        sheet += &format!("Participant {number},{name},{address}@example.edu,,10.00\n");
        if let Some(work) = work {
            course.write(&format!("{problem}/{name}_{number}_assignsubmission_file/a.c"), work);
        }
    }
    course.write(&format!("{problem}.csv"), sheet);
}

/// The rows under `Totals`, with single spaces.
fn totals(ran: Ran) -> Vec<String> {
    let (_, table) = ran.stdout.split_once("\nTotals").expect(&ran.stderr);
    let rows = table.lines().skip(3).take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn two_moodle_downloads_give_one_row_and_one_page_for_each_person() {
    let course = with_problems(&["two"]);
    let (right, half) = (Some(RIGHT), Some(HALF_RIGHT));
    assignment(&course, "sum", &[(11, "Ana Silva", "a", right), (12, "Bo Li", "b", half)]);
    // A number that was somebody else's makes nobody the same person.
    assignment(&course, "two", &[(12, "Ana Silva", "a", half), (11, "Cy Ng", "c", right)]);
    course.run("grade sum -p sum --out out").exits(0);
    assert_eq!(
        totals(course.run("grade two -p two --out out").exits(0)),
        ["Ana Silva (11) 100 50 150/200", "Cy Ng (11) - 100 100/200", "Bo Li (12) 50 - 50/200"]
    );
    assert!(course.read("out/feedback/11.txt").contains("Total: 150/200"));
    assert!(!course.read("out/feedback/12.txt").contains("Ana"));
    let file = std::fs::File::open(course.path("out/two-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    assert!(zip.by_name("Ana Silva_12_assignsubmission_file_feedback.html").is_ok());
}

#[test]
fn namesakes_have_no_total_until_their_addresses_tell_them_apart() {
    let course = with_problems(&["two"]);
    let (right, half) = (Some(RIGHT), Some(HALF_RIGHT));
    let first =
        [(1, "Wei Wang", "w1", right), (2, "Wei Wang", "w2", half), (3, "Di Roy", "d", right)];
    let second =
        [(4, "Wei Wang", "w2", half), (5, "Wei Wang", "w1", None), (6, "Di Ng", "d", right)];
    assignment(&course, "sum", &first);
    assignment(&course, "two", &second);
    course.run("grade sum -p sum --out out").exits(0);
    let rows = totals(course.run("grade two -p two --out out").says("names do not tell"));
    assert_eq!(rows[..2], ["Wei Wang (1) 100 ? ?/200", "Wei Wang (2) 50 ? ?/200"]);

    course.run("grade sum -p sum --out out --sheet sum.csv").exits(0);
    assert_eq!(
        totals(course.run("grade two -p two --out out --roster two.csv")),
        ["Wei Wang (1) 100 - 100/200", "Wei Wang (2) 50 50 100/200", "Di Roy (3) 100 100 200/200"]
    );
}

#[test]
fn a_name_that_a_sheet_has_twice_joins_nobody_though_only_one_handed_in() {
    let course = with_problems(&["two"]);
    assignment(&course, "sum", &[(1, "Bo Li", "b1", Some(HALF_RIGHT)), (2, "Bo Li", "b2", None)]);
    assignment(&course, "two", &[(3, "Bo Li", "b1", None), (4, "Bo Li", "b2", Some(RIGHT))]);
    course.run("grade sum -p sum --out out --sheet sum.csv").exits(0);
    assert_eq!(
        totals(course.run("grade two -p two --out out").says("names do not tell")),
        ["Bo Li (1) 50 ? ?/200", "Bo Li (4) ? 100 ?/200"]
    );
    assert!(!course.read("out/feedback/1.txt").contains("(4)"));
    assert_eq!(
        totals(course.run("grade two -p two --out out --sheet two.csv")),
        ["Bo Li (1) 50 - 50/200", "Bo Li (4) - 100 100/200"]
    );
}

#[test]
fn a_roster_of_student_numbers_adds_no_second_row_to_moodles() {
    let course = with_problems(&["two"]);
    assignment(
        &course,
        "sum",
        &[(1, "Ana Silva", "a", Some(RIGHT)), (2, "Bo Li", "b", Some(RIGHT))],
    );
    assignment(&course, "two", &[(3, "Ana Silva", "a", Some(RIGHT))]);
    course.write("roster.csv", "id,name\ns1,\"Silva, Ana\"\ns2,\"Li, Bo\"\n");
    course.run("grade sum -p sum --out out --roster roster.csv").exits(0);
    assert_eq!(
        totals(course.run("grade two -p two --out out --roster roster.csv")),
        ["Ana Silva (1) 100 100 200/200", "Bo Li (2) 100 - 100/200"]
    );
}

#[test]
fn a_skipped_problem_counts_as_0_and_work_that_was_not_judged_does_not() {
    let course = with_problems(&["two", "zed"]);
    for path in ["sum/ada.c", "two/Ada.c", "sum/bo.c", "two/bo.c", "zed/bo.pdf"] {
        course.write(&format!("submissions/{path}"), RIGHT);
    }
    course.write("roster.csv", "id\nada\nbo\ncy\n");
    assert_eq!(
        totals(course.run("grade --roster roster.csv --out out").exits(3)),
        ["ada 100 100 - 200/300", "bo 100 100 ? ?/300", "cy - - - 0/300"]
    );
    let feedback = course.read("out/feedback/ada.txt");
    assert!(feedback.contains("Total: 200/300 (1 problem not handed in)"), "{feedback}");
    assert!(!feedback.contains("JE"), "{feedback}");
}
