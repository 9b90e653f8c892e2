use crate::problem::Problem;
use crate::problem::scratch::{cases, folder, load, mangled, seeded};
use proptest::prelude::*;
use seedjudge_core::compare::Mode;
use seedjudge_core::model::{Language, Rand};

const FROZEN: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/formats/problem-1.toml");
const MONSTER: &str = "reference = \"builtin:monster\"\nseeds = [1]\n";

fn loaded(text: impl AsRef<[u8]>) -> Result<Problem, String> {
    load(&folder(&[("p.toml", text)]), "p.toml")
}

#[test]
fn the_frozen_problem_file_reads_as_it_always_has() {
    let problem = Problem::load(FROZEN).unwrap();
    assert_eq!(cases(&problem), [r"five: 5\n -> 5\n", "seed-1", "seed--2", "seed-7", "seed-8"]);
    assert_eq!((problem.title.as_str(), problem.build.rand), ("Echo", Rand::Msvc));
    let limits = problem.limits;
    assert_eq!(
        (limits.time_ms, limits.memory_bytes, limits.output_bytes),
        (1500, 1 << 26, 1 << 19)
    );
    assert_eq!((limits.build_time_ms, limits.build_memory_bytes), (20_000, 1 << 30));
    assert_eq!(problem.build.allow, [Language::C, Language::Python]);
    assert_eq!(problem.build.flags[&Language::C], ["-std=c99"]);
    assert_eq!((problem.suite.give_up_after, problem.build.repair), (Some(3), false));
    assert_eq!(problem.build.encoding, Some(encoding_rs::BIG5));
    let [public, large] = &problem.suite.groups[..] else { panic!("{:?}", problem.suite.groups) };
    assert_eq!((public.name.as_str(), public.hidden, public.points), ("public", false, 40.0));
    assert_eq!((large.hidden, &large.generator_args[..]), (true, &["large".to_owned()][..]));
    assert_eq!(large.comparison.mode, Mode::Tokens);
    assert_eq!(large.comparison.relative_tolerance, Some(1e-6));
    assert_eq!(problem.checks.mistakes[0].tool.files[1].path, "copy.h");
    assert_eq!((problem.suite.scoring.best(), &problem.checks.warnings[..]), (100.0, &[][..]));
}

