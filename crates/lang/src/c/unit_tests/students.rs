//! Keeping a student's own tests, names and macros out of the teacher's tests.

use super::blocks::{Block, Source, line_ends};
use super::listing::TEST_HEAD;
use super::reading::framework_of;
use super::teachers::{USUAL_HEADERS, main_of, without_implementation};
use crate::c::harness::includes_of;
use crate::harness::Assembly;
use crate::harness::names::{Names, words};
use crate::source::Lexed;
use crate::source::patterns::regex;
use crate::syntax::{Splice, spliced};
use seedjudge_core::model::{Language, is_header};

/// The paths of the student's sources and headers.
pub fn own_files(assembly: &Assembly) -> Vec<String> {
    let is_own = |path: &&String| {
        (is_header(path) || Language::of_file(path).is_some())
            && !path.starts_with("seedjudge_")
            && !crate::unit_tests::is_framework_file(path)
            && assembly.provided.iter().all(|it| it.path != **path)
    };
    assembly.program.files.iter().map(|file| &file.path).filter(is_own).cloned().collect()
}

fn uses_a_framework(text: &str) -> bool {
    includes_of(text).iter().any(|it| framework_of(it).is_some())
}

/// A file of tests is left out. Tests that stand among the student's code are cut from it.
pub fn leave_out_own_tests(assembly: &mut Assembly) {
    for path in own_files(assembly) {
        let text = assembly.text(&path);
        if !uses_a_framework(&text) {
            continue;
        }
        let source = Source::new(&text);
        let blocks = source.blocks();
        let is_named_so = regex(r"(?i)(\b|_)test|tests?(\b|_)").is_match(&path);
        let main = main_of(&source).map(|it| it.body);
        let is_for_tests =
            |it: &Block| TEST_HEAD.is_match(source.head_of(it)) || Some(&it.body) == main.as_ref();
        let has_only_tests = blocks.iter().all(is_for_tests);
        if (is_named_so || has_only_tests || source.code.contains("RUN_TEST")) && !is_header(&path)
        {
            assembly.program.units.retain(|unit| *unit != path);
            assembly.program.files.retain(|file| file.path != path);
            continue;
        }
        let cuts = blocks.iter().filter_map(|block| {
            let start =
                block.head.start + TEST_HEAD.find(&source.code[block.head.clone()])?.start();
            let whole = start..block.body.end + 1;
            Some(Splice::new(whole.clone(), line_ends(&text[whole])))
        });
        let idle_main = main.map(|body| Splice::new(body.clone(), line_ends(&text[body])));
        let text = without_implementation(&spliced(&text, &Vec::from_iter(cuts.chain(idle_main))));
        assembly.put(&path, text);
        assembly.put(USUAL_HEADERS.0, USUAL_HEADERS.1);
    }
    assembly.own_units = assembly.program.units.len();
}

/// Gives these names others in the student's files. Returns whether any was there.
pub fn rename(assembly: &mut Assembly, names: &Names) -> bool {
    let mut has_changed = false;
    for path in own_files(assembly) {
        let text = assembly.text(&path);
        let lexed = Lexed::new(&text, Language::Cpp);
        let found = lexed.words().into_iter().filter(|(_, word)| names.contains(*word));
        let splices: Vec<_> = found.map(|(at, _)| Splice::insert(at, "seedjudge_own_")).collect();
        if !splices.is_empty() {
            assembly.put(&path, spliced(&text, &splices));
            has_changed = true;
        }
    }
    has_changed
}

/// Has the preprocessor tell whether the tests see an assertion that the student has redefined.
/// A macro of such a name in a file that the tests never read is the student's own affair.
pub fn watch_macros(assembly: &mut Assembly, used_by_tests: &Names) {
    let assertion = regex(
        r"^(assert|RUN_TEST|(CATCH_|DOCTEST_)?(REQUIRE|CHECK|FAIL)\w*|TEST_(ASSERT|FAIL)\w*|(EXPECT|ASSERT)_\w+)$",
    );
    let inner = regex(r"^(UNITY_TEST_|INTERNAL_CATCH_|DOCTEST_(ASSERT|CHECK|REQUIRE)|GTEST_\w+_$)");
    let directive = regex(r"^[ \t]*#[ \t]*(?:define|undef)[\s\\]+(\w+)");
    for path in own_files(assembly) {
        let text = assembly.text(&path);
        let lexed = Lexed::new(&text, Language::Cpp);
        let watch = |found: regex_lite::Captures| {
            let (name, at) = (&found[1], found.get(0)?.start());
            let is_watched =
                inner.is_match(name) || assertion.is_match(name) && used_by_tests.contains(name);
            let why = format!("it redefines `{name}`, which the tests assert with");
            let line = lexed.line_of(at);
            let lines = format!(
                "#if defined {name} && !defined SEEDJUDGE_FORGERY\n#define SEEDJUDGE_FORGERY \"{why}\"\n#endif\n#line {line}\n"
            );
            is_watched.then(|| Splice::insert(at, lines))
        };
        let mut splices: Vec<_> = directive.captures_iter(&lexed.code).filter_map(watch).collect();
        // An honest `NDEBUG` is for the student's own assertions, and must not reach the teacher's.
        if used_by_tests.contains("assert") && regex(r"#\s*define\s+NDEBUG\b").is_match(&lexed.code)
        {
            splices.push(Splice::insert(text.len(), "\n#undef NDEBUG\n#include <assert.h>\n"));
        }
        if !splices.is_empty() {
            assembly.put(&path, spliced(&text, &splices));
        }
    }
}

pub fn can_skip(assembly: &Assembly) -> bool {
    let skips = ["TEST_IGNORE", "TEST_IGNORE_MESSAGE", "UnityIgnore", "GTEST_SKIP", "SKIP"];
    let has_skip = |path: &String| {
        let text = assembly.text(path);
        words(&Source::new(&text).code)
            .any(|it| skips.contains(&&*it) && (it != "SKIP" || uses_a_framework(&text)))
    };
    own_files(assembly).iter().any(has_skip)
}
