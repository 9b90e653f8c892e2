use super::*;

const RUBRIC: &str =
    "[[rubric]]\nname = 'Style'\npoints = 15\n[[rubric]]\nname = 'Design'\npoints = 10\n";
const SHEET: &str = "out/sum-marks.csv";

fn with_rubric(rubric: &str) -> Course {
    let course = class();
    course.write("problems/sum.toml", course.read("problems/sum.toml") + rubric);
    course
}

/// With `bo` marked in full, and `ada` in part.
fn marked() -> Course {
    let course = with_rubric(RUBRIC);
    course.run("grade --out out").exits(0).says("no score until it is marked: ada, bo");
    let blank = course.read(SHEET);
    assert!(
        blank.starts_with("\u{feff}id,name,Style (15),Design (10),comment,source\n"),
        "{blank}"
    );
    let filled = blank
        .replace("bo,bo,,,", "bo,bo,12.5,0,Name <b>things</b>")
        .replace("ada,ada,", "ada,ada,15");
    course.write(SHEET, filled);
    course
}

fn now(course: &Course) -> String {
    standings(&gradebook(course, "out"))
}

#[test]
fn marks_reach_the_total_the_feedback_and_the_sheet_and_unmarked_work_is_no_zero() {
    let course = marked();
    course.write("sheet.csv", "id,grade,maximum\nada,,10\nbo,,10\n");
    let ran = course.run("grade --out out --sheet sheet.csv --csv all.csv").exits(0);
    ran.says("WA -> WA 62.5/125: Style is 12.5/15").says("not marked yet: Design");
    assert_eq!(now(&course), "ada AC null, bo WA 62.5");
    assert_eq!(course.read("out/sheet-graded.csv"), "id,grade,maximum\nada,,10\nbo,5.00,10\n");
    let (text, page) = (course.read("out/feedback/bo.txt"), course.read("out/feedback/bo.html"));
    assert!(text.contains("12.5/15") && text.contains("Name <b>things</b>"), "{text}");
    assert!(page.contains("Style") && page.contains("Name &lt;b&gt;things"), "{page}");
    assert!(course.read("out/index.html").contains("not marked yet: Design"));
    assert!(course.read("all.csv").contains("Style 12.5/15; Design 0/10,Name <b>things</b>"));
}

#[test]
fn marks_survive_regrades_and_are_flagged_until_a_new_source_is_confirmed() {
    let course = marked();
    course.write("submissions/sum/cy.c", RIGHT).run("grade --out out").exits(0);
    course.run("grade --out out --only ada").exits(0);
    assert_eq!(now(&course), "ada AC null, bo WA 62.5, cy AC null");
    assert_eq!(grade_of(&gradebook(&course, "out"), "bo")["max_score"], 125.0);

    course.write("submissions/sum/bo.c", RIGHT);
    for _ in 0..2 {
        course.run("grade --out out").exits(0).says("empty the `source` cell of: bo");
        assert!(course.read("out/feedback/bo.txt").contains("an earlier version"));
        assert_eq!(now(&course), "ada AC null, bo AC null, cy AC null");
    }
    let sheet = course.read(SHEET);
    let (before, after) = sheet.split_once("</b>,").unwrap();
    course.write(SHEET, format!("{before}</b>,{}", &after[after.find('\n').unwrap()..]));
    assert!(!course.run("grade --out out").exits(0).stderr.contains("`source` cell"));
    assert_eq!(now(&course), "ada AC null, bo AC 112.5, cy AC null");
}

#[test]
fn a_late_penalty_and_an_override_count_the_marks_in() {
    let course = marked();
    course.write("late.csv", "id\nbo\n");
    course.write("out/overrides.toml", "[[override]]\nid = 'ada'\nscore = 120\nreason = 'Oral'\n");
    course.run("grade --out out --late late.csv --late-penalty 20").exits(0);
    assert_eq!(now(&course), "ada AC 120.0, bo WA 50.0");
}

#[test]
fn a_rubric_and_a_due_time_come_through_shards() {
    let course =
        with_rubric(&format!("{RUBRIC}[late]\ndue = '2027-02-08 23:59+01:00'\nper_day = 50\n"));
    course.write("marks.csv", "id,Style,Design\nada,15,5\n");
    course.write("late.csv", "id,submitted\nada,2027-02-09 08:00\n");
    course.run("grade --shard 1/1 --json 1.json").exits(0);
    let merged = course.run("merge 1.json --marks marks.csv --late late.csv --json -").exits(0);
    assert_eq!(standings(&merged.json()), "ada AC 60.0, bo WA null");
}

#[test]
fn a_bad_mark_or_rubric_is_refused_before_anything_is_written() {
    let course = marked();
    let bad = course.read(SHEET).replace("12.5", "125");
    course
        .write(SHEET, &bad)
        .run("grade --out out")
        .exits(2)
        .says(":3: `125` is not a mark for Style");
    assert_eq!(course.read(SHEET), bad);
    let twice = RUBRIC.replace("Design", "style");
    with_rubric(&twice)
        .run("grade")
        .exits(2)
        .says("sum.toml:7: a rubric item cannot be called `style`");
    with_rubric("[[rubric]]\nname = 'Style'").run("grade").exits(2).says("has no `points`");
}

#[test]
fn marks_outlive_a_changed_rubric_and_the_teacher_is_asked() {
    let course = marked();
    let (problem, sheet) = (course.read("problems/sum.toml"), course.read(SHEET));
    for (old, new, remedy) in [
        ("'Style'", "'Looks'", "change its title to `Looks (15)`"),
        ("points = 15", "points = 30", "change its title to `Style (30)`"),
    ] {
        course.write("problems/sum.toml", problem.replace(old, new));
        course.run("grade --out out").exits(2).says("`Style (15)` has marks").says(remedy);
        assert_eq!(course.read(SHEET), sheet);
    }
    course.write(SHEET, sheet.replace("Style (15)", "Style (30)")).run("grade --out out").exits(0);
    assert_eq!(now(&course), "ada AC null, bo WA 62.5");
    course.write(
        "problems/sum.toml",
        problem.replace("[[rubric]]\nname = 'Style'\npoints = 15\n", ""),
    );
    course.run("grade --out out").exits(0).says("marks that do not count").says("Style (30)");
}