#[test]
fn an_error_gives_its_line_its_cause_and_the_fix() {
    let faults = [
        ("format = 2\nnovelty = 1", ":3: this file has format 2", "upgrade"),
        ("time_limt = 2", ":3: there is no setting `time_limt`", "`time`, under [limits]"),
        ("[limits]\nmemroy = 2", ":4: there is no setting `memroy`", "closest is `memory`"),
        ("[limits]\ntitle = \"x\"", ":4: there is no setting `title`", "belongs at the top"),
        ("[languages.kotlin]", ":3: there is no setting `kotlin`", "c, cpp, rust, python"),
        ("[limits]\ntime = 1000", ":4: `time` takes a time", "its unit"),
        ("[limits]\ntime = \"0s\"", ":4: `time` takes a time", "its unit"),
        ("[limits]\nmemory = \"-5MiB\"", ":4: `memory` takes a size", "its unit"),
        ("points = -1", ":3: `points` takes a number", "points = 40"),
        ("points = nan", ":3: `points` takes a number", "points = 40"),
        ("points = 0", ": every case is worth 0", "more than 0"),
        ("rand = \"bsd\"", ":3: `rand` takes", "\"glibc\", \"msvc\""),
        ("title = “x”", ":3: this is not TOML", "straight"),
        ("generator = \"gone.c\"", ":3: cannot read gone.c", "relative"),
        ("generator = \"p.toml\"", ":3: p.toml: this is not a program", ".c, .cpp"),
        ("cases = \"gone\"", ":3: cannot read gone", "relative"),
        ("[group]\npoints = 1", ":3: `group` takes a list of tables", "[[group]]"),
        ("[[group]]\nseeds = [2]", ":3: the group `group-2` has no points", "points = 60"),
        ("[[group]]\npoints = 1", ":3: the group `group-2` has no cases", "seeds ="),
        ("[[group]]\npoints = 1\nseeds = [2,\n1]", ":6: the seed 1 is listed twice", "line 2"),
        ("[[group]]\npoints = 1\nseeds = [2147483648]", ":5: `seeds` takes", "2147483647"),
        ("[[group]]\nname = \"public\"", ":3: the group `public` is there twice", "own name"),
        ("[[mistake]]\nhint = \"x\"", ":3: this mistake has no `source`", "source ="),
        ("[compare]\nprotocol = \"icpc\"", ":4: `protocol` is how", "checker ="),
        ("[compare]\nargs = [\"x\"]", ":4: `args` here are a checker's", "checker ="),
        ("[compare]\nfloat_tolerance = 'x'", ":4: `float_tolerance` takes a number", "1e-6"),
        ("compare.mode = 3", ":3: `mode` takes", "\"lines\", \"exact\", \"tokens\""),
        ("give_up_after = 0", ":3: `give_up_after` takes a whole number from 1", "= 3"),
        ("repair = 'no'", ":3: `repair` takes true or false, not 'no'", "without quotes"),
        ("allow = ['cobol']", ":3: there is no language `cobol`", "c, cpp, rust, python"),
        ("[languages.c]\nflag = []", ":4: there is no setting `flag`", "closest is `flags`"),
        ("flags = []", ":3: there is no setting `flags`", "under [languages.NAME]"),
        ("[[group]]\nhiden = true", ":4: there is no setting `hiden`", "closest is `hidden`"),
    ];
    for (lines, cause, fix) in faults {
        let error = loaded(format!("{MONSTER}{lines}\n")).unwrap_err();
        assert!(error.starts_with(&format!("p.toml{cause}")) && error.contains(fix), "{error}");
    }
    assert!(loaded("").unwrap_err().contains("no cases"));
    assert!(loaded("seeds = [1]").unwrap_err().contains("`seed-1` has no answer"));
}

#[test]
fn a_name_among_a_few_may_be_in_any_letter_case() {
    let problem =
        loaded(format!("{MONSTER}rand = 'MSVC'\nallow = ['Rust']\ncompare.mode = 'Exact'"));
    let Problem { build, suite, .. } = problem.unwrap();
    assert_eq!((build.rand, build.allow), (Rand::Msvc, vec![Language::Rust]));
    assert_eq!(suite.groups[0].comparison.mode, Mode::Exact);
}

#[test]
fn the_schema_describes_every_key_and_has_no_null() {
    fn undescribed(schema: &serde_json::Value) -> Vec<&String> {
        let table = schema.get("items").unwrap_or(schema);
        let keys = table["properties"].as_object().into_iter().flatten();
        keys.flat_map(|(key, inner)| {
            let has_text = |it: &serde_json::Value| it["description"].as_str() > Some("");
            let own = (!has_text(inner) && !has_text(&inner["items"])).then_some(key);
            own.into_iter().chain(undescribed(inner))
        })
        .collect()
    }
    let schema = seedjudge_core::toml_file::schema::<super::keys::ProblemFile>();
    assert_eq!(undescribed(&schema), [""; 0]);
    assert_eq!(schema["properties"]["limits"]["properties"]["time"]["type"], "string");
    assert!(!schema.to_string().contains("null"));
}

#[test]
fn a_problem_file_reads_the_same_however_it_was_saved() {
    let text = format!("{MONSTER}title = \"怪物對戰的題目\"\n").replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big5 = encoding_rs::BIG5.encode(&text).0.into_owned();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, big5] {
        assert_eq!(loaded(bytes).unwrap().title, "怪物對戰的題目");
    }
}

