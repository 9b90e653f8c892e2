//! Finding copies in a large class.

use crate::baselines::is_installed;
use crate::course::{Course, Measured, race, show, show_ratio};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use std::process::Command;

/// 200 lines of C, drawn from few enough forms that every two students share some.
fn program(student: u64) -> String {
    let mut random = SmallRng::seed_from_u64(student);
    let mut text = String::new();
    for function in 0..10 {
        text += &format!("int step{function}(int *items, int count, int total) {{\n");
        for _ in 0..6 {
            let mut pick = |words: &[&'static str]| words[random.random_range(..words.len())];
            let mut sum = || {
                let terms =
                    ["items[i]", "total", "count", "abs(total)", "1", "2", "7", "10", "100"];
                let marks = ["+", "-", "*", "/", "%", "&"];
                [pick(&terms), pick(&marks), pick(&terms), pick(&marks), pick(&terms)].join(" ")
            };
            text += &format!(
                "  for (int i = 0; i < count; i++)\n    if ({} < count)\n      total += {};\n",
                sum(),
                sum()
            );
        }
        text += "  return total; }\n";
    }
    text
}

/// The last student has a renamed copy of the first one's work.
fn class(students: u64) -> Course {
    let course = Course::new();
    (1..students).for_each(|student| course.write(&format!("class/{student}.c"), program(student)));
    course.write("class/copy.c", program(1).replace("total", "sum"));
    course
}

fn compare(course: &Course) -> Measured {
    let measured = course.seedjudge("similar class --out pages");
    assert!(measured.printed.contains("1.00  1 and copy"), "{}", measured.printed);
    measured
}

pub fn large_class() {
    let (small, usual, large) = (class(100), class(1000), class(10_000));
    let measured = compare(&usual);
    let cost = format_args!("{:.2} s, {:.0} MiB", measured.seconds, measured.peak_mib);
    show("1,000 submissions of 200 lines", cost);
    let seconds = |course| compare(course).seconds;
    let [small_time, usual_time, large_time] =
        race(3, [&|| seconds(&small), &|| seconds(&usual), &|| seconds(&large)]);
    show("1,000 as a multiple of 100", format_args!("{:.1}x", usual_time / small_time));
    show("10,000 as a multiple of 1,000", format_args!("{:.1}x", large_time / usual_time));
    if is_installed("compare50") {
        let script = "compare50 class/*.c -o theirs && echo all right";
        let theirs = small.measure(Command::new("sh").args(["-c", script]));
        assert!(theirs.printed.contains("all right"), "{}", theirs.printed);
        show_ratio("compare50, on 100", theirs.seconds, small_time);
    }
}
