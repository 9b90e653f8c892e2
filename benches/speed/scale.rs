//! Time and memory on large inputs.

use crate::classes;
use crate::course::{Course, Measured, show};
use crate::grading::cold;
use std::fs::{self, File};
use std::io::Write;

fn show_cost(what: &str, measured: &Measured) {
    show(what, format_args!("{:.2} s, {:.0} MiB", measured.seconds, measured.peak_mib));
}

pub fn deadline() {
    let course = Course::monster(1, "c", classes::endless_c);
    course.write("class/1.c", "#include <unistd.h>\nint main(void) { sleep(5); }");
    course.set_problem(10, "[limits]\ntime = '0.2s'");
    course.seedjudge("grade class --problem p.toml --json g.json");
    let gradebook: serde_json::Value =
        serde_json::from_slice(&fs::read(course.path("g.json")).unwrap()).unwrap();
    for (index, field, limit_ms) in [(0, "cpu_ms", 200.0), (1, "wall_ms", 1400.0)] {
        let cases = gradebook["problems"][0]["submissions"][index]["cases"].as_array().unwrap();
        let latest = cases.iter().map(|case| case[field].as_f64().unwrap()).fold(0.0, f64::max);
        show(
            &format!("latest stop of 10, in {field}"),
            format_args!("{:.0} ms past the limit", latest - limit_ms),
        );
    }
}

pub fn two_thousand() {
    let (small, large) =
        (Course::monster(200, "c", classes::c), Course::monster(2000, "c", classes::c));
    let (before, measured, after) = (cold(&small, 200), cold(&large, 2000), cold(&small, 200));
    show_cost("2,000 x 50", &measured);
    let ratio = measured.seconds * 2.0 / (before.seconds + after.seconds);
    show("as a multiple of 200 x 50", format_args!("{ratio:.1}x"));
}

pub fn large_output() {
    let course = Course::new();
    let lines = (100 << 20) / "12345 678\n".len();
    course.write("cases/1.in", "\n");
    course.write("cases/1.out", "12345 678\n".repeat(lines));
    // Not the same bytes as the answer, so that each line or token must really be compared.
    let source = format!(
        "#include <stdio.h>\nint main(void) {{ for (int i = 0; i < {lines}; i++) puts(\"12345 678 \"); }}"
    );
    course.write("class/0.c", source);
    for mode in ["lines", "tokens"] {
        course.write("p.toml", format!("cases = 'cases'\n[limits]\ntime = '5s'\noutput = '128MiB'\n[compare]\nmode = '{mode}'"));
        show_cost(&format!("100 MiB by {mode}: build, run and compare"), &cold(&course, 1));
        show_cost(&format!("100 MiB by {mode}: load and compare"), &course.grade(1));
    }
}

pub fn large_report() {
    let course = Course::monster(0, "c", classes::c);
    for index in 0..1000 {
        // Half of them fail, in ten different ways.
        let source = classes::c(0)
            .replace("alive = 0", &format!("alive = {}", (index % 20_usize).saturating_sub(9)));
        course.write(&format!("class/student{index}/main.c"), source);
    }
    course.seedjudge("grade class --problem p.toml --json g.json");
    show_cost(
        "1,000 x 50: read the gradebook, write all pages",
        &course.seedjudge("report g.json --out pages"),
    );
    let index_bytes = fs::metadata(course.path("pages/index.html")).unwrap().len();
    show("index.html", format_args!("{:.1} MB", index_bytes as f64 / 1e6));
}

pub fn large_download() {
    let course = Course::new();
    // C is not allowed, so every source is taken in and repaired, and none is built.
    course.set_problem(1, "allow = ['rust']");
    let mut zip = zip::ZipWriter::new(File::create(course.path("download.zip")).unwrap());
    for index in 0..3000 {
        let name = format!("Student {index}_{}_assignsubmission_file/main.c", 70000 + index);
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all((classes::c(index) + &"// a line of commentary\n".repeat(150)).as_bytes())
            .unwrap();
    }
    zip.finish().unwrap();
    let measured = course.seedjudge("grade download.zip --problem p.toml");
    assert!(measured.printed.contains("3000 submissions"), "{}", measured.printed);
    show_cost("3,000 students, 5 kB each", &measured);
}
