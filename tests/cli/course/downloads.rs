use super::*;
use std::io::Read;

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Feedback comments\"
\"Participant 70123\",\"Ana Silva\",ana@example.edu,\"Submitted for grading\",<1>,10.00,Yes,\"Monday, 3 March 2025, 2:04 AM\",\"Good \"\"style\"\"\"
\"Participant 70124\",王小明,wang@example.edu,\"Submitted for grading - 2 days late\",<2>,10.00,Yes,-,
\"Participant 70125\",\"Cy Ng\",cy@example.edu,\"Submitted for grading\",,10.00,Yes,-,
\"Participant 70126\",\"Di Roy\",di@example.edu,\"No submission\",,10.00,Yes,-,
";
const EXPORT: &str = "Student;ID;SIS User ID;SIS Login ID;Section;Lab 3 (55012)\r
;;;;;Manual Posting\r
    Points Possible;;;;;20,00\r
Silva, Ana;40211;S1234567;asilva;CS101-A;<1>\r
Li, Bo;40212;S1234568;bli;CS101-A;<2>\r
Ng, Cy;40213;S1234569;cng;CS101-A;\r
";

fn with_grades(sheet: &str, [first, second]: [&str; 2]) -> String {
    sheet.replace("<1>", first).replace("<2>", second)
}

/// One right, one half right inside their own zip, and one of the wrong file type.
fn moodle(names: [&str; 3], separator: &str) -> Course {
    let own = zip(&[("lab/main.c", HALF_RIGHT.as_bytes()), ("__MACOSX/lab/._main.c", b"\0")]);
    let path = |who: usize, file| {
        format!("{}_{}_assignsubmission_file{separator}{file}", names[who], 70123 + who)
    };
    let download = zip(&[
        (&path(0, "main.c"), RIGHT.as_bytes()),
        (&path(1, "lab.zip"), &own),
        (&path(2, "main.pdf"), b"%PDF"),
    ]);
    let course = course();
    course.write("download.zip", download).write("sheet.csv", with_grades(WORKSHEET, ["", ""]));
    course
}

fn canvas() -> Course {
    let download = zip(&[
        ("silvaana_40211_9911223_main.c", b"#include \"util.h\"\n"),
        ("silvaana_40211_9911301_util-1.h", RIGHT.as_bytes()),
        ("li_bo_LATE_40212_9911224_lab-1.c", HALF_RIGHT.as_bytes()),
    ]);
    let course = course();
    course.write("download.zip", download).write("sheet.csv", with_grades(EXPORT, ["", ""]));
    course
}

fn goes_from_zip_to_sheet_and_feedback(names: [&str; 3], separator: &str) {
    let course = moodle(names, separator);
    course.run("grade download.zip --problem sum --sheet sheet.csv").exits(3).says("2 of 4 rows");
    assert_eq!(course.read("sheet-graded.csv"), with_grades(WORKSHEET, ["10.00", "5.00"]));
    assert_eq!(course.read("sheet.csv"), with_grades(WORKSHEET, ["", ""]));

    let file = std::fs::File::open(course.path("sum-feedback.zip")).unwrap();
    let (mut feedback, mut page) = (zip::ZipArchive::new(file).unwrap(), String::new());
    assert_eq!(feedback.len(), 3);
    let name = format!("{}_70124_assignsubmission_file_feedback.html", names[1]);
    feedback.by_name(&name).unwrap().read_to_string(&mut page).unwrap();
    assert!(page.contains("70124") && !page.contains("70123"), "{page}");
}

const NAMES: [&str; 3] = ["Ana Silva", "王小明", "Cy Ng"];

#[test]
fn moodle_4_1_goes_from_zip_to_sheet() {
    goes_from_zip_to_sheet_and_feedback(NAMES, "/");
}

#[test]
fn moodle_3_goes_from_zip_to_sheet() {
    goes_from_zip_to_sheet_and_feedback(NAMES, "_/");
}

