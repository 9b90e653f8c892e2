//! A throwaway course, and timing commands in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const SEEDS: usize = 50;

pub struct Course(TempDir);

pub struct Measured {
    pub seconds: f64,
    /// Of the command's own process, without the compilers that it starts.
    pub peak_mib: f64,
    pub printed: String,
}

impl Course {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The monster problem as `p.toml`, its cases in `cases/`, and `count` sources in `class/`.
    pub fn monster(count: usize, extension: &str, source: impl Fn(usize) -> String) -> Self {
        let course = Self::new();
        course.set_problem(SEEDS, "");
        course.seedjudge("expected --problem p.toml --out cases");
        (0..count)
            .for_each(|index| course.write(&format!("class/{index}.{extension}"), source(index)));
        course
    }

    pub fn set_problem(&self, seeds: usize, settings: &str) {
        let seeds: Vec<_> = (1..=seeds).collect();
        self.write(
            "p.toml",
            format!("reference = 'builtin:monster'\nseeds = {seeds:?}\n{settings}"),
        );
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), bytes).unwrap();
    }

    pub fn empty_cache(&self) {
        let _ = fs::remove_dir_all(self.path("cache"));
    }

    /// Grades the class, and insists that this many submissions are accepted.
    pub fn grade(&self, accepted: usize) -> Measured {
        let measured = self.seedjudge("grade class --problem p.toml");
        assert!(measured.printed.contains(&format!(": {accepted} AC")), "{}", measured.printed);
        measured
    }

    pub fn seedjudge(&self, arguments: &str) -> Measured {
        self.measure(Command::new(env!("CARGO_BIN_EXE_seedjudge")).args(arguments.split(' ')))
    }

    pub fn measure(&self, command: &mut Command) -> Measured {
        let log = fs::File::create(self.path("log")).unwrap();
        command.current_dir(self.0.path()).env("SEEDJUDGE_CACHE", self.path("cache"));
        command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log);
        let (started, ended) = (Instant::now(), AtomicBool::new(false));
        let mut child = command.spawn().unwrap();
        let (seconds, peak_mib) = thread::scope(|scope| {
            let (pid, ended) = (child.id(), &ended);
            let watcher = scope.spawn(move || {
                let mut peak = 0.0;
                while !ended.load(Ordering::Relaxed) {
                    peak = peak_mib(pid).unwrap_or(peak);
                    thread::sleep(Duration::from_millis(10));
                }
                peak
            });
            child.wait().unwrap();
            let seconds = started.elapsed().as_secs_f64();
            ended.store(true, Ordering::Relaxed);
            (seconds, watcher.join().unwrap())
        });
        Measured { seconds, peak_mib, printed: fs::read_to_string(self.path("log")).unwrap() }
    }
}

fn peak_mib(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}

/// Each contender's median time. They take turns, since a machine's speed drifts.
pub fn race<const N: usize>(rounds: usize, contenders: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..rounds).map(|_| contenders.map(|contender| contender())).collect();
    std::array::from_fn(|index| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn show(what: &str, figure: impl std::fmt::Display) {
    println!("  {what:<48} {figure}");
}

pub fn show_ratio(baseline: &str, theirs: f64, ours: f64) {
    show(baseline, format_args!("{theirs:.3} s against our {ours:.3} s: {:.2}x", theirs / ours));
}
