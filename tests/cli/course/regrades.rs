use super::*;
use std::process::Stdio;

const APPEAL: &str = "[[override]]\nid = 'bo'\nscore = 75\nreason = 'Appeal upheld'\n";

fn graded() -> Course {
    let course = class();
    course.run("grade --out out").exits(0);
    course
}

fn now(course: &Course) -> String {
    standings(&gradebook(course, "out"))
}

#[test]
fn a_regrade_runs_nothing_again_and_keeps_the_previous_gradebook() {
    let course = graded();
    let first = course.read("out/gradebook.json");
    let again = course.run("grade --out out").exits(0);
    again.says("0 builds, 0 executions").says("No score moved");
    assert_eq!(course.read("out/gradebook.previous.json"), first);
    assert!(course.path("out/index.html").exists() && course.path("out/feedback/bo.html").exists());
}

/// A folder in the way of a page ends the regrade where Ctrl-C would: after the record is replaced.
#[test]
fn a_regrade_that_is_cut_short_loses_neither_its_changes_nor_the_old_scores() {
    let course = graded();
    let (first, page) = (course.read("out/gradebook.json"), course.path("out/index.html"));
    std::fs::remove_file(&page).unwrap();
    std::fs::create_dir(&page).unwrap();
    course.write("submissions/sum/bo.c", RIGHT);
    for _ in 0..2 {
        course.run("grade --out out").exits(2).says("index.html");
    }
    std::fs::remove_dir(&page).unwrap();
    let change = "sum: bo: WA 50/100 -> AC 100/100: the submission changed\n";
    course.run("grade --out out").exits(0).says(change);
    assert_eq!(course.read("out/changes.txt"), change);
    assert_eq!(course.read("out/gradebook.previous.json"), first);
    course.run("grade --out out").exits(0).says("No score moved");
}

#[test]
fn a_regrade_says_whose_score_moved_and_why() {
    let course = graded();
    let changes = || {
        course.run("grade --out out").exits(0).says("since the last run");
        course.read("out/changes.txt")
    };
    course.write("problems/cases/3.in", "1 1\n").write("problems/cases/3.out", "2\n");
    assert_eq!(changes(), "sum: bo: WA 50/100 -> WA 33.33/100: case 3 is new (WA)\n");
    course.write("submissions/sum/bo.c", RIGHT);
    assert_eq!(changes(), "sum: bo: WA 33.33/100 -> AC 100/100: the submission changed\n");
    std::fs::rename(course.path("submissions/sum/bo.c"), course.path("submissions/sum/cy.c"))
        .unwrap();
    assert_eq!(
        changes(),
        "sum: bo: no longer there, and had AC 100/100\nsum: cy: new, AC 100/100\n"
    );
    course.write("problems/sum.toml", format!("points = 10\n{}", course.read("problems/sum.toml")));
    assert!(
        changes().starts_with("sum: ada: AC 100/100 -> AC 10/10: the problem's points changed\n")
    );
}

#[test]
fn grading_some_students_keeps_the_others() {
    let course = graded();
    course.write("late/cy.c", RIGHT).write("submissions/sum/ada.c", HALF_RIGHT);
    course
        .run("grade late --problem sum --out out")
        .exits(0)
        .says("kept from the earlier run: ada, bo");
    course.run("grade --only bo --out out").exits(0);
    assert_eq!(now(&course), "ada AC 100.0, bo WA 50.0, cy AC 100.0");
    course.run("grade --out out").exits(0);
    assert_eq!(now(&course), "ada WA 50.0, bo WA 50.0, cy AC 100.0");
}

#[test]
fn a_kept_grade_from_another_version_of_the_problem_needs_attention() {
    let course = graded();
    course.write("problems/cases/2.out", "6\n");
    course.run("grade --only bo --out out").exits(3).says("its earlier version gave 100/100");
    assert_eq!(now(&course), "ada JE null, bo AC 100.0");
}

#[test]
fn grading_one_problem_keeps_the_others() {
    let course = graded();
    course
        .write("problems/two.toml", course.read("problems/sum.toml"))
        .write("submissions/two/ada.c", RIGHT);
    course
        .run("grade submissions/two --out out")
        .exits(0)
        .says("problems kept from the earlier run: sum");
    assert_eq!(now(&course), "ada AC 100.0, bo WA 50.0");
    assert_eq!(gradebook(&course, "out")["problems"][1]["name"], "two");
    course.write("out/overrides.toml", APPEAL);
    course.run("grade submissions/two --out out").exits(2).says("does not say which problem");
}