#[test]
fn flat_moodle_goes_from_zip_to_sheet() {
    goes_from_zip_to_sheet_and_feedback(NAMES, "_");
}

#[test]
fn blind_marking_goes_from_zip_to_sheet() {
    goes_from_zip_to_sheet_and_feedback(["Participant"; 3], "/");
}

#[test]
fn canvas_goes_from_zip_to_sheet_with_no_penalty_by_default() {
    let course = canvas();
    let ran = course.run("grade download.zip --problem sum --sheet sheet.csv --json -").exits(0);
    assert_eq!(course.read("sheet-graded.csv"), with_grades(EXPORT, ["20,00", "10,00"]));
    assert_eq!(grade_of(&ran.json(), "40212")["late"], true);
    assert!(!course.path("sum-feedback.zip").exists());
}

#[test]
fn a_worksheet_or_an_export_serves_as_the_roster() {
    let command = "grade download.zip --problem sum --roster sheet.csv --json -";
    let gradebook = moodle(NAMES, "/").run(command).exits(3).json();
    assert_eq!(
        standings(&gradebook),
        "70123 AC 100.0, 70124 WA 50.0, 70125 JE null, 70126 JE null"
    );
    assert_eq!(grade_of(&gradebook, "70125")["notes"][0], "there is no source file, only main.pdf");
    assert!(grade_of(&gradebook, "70126")["notes"][0].as_str().unwrap().starts_with("missing"));

    let gradebook = canvas().run(command).exits(3).json();
    assert_eq!(standings(&gradebook), "40211 AC 100.0, 40212 WA 50.0, 40213 JE null");
    assert_eq!(grade_of(&gradebook, "40211")["name"], "Silva, Ana");
}

#[test]
fn a_late_penalty_follows_the_lms_mark_and_shows_beside_the_raw_score() {
    let command = "grade download.zip --problem sum --sheet sheet.csv --late-penalty 10% --json -";
    let lms = [
        (canvas(), "40212", with_grades(EXPORT, ["20,00", "9,00"])),
        (moodle(NAMES, "/"), "70124", with_grades(WORKSHEET, ["10.00", "4.50"])),
    ];
    for (course, id, sheet) in lms {
        let gradebook = course.run(command).json();
        let grade = grade_of(&gradebook, id);
        assert_eq!(
            (grade["score"].as_f64(), grade["raw_score"].as_f64()),
            (Some(45.0), Some(50.0))
        );
        assert_eq!(course.read("sheet-graded.csv"), sheet);
    }
}

#[test]
fn a_late_list_grants_extensions_and_sets_its_own_penalties() {
    let course = canvas();
    course.write("late.csv", "ID;Penalty\r\n40211;12,5 %\r\n40212;0\r\n");
    let ran = course.run("grade download.zip -p sum --late-penalty 10 --late late.csv --json -");
    assert_eq!(standings(&ran.exits(0).json()), "40211 AC 87.5, 40212 WA 50.0");
}

#[test]
fn diff_takes_one_student_of_a_download() {
    let course = moodle(NAMES, "/");
    course.run("diff download.zip/70123 --problem sum").exits(0);
    course.run("diff download.zip/70124 --problem sum").exits(1).says("王小明");
}

#[test]
fn bad_archives_are_listed_with_reasons_and_the_rest_are_graded() {
    let good = zip(&[("main.c", RIGHT.as_bytes())]);
    let download = zip(&[
        ("ada.zip", &good),
        ("bomb.zip", &zip(&[("main.c", &vec![b' '; 5 << 20])])),
        ("climb/../../escaped.c", RIGHT.as_bytes()),
        ("cut.zip", &good[..good.len() / 2]),
        ("empty/main.c", b""),
        ("two/a.c", RIGHT.as_bytes()),
        ("two/b.c", HALF_RIGHT.as_bytes()),
    ]);
    let course = course();
    course.write("download.zip", download);
    let ran = course.run("grade download.zip --problem sum --out out").exits(3);
    ran.says("climbs out").says("damaged").says("past 500 files or 4 MiB");
    assert_eq!(
        standings(&gradebook(&course, "out")),
        "ada AC 100.0, bomb JE null, climb JE null, cut JE null, empty JE null, two JE null"
    );
}

