//! The commands that need no server.

use super::{Cup, FIXTURES, HIDDEN, cell};
use crate::harness::{CHECKOUT, Course};
use serde_json::json;

#[test]
fn runs_make_a_board_that_can_be_seen_at_any_minute_frozen_or_not() {
    let cup = Cup::at_minute(200);
    cup.submit("ada A broken.c --at 5").exits(0).says("CE").says("undeclared");
    let wrong = cup.submit("ADA a narrow.c --at 10").exits(0).says("WA");
    assert!(!wrong.stdout.contains(HIDDEN[0]) && !wrong.stdout.contains("billions"));
    cup.submit("ada A right.c --at 0:30:59").exits(0).says("run 3  0:30:59  ada  A  AC");
    cup.submit("bo A right.c --at 190").exits(0);

    let frozen = cup.board("");
    assert_eq!(frozen["rows"][0]["score"], json!({"num_solved": 1, "total_time": 50, "time": 30}));
    assert_eq!(cell(&frozen, "bo"), (0, 1, None));
    assert_eq!(cell(&cup.board("--final"), "bo"), (1, 0, Some(190)));
    assert_eq!(cell(&cup.board("--at 20"), "ada"), (1, 0, None));
    assert_eq!(cell(&cup.board("--freeze 0:05:00"), "ada"), (0, 3, None));

    let table = cup.course.run("contest board cup --html board.html").exits(0).says("*2/30");
    table.says(r"<b>Bo</b>\x1b[2J").says("--final");
    let page = cup.course.read("board.html");
    assert!(page.contains("&lt;b&gt;Bo") && !page.contains("<b>Bo"));
}

#[test]
fn a_refused_run_says_why_and_leaves_nothing_behind() {
    let cup = Cup::at_minute(60);
    cup.course.write(&format!("{FIXTURES}/huge.c"), "int x;\n".repeat(40_000));
    cup.submit("adda A right.c").exits(2).says("no team `adda`").says("closest id is `ada`");
    cup.submit("ada Z right.c").exits(2).says("no problem `Z`");
    cup.submit("ada A right.c --at 61").exits(2).says("has not come yet");
    cup.submit("ada A missing.c").exits(2).says("cannot read");
    cup.submit("ada A huge.c").exits(2).says("256 KiB");
    assert_eq!(cell(&cup.board(""), "ada"), (0, 0, None));
    assert!(!cup.course.path("cup/contest.db").exists());
    Cup::at_minute(-5)
        .submit("ada A right.c")
        .exits(2)
        .says("does not start until")
        .says("--practice");
    Cup::at_minute(240).submit("ada A right.c").exits(2).says("ended at").says("--at");
}

#[test]
fn a_rejudge_shows_what_moved_and_a_broken_problem_changes_nothing() {
    let cup = Cup::at_minute(60);
    cup.submit("bo A narrow.c --at 10").exits(0);
    cup.submit("ada A right.c --at 20").exits(0);
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.in"), "40 2\n");
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.out"), "42\n");
    let ran = cup.course.run("contest rejudge cup --problem A").exits(0);
    ran.says("2 runs rejudged, 1 changed").says("WA -> AC").says("Ada: rank 1 -> 2\n");
    assert_eq!(cell(&cup.board(""), "bo"), (1, 0, Some(10)));

    cup.course.write(&format!("{FIXTURES}/sum.toml"), "titel = 'x'\n");
    cup.course.run("contest rejudge cup").exits(2).says("titel");
    assert_eq!((cup.count("judgements"), cup.count("runs WHERE round = 2")), (4, 2));
    cup.course.run("contest rejudge cup --run 9").exits(2).says("no run 9");
}