#[test]
fn an_override_survives_regrades_and_is_flagged_until_the_new_source_is_confirmed() {
    let course = graded();
    let adjustment = || grade_of(&gradebook(&course, "out"), "bo")["adjustments"][0].clone();
    course.write("out/overrides.toml", APPEAL);
    course.run("grade --out out").exits(0).says("WA 50/100 -> WA 75/100: set to 75: Appeal upheld");
    assert_eq!(adjustment()["stale"], false);

    course.write("submissions/sum/bo.c", RIGHT);
    for _ in 0..2 {
        course.run("grade --out out").exits(0).says("has changed since this override was written");
        assert_eq!(
            (now(&course), &adjustment()["stale"]),
            ("ada AC 100.0, bo AC 75.0".into(), &true.into())
        );
    }
    let source = grade_of(&gradebook(&course, "out"), "bo")["source_digest"].to_string();
    course.write("out/overrides.toml", format!("{APPEAL}source = {source}\n"));
    course.run("grade --out out").exits(0);
    assert_eq!(adjustment()["stale"], false);

    course.write("out/overrides.toml", "");
    course.run("grade --out out").exits(0).says("withdrawn (set to 75: Appeal upheld)");
}

#[test]
fn an_override_that_is_now_below_the_earned_score_needs_attention_until_it_is_confirmed() {
    let course = class();
    course.write("out/overrides.toml", APPEAL);
    assert!(!course.run("grade --out out").exits(0).stdout.contains("below"));

    course.write("problems/cases/2.out", "6\n");
    let ran = course.run("grade --out out").exits(0).says("If that is meant, confirm it");
    let attention = ran.stdout.split_once("Needs attention").unwrap().1;
    assert!(attention.contains("bo: the score that is set is below the 100"), "{attention}");

    let source = grade_of(&gradebook(&course, "out"), "bo")["source_digest"].to_string();
    course.write("out/overrides.toml", format!("{APPEAL}source = {source}\n"));
    let ran = course.run("grade --out out").exits(0).says("below the 100");
    assert!(!ran.stdout.contains("Needs attention"), "{}", ran.stdout);
}

#[test]
fn an_overrides_file_elsewhere_is_remembered_and_never_hides_the_folders_own() {
    let course = class();
    course.write("appeals.toml", APPEAL).run("grade --out out --overrides appeals.toml").exits(0);
    course.run("grade --out out").exits(0);
    assert_eq!(now(&course), "ada AC 100.0, bo WA 75.0");
    course.write("out/overrides.toml", APPEAL.replace("75", "60"));
    course.run("grade --out out").exits(2).says("there are overrides here and in");
    course.run("grade --out out --overrides out/overrides.toml").exits(0);
    course.run("grade --out out").exits(0);
    assert_eq!(now(&course), "ada AC 100.0, bo WA 60.0");
}

#[test]
fn a_filled_sheet_that_a_regrade_leaves_behind_is_pointed_out() {
    let course = class();
    let warning = "sheet-graded.csv is from an earlier run";
    course.write("sheet.csv", "id,grade\nbo,\n").run("grade --out out --sheet sheet.csv").exits(0);
    course.write("submissions/sum/bo.c", RIGHT);
    course.run("grade --out out --forget sheet").exits(0).says(warning);
    course.write("submissions/sum/bo.c", HALF_RIGHT);
    assert!(!course.run("grade --out out --sheet sheet.csv").exits(0).stderr.contains(warning));
}

#[test]
fn only_a_score_gives_a_missing_student_a_grade_in_the_sheet() {
    let course = class();
    course.write("sheet.csv", "id,grade\nada,\nbo,\ncy,\ndi,\n").write(
        "overrides.toml",
        "[[override]]\nid = 'cy'\nscore = 0\nreason = 'Nothing came'\n\
         [[override]]\nid = 'di'\nadjust = 5\nreason = 'Bonus'\n\
         [[override]]\nid = 'ada'\nadjust = 5\nreason = 'Bonus'\n",
    );
    let ran = course
        .run("grade --roster sheet.csv --sheet sheet.csv --overrides overrides.toml --sheet-out -");
    let ran = ran.exits(3).says("di has no score to adjust");
    assert_eq!(ran.stdout, "id,grade\nada,100.00\nbo,50.00\ncy,0.00\ndi,\n");
}

