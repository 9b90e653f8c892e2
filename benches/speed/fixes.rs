//! How often failing programs get a line, a true first line and a proven fix, and what that costs.
//!
//! `CLASS` and `PROBLEM` name any class and its problem. `TRUTH` may name a file of the lines at
//! fault, as `{"ada": [5, 9]}`. `FURTHER_PROBLEM` may name the same problem with other cases, on
//! which the fixed programs are then graded.
//!
//! Or `COLLECTION` names a folder of problems, each a folder with `problem.toml`, `class` and
//! perhaps `truth.json`. Each program's first line and fix are written to the file `LISTING`.

use crate::course::{Course, show};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A failing program.
struct Failure {
    problem: String,
    grade: Value,
    /// Empty where they are not known.
    true_lines: Vec<u64>,
    /// Its share of its class's CPU time.
    seconds: f64,
}

fn named(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(|path| path::absolute(path).unwrap())
}

pub fn shares() {
    let failures = named("COLLECTION").map_or_else(of_one_class, |it| of_collection(&it));
    let mut by_language = BTreeMap::<_, Vec<_>>::new();
    for failure in &failures {
        let language = failure.grade["language"].as_str().unwrap_or("no language");
        by_language.entry(language).or_default().push(failure);
    }
    if by_language.len() > 1 {
        by_language.insert("all", failures.iter().collect());
    }
    by_language.iter().for_each(|(language, failures)| show_totals(language, failures));
    let usual = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("fixes.txt");
    let listing = named("LISTING").unwrap_or_else(usual);
    fs::write(&listing, String::from_iter(failures.iter().map(Failure::listed))).unwrap();
    show("each first line and fix", listing.display());
}

fn of_one_class() -> Vec<Failure> {
    let example = |path| Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let class = named("CLASS").unwrap_or_else(|| example("submissions/monster"));
    let problem = named("PROBLEM").unwrap_or_else(|| example("problems/monster.toml"));
    let failures = failures_of(&class, &problem, named("TRUTH"));
    let fixed: Vec<_> = failures.iter().filter(|it| it.edits().count() > 0).collect();
    if let Some(further) = named("FURTHER_PROBLEM").filter(|_| !fixed.is_empty()) {
        let course = Course::new();
        fixed.iter().for_each(|it| write_fixed(&course, &it.grade));
        let (_, again) = grade(&course, &course.path("fixed"), &further, &[]);
        let passing = again.iter().filter(|grade| grade["verdict"] == "AC").count();
        show_share("fixes that pass the further cases too", passing, fixed.len());
    }
    failures
}

fn of_collection(collection: &Path) -> Vec<Failure> {
    let folders = fs::read_dir(collection).unwrap().map(|entry| entry.unwrap().path());
    let mut folders: Vec<_> = folders.filter(|it| it.join("problem.toml").exists()).collect();
    folders.sort();
    let of_folder = |folder: &PathBuf| {
        let truth = Some(folder.join("truth.json")).filter(|it| it.exists());
        failures_of(&folder.join("class"), &folder.join("problem.toml"), truth)
    };
    folders.iter().flat_map(of_folder).collect()
}

fn failures_of(class: &Path, problem: &Path, truth: Option<PathBuf>) -> Vec<Failure> {
    let read = |path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let mut truth: BTreeMap<String, Vec<u64>> = truth.map(read).unwrap_or_default();
    let (seconds, mut grades) = grade(&Course::new(), class, problem, &["--fixes", "--out", "out"]);
    grades.retain(|it| it["verdict"] != "AC" && it["verdict"] != "JE");
    let seconds = seconds / grades.len().max(1) as f64;
    let failure = |grade: Value| {
        let true_lines = truth.remove(text(&grade["id"])).unwrap_or_default();
        Failure { problem: problem.display().to_string(), grade, true_lines, seconds }
    };
    grades.into_iter().map(failure).collect()
}

fn show_totals(language: &str, failures: &[&Failure]) {
    let count = |holds: fn(&Failure) -> bool| failures.iter().filter(|it| holds(it)).count();
    let all = failures.len();
    show(&format!("failing programs: {language}"), all);
    show_share("  with a line", count(|it| it.first_hint().is_some()), all);
    // A program with no line counts as a miss.
    let known = count(|it| !it.true_lines.is_empty());
    if known > 0 {
        show_share("  the first line is a true one", count(Failure::has_true_line), known);
        let right = count(|it| it.has_true_line() && it.edits().count() == 0);
        let unfixed = count(|it| !it.true_lines.is_empty() && it.edits().count() == 0);
        show_share("  likewise, of those with no fix", right, unfixed);
    }
    show_share("  with a proven fix", count(|it| it.edits().count() > 0), all);
    show_share("  with a fix in one place", count(|it| it.edits().count() == 1), all);
    let each = failures.iter().map(|it| it.seconds).sum::<f64>() / all as f64;
    show("  CPU for each, grading included", format_args!("{each:.2} s"));
}

impl Failure {
    /// Of those that have a line.
    fn first_hint(&self) -> Option<&Value> {
        list(&self.grade["hints"]).find(|hint| hint["line"].is_u64())
    }

    fn has_true_line(&self) -> bool {
        self.first_hint().is_some_and(|hint| self.true_lines.iter().any(|&it| hint["line"] == it))
    }

    fn edits(&self) -> impl Iterator<Item = &Value> {
        list(&self.grade["fix"]["edits"])
    }

    fn listed(&self) -> String {
        let (id, verdict) = (text(&self.grade["id"]), text(&self.grade["verdict"]));
        let mut lines = vec![format!("{} {id} {verdict}", self.problem)];
        if !self.true_lines.is_empty() {
            let outcome = if self.has_true_line() { "hit" } else { "miss" };
            lines.push(format!("  {outcome}: the true lines are {:?}", self.true_lines));
        }
        if let Some(hint) = self.first_hint() {
            let number = hint["line"].as_u64().unwrap() as usize;
            let source = list(&self.grade["sources"]).find(|it| it["path"] == hint["file"]);
            let line = source.and_then(|it| text(&it["text"]).lines().nth(number - 1));
            lines.push(format!("  {}: {}", text(&hint["code"]), text(&hint["text"])));
            lines.push(format!("  > {number} | {}", line.unwrap_or_default()));
        }
        for edit in self.edits() {
            lines.push(format!("  - {} | {}", edit["line"], text(&edit["before"])));
            lines.extend(text(&edit["after"]).lines().map(|line| format!("  + {line}")));
        }
        lines.join("\n") + "\n\n"
    }
}

fn grade(course: &Course, class: &Path, problem: &Path, options: &[&str]) -> (f64, Vec<Value>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seedjudge"));
    command.arg("grade").arg(class).arg("--problem").arg(problem).args(options);
    let _ = fs::remove_file(course.path("grades.json"));
    let before = cpu_of_children();
    let measured = course.measure(command.args(["--json", "grades.json"]));
    let json = fs::read(course.path("grades.json")).expect(&measured.printed);
    let gradebook: Value = serde_json::from_slice(&json).unwrap();
    (cpu_of_children() - before, list(&gradebook["problems"][0]["submissions"]).cloned().collect())
}

/// In seconds, with all that they started and waited for: compilers, the sandbox and its programs.
fn cpu_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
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