#[test]
fn one_new_password_never_overwrites_the_slips_of_the_others() {
    let cup = Cup::at_minute(0);
    let passwords = |flags| cup.course.run(&format!("contest passwords cup --json slips {flags}"));
    passwords("").exits(0);
    let slips = cup.course.read("slips");
    passwords("--reset bo").exits(2).says("name a new file");
    assert_eq!(cup.course.read("slips"), slips);
    passwords("--reset-all").exits(0);
    assert_ne!(cup.course.read("slips"), slips);
}

#[test]
fn a_bare_list_of_runs_gives_a_clics_board() {
    let course = Course::new();
    let runs = "Time;Team;Problem;Verdict\r\n0:20:00;x;A;AC\r\n0:10:00;x;A;WA\r\n;;;\r\n1:00:00;y;A;CE\r\n";
    course.write("runs.csv", format!("\u{feff}{runs}"));
    let board = course.run("contest board runs.csv --freeze 1:00:00 --json -").exits(0).json();
    let rows = json!([
        {"rank": 1, "team_id": "x", "score": {"num_solved": 1, "total_time": 40, "time": 20},
         "problems": [{"problem_id": "A", "num_judged": 2, "num_pending": 0, "solved": true, "time": 20}]},
        {"rank": 2, "team_id": "y", "score": {"num_solved": 0, "total_time": 0},
         "problems": [{"problem_id": "A", "num_judged": 0, "num_pending": 1, "solved": false}]},
    ]);
    assert_eq!((&board["rows"], &board["contest_time"]), (&rows, &json!("1:00:00.000")));
    course
        .run("contest board runs.csv --duration 1h")
        .exits(2)
        .says("runs.csv:5: the run at 1:00:00");
}

#[test]
fn a_database_of_format_1_opens_and_a_newer_or_foreign_one_is_refused() {
    let mut cup = Cup::at_minute(0);
    cup.start = "2020-01-01T00:00:00Z".parse().unwrap();
    cup.write_settings("duration = '4h'");
    let frozen = std::fs::read(format!("{CHECKOUT}/tests/fixtures/formats/contest-1.db")).unwrap();
    cup.course.write("cup/contest.db", frozen);
    assert_eq!(cell(&cup.board(""), "ada"), (2, 0, Some(30)));
    cup.course.run("contest passwords cup --reset judge --json passwords.json").exits(0);
    let server = cup.serve("");
    cup.sign_in(&server, "judge").get("/runs/1").is(200).says(HIDDEN[1]).says("as a cheat would");
    server.stranger().try_password("ada", "wstq-0rrd-c0pf-979p").is(303);
    drop(server);
    assert_eq!(cup.count("pragma_user_version WHERE user_version = 3"), 1);

    cup.database().pragma_update(None, "user_version", 4).unwrap();
    cup.course.run("contest board cup").exits(2).says("a newer seedjudge wrote this");
    cup.course.write("cup/contest.db", "not a database, though long enough to be one\n".repeat(9));
    cup.course.run("contest board cup").exits(2).says("not a sound contest database");
}

#[test]
fn the_campus_contest_replays_to_the_day_described() {
    let course = Course::new();
    course.copy("problems").copy("submissions").copy("contests");
    course.run("contest board contests/campus-2008").exits(0).says("`contest replay`");
    let ran = course.run("contest replay contests/campus-2008 --team writer").exits(0);
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = ran.stdout.lines().map(words).collect();
    let podium = [
        "1 Red Black Tea 6 ",
        "2 The Writer 3 384 -5 1/67 3/106 . *1/171 . .",
        "3 Greedy Geese 2 ",
        "4 Off by One 2 ",
        "5 Null Island 1 ",
    ];
    for (line, expected) in lines[4..].iter().zip(podium) {
        assert!(line.starts_with(expected), "{line}");
    }
    assert_eq!(lines.iter().filter(|line| line.contains("writer C PE")).count(), 2);
    assert!(
        ran.stdout
            .lines()
            .any(|line| line.starts_with("hint:") && line.contains("past the end of `numbers`")),
        "{}",
        ran.stdout
    );
    assert!(!course.path("contests/campus-2008/contest.db").exists());
}
