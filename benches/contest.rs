//! A contest server on loopback: one verdict when idle, then a rush of a hundred teams.
//!
//! Every source is different, so no build and no execution comes from the cache.

#[path = "support/browser.rs"]
mod browser;

use browser::{Browser, PATIENCE, Server, percentile};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

const TEAMS: u32 = 100;
const RUSH: Duration = Duration::from_secs(10);
const IDLE_RUNS: u32 = 9;
const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let (server, slips) = start(folder.path());
    let teams: Vec<_> = slips
        .iter()
        .filter(|slip| slip["id"] != "judge")
        .map(|slip| Browser::signed_in(&server.url, slip))
        .collect();

    let idle: Vec<_> = (0..IDLE_RUNS).map(|run| solve(&teams[0], TEAMS + run)).collect();
    let idle = percentile(idle.into_iter().map(|run| run.expect("an idle run is accepted")), 50);
    let (verdicts, boards, took) = rush(&teams[1..], &Browser::new(&server.url));
    let board: Value = serde_json::from_str(&teams[0].get("/board.json")).unwrap();
    let rows = board["rows"].as_array().unwrap().iter();
    let once = |row: &&Value| {
        row["problems"][0]["solved"] == true && row["problems"][0]["num_judged"] == 1
    };
    let on_board = rows.filter(|row| row["team_id"] != "t0").filter(once).count();
    let judged = verdicts.len();
    let slowest_board = percentile(boards.iter().copied(), 99);

    println!(
        "idle server: a small C program's verdict in {idle:.0?} (median of {IDLE_RUNS}; the aim is under 500ms)"
    );
    println!(
        "rush: {TEAMS} teams in {RUSH:?}; {judged} accepted, {on_board} on the board, all done after {took:.1?}"
    );
    println!(
        "  verdict: median {:.0?}, slowest {:.0?}",
        percentile(verdicts.iter().copied(), 50),
        percentile(verdicts, 100)
    );
    println!(
        "  board: {} requests, median {:.1?}, 99th percentile {slowest_board:.1?} (the aim is under 100ms)",
        boards.len(),
        percentile(boards.iter().copied(), 50),
    );
    if [judged, on_board] == [TEAMS as usize; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Team `t0` is for the idle runs.
fn start(folder: &Path) -> (Server, Vec<Value>) {
    let teams: String = (0..=TEAMS).map(|team| format!("t{team} = 'Team {team}'\n")).collect();
    let problems = ["repeats", "cards", "guess", "digit-product", "blocks", "roman", "huffman"];
    let line = |(letter, name)| format!("{letter} = '{CHECKOUT}/problems/{name}.toml'\n");
    let problems: String = ('A'..='G').zip(problems).map(line).collect();
    let now = jiff::Timestamp::now();
    let settings = format!(
        "title = 'Rush'\nstart = '{now}'\nduration = '4h'\n[problems]\n{problems}[teams]\n{teams}"
    );
    fs::write(folder.join("contest.toml"), settings).unwrap();
    let contest = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seedjudge"));
        command.current_dir(folder).env("SEEDJUDGE_CACHE", folder.join("cache"));
        command.arg("contest").args(arguments);
        command
    };
    let slips = contest(&["passwords", ".", "--json", "-"]).output().unwrap().stdout;
    (Server::start(&mut contest(&["serve", "."])), serde_json::from_slice(&slips).unwrap())
}

/// The time to each accepted verdict, to each board, and to the end. Every team watches the board
/// in another tab throughout, and a spectator times fifty loads of it a second.
fn rush(teams: &[Browser], spectator: &Browser) -> (Vec<Duration>, Vec<Duration>, Duration) {
    let (began, done) = (Instant::now(), AtomicBool::new(false));
    let goes_on = || !done.load(Ordering::Relaxed) && began.elapsed() < PATIENCE;
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for (number, team) in (0..).zip(teams) {
            runs.push(scope.spawn(move || {
                thread::sleep(RUSH * number / TEAMS);
                solve(team, number)
            }));
            scope.spawn(move || {
                thread::sleep(Duration::from_secs(1) * number / TEAMS);
                while goes_on() {
                    team.get("/board");
                    thread::sleep(Duration::from_secs(1));
                }
            });
        }
        let boards = scope.spawn(|| {
            let timed = || {
                thread::sleep(Duration::from_millis(20));
                let asked = Instant::now();
                spectator.get("/board");
                asked.elapsed()
            };
            std::iter::from_fn(|| goes_on().then(timed)).collect()
        });
        let verdicts = runs.into_iter().filter_map(|run| run.join().ok()?).collect();
        let took = began.elapsed();
        done.store(true, Ordering::Relaxed);
        (verdicts, boards.join().unwrap(), took)
    })
}

/// Submits, and follows the run's page as its script does. `None` unless it is accepted.
fn solve(team: &Browser, number: u32) -> Option<Duration> {
    let source = fs::read_to_string(format!("{CHECKOUT}/submissions/repeats/ada.c")).unwrap();
    let (form, sent) = (team.get("/problems/A"), Instant::now());
    let path = team.paste("/problems/A", &form, &format!("{source}int entrant = {number};\n"));
    while sent.elapsed() < PATIENCE {
        let page = team.get(&path);
        if !page.contains("pending") {
            return page.contains("accepted").then(|| sent.elapsed());
        }
        team.wait_for_change(&page);
    }
    None
}
