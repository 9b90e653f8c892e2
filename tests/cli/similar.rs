//! `seedjudge similar`, and the page that `grade --out` links.

use crate::harness::{CHECKOUT, Course};
use serde_json::Value;
use std::fs;

fn example(path: &str) -> String {
    fs::read_to_string(format!("{CHECKOUT}/{path}")).unwrap()
}

/// The example class, with disguised copies (`ada-renamed`) and two more who worked alone.
fn class_with_copies() -> Course {
    let course = Course::new();
    course.copy("submissions/monster");
    for entry in fs::read_dir(format!("{CHECKOUT}/tests/fixtures/similar")).unwrap().flatten() {
        let path = format!("submissions/monster/{}", entry.file_name().display());
        course.write(&path, fs::read(entry.path()).unwrap());
    }
    course
}

fn pairs(report: &Value) -> Vec<(&str, &str, f64)> {
    let pairs = report["pairs"].as_array().unwrap().iter();
    pairs
        .map(|it| {
            (it["a"].as_str().unwrap(), it["b"].as_str().unwrap(), it["score"].as_f64().unwrap())
        })
        .collect()
}

#[test]
fn every_copy_ranks_above_every_independent_pair() {
    let ran = class_with_copies().run("similar submissions/monster --min-score 0 --json -");
    let report = ran.exits(0).json();
    let pairs = pairs(&report);
    let is_copy = |pair: &&(&str, &str, f64)| pair.0.split('-').next() == pair.1.split('-').next();
    assert_eq!(pairs.iter().take_while(is_copy).count(), 5, "{pairs:?}");
    assert!(pairs.is_sorted_by(|x, y| x.2 >= y.2) && pairs.len() > 100);
    assert!(pairs[4].2 > 0.7, "{pairs:?}");
    assert_eq!(report["too_small"], false);
}

#[test]
fn the_page_links_each_matching_part_to_its_other_side_and_keeps_text_as_text() {
    let course = class_with_copies();
    course.write(
        "submissions/monster/<b>.c",
        example("submissions/monster/ada.c") + "// </span><script>",
    );
    course.run("similar submissions/monster --out out").exits(0).says("1.00  ada and ada-renamed");
    let page = course.read("out/similar.html");
    assert!(
        page.contains("Likeness is no proof")
            && page.contains("<bdi>&lt;b&gt;</bdi>, <bdi>ada</bdi>")
    );
    assert!(!page.contains("<script"));
    let links: Vec<_> =
        page.split("href=\"#").skip(1).map(|it| it.split_once('"').unwrap().0).collect();
    assert!(links.contains(&"p1-1-1-1"));
    assert!(links.iter().all(|id| page.matches(&format!("id=\"{id}\"")).count() == 1));
}

#[test]
fn earlier_years_are_compared_with_this_one_and_not_with_each_other() {
    let course = Course::new();
    let ada = example("submissions/monster/ada.c");
    course.write("now/ada.c", example("tests/fixtures/similar/ada-renamed.c"));
    course.write("now/noor.c", example("tests/fixtures/similar/noor.c"));
    course.write("2025/ada.c", &ada).write("2026/old/main.c", &ada);
    let report = course.run("similar now --against 2025 --against 2026 --json -").exits(0).json();
    assert_eq!(pairs(&report), [("ada", "2025/ada", 1.0), ("ada", "2026/old", 1.0)]);
}

#[test]
fn a_starter_that_everyone_kept_is_no_likeness() {
    let course = Course::new();
    let given = example("submissions/monster/ada.c");
    course.write("starter/main.c", &given).write("class/a.c", &given);
    course.write("class/b.c", given + "int twice(int n) { return 2 * n; }");
    assert_eq!(pairs(&course.run("similar class --json -").json()).len(), 1);
    let ran = course.run("similar class --starter starter --min-score 0").exits(0);
    ran.says("0 pairs").says("a: all of it is starter code").says("too small to tell");
}

#[test]
fn a_file_as_windows_saves_it_scores_as_a_clean_one() {
    let course = Course::new();
    let text = example("submissions/monster/ada.c");
    let units = "\u{feff}"
        .encode_utf16()
        .chain(text.replace('\n', "\r\n").encode_utf16().collect::<Vec<_>>());
    course
        .write("class/a.c", &text)
        .write("class/b.c.txt", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(pairs(&course.run("similar class --json -").json()), [("a", "b", 1.0)]);
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let course = Course::new();
    course.write("class/a.c", "int a;").write("empty/notes.md", "");
    course.run("similar class --min-score 80").exits(2).says("from 0 to 1");
    course.run("similar class --starter empty").exits(2).says("no source file");
    course.run("similar class --against gone").exits(2).says("cannot read gone");
    course.run("similar class --json class").exits(2).says("is a folder");
}

#[test]
fn the_class_report_links_the_page_with_a_rare_wrong_output_and_no_student_sees_it() {
    let course = Course::new();
    let wrong = |path| {
        example(path).replace("== N) alive", "== 1) alive").replace("==ARMY)left", "==1)left")
    };
    course.write("p.toml", "reference = 'builtin:monster'\nseeds = [42]");
    course.write("class/ada.c", wrong("submissions/monster/ada.c"));
    course.write("class/zed.c", example("tests/fixtures/similar/ada-renamed.c"));
    let page = || {
        course.run("grade class -p p.toml --out lab").exits(0);
        course.read("lab/similar.html")
    };
    assert!(!page().contains("wrong output"));
    course.write("class/zed.c", wrong("tests/fixtures/similar/ada-renamed.c"));
    assert!(page().contains("same wrong output on case seed-42, as nobody else did"));
    assert!(course.read("lab/index.html").contains("href=\"similar.html\""));
    for file in ["lab/feedback/ada.html", "lab/feedback/ada.txt"] {
        assert!(!course.read(file).contains("similar") && !course.read(file).contains("and zed"));
    }

    let evidence = || {
        course.run("similar class --out lab --json -").exits(0).json()["pairs"][0]["same_wrong_output"].clone()
    };
    assert_eq!(evidence(), "seed-42");
    course.write("class/zed.c", example("tests/fixtures/similar/ada-renamed.c"));
    assert_eq!(evidence(), Value::Null);
}
