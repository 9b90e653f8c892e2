//! What a team must not see.

use super::{Cup, FIXTURES, HIDDEN, cell, source};
use crate::client::between;

#[test]
fn before_the_start_only_the_judge_sees_a_problem() {
    let cup = Cup::at_minute(-30);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    for path in ["/", "/board", "/board.json", "/messages"] {
        ada.get(path).is(200).hides(&["Adding Up"]);
    }
    for path in ["/problems/A", "/problems/A/samples.zip", "/problems/A/data.zip"] {
        ada.get(path).is(403);
        server.stranger().get(path).is(303);
    }
    ada.paste(&source("right.c")).is(403).hides(&["Adding Up"]);
    assert_eq!(cup.count("runs"), 0);
    cup.sign_in(&server, "judge").get("/problems/A").is(200).says("&lt;script&gt;");
}

#[test]
fn a_hidden_case_is_shown_only_after_the_end_and_a_source_never_to_another_team() {
    let cup = Cup::at_minute(60);
    cup.write_settings("duration = '4h'\nhints_at_once = true");
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    ada.judged(&source("narrow.c")).says("wrong answer");
    let explained = ada.once("/runs/1", |page| !page.contains("Looking for the cause"));
    explained.hides(&HIDDEN).hides(&["<b>Hint</b>", "billions", "Passed"]);
    ada.get("/problems/A").is(200).says("1 2").hides(&HIDDEN);
    ada.get("/problems/A/data.zip").is(403);
    assert_eq!(names_in(ada.get("/problems/A/samples.zip").bytes), ["small.in", "small.out"]);
    judge.get("/runs/1").says(HIDDEN[0]).says(HIDDEN[1]).says("&lt;img").hides(&["<img"]);
    for path in ["/judge", "/judge/board"] {
        ada.get(path).is(403);
        server.stranger().get(path).is(303);
    }
    for path in ["/judge/rejudge", "/judge/unfreeze", "/messages/1"] {
        ada.post(path, "problem=A&text=x").is(403);
    }
    bo.get("/runs/1").is(404);
    drop(server);

    cup.submit("ada A narrow.c --at 10").exits(0);
    cup.write_settings("duration = '30m'");
    let server = cup.serve("");
    let [ada, bo] = [ada, bo].map(|visitor| server.welcome_back(&visitor));
    ada.get("/runs/2").is(200).says(HIDDEN[0]).says(HIDDEN[1]);
    assert_eq!(names_in(bo.get("/problems/A/data.zip").is(200).bytes).len(), 4);
    bo.get("/runs/2").is(404);
    bo.paste("int main(void) {}").is(400).says("The contest ended at");
}

#[test]
fn nothing_that_others_see_changes_with_a_frozen_verdict() {
    let cup = Cup::at_minute(200);
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    ada.judged(&source("right.c")).says("accepted");
    let seen_by_others = || {
        let pages =
            [server.stranger().get("/board"), bo.get("/board"), bo.get("/"), judge.get("/board")];
        let [versions @ .., _] =
            pages.each_ref().map(|it| between(&it.text, "data-version=\"", "\"").to_owned());
        let mains = pages.map(|page| between(&page.text, "<main", "</main>").to_owned());
        (versions, mains, bo.get("/board.json").json()["rows"].clone())
    };
    let before = seen_by_others();
    assert_eq!(cell(&bo.get("/board.json").json(), "ada"), (0, 1, None));
    judge.get("/judge/board").says("cell solved first\"><b>200");

    cup.course.write("tests/fixtures/contest/sum/hidden/billions.out", "0\n");
    judge.post("/judge/rejudge", "problem=A").is(303);
    ada.once("/runs/1", |page| page.contains("wrong answer"));
    assert_eq!(seen_by_others(), before);
    judge.post("/judge/unfreeze", "").is(400);
}

#[test]
fn the_board_stays_frozen_after_the_end_until_the_judge_lifts_it() {
    let cup = Cup::at_minute(300);
    cup.submit("ada A right.c --at 200").exits(0);
    let server = cup.serve("");
    assert_eq!(cell(&server.stranger().get("/board.json").json(), "ada"), (0, 1, None));
    cup.sign_in(&server, "judge").post("/judge/unfreeze", "").is(303);
    assert_eq!(cell(&server.stranger().get("/board.json").json(), "ada"), (1, 0, Some(200)));
    cup.course.run("contest board cup").exits(0).says("Final standings");
}

