//! What goes wrong while a contest runs: double clicks, late teams, changed tests and second thoughts.

use super::{Cup, FIXTURES, cell, source};
use crate::client::{between, eventually};
use jiff::{SignedDuration, Timestamp};
use std::io::{Read, Write};

#[test]
fn a_form_that_is_sent_twice_is_one_run_and_an_edited_one_is_another() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    let send = |name| {
        let fields = [("sending", "x"), ("language", "c"), ("source", &source(name))];
        ada.upload("/problems/A", &fields, &[]).unwrap().is(303).header("location").to_owned()
    };
    assert_eq!(["narrow.c", "narrow.c", "right.c"].map(send), ["/runs/1", "/runs/1", "/runs/2"]);
}

#[test]
fn a_refused_file_is_called_by_its_own_name() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    let send = |language, name, bytes: &[u8]| {
        let refused =
            ada.upload("/problems/A", &[("language", language)], &[(name, bytes)]).unwrap();
        refused.is(400).says(&format!("<code>{name}</code>")).hides(&["main.c"])
    };
    send("cpp", "sol.c", source("right.c").as_bytes()).says("is C by its name, but C++ is chosen");
    send("c", "sol.zip", b"PK\x03\x04\0\0").says("is an archive");
    send("c", "a.out", b"\x7fELF\0\0\0\0");
    send("c", "big.c", &vec![b' '; 5 << 20]).says("256 KiB");
    assert_eq!(cup.count("runs"), 0);
}

#[test]
fn a_team_can_hold_only_a_few_uploads_open() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, bo] = ["ada", "bo"].map(|id| cup.sign_in(&server, id));
    let mut open =
        Vec::from([(); 4].map(|()| ada.begin_upload("/problems/A", &source("broken.c"))));
    eventually(|| {
        ada.paste("").status == 429 || {
            // The probe may have taken the place of one that had not yet arrived.
            open.push(ada.begin_upload("/problems/A", &source("broken.c")));
            false
        }
    });
    bo.paste(&source("broken.c")).is(303);
    let (mut first, end) = open.swap_remove(0);
    drop(open);
    first.write_all(end).unwrap();
    first.read_to_end(&mut Vec::new()).unwrap();
    eventually(|| ada.paste("").status == 400);
}

#[test]
fn the_server_finishes_a_rejudge_whose_command_was_stopped() {
    let cup = Cup::at_minute(60);
    let slow = source("right.c").replace("long long a, b;", "long long a, b; usleep(300000);");
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    ada.judged(&format!("#include <unistd.h>\n{slow}")).says("accepted");
    let mut rejudge = cup.course.command("contest rejudge cup --jobs 1").spawn().unwrap();
    eventually(|| cup.count("runs WHERE round = 2") == 1);
    rejudge.kill().unwrap();
    assert!(!rejudge.wait().unwrap().success(), "the kill came too late to test anything");
    ada.once("/runs/1", |page| page.contains("Before rejudging: AC")).hides(&["being rejudged"]);
}

#[test]
fn a_rehearsals_announcement_is_gone_and_any_other_can_be_withdrawn() {
    let mut cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, judge] = ["ada", "judge"].map(|id| cup.sign_in(&server, id));
    judge.post("/messages", "text=Only+a+drill").is(303);
    ada.get("/").says("Only a drill");
    cup.start = Timestamp::now() + SignedDuration::from_hours(1);
    cup.write_settings("duration = '4h'");
    ada.once("/", |page| page.contains("The contest starts at")).hides(&["drill"]);

    judge.post("/messages", "text=Pizza").is(303);
    ada.get("/").says("Pizza");
    ada.post("/messages/2/withdraw", "").is(403);
    judge.post("/messages/2/withdraw", "").is(303);
    ada.get("/messages").hides(&["Pizza", "drill"]);
    judge.get("/messages").says("Withdrawn");
}

#[test]
fn an_answer_for_all_is_the_banner_and_stands_first() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    ada.post("/messages", "text=Negative").is(303);
    judge.post("/messages", "text=Pizza").is(303);
    judge.post("/messages/1", "text=Never&public=on").is(303);
    bo.get("/").says("Answer for all").says("Never").hides(&["Pizza"]);
    assert!(between(&bo.get("/messages").text, "<main", "Pizza").contains("Never"));
}

