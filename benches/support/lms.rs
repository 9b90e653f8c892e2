//! `lms` is a class that comes from the LMS all at once, and whose held grades are then released.

use crate::browser::{Browser, PATIENCE, between, percentile};
use crate::stand_in::{Fault, StandIn, TOOL, member};
use crate::{STUDENTS, make_passwords, seedjudge, serve, timed};
use serde_json::Value;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, thread};
use ureq::{Body, http::Response};

const EACH_CALL: Duration = Duration::from_millis(200);
const HANG: Duration = Duration::from_secs(5);
const BETWEEN_PAGES: Duration = Duration::from_millis(100);

pub fn grades_go_back() {
    let (folder, lms) = (tempfile::tempdir().unwrap(), StandIn::start());
    let folder = folder.path();
    fs::write(folder.join("sum.toml"), "case = [{ input = '3 4', output = '7' }]").unwrap();
    let settings = "title = 'LMS'\n[[assignment]]\nproblem = 'sum.toml'\nmarks = 'held'\n";
    fs::write(folder.join("course.toml"), settings.to_owned() + &lms.settings()).unwrap();
    let made = seedjudge(folder, &["course", "lms", ".", "--url", TOOL]).output().unwrap();
    assert!(made.status.success());
    let (slips, server) = (make_passwords(folder), serve(folder));
    let teacher = Browser::signed_in(&server.url, &slips[0]);
    let kim = member("kim", "Kim", "Instructor");
    let class = Vec::from_iter((0..STUDENTS).map(|it| member(&format!("s{it}"), "", "Learner")));
    lms.add_column(1, "sum", 200);
    lms.state().tool_keys = serde_json::from_str(&teacher.get("/lti/keys")).unwrap();
    lms.state().members = [&class[..], std::slice::from_ref(&kim)].concat();
    lms.state().delay = EACH_CALL;

    let page = launch(&lms, &server.url, &kim).1.into_body().read_to_string().unwrap();
    let ticket = between(&page, "name=\"ticket\" value=\"", "\"");
    let password = slips[0]["password"].as_str().unwrap();
    post(&teacher, "/lti/link", &[("ticket", ticket), ("id", "teacher"), ("password", password)]);
    let began = Instant::now();
    while !teacher.get("/lms").contains("Its roster was read") {
        assert!(began.elapsed() < PATIENCE, "the roster was not read");
        thread::sleep(BETWEEN_PAGES);
    }
    let (launches, mut student) = (Mutex::default(), Browser::new(&server.url));
    for who in &class {
        student.cookie = timed(&launches, || sign_in(&lms, &server.url, who));
    }

    let home = teacher.get("/");
    let token = ("token", between(&home, "name=\"token\" value=\"", "\""));
    for number in 0..STUDENTS {
        let score = [
            token,
            ("what", "score"),
            ("score", &score_of(number).to_string()),
            ("reason", "Oral"),
        ];
        post(&teacher, &format!("/teacher/sum/students/s{number}.html"), &score);
    }
    let pages_until = |is_over: &dyn Fn() -> bool| {
        let (times, began) = (Mutex::default(), Instant::now());
        while !is_over() && began.elapsed() < PATIENCE {
            timed(&times, || student.get("/assignments/sum"));
            timed(&times, || teacher.get("/lms"));
            thread::sleep(BETWEEN_PAGES);
        }
        percentile(times.into_inner().unwrap(), 100)
    };
    assert_eq!(lms.calls("/scores"), 0, "a held grade was sent");
    let released = Instant::now();
    post(&teacher, "/teacher/sum/release", &[token]);
    let meanwhile = pages_until(&|| lms.state().scores.len() == STUDENTS);
    let taken = released.elapsed();
    for number in 0..STUDENTS {
        let score = &lms.state().scores[&(1, format!("u-s{number}"))];
        assert_eq!(score["scoreGiven"], 2.0 * score_of(number) as f64);
    }

    lms.state().faults.push(("", Fault::Hang));
    let (hung, calls) = (Instant::now(), lms.calls(""));
    for button in ["resend", "read"] {
        post(&teacher, "/lms", &[token, ("do", button)]);
    }
    let while_hanging = pages_until(&|| hung.elapsed() > HANG);
    assert!(lms.calls("") > calls, "nothing hung");

    let launches = launches.into_inner().unwrap();
    let [median, most] = [50, 100].map(|it| percentile(launches.iter().copied(), it));
    println!("{STUDENTS} students come from an LMS that takes {EACH_CALL:?} for each call");
    println!("  a launch, with its three requests: median {median:.1?}, slowest {most:.1?}");
    println!("  all grades have arrived {taken:.1?} after their release (the aim is a minute)");
    println!(
        "  the slowest page: {meanwhile:.1?} meanwhile, and {while_hanging:.1?} while the LMS hangs"
    );
}

fn score_of(student: usize) -> usize {
    student % 101
}

fn post(browser: &Browser, path: &str, fields: &[(&str, &str)]) -> Response<Body> {
    let request = browser.agent.post(format!("{}{path}", browser.url));
    request.header("cookie", &browser.cookie).send_form(fields.to_vec()).unwrap()
}

fn get(browser: &Browser, path: &str) -> Response<Body> {
    browser
        .agent
        .get(format!("{}{path}", browser.url))
        .header("cookie", &browser.cookie)
        .call()
        .unwrap()
}

fn location(reply: &Response<Body>) -> &str {
    reply.headers()["location"].to_str().unwrap()
}

fn cookie(reply: &Response<Body>) -> String {
    between(reply.headers()["set-cookie"].to_str().unwrap(), "", ";").to_owned()
}

fn launch(lms: &StandIn, url: &str, who: &Value) -> (Browser, Response<Body>) {
    let mut browser = Browser::new(url);
    let reply = get(&browser, &format!("/lti/login?{}", lms.login()));
    browser.cookie = cookie(&reply);
    let (state, claims) = lms.authorize(location(&reply), who, "sum");
    let reply =
        post(&browser, "/lti/launch", &[("state", &state), ("id_token", &lms.sign(&claims))]);
    (browser, reply)
}

/// Gives the session's cookie.
fn sign_in(lms: &StandIn, url: &str, who: &Value) -> String {
    let (browser, reply) = launch(lms, url, who);
    cookie(&get(&browser, location(&reply)))
}
