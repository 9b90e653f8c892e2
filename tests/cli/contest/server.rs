//! Runs through the server: their limits, their survival, and other commands beside it.

use super::{Cup, FIXTURES, cell, source};

#[test]
fn acknowledged_runs_survive_a_kill_and_are_judged_once_at_their_own_time() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("--fresh --jobs 1");
    let ada = cup.sign_in(&server, "ada");
    let slow = source("right.c").replace("long long a, b;", "long long a, b; sleep(1);");
    for text in [source("broken.c"), source("narrow.c"), format!("#include <unistd.h>\n{slow}")] {
        ada.paste(&text).is(303);
    }
    drop(server);
    assert_eq!(cup.count("runs"), 3);
    assert!(cup.count("judgements") < 3, "the kill came too late to test anything");
    let sum_of_times = || -> i64 {
        cup.database().query_one("SELECT sum(at) FROM runs", [], |row| row.get(0)).unwrap()
    };
    let times = sum_of_times();
    cup.course.run("contest board cup").exits(0).says("not judged yet");

    let server = cup.serve("");
    let ada = server.welcome_back(&ada);
    ada.once("/", |page| !page.contains("pending")).says("does not build").says("accepted");
    assert_eq!(cell(&ada.get("/board.json").json(), "ada"), (2, 0, Some(60)));
    assert_eq!((cup.count("runs"), cup.count("judgements"), sum_of_times()), (3, 3, times));
}

#[test]
fn a_live_server_follows_commands_run_beside_it_and_takes_up_a_fixed_test() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    cup.course.run("contest serve cup --port 0").exits(2).says("being served already");
    let [ada, bo] = ["ada", "bo"].map(|id| cup.sign_in(&server, id));
    cup.submit("ada A narrow.c").exits(0);
    ada.once("/", |page| page.contains("wrong answer"));

    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.in"), "40 2\n");
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.out"), "42\n");
    cup.course.run("contest rejudge cup").exits(0).says("WA -> AC");
    bo.judged(&source("narrow.c")).says("accepted");
    ada.once("/runs/1", |page| page.contains("accepted")).says("Before rejudging: WA");
    assert_eq!(cup.count("judgements"), 3);
}

#[test]
fn a_refused_source_is_not_recorded_and_not_lost() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    ada.paste(" \r\n").is(400).says("Paste a source");
    ada.paste(&"int x;\n".repeat(40_000)).is(400).says("over the limit of 256 KiB");
    assert_eq!(cup.count("runs"), 0);

    ada.judged(&source("broken.c")).says("first use in this function");
    for _ in 0..9 {
        ada.paste(&source("broken.c")).is(303);
    }
    let refusal = ada.paste("int main(void) { /* </textarea> the eleventh */ }").is(429);
    refusal.says("10 runs a minute").says("textarea&gt; the eleventh");
    cup.sign_in(&server, "bo").paste(&source("broken.c")).is(303);
    assert_eq!(cup.count("runs"), 11);
}

#[test]
fn a_mistyped_address_or_a_buttons_leads_back_to_the_contest() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let judge = cup.sign_in(&server, "judge");
    server.stranger().get("/sign-out").is(404).says("Back to the contest");
    for address in ["/runs/x", "/runs/99999999999999999999"] {
        assert!(server.stranger().get(address).is(303).header("location").starts_with("/sign-in"));
        judge.get(address).is(404).says("Back to the contest");
    }
    judge.get("/judge?page=abc").is(400).says("Back to the contest");
}

#[test]
fn a_hint_sets_what_it_quotes_as_code() {
    let cup = Cup::at_minute(300);
    cup.submit("ada A narrow.c --at 10").exits(0);
    let reword = "UPDATE judgements SET findings = json_set(findings, '$.hints[0].text', ?)";
    cup.database().execute(reword, ["Look at `a<b`."]).unwrap();
    let server = cup.serve("");
    cup.sign_in(&server, "ada").get("/runs/1").says("Look at <code>a&lt;b</code>.");
}

#[test]
fn a_rejudge_runs_an_unchanged_program_again() {
    let cup = Cup::at_minute(60);
    let clock = r#"#include <stdio.h>
        #include <time.h>
        int main(void) { struct timespec t; timespec_get(&t, TIME_UTC); printf("%ld", t.tv_nsec); }"#;
    let server = cup.serve("");
    cup.sign_in(&server, "ada").judged(clock).says("wrong answer");
    let judge = cup.sign_in(&server, "judge");
    judge.post("/judge/rejudge", "problem=A&run=1").is(303);
    judge.once("/runs/1", |page| page.contains("Before rejudging: WA"));
    cup.course.run("contest rejudge cup").exits(0);
    let printed = "(SELECT DISTINCT findings ->> '$.failure.result.reason' FROM judgements)";
    assert_eq!(cup.count(printed), 3);
}