#[test]
fn a_missing_student_stays_listed_until_their_work_comes() {
    let course = class();
    course.write("roster.csv", "id\nada\ncy\n");
    course.run("grade --roster roster.csv --out out").exits(3).says("not on the roster: bo");
    course.run("grade --out out").exits(3);
    assert_eq!(now(&course), "ada AC 100.0, bo WA 50.0, cy JE null");
    course.write("submissions/sum/cy.c", RIGHT);
    course.run("grade --out out").exits(0).says("cy: JE -> AC 100/100: work was handed in");
}

#[test]
fn a_late_penalty_is_not_lifted_by_forgetting_it() {
    let course = class();
    course.write("late.csv", "id\nada\n");
    course.run("grade --out out --late-penalty 20 --late late.csv").exits(0);
    course.run("grade --out out").exits(0).says("No score moved");
    course.run("grade --out out --only bo --late-penalty 20").exits(0);
    assert_eq!(now(&course), "ada AC 80.0, bo WA 50.0");
    course.run("grade --out out --late-penalty 0").exits(0).says("withdrawn (late: -20%)");
    assert_eq!(now(&course), "ada AC 100.0, bo WA 50.0");
}

#[test]
fn evidence_needs_only_the_record() {
    let course = class();
    course.write("out/overrides.toml", APPEAL).run("grade --out out").exits(0);
    std::fs::remove_dir_all(course.path("submissions")).unwrap();
    std::fs::remove_dir_all(course.path("problems")).unwrap();
    let record = gradebook(&course, "out");
    let facts = [&grade_of(&record, "bo")["source_digest"], &record["compilers"]["c"]];
    let mut ran = course.run("evidence out bo --sources").exits(0);
    for fact in facts.map(|fact| fact.as_str().unwrap()) {
        ran = ran.says(fact);
    }
    ran.says("-O2").says("5000 ms").says("printed `6`").says("Appeal upheld").says("a * b");
    course.run("evidence out boo").exits(2).says("the closest id is bo");
}

#[test]
fn a_killed_run_leaves_the_gradebook_whole_and_the_next_picks_up_its_work() {
    let course = with_sum(Course::with_own_cache());
    course.write("submissions/sum/ada.c", RIGHT).run("grade --out out").exits(0);
    let first = course.read("out/gradebook.json");
    let cached = || {
        let entries = walkdir::WalkDir::new(course.path("cache")).into_iter().flatten();
        entries.filter(|entry| entry.file_name().len() == 2 * blake3::OUT_LEN).count()
    };
    let before = cached();

    let slow =
        format!("#include <unistd.h>\n{}", RIGHT.replace("int a, b;", "sleep(1); int a, b;"));
    let mut command =
        course.write("submissions/sum/bo.c", slow).command("grade --out out --jobs 1");
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // A build is two entries: the program, and then the record that names it.
    while cached() < before + 2 {
        assert!(run.try_wait().unwrap().is_none(), "the run ended without caching its build");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    run.kill().unwrap();
    run.wait().unwrap();

    assert_eq!(course.read("out/gradebook.json"), first);
    course.run("grade --out out").exits(0).says("0 builds").says("bo: new, AC 100/100");
}

#[test]
fn the_warning_about_a_low_override_is_for_the_teacher_alone() {
    let course = class();
    course.write("out/overrides.toml", "[[override]]\nid = 'ada'\nscore = 40\nreason = 'Copied'\n");
    course.run("grade --only ada --out out --junit j.xml --gradescope g.json").exits(0);
    for theirs in ["out/feedback/ada.txt", "out/feedback/ada.html", "g.json"] {
        let text = course.read(theirs);
        assert!(text.contains("Copied") && !text.contains("is below"), "{theirs}");
    }
    assert!(!course.read("j.xml").contains("is below"));
    assert!(course.read("out/students/ada.html").contains("is below the 100"));
}
