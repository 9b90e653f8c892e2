//! The other ways to grade a class. None has a sandbox.

use crate::course::{Course, SEEDS};
use std::fs::{self, File};
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--help").output().is_ok()
}

/// One compile, then one bare spawn for each case, on every core.
pub fn floor(course: &Course, compiler: &str, optimise: &str) -> f64 {
    let read = |seed| fs::read(course.path(&format!("cases/seed-{seed}.out"))).unwrap();
    let answers: Vec<_> = (1..=SEEDS).map(read).collect();
    let sources = Mutex::new(fs::read_dir(course.path("class")).unwrap());
    let next_source = || sources.lock().unwrap().next().map(|entry| entry.unwrap().path());
    let work = |worker: usize| {
        let program = course.path(&format!("floor{worker}"));
        while let Some(source) = next_source() {
            let mut compile = Command::new(compiler);
            assert!(
                compile
                    .arg(optimise)
                    .arg(source)
                    .arg("-o")
                    .arg(&program)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            for (seed, answer) in (1..).zip(&answers) {
                let input = File::open(course.path(&format!("cases/seed-{seed}.in"))).unwrap();
                assert_eq!(Command::new(&program).stdin(input).output().unwrap().stdout, *answer);
            }
        }
    };
    let started = Instant::now();
    thread::scope(|scope| (0..cores()).for_each(|worker| drop(scope.spawn(move || work(worker)))));
    started.elapsed().as_secs_f64()
}

pub fn shell_loop(course: &Course) -> f64 {
    let test = r#"for i in cases/*.in; do timeout 1 "$p" < "$i" | diff -q - "${i%.in}.out" || exit 1; done"#;
    for_each_c_source(course, test)
}

/// Runs every case, whatever fails.
pub fn shell_loop_to_the_end(course: &Course, seconds: &str) -> f64 {
    let one = format!(r#"timeout {seconds} "$p" < "$i" | diff -q - "${{i%.in}}.out""#);
    for_each_c_source(course, &format!("for i in cases/*.in; do {one} || true; done"))
}

pub fn oj_test(course: &Course) -> f64 {
    for_each_c_source(
        course,
        r#"oj test --command "$p" --directory cases --tle 1 > /dev/null 2>&1"#,
    )
}

/// One check for each case, after one that compiles. check50 runs them in parallel itself.
pub fn check50(course: &Course) -> f64 {
    let mut checks = String::from(
        "import check50\n@check50.check()\ndef builds():\n    check50.run('gcc -O2 main.c').exit(0)\n",
    );
    for seed in 1..=SEEDS {
        let answer = fs::read_to_string(course.path(&format!("cases/seed-{seed}.out"))).unwrap();
        checks += &format!(
            "@check50.check(builds)\ndef seed_{seed}():\n    \
            check50.run('./a.out').stdin('{seed}', prompt=False).stdout({answer:?}, regex=False).exit(0)\n"
        );
    }
    course.write("checks/__init__.py", checks);
    course.write("checks/.cs50.yml", "check50: true\n");
    let script = r#"mkdir -p work && cd work && for source in ../class/*.c; do
        cp "$source" main.c && check50 --dev ../checks --output json; done"#;
    let measured = course.measure(Command::new("sh").args(["-c", script]));
    let students = fs::read_dir(course.path("class")).unwrap().count();
    let passed = measured.printed.matches(r#""passed": true"#).count();
    assert_eq!(passed, students * (SEEDS + 1), "{}", measured.printed);
    measured.seconds
}

pub fn for_each_c_source(course: &Course, test: &str) -> f64 {
    let each = format!(r#"p=bin/${{0#class/}}; gcc -O2 "$0" -o "$p" && {test}"#);
    let script = format!(
        "mkdir -p bin && ls class/*.c | xargs -P{} -n1 sh -c '{each}' && echo all right",
        cores()
    );
    let measured = course.measure(Command::new("sh").args(["-c", &script]));
    assert!(measured.printed.contains("all right"), "{}", measured.printed);
    measured.seconds
}
