//! A served course on loopback, with the workloads that are named, or else with all.
//!
//! `rush` is the last minute before a deadline. Every source is different, so no build and no
//! execution comes from the cache. Most are wrong, so the searches for hints and fixes compete with
//! judging throughout.

#[path = "support/browser.rs"]
mod browser;
#[path = "support/lms.rs"]
mod lms;
#[path = "support/marking.rs"]
mod marking;
#[path = "../tests/cli/lms/stand_in/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
mod stand_in;
#[path = "support/tries.rs"]
mod tries;

use browser::{Browser, PATIENCE, Server, percentile};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

const STUDENTS: usize = 300;
const RUSH: Duration = Duration::from_secs(60);
const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const ASSIGNMENT: &str = "/assignments/monster";
/// The example class's C programs, of which `ada` is right. Students take them in turn.
const PROGRAMS: [&str; 6] = ["ada", "eli", "gus", "ada", "hana", "kim"];

struct Rush {
    began: Instant,
    unjudged: AtomicUsize,
    results: Mutex<Vec<Duration>>,
    hints: Mutex<Vec<Duration>>,
    pages: Mutex<Vec<Duration>>,
    reports: Mutex<Vec<Duration>>,
}

fn main() -> ExitCode {
    let workloads: [(_, fn()); 5] = [
        ("rush", rush),
        ("try-idle", tries::when_idle),
        ("try-room", tries::in_a_room),
        ("marking", marking::in_a_full_course),
        ("lms", lms::grades_go_back),
    ];
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    if let Some(name) = named.iter().find(|name| workloads.iter().all(|it| it.0 != *name)) {
        eprintln!("there is no workload `{name}`, only {}", workloads.map(|it| it.0).join(", "));
        return ExitCode::FAILURE;
    }
    for (name, run) in workloads {
        if named.is_empty() || named.iter().any(|it| it == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}

fn rush() {
    let folder = tempfile::tempdir().unwrap();
    let (server, slips) = start(folder.path(), STUDENTS, "");
    let mut students: Vec<_> = slips.iter().map(|it| Browser::signed_in(&server.url, it)).collect();
    let teacher = students.pop().expect("the teacher's slip is the last");
    let (results, hints, pages, reports) = Default::default();
    let rush =
        &Rush { began: Instant::now(), unjudged: STUDENTS.into(), results, hints, pages, reports };
    thread::scope(|scope| {
        for (number, student) in students.iter().enumerate() {
            scope.spawn(move || rush.hand_in(student, number));
        }
        while rush.unjudged.load(Ordering::Relaxed) > 0 && rush.began.elapsed() < PATIENCE {
            timed(&rush.reports, || teacher.get("/teacher/monster/"));
            thread::sleep(Duration::from_secs(1));
        }
    });
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    let is_whole = rush.results.lock().unwrap().len() == STUDENTS;

    println!("{STUDENTS} students hand in C within {RUSH:?}");
    let line = |name, times: &Mutex<Vec<Duration>>, aim| {
        let times = times.lock().unwrap();
        let [median, rare, most] = [50, 99, 100].map(|it| percentile(times.iter().copied(), it));
        let count = times.len();
        println!(
            "  {count} {name}: median {median:.1?}, 99th percentile {rare:.1?}, slowest {most:.1?}{aim}"
        );
    };
    line("results", &rush.results, " (the aim is all within 10s)");
    line("searches for hints", &rush.hints, "");
    line("students' pages", &rush.pages, " (the aim is a 99th percentile under 100ms)");
    line("class reports", &rush.reports, "");
    let peak = peak.unwrap().parse::<u64>().unwrap() / 1024;
    println!("  the server's peak memory: {peak} MiB (the aim is under 300)");
    assert!(is_whole, "a result is missing or wrong");
}

/// `more` are the assignments after `monster`.
fn start(folder: &Path, students: usize, more: &str) -> (Server, Vec<Value>) {
    let roster: String = (0..students).map(|number| format!("s{number}\n")).collect();
    fs::write(folder.join("roster.csv"), format!("id\n{roster}")).unwrap();
    let assignment = format!("[[assignment]]\nproblem = '{CHECKOUT}/problems/monster.toml'\n");
    let settings = format!("title = 'Rush'\nroster = 'roster.csv'\n{assignment}{more}");
    fs::write(folder.join("course.toml"), settings).unwrap();
    let slips = make_passwords(folder);
    (serve(folder), slips)
}

fn seedjudge(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seedjudge"));
    command.current_dir(folder).env("SEEDJUDGE_CACHE", folder.join("cache")).args(arguments);
    command
}

fn make_passwords(folder: &Path) -> Vec<Value> {
    let made = seedjudge(folder, &["course", "passwords", ".", "--json", "-"]).output().unwrap();
    serde_json::from_slice(&made.stdout).unwrap()
}

fn serve(folder: &Path) -> Server {
    Server::start(&mut seedjudge(folder, &["serve", "."]))
}

/// Scattered by a hash, so that students come in clumps as people do.
fn moment_within(span: Duration, number: usize) -> Duration {
    let hash = *blake3::hash(&number.to_le_bytes()).as_bytes();
    span * u16::from_le_bytes([hash[0], hash[1]]).into() / u16::MAX.into()
}

fn timed(times: &Mutex<Vec<Duration>>, fetch: impl FnOnce() -> String) -> String {
    let asked = Instant::now();
    let page = fetch();
    times.lock().unwrap().push(asked.elapsed());
    page
}

impl Rush {
    /// Goes from the list to the form, hands in, and follows the receipt until its hints are there.
    fn hand_in(&self, student: &Browser, number: usize) {
        thread::sleep(moment_within(RUSH, number));
        let get = |path: &str| timed(&self.pages, || student.get(path));
        let program = PROGRAMS[number % PROGRAMS.len()];
        let source =
            fs::read_to_string(format!("{CHECKOUT}/submissions/monster/{program}.c")).unwrap();
        let source = format!("{source}int student = {number};\n");
        get("/");
        let (form, sent) = (get(ASSIGNMENT), Instant::now());
        let receipt = timed(&self.pages, || student.paste(ASSIGNMENT, &form, &source));
        let follow_past = |waiting: &str| loop {
            let page = get(&receipt);
            if !page.contains(waiting) || sent.elapsed() > PATIENCE {
                return page;
            }
            student.wait_for_change(&page);
        };
        let page = follow_past("will appear here");
        self.unjudged.fetch_sub(1, Ordering::Relaxed);
        if page.contains("class=\"grade\"") && page.contains("Accepted") == (program == "ada") {
            self.results.lock().unwrap().push(sent.elapsed());
        }
        if program != "ada" && !follow_past("Looking for the cause").contains("for the cause") {
            self.hints.lock().unwrap().push(sent.elapsed());
        }
    }
}
