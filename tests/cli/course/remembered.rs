use super::*;

const SHEET: &str = "id,Lab 3\nada,\nbo,\ncy,\n";

fn graded() -> Course {
    let course = class();
    course.write("sheet.csv", SHEET).write("late.csv", "id,penalty\nada,\nbo,25\n");
    let sheet = "--roster sheet.csv --sheet sheet.csv --sheet-column Lab3";
    course.run(&format!("grade --out out {sheet} --late late.csv --late-penalty 10")).exits(3);
    course
}

#[test]
fn a_regrade_is_the_short_command_and_says_what_it_remembers() {
    let course = graded();
    course.write("submissions/sum/bo.c", RIGHT).run("grade --out out").exits(3).says(
        "As before, for sum: --roster sheet.csv --sheet sheet.csv --sheet-column Lab3 \
         --late late.csv --late-penalty 10\n",
    );
    assert_eq!(course.read("out/sheet-graded.csv"), "id,Lab 3\nada,90.00\nbo,75.00\ncy,\n");
}

#[test]
fn an_option_that_is_given_replaces_the_remembered_one_and_forget_drops_it() {
    let course = graded();
    let scores = |arguments: &str| {
        course.run(&format!("grade --out out {arguments}")).exits(3);
        standings(&gradebook(&course, "out"))
    };
    for arguments in ["--late-penalty 50", ""] {
        assert_eq!(scores(arguments), "ada AC 50.0, bo WA 37.5, cy JE null");
    }
    for arguments in ["--forget late", ""] {
        assert_eq!(scores(arguments), "ada AC 100.0, bo WA 50.0, cy JE null");
    }
}

#[test]
fn a_course_that_is_moved_finds_its_files() {
    let course = class();
    course.write("old/sheet.csv", "id,grade\nbo,\n");
    course.run("grade --out old/out --sheet old/sheet.csv").exits(0);
    std::fs::rename(course.path("old"), course.path("new")).unwrap();
    course.write("submissions/sum/bo.c", RIGHT).run("grade --out new/out").exits(0);
    assert_eq!(course.read("new/out/sheet-graded.csv"), "id,grade\nbo,100.00\n");
}

#[test]
fn each_problem_has_its_own_options() {
    let course = class();
    course.write("problems/two.toml", course.read("problems/sum.toml"));
    course.write("submissions/two/bo.c", RIGHT).write("sheet.csv", "id,A,B\nbo,,\n");
    course.run("grade submissions/sum --out out --sheet sheet.csv --sheet-column A").exits(0);
    course.run("grade submissions/two --out out --sheet sheet.csv --sheet-column B").exits(0);
    course.run("grade --out out").exits(0);
    assert_eq!(course.read("out/sheet-sum-graded.csv"), "id,A,B\nbo,50.00,\n");
    assert_eq!(course.read("out/sheet-two-graded.csv"), "id,A,B\nbo,,100.00\n");
}

#[test]
fn penalties_from_before_options_were_remembered_are_not_lifted_in_silence() {
    let course = graded();
    let mut ledger: Value = serde_json::from_str(&course.read("out/ledger.json")).unwrap();
    ledger["problems"]["sum"].as_object_mut().unwrap().retain(|key, _| key != "options");
    course.write("out/ledger.json", ledger.to_string());
    course.run("grade --out out").exits(2).says("give --late-penalty again");
    course.run("grade --out out --late-penalty 10").exits(2).says("give --late again");
}

#[test]
fn a_roster_that_is_forgotten_takes_its_absentees_and_its_notes_along() {
    let course = class();
    course.write("roster.csv", "id\nada\ncy\n").run("grade --out out --roster roster.csv").exits(3);
    assert!(course.read("out/feedback/bo.txt").contains("not on the roster"));
    course.run("grade --out out --only ada --forget roster").exits(0).says("cy: no longer there");
    course.run("report out").exits(0);
    assert_eq!(standings(&gradebook(&course, "out")), "ada AC 100.0, bo WA 50.0");
    assert!(!course.read("out/feedback/bo.txt").contains("roster"));
    assert!(!course.path("out/feedback/cy.txt").exists());
}
