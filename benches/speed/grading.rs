//! Grading beside the other ways to do it.

use crate::baselines::{self, is_installed};
use crate::classes;
use crate::course::{Course, Measured, SEEDS, race, show, show_ratio};
use std::cell::Cell;
use std::{fs, process::Command};

pub fn cold(course: &Course, accepted: usize) -> Measured {
    course.empty_cache();
    course.grade(accepted)
}

pub fn work_done(measured: &Measured) -> &str {
    let line = measured.printed.lines().find(|line| line.starts_with("Graded")).unwrap();
    line.split_once(": ").unwrap().1
}

pub fn c_class() {
    let course = Course::monster(200, "c", classes::c);
    let ours = || cold(&course, 200).seconds;
    let [ours, floor, shell] = race(
        3,
        [&ours, &|| baselines::floor(&course, "gcc", "-O2"), &|| baselines::shell_loop(&course)],
    );
    show_ratio("200 x 50: floor", floor, ours);
    show_ratio("200 x 50: shell loop", shell, ours);
    match is_installed("oj") {
        true => show_ratio("200 x 50: oj test", baselines::oj_test(&course), ours),
        false => show("200 x 50: oj test", "skipped: not installed"),
    }
    show("grader's peak memory", format_args!("{:.0} MiB", cold(&course, 200).peak_mib));
    let again_with = |settings| {
        course.set_problem(SEEDS, settings);
        course.grade(200).seconds
    };
    let [unchanged, reweighed] = race(5, [&|| again_with(""), &|| again_with("points = 7")]);
    show_ratio("again, unchanged: cold", ours, unchanged);
    show_ratio("again, with new weights: cold", ours, reweighed);
    course.set_problem(SEEDS + 1, "");
    show("again, with one seed added", work_done(&course.grade(200)));
}

/// One student in 25 has an endless loop. The baseline stops each case at the same limit.
pub fn c_class_with_loops() {
    let source =
        |index| if index % 25 == 12 { classes::endless_c(index) } else { classes::c(index) };
    let course = Course::monster(50, "c", source);
    let ours = |scoring: &str| {
        let group = format!("[[group]]\ncases = 'cases'\npoints = 100\nscoring = '{scoring}'");
        course.write("p.toml", format!("[limits]\ntime = '0.25s'\n{group}"));
        cold(&course, 48).seconds
    };
    let shell = || baselines::shell_loop_to_the_end(&course, "0.25");
    let [each, all, shell] = race(3, [&|| ours("each"), &|| ours("all"), &shell]);
    show_ratio("50 x 50, 2 endless: shell loop", shell, each);
    show_ratio("... all or nothing: shell loop", shell, all);
}

pub fn beside_check50() {
    if !is_installed("check50") {
        return show("10 x 50: check50", "skipped: not installed");
    }
    let course = Course::monster(10, "c", classes::c);
    let [ours, theirs] = race(1, [&|| cold(&course, 10).seconds, &|| baselines::check50(&course)]);
    show_ratio("10 x 50: check50", theirs, ours);
}

pub fn cpp_class() {
    beside_the_floor(&Course::monster(100, "cpp", classes::cpp), "g++", "-O2");
}

pub fn rust_class() {
    beside_the_floor(&Course::monster(100, "rs", classes::rust), "rustc", "-O");
}

fn beside_the_floor(course: &Course, compiler: &str, optimise: &str) {
    let [ours, floor] =
        race(3, [&|| cold(course, 100).seconds, &|| baselines::floor(course, compiler, optimise)]);
    show_ratio("100 x 50: floor", floor, ours);
}

pub fn endless_loops() {
    let source =
        |index| if index % 10 == 9 { classes::endless_c(index) } else { classes::c(index) };
    let course = Course::monster(200, "c", source);
    for (what, settings) in [
        ("0.1 s limit", "[limits]\ntime = '0.1s'"),
        ("1 s limit, give_up_after = 2", "give_up_after = 2"),
    ] {
        course.set_problem(SEEDS, settings);
        let (before, measured, after) = (core_ticks(), cold(&course, 180), core_ticks());
        let idle = 100.0 * (after.0 - before.0) / (after.1 - before.1);
        show(
            what,
            format_args!(
                "{:.1} s, cores idle {idle:.1}%, {}",
                measured.seconds,
                work_done(&measured)
            ),
        );
    }
}

/// Idle ticks and all ticks of the whole machine.
fn core_ticks() -> (f64, f64) {
    let stat = fs::read_to_string("/proc/stat").unwrap();
    let ticks: Vec<f64> =
        stat.split_whitespace().skip(1).take(8).map(|n| n.parse().unwrap()).collect();
    (ticks[3] + ticks[4], ticks.iter().sum())
}

pub fn one_diff() {
    let (course, edits) = (Course::monster(1, "c", classes::c), Cell::new(0));
    let diff = || {
        course.write("class/0.c", classes::c(edits.replace(edits.get() + 1)));
        let measured = course.seedjudge("diff class/0.c --problem p.toml");
        assert!(measured.printed.contains("AC"), "{}", measured.printed);
        measured.seconds
    };
    let first_ever = || {
        course.empty_cache();
        diff()
    };
    let by_hand = || course.measure(Command::new("gcc").args(["-O2", "class/0.c"])).seconds;
    for seeds in [10, SEEDS] {
        course.set_problem(seeds, "");
        let [first_ever, new_file, by_hand] = race(21, [&first_ever, &diff, &by_hand]);
        show_ratio(&format!("{seeds} cases, a new file: gcc alone"), by_hand, new_file);
        show_ratio(&format!("{seeds} cases, an empty cache: gcc alone"), by_hand, first_ever);
    }
}

pub fn package_check() {
    let course = Course::monster(0, "c", classes::c);
    course.write("monster/problem.yaml", "name: Monster\n");
    course.write("monster/problem_statement/problem.en.tex", "\\problemname{Monster}\n");
    let validator = "#include <stdio.h>\nint main(void) { char s[99], end; int n; return fgets(s, 99, stdin) \
        && sscanf(s, \"%d%c\", &n, &end) == 2 && *s > '0' && end == '\\n' && getchar() == EOF ? 42 : 43; }";
    course.write("monster/input_validators/seed.c", validator);
    for seed in 1..=SEEDS {
        let group = if seed == 1 { "sample" } else { "secret" };
        for (from, to) in [("in", "in"), ("out", "ans")] {
            let bytes = fs::read(course.path(&format!("cases/seed-{seed}.{from}"))).unwrap();
            course.write(&format!("monster/data/{group}/{seed:02}.{to}"), bytes);
        }
    }
    (0..40).for_each(|index| {
        course.write(&format!("monster/submissions/accepted/s{index}.c"), classes::c(index))
    });
    if !is_installed("verifyproblem") {
        return show("40 x 50: verifyproblem", "skipped: not installed");
    }
    let all_accepted = |measured: Measured| {
        assert!(measured.printed.matches("AC").count() >= 40, "{}", measured.printed);
        measured.seconds
    };
    let ours = || {
        course.empty_cache();
        all_accepted(course.seedjudge("check monster"))
    };
    let arguments = [
        "monster",
        "-j",
        &baselines::cores().to_string(),
        "-p",
        "config",
        "data",
        "validators",
        "submissions",
    ];
    let theirs = || all_accepted(course.measure(Command::new("verifyproblem").args(arguments)));
    let [ours, theirs] = race(3, [&ours, &theirs]);
    show_ratio("40 x 50: verifyproblem", theirs, ours);
}
