//! Passwords, sessions and forms.

use super::{Cup, source};
use crate::client::eventually;
use std::os::unix::fs::PermissionsExt;

#[test]
fn no_password_or_session_token_is_stored_and_the_cookie_is_guarded() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("--url https://judge.example");
    let reply = server.stranger().try_password("ADA", &cup.password("ada").to_uppercase()).is(303);
    let (token, flags) =
        reply.header("set-cookie").split_once('=').unwrap().1.split_once("; ").unwrap();
    assert_eq!(flags, "Path=/; HttpOnly; SameSite=Lax; Secure; Max-Age=604800");
    assert!(reply.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!((cup.count("sessions"), cup.count("passwords")), (1, 3));
    let files = ["cup/contest.db", "cup/contest.db-wal"].map(|file| cup.course.path(file));
    let stored = files.each_ref().map(|file| std::fs::read(file).unwrap()).concat();
    for secret in [token, &cup.password("ada"), &cup.password("ada").replace('-', "")] {
        assert!(!String::from_utf8_lossy(&stored).contains(secret));
    }
    for file in files.into_iter().chain([cup.course.path("passwords.json")]) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_session_ends_on_time_though_nobody_else_signs_in() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    cup.database().execute("UPDATE sessions SET ends = unixepoch() * 1000 + 3000", []).unwrap();
    // This has the sessions read again, for the last time.
    let bo = cup.sign_in(&server, "bo");
    eventually(|| !ada.get("/").text.contains("Sign out"));
    bo.get("/").says("Sign out");
}

#[test]
fn wrong_passwords_meet_a_limit_that_locks_nobody_else_out() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let stranger = server.stranger();
    // No password has a `u` in it.
    for attempt in 0..10 {
        stranger.try_password("ada", &format!("u{attempt}00-0000")).is(401);
    }
    stranger.try_password("ada", "uuuu").is(429).says("10 attempts to sign in a minute");
    cup.sign_in(&server, "ada");

    // Guesses that could be right are really stopped.
    let right = cup.password("bo");
    for _ in 0..10 {
        stranger.try_password("bo", &format!("{}-uuuu", &right[..4])).is(401);
    }
    stranger.try_password("bo", &right).is(429);
}

#[test]
fn a_form_from_another_site_or_another_session_is_refused() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    for header in
        [("origin", "http://other.example"), ("origin", "null"), ("sec-fetch-site", "same-site")]
    {
        let mut elsewhere = ada.clone();
        elsewhere.headers.push((header.0, header.1.to_owned()));
        elsewhere.post("/messages", "text=x").is(403).says("another site");
        elsewhere.try_password("bo", &cup.password("bo")).is(403);
    }
    let [mut ada, mut judge] = [ada, judge];
    (ada.token, judge.token) = (bo.token, String::new());
    ada.paste(&source("right.c")).is(403);
    for path in ["/messages", "/messages/1", "/sign-out", "/judge/rejudge", "/judge/unfreeze"] {
        judge.post(path, "text=x&problem=A").is(403).says("out of date");
    }
    assert_eq!((cup.count("runs"), cup.count("messages")), (0, 0));
}

#[test]
fn signing_out_or_a_new_password_ends_a_session() {
    let cup = Cup::at_minute(60);
    cup.course.run("contest serve cup --port 0").exits(2).says("seedjudge contest passwords cup");
    let server = cup.serve("");
    let [ada, bo] = ["ada", "bo"].map(|id| cup.sign_in(&server, id));
    ada.post("/sign-out", "").is(303);
    ada.get("/").is(303);

    cup.course.run("contest passwords cup").exits(2).says("--reset");
    cup.course
        .run("contest passwords cup --reset bo --html slips.html")
        .exits(0)
        .says("1 password");
    assert!(cup.course.read("slips.html").contains("&lt;b&gt;Bo"));
    bo.once("/board", |page| page.contains("Sign in"));
    bo.try_password("bo", &cup.password("bo")).is(401);
}

#[test]
fn signing_in_leads_back_to_the_page_that_was_asked_for_and_never_to_another_site() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let asked = server.stranger().get("/judge?problem=A").is(303);
    assert_eq!(asked.header("location"), "/sign-in?next=%2Fjudge%3Fproblem%3DA");
    let fields = |next| format!("id=judge&password={}&next={next}", cup.password("judge"));
    let nexts =
        ["%2Fjudge%3Fproblem%3DA", "//other.example", "/%5Cother.example", "/%09/other.example"];
    let led_to = nexts
        .map(|it| server.stranger().post("/sign-in", &fields(it)).header("location").to_owned());
    assert_eq!(led_to, ["/judge?problem=A", "/", "/", "/"]);
}