#[test]
fn the_judge_is_told_of_verdicts_from_earlier_tests_and_of_runs_without_one() {
    let cup = Cup::at_minute(300);
    for team in ["ada", "bo"] {
        cup.submit(&format!("{team} A narrow.c --at 10")).exits(0);
    }
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.in"), "40 2\n");
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.out"), "42\n");
    let refused = cup.course.run("contest rejudge cup --run 1").exits(2);
    refused.says("2 runs of A came from its earlier tests").says("--problem A");
    assert_eq!(cup.count("runs WHERE round = 1"), 2);
    cup.database().execute("UPDATE judgements SET verdict = 'JE' WHERE run = 2", []).unwrap();
    let server = cup.serve("");
    let judge = cup.sign_in(&server, "judge");
    judge.get("/judge").says("Tests changed");
    judge.get("/board").says("1 run without a verdict");
    judge.post("/judge/unfreeze", "").is(400).says("not final");
    server.stranger().get("/board").hides(&["without a verdict"]);

    judge.post("/judge/rejudge", "problem=A").is(303);
    judge.once("/judge", |page| !page.contains("waiting to be")).hides(&["Tests changed"]);
    judge.post("/judge/unfreeze", "").is(303);
    for state in [judge.get("/board.json").json(), cup.board("")].map(|it| it["state"].clone()) {
        let [frozen, ended, thawed] =
            ["frozen", "ended", "thawed"].map(|it| state[it].as_str().unwrap());
        assert!(frozen < ended && ended < thawed, "{state}");
    }
}

#[test]
fn a_live_server_takes_up_a_new_team_a_respelt_id_and_a_longer_contest() {
    let cup = Cup::at_minute(60);
    cup.write_settings("duration = '30m'");
    cup.submit("ada A right.c --at 10").exits(0);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    ada.get("/problems/A").says("The contest has ended");

    cup.write_settings("duration = 'four hours'");
    eventually(|| cup.course.read("server.log").contains("the old settings hold"));
    cup.write_settings("duration = '4h'");
    let settings = cup.course.read("cup/contest.toml").replace("ada =", "cy = 'Cy'\nADA =");
    cup.course.write("cup/contest.toml", settings);
    eventually(|| ada.get("/board.json").text.contains("ADA"));
    assert_eq!(cell(&ada.get("/board.json").json(), "ADA"), (1, 0, Some(10)));
    ada.get("/problems/A").says("/runs/1").hides(&["has ended"]);
    let slips = cup.course.run("contest passwords cup --json -").exits(0).says("1 password").json();
    eventually(|| ada.try_password("cy", slips[0]["password"].as_str().unwrap()).status == 303);
}

#[test]
fn a_clics_board_has_only_ids_of_its_alphabet_and_breaks_ties_by_name() {
    let cup = Cup::at_minute(60);
    let teams = "'王 1' = 'Cy'\n'李 1' = 'adam'\nt1 = 'Zoe'\nt2 = 'Ève'\n";
    let settings = cup.course.read("cup/contest.toml");
    cup.course
        .write("cup/contest.toml", format!("{}{teams}", settings.split_once("ada =").unwrap().0));
    let board = cup.board("");
    let ids: Vec<_> = board["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["team_id"].as_str().unwrap())
        .collect();
    let allowed = regex_lite::Regex::new("^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,35}$").unwrap();
    assert!(ids.iter().all(|id| allowed.is_match(id)) && ids[0] != ids[1], "{ids:?}");
    assert_eq!(ids[2..], ["t2", "t1"]);
}

#[test]
fn a_packages_pictures_and_pdf_are_served_and_no_other_file_of_it() {
    let cup = Cup::at_minute(60);
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09"),
        ("data/sample/1.in", "1"),
        ("data/sample/1.ans", "1"),
        ("statement/problem.en.md", "$n^2$ ![a map](map.svg) ![an answer](../data/sample/1.ans)"),
        ("statement/problem.en.pdf", "%PDF-1.4"),
        ("statement/map.svg", "<svg/>"),
        ("statement/solution.png", "unnamed"),
    ];
    for (name, text) in files {
        cup.course.write(&format!("cup/package/{name}"), text);
    }
    let settings =
        cup.course.read("cup/contest.toml").replace("[problems]", "[problems]\nB = 'package'");
    cup.course.write("cup/contest.toml", settings);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    let page = ada.get("/problems/B").says("<msup>").says("<img src=\"/problems/B/files/map.svg\"");
    page.says("<em>an answer</em>").says("as a PDF");
    let picture = ada.get("/problems/B/files/map.svg").is(200);
    assert!(picture.header("content-security-policy").ends_with("sandbox"));
    assert_eq!(
        ada.get("/problems/B/files/statement.pdf").header("content-type"),
        "application/pdf"
    );
    ada.get("/problems/B/files/solution.png").is(404);
    server.stranger().get("/problems/B/files/map.svg").is(303);
}
