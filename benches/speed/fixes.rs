//! The shares of a class's failing programs that get a line and a proven fix, and what that costs.
//!
//! `CLASS` and `PROBLEM` name any class and its problem. `FURTHER_PROBLEM` may name the same
//! problem with other cases, on which the fixed programs are then graded.

use crate::course::{Course, show};
use serde_json::Value;
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

fn named(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(|path| path::absolute(path).unwrap())
}

pub fn shares() {
    let example = |path| Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let class = named("CLASS").unwrap_or_else(|| example("submissions/monster"));
    let problem = named("PROBLEM").unwrap_or_else(|| example("problems/monster.toml"));
    let course = Course::new();
    let failing = |grades: Vec<Value>| -> Vec<_> {
        grades.into_iter().filter(|it| it["verdict"] != "AC" && it["verdict"] != "JE").collect()
    };
    let (_, plain) = grade(&course, &class, &problem, &[]);
    let (seconds_for_lines, hinted) = grade(&course, &class, &problem, &["--out", "out"]);
    let (seconds_for_fixes, searched) = grade(&course, &class, &problem, &["--fixes"]);
    let (hinted, searched) = (failing(hinted), failing(searched));
    let fixed: Vec<_> = searched.iter().filter(|grade| grade["fix"].is_object()).collect();

    show("failing programs", format_args!("{} of {}", searched.len(), plain.len()));
    let with_line = hinted.iter().filter(|it| list(&it["hints"]).any(|hint| hint["line"].is_u64()));
    show_share("with a line, before any search", with_line.count(), hinted.len());
    show_share("with a proven fix", fixed.len(), searched.len());
    let of_one_line = fixed.iter().filter(|grade| list(&grade["fix"]["edits"]).count() == 1);
    show_share("with a fix in one place", of_one_line.count(), searched.len());
    for (what, seconds) in [("hints and pages", seconds_for_lines), ("search", seconds_for_fixes)] {
        let each = seconds / searched.len().max(1) as f64;
        show(what, format_args!("{each:.2} s of CPU for each failing program"));
    }
    if let Some(further) = named("FURTHER_PROBLEM").filter(|_| !fixed.is_empty()) {
        fixed.iter().for_each(|grade| write_fixed(&course, grade));
        let (_, again) = grade(&course, &course.path("fixed"), &further, &[]);
        let passing = again.iter().filter(|grade| grade["verdict"] == "AC").count();
        show_share("fixes that pass the further cases too", passing, fixed.len());
    }
}

fn grade(course: &Course, class: &Path, problem: &Path, options: &[&str]) -> (f64, Vec<Value>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seedjudge"));
    command.arg("grade").arg(class).arg("--problem").arg(problem).args(options);
    let _ = std::fs::remove_file(course.path("grades.json"));
    let before = cpu_of_children();
    let measured = course.measure(command.args(["--json", "grades.json"]));
    let json = std::fs::read(course.path("grades.json")).expect(&measured.printed);
    let gradebook: Value = serde_json::from_slice(&json).unwrap();
    (cpu_of_children() - before, list(&gradebook["problems"][0]["submissions"]).cloned().collect())
}

/// In seconds, with all that they started and waited for: compilers, the sandbox and its programs.
fn cpu_of_children() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
    // `cutime` and `cstime` are the 14th and 15th fields after the name.
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ').skip(13).take(2);
    let ticks: f64 = fields.map(|field| field.parse::<f64>().unwrap()).sum();
    ticks / rustix::param::clock_ticks_per_second() as f64
}

fn write_fixed(course: &Course, grade: &Value) {
    for source in list(&grade["sources"]) {
        let mut lines: Vec<_> = text(&source["text"]).split('\n').collect();
        for edit in list(&grade["fix"]["edits"]).filter(|edit| edit["file"] == source["path"]) {
            lines[edit["line"].as_u64().unwrap() as usize - 1] = text(&edit["after"]);
        }
        let path = format!("fixed/student-{}/{}", text(&grade["id"]), text(&source["path"]));
        course.write(&path, lines.join("\n"));
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn show_share(what: &str, part: usize, whole: usize) {
    show(
        what,
        format_args!("{part} of {whole}: {:.0}%", 100.0 * part as f64 / whole.max(1) as f64),
    );
}