#[test]
fn a_question_is_private_until_it_is_answered_for_all() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    ada.post("/messages", "problem=A&text=%3Ci%3ENegative").is(303);
    ada.post("/messages", "text=Printer").is(303);
    judge.post("/messages/2", "text=Hallway").is(303);
    ada.get("/messages").says("Hallway");
    bo.get("/messages").hides(&["Negative", "Printer", "Hallway"]);
    judge.post("/messages/1", "text=Never&public=on").is(303);
    judge.post("/messages/1", "text=Sometimes").is(400).says("has an answer already");
    bo.get("/messages").says("&lt;i&gt;Negative").says("Never").hides(&["Ada", "Hallway"]);
    judge.post("/messages", "text=Pizza").is(303);
    bo.get("/").says("Pizza");
    server.stranger().get("/board").hides(&["Pizza"]);

    ada.post("/messages", &format!("text={}", "x".repeat(2001))).is(400).says("2000 characters");
    let statuses = [(); 4].map(|()| ada.post("/messages", "text=Again").status);
    assert_eq!(statuses, [303, 303, 303, 429]);
}

#[test]
fn a_checkers_judge_message_is_withheld_and_its_crash_leaves_the_run_pending() {
    let cup = Cup::at_minute(60);
    let checker = |status: u8| {
        let text = format!(
            r#"#include <stdio.h>
            int main(int count, char **arguments) {{
                char path[4096];
                snprintf(path, sizeof path, "%s/judgemessage.txt", arguments[3]);
                fputs("confidential", fopen(path, "w"));
                snprintf(path, sizeof path, "%s/teammessage.txt", arguments[3]);
                fputs("try harder", fopen(path, "w"));
                fputs("confidential", stderr);
                return {status};
            }}"#
        );
        cup.course.write(&format!("{FIXTURES}/check.c"), text);
    };
    let settings = source("sum.toml") + "[compare]\nchecker = 'check.c'\nprotocol = 'icpc'\n";
    cup.course.write(&format!("{FIXTURES}/sum.toml"), settings);
    checker(1);
    cup.submit("ada A right.c").exits(3).says("could not be judged");
    let server = cup.serve("");
    let [ada, judge] = ["ada", "judge"].map(|id| cup.sign_in(&server, id));
    ada.get("/runs/1").says("pending").hides(&["check.c", "confidential"]);
    assert_eq!(cell(&ada.get("/board.json").json(), "ada"), (0, 1, None));
    judge.get("/judge").says("Needs attention");

    checker(43);
    judge.post("/judge/rejudge", "problem=A").is(303);
    judge.once("/runs/1", |page| page.contains("wrong answer")).says("confidential");
    ada.get("/runs/1").says("try harder").hides(&["confidential"]);
}

fn names_in(zip: Vec<u8>) -> Vec<String> {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap();
    (0..zip.len()).map(|index| zip.by_index(index).unwrap().name().unwrap().to_string()).collect()
}

#[test]
fn teams_get_a_packages_display_files_in_place_of_the_jurys() {
    let cup = Cup::at_minute(60);
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09"),
        ("data/sample/1.in", "one-in"),
        ("data/sample/1.ans", "jury-only"),
        ("data/sample/1.out", "one-out"),
        ("data/sample/2.in", "jury-only"),
        ("data/sample/2.ans", "jury-only"),
        ("data/sample/2.interaction", "<two-said"),
    ];
    for (name, text) in files {
        cup.course.write(&format!("cup/package/{name}"), text);
    }
    let settings = cup.course.read("cup/contest.toml");
    cup.course
        .write("cup/contest.toml", settings.replace("[problems]", "[problems]\nB = 'package'"));
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    let page = ada.get("/problems/B").is(200).says("one-in").says("one-out");
    page.says("&lt;two-said").hides(&["jury-only"]);
    let names = names_in(ada.get("/problems/B/samples.zip").bytes);
    assert_eq!(names, ["sample/1.in", "sample/1.out", "sample/2.interaction"]);
}