#[test]
fn case_files_as_teachers_save_them_read_as_clean_ones_in_natural_order() {
    let files: [(_, &[u8]); 9] = [
        ("p.toml", b"cases = '.\\cases'"),
        ("cases/10.IN", b"10\r\n"),
        ("cases/10.OUT", b"\xef\xbb\xbf20\r\n"),
        ("cases/2.in", b"\xff\xfe2\0"),
        ("cases/2.ans", b"4\n"),
        ("cases/Big.in.txt", b"3\n"),
        ("cases/big.out.txt", b"6\n"),
        ("cases/.DS_Store", b"\0"),
        ("cases/lost.out", b"1\n"),
    ];
    let problem = load(&folder(&files), "p.toml").unwrap();
    assert_eq!(cases(&problem), [r"2: 2 -> 4\n", r"10: 10\n -> 20\n", r"Big: 3\n -> 6\n"]);
    let warnings = problem.checks.warnings.join("\n");
    for warning in ["lost.out is unpaired", "UTF-16 text and no final newline", "(BOM) and CRLF"] {
        assert!(warnings.contains(warning), "{warnings}");
    }
    assert_eq!(problem.checks.warnings.len(), 4, "{warnings}");
}

#[test]
fn a_case_with_no_answer_or_two_is_refused_by_name() {
    let mut files = vec![("p.toml", "cases = 'c'"), ("c/a.in", "1\n")];
    assert!(load(&folder(&files), "p.toml").unwrap_err().contains("`a` has no answer: c/a.in"));
    files.extend([("c/a.out", "1\n"), ("c/a.ans", "2\n")]);
    assert!(load(&folder(&files), "p.toml").unwrap_err().contains("c/a.ans and c/a.out"));
}

#[test]
fn only_names_that_clash_gain_their_group() {
    let text = "reference = 'builtin:monster'\ncases = 'a'\n\
        [[group]]\nname = 'more'\npoints = 1\ncases = 'b'";
    let files = [("p.toml", text), ("a/1.in", ""), ("a/2.in", ""), ("b/1.in", "")];
    let problem = load(&folder(&files), "p.toml").unwrap();
    let names: Vec<_> = problem.suite.cases.iter().map(|case| case.name.as_str()).collect();
    assert_eq!(names, ["public/1", "2", "more/1"]);
}

#[test]
fn a_program_gets_no_support_source_of_another_language() {
    let text = format!("{MONSTER}generator = 'g'\nsupport = ['rng.rs', 'lib']");
    let files = [("p.toml", &*text), ("g/main.c", ""), ("rng.rs", ""), ("lib/a.h", "")];
    let files = load(&folder(&files), "p.toml").unwrap().suite.generator.unwrap().files;
    assert_eq!(files.iter().map(|file| &file.path).collect::<Vec<_>>(), ["main.c", "lib/a.h"]);
}

#[test]
fn the_digest_follows_what_is_judged_and_not_the_wording() {
    let digest = |more| loaded(format!("{MONSTER}{more}")).unwrap().digest();
    assert_eq!(digest(""), digest("title = 'Other'"));
    for change in
        ["points = 5", "rand = 'msvc'", "[limits]\ntime = '2s'", "[compare]\nmode = 'exact'"]
    {
        assert_ne!(digest(""), digest(change), "{change}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mangled_file_loads_or_says_what_to_do(bytes in mangled(&with_no_files())) {
        if let Err(error) = loaded(bytes) {
            prop_assert!(error.starts_with("p.toml") && !error.ends_with(" / "), "{}", error);
        }
    }

    #[test]
    fn a_mangled_case_file_is_still_a_case(bytes in mangled(b"\xff\xfe1\0\r\0\n\0")) {
        let files = [("p.toml", &b"cases = 'c'"[..]), ("c/a.in", &bytes), ("c/a.out", &bytes)];
        prop_assert!(load(&folder(&files), "p.toml").is_ok());
    }
}

/// Most of the frozen file, but for the lines that name other files.
fn with_no_files() -> Vec<u8> {
    let text = std::fs::read_to_string(FROZEN).unwrap();
    let lines = text.lines().take_while(|line| *line != "[[mistake]]");
    let kept: Vec<_> = lines.filter(|line| !line.contains("problem-1")).collect();
    format!("reference = 'builtin:monster'\n{}", kept.join("\n")).into_bytes()
}
