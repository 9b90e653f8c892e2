use super::*;

pub const LATE: &str =
    "[late]\ndue = '2027-02-08 23:59+01:00'\nper_day = 10\ngrace = '15min'\nmax = 25\n";

fn with_table(table: &str) -> Course {
    let course = course();
    course.write("problems/sum.toml", course.read("problems/sum.toml") + table);
    course
}

/// `id score: the lines that the student reads`.
pub fn outcomes(gradebook: &Value) -> Vec<String> {
    let line = |grade: &Value| {
        let lines = grade["adjustments"].as_array().into_iter().flatten();
        let lines: Vec<_> = lines.map(|it| it["reason"].as_str().unwrap()).collect();
        format!("{} {}: {}", grade["id"].as_str().unwrap(), grade["score"], lines.join("; "))
    };
    gradebook["problems"][0]["submissions"].as_array().unwrap().iter().map(line).collect()
}

/// Everyone is right. Each row is a status and a time.
pub fn moodle(table: &str, rows: &[(&str, &str)]) -> Course {
    let course = with_table(table);
    let mut sheet =
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n".to_owned();
    for (id, (status, time)) in (1..).zip(rows) {
        course.write(&format!("class/S{id}_{id}_assignsubmission_file/a.c"), RIGHT);
        sheet += &format!("Participant {id},S{id},\"{status}\",,10.00,\"{time}\"\n");
    }
    course.write("sheet.csv", sheet);
    course
}

#[test]
fn moodles_times_are_priced_by_the_day_with_grace_a_cap_and_extensions() {
    let extended = "Submitted - Extension granted until: Thursday, 11 February 2027, 12:00 PM";
    let rows = [
        ("", "Monday, 8 February 2027, 11:59 PM"),
        ("", "Tuesday, 9 February 2027, 12:03 AM"),
        ("", "Wednesday, 10 February 2027, 2:59 AM"),
        ("", "Monday, 15 February 2027, 11:59 PM"),
        ("", "Wednesday, 10 February 2027, 2:59 AM"),
        (extended, "Wednesday, 10 February 2027, 2:59 AM"),
    ];
    let course = moodle(&format!("{LATE}extensions = {{ 5 = '1d', 55 = '1d' }}"), &rows);
    let ran = course.run("grade class -p sum --sheet sheet.csv --out out --csv all.csv").exits(0);
    ran.says("no student with this id: 55").says("late by 4 min: no penalty");
    assert_eq!(
        outcomes(&gradebook(&course, "out")),
        [
            "1 100.0: ",
            "2 100.0: late by 4 min: no penalty",
            "3 80.0: late by 1 day 3 h: -20%",
            "4 75.0: late by 7 days: -25%",
            "5 90.0: late by 3 h: -10%",
            "6 100.0: ",
        ]
    );
    assert!(course.read("out/sheet-graded.csv").contains("S3,\"\",8.00,"));
    assert!(course.read("all.csv").contains(",80,100,100,true,late by 1 day 3 h: -20%,"));
    for page in ["feedback/3.txt", "feedback/3.html", "index.html"] {
        assert!(course.read(&format!("out/{page}")).contains("late by 1 day 3 h"), "{page}");
    }
}

#[test]
fn a_new_due_time_moves_the_scores_and_runs_nothing() {
    let course = moodle(LATE, &[("1 day late", "Tuesday, 9 February 2027, 11:00 PM")]);
    course.run("grade class -p sum --sheet sheet.csv --out out").exits(0);
    course.write("problems/sum.toml", course.read("problems/sum.toml").replace("02-08", "02-09"));
    let ran = course.run("grade class -p sum --out out").exits(0).says("0 builds, 0 executions");
    ran.says("AC 90/100 -> AC 100/100").says("late in Moodle, but on time by `due`");
}

#[test]
fn work_that_is_late_by_an_unknown_time_gets_no_guessed_score() {
    let course = with_table(LATE);
    for name in ["a_401_9001_m.c", "b_LATE_402_9002_m.c", "c_LATE_403_9003_m.c"] {
        course.write(&format!("class/{name}"), RIGHT);
    }
    course.write("late.csv", "id,submitted\n403,2027-02-09T06:00:00Z\n");
    let command = "grade class -p sum --late late.csv";
    course.run(command).says("Needs attention").says("with --late for: 402");
    let second_two =
        |more| outcomes(&course.run(&format!("{command} --json - {more}")).json()).split_off(1);
    assert_eq!(
        second_two(""),
        [
            "402 null: late: no score until it is known by how much",
            "403 90.0: late by 7 h 1 min: -10%"
        ]
    );
    assert_eq!(second_two("--late-penalty 30")[0], "402 70.0: late: -30%");
}