#[test]
fn a_program_finds_the_json_that_was_handed_in_beside_it() {
    let reads = r#"int a, b, k; if (fscanf(fopen("k.json", "r"), "%d", &k) != 1) return 1;"#;
    let course = course();
    course
        .write("class/ada/main.c", RIGHT.replace("int a, b;", reads))
        .write("class/ada/k.json", "1");
    let ran = course.run("grade class --problem sum --json -").exits(0);
    assert_eq!(standings(&ran.json()), "ada AC 100.0");
}

#[test]
fn a_cloned_cargo_project_is_graded() {
    let main = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
        println!(\"{}\", line.split(' ').map(|n| n.parse::<i32>().unwrap()).sum::<i32>()); }";
    let course = course();
    course
        .write(
            "repos/ada/Cargo.toml",
            "[package]\nname = 'lab'\nedition = '2021'\n[dependencies]\n",
        )
        .write("repos/ada/src/main.rs", main)
        .write("repos/ada/target/debug/build/out.rs", "fn main() {}")
        .write("repos/ada/.git/hooks/check.py", "print(1)");
    let ran = course.run("grade repos --problem sum --json -").exits(0);
    assert_eq!(standings(&ran.json()), "ada AC 100.0");
}

#[test]
fn a_regrade_without_the_file_that_lateness_came_from_is_refused() {
    let command = "grade download.zip -p sum --out out --late-penalty";
    let course = moodle(NAMES, "/");
    course.run(&format!("{command} 10 --sheet sheet.csv")).exits(3);
    std::fs::remove_file(course.path("sheet.csv")).unwrap();
    course.run(&format!("{command} 10")).exits(2).says("70124").says("give --sheet again");

    let course = canvas();
    course.write("extensions.csv", "id,penalty\n40212,0\n");
    course.run(&format!("{command} 10 --late extensions.csv")).exits(0);
    std::fs::remove_file(course.path("extensions.csv")).unwrap();
    course.run(&format!("{command} 10")).exits(2).says("40212").says("give --late again");
    course.run(&format!("{command} 0")).exits(0);
    course.run(&format!("{command} 10")).exits(0).says("WA 50/100 -> WA 45/100");
}

/// A team's number is from another series than its members', and here equals a stranger's.
#[test]
fn teams_are_joined_by_name_in_the_roster_and_in_the_sheet() {
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 13,Al Ng,Submitted,Lab: A,<1>,10.00
Participant 14,Bo Li,Submitted,Lab: A,<1>,10.00
Participant 12,Cy Wu,No submission,Lab: B,<2>,10.00
";
    let course = course();
    course
        .write("download.zip", zip(&[("Lab A_12_assignsubmission_file/a.c", RIGHT.as_bytes())]))
        .write("sheet.csv", with_grades(sheet, ["", ""]))
        .write(
            "out/overrides.toml",
            "[[override]]\nid = '12 (roster)'\nscore = 0\nreason = 'None'",
        );
    course.run("grade download.zip -p sum --roster sheet.csv --sheet sheet.csv --out out").exits(3);
    assert_eq!(standings(&gradebook(&course, "out")), "12 AC 100.0, 12 (roster) JE 0.0");
    assert_eq!(grade_of(&gradebook(&course, "out"), "12")["name"], "Lab A");
    assert_eq!(course.read("out/sheet-graded.csv"), with_grades(sheet, ["10.00", "0.00"]));
}

#[test]
fn a_missing_student_stays_listed_beside_a_namesake_who_handed_in() {
    let course = moodle(["Di Roy", "王小明", "Cy Ng"], "/");
    course.run("grade download.zip -p sum --out out --roster sheet.csv").exits(3);
    course.run("grade download.zip -p sum --out out").exits(3).says("No score moved");
}