#[test]
fn late_work_is_shown_without_a_penalty_and_a_set_score_claims_none() {
    let course = moodle("", &[("2 days late", "-"), ("2 days late", "-")]);
    course.write("out/overrides.toml", "[[override]]\nid = 2\nscore = 100\nreason = 'Ill'\n");
    let set = "2 100.0: late: no penalty, as the score is set by hand; set to 100: Ill";
    course.run("grade class -p sum --sheet sheet.csv --out out").exits(0).says("late: no penalty");
    assert_eq!(outcomes(&gradebook(&course, "out")), ["1 100.0: late: no penalty", set]);
    course.run("grade class -p sum --out out --late-penalty 10").exits(0);
    assert_eq!(outcomes(&gradebook(&course, "out")), ["1 90.0: late: -10%", set]);
}

#[test]
fn times_and_tables_that_cannot_be_read_rightly_are_refused() {
    let refusals = [
        (LATE, "Dienstag, 9. Februar 2027, 00:03", "sheet.csv:2: `Dienstag, 9. Februar"),
        (LATE, "02/09/2027 00:03", "is not a date and a time"),
        ("[late]\nper_day = 10", "-", "sum.toml:4: [late] does not say when"),
        ("[late]\ndue = '2027-02-08 23:59'", "-", "`due` takes a date, a time and a time zone"),
        ("[late]\nperday = 10", "-", "the closest is `per_day`"),
        ("[late]\nper_day = 110", "-", "from 0 to 100"),
        ("[late]\ngrace = 15", "-", "`grace` takes a length of time"),
        ("[late.extensions]\nada = 'soon'", "-", "`ada` takes a length of time, or a date"),
    ];
    for (table, time, cause) in refusals {
        moodle(table, &[("", time)])
            .run("grade class -p sum --sheet sheet.csv")
            .exits(2)
            .says(cause);
    }
    let course = moodle(LATE, &[("", "-")]);
    course.run("grade class -p sum").exits(0).says("[late] has no times to go by");
    course.write("sheet.csv", course.read("sheet.csv").replace("Last modified", "Zuletzt"));
    course.run("grade class -p sum --sheet sheet.csv").exits(2).says("the worksheet in English");
}

#[test]
fn an_extension_keeps_its_time_of_day_and_the_named_minute_is_in_time() {
    let course = with_table(
        "[late]\ndue = '2026-10-21 18:00[Europe/Berlin]'\nper_day = 10\nextensions = { A = '7d', b = '7d' }",
    );
    for id in ["a", "b", "c", "d"] {
        course.write(&format!("class/{id}.c"), RIGHT);
    }
    course.write(
        "late.csv",
        "id,submitted\na,2026-10-28 17:30\nb,2026-10-28 18:01\nc,2026-10-21 18:00:59\nd,2026-10-25 18:00:30\n",
    );
    assert_eq!(
        outcomes(&course.run("grade class -p sum --late late.csv --json -").exits(0).json()),
        [
            "a 100.0: ",
            "b 90.0: late by 1 min: -10%",
            "c 100.0: ",
            "d 60.0: late by 4 days 1 h: -40%"
        ]
    );
}

#[test]
fn a_penalty_that_could_be_a_fraction_is_refused() {
    let course = class();
    let run = |cell| {
        course.write("late.csv", format!("id,penalty\nada,{cell}\n"));
        course.run("grade --late late.csv --late-penalty 10 --json -")
    };
    run("0.25").exits(2).says("late.csv:2").says("25% or 0.25%");
    assert_eq!(standings(&run("0.25%").exits(0).json()), "ada AC 99.75, bo WA 50.0");
}

#[test]
fn one_list_serves_the_problems_that_price_lateness_whoever_skipped_one() {
    let course = class();
    let plain = course.read("problems/sum.toml");
    for (name, id) in [("two", "ada"), ("zed", "bo")] {
        course.write(&format!("submissions/{name}/{id}.c"), RIGHT);
        course.write(&format!("problems/{name}.toml"), &plain);
    }
    course.write("late.csv", "id,submitted\nada,2027-02-09 12:00\nbo,2027-02-10 12:00\n");
    course.run("grade --late late.csv").exits(2).says("sum: --late lists late work");

    course
        .write("problems/two.toml", plain.clone() + LATE)
        .write("problems/zed.toml", plain + LATE);
    let ran = course.run("grade --late late.csv --out out").exits(0);
    ran.says("sum: --late is not used").says("190/300").says("130/300");
    course.run("grade submissions/two --out out").exits(0).says("No score moved");

    course.write("late.csv", course.read("late.csv") + "cy,2027-02-09 12:00\n");
    course.run("grade --out out").exits(2).says("late.csv:4: no student has the id `cy`");
}
