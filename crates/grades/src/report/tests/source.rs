//! Colours, and messages on the lines of a source.

use super::{pages, sample, seeded};
use crate::report::highlight::coloured_lines;
use crate::report::{Audience, BASE_STYLE, grade_html, grade_sources_html};
use regex_lite::Regex;
use seedjudge_core::model::{Adjustment, Cause, Gradebook, Hint, Language, SourceText};

fn captured(pattern: &str, text: &str) -> Vec<String> {
    let joined = |found: regex_lite::Captures| {
        Vec::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str())).join(" ")
    };
    Regex::new(pattern).unwrap().captures_iter(text).map(joined).collect()
}

fn colours(path: &str, text: &str) -> String {
    captured(r#""is-(\w+)">([^<]*)"#, &coloured_lines(path, text).concat()).join(", ")
}

fn marks(html: &str) -> Vec<String> {
    captured(r#"data-file="(.*?)" data-line="(\d+)" data-mark="(\w+)">(?:<bdi>)?([^<]*)"#, html)
}

/// The feedback and the sources, as the one student of `gradebook` sees them.
fn shown(gradebook: &Gradebook) -> (String, String) {
    let (problem, audience) =
        (&gradebook.problems[0], Audience::Student { hints: true, hidden_cases: false });
    let grade = &problem.submissions[0];
    let sources = grade_sources_html(problem, grade, audience);
    (
        grade_html(problem, grade, audience).to_string(),
        sources.iter().map(|it| it.to_string()).collect(),
    )
}

#[test]
fn each_language_is_coloured_and_other_files_are_not() {
    for (path, text, wanted) in [
        (
            "a.c",
            "int f(int n) { return g(1); }",
            "keyword int, function f, keyword int, keyword return, number 1",
        ),
        ("a.h", "#define A if b\nbool b = true;", "keyword #define, keyword bool, keyword true"),
        (
            "a.py",
            "def f(x): # if\n  return None",
            "keyword def, function f, comment # if, keyword return, keyword None",
        ),
        (
            "a.rs",
            "fn f() { let x: u8 = 2; }",
            "keyword fn, function f, keyword let, keyword u8, number 2",
        ),
        ("A.java", "class A { void f() {} }", "keyword class, keyword void, function f"),
        ("a.txt", "int f = 1;", ""),
    ] {
        assert_eq!(colours(path, text), wanted, "{path}");
    }
    assert_eq!(colours("a.py", "x = '''if\n1'''").matches("string").count(), 2);
}

proptest::proptest! {
    #![proptest_config(seeded(64))]
    #[test]
    fn colouring_keeps_every_character_as_text_on_its_line(
        path in "a\\.(c|cpp|py|rs|java)",
        text in "(if|int|<b>|&|王| |\n|\"|'|/\\*|\\*/|//|#|1|\\{|\\}|;|\\\\){0,30}",
    ) {
        let tags = Regex::new(r#"<span class="is-\w+">|</span>"#).unwrap();
        let lines = coloured_lines(&path, &text);
        let plain: Vec<_> = lines.iter().map(|it| tags.replace_all(it, "")).collect();
        let escaped: Vec<_> = text.lines().map(|it| minijinja::HtmlEscape(it).to_string()).collect();
        assert_eq!(plain, escaped);
        assert!(lines.iter().all(|it| it.matches("<span").count() == it.matches("</span").count()));
    }
}

#[test]
fn every_colour_has_enough_contrast_on_every_ground_in_light_and_dark() {
    let luminance = |name: &str, scheme: usize| {
        let hex =
            &captured(&format!(r"--{name}: #(\w+)"), BASE_STYLE)[scheme].replace("fff", "ffffff");
        let channel = |at: usize| {
            let share = f64::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap()) / 255.0;
            ((share + 0.055) / 1.055).powf(2.4)
        };
        0.2126 * channel(0) + 0.7152 * channel(2) + 0.0722 * channel(4) + 0.05
    };
    for ink in ["keyword", "string", "number", "function", "comment"] {
        for ground in ["card", "accent-wash", "bad-wash", "good-wash"] {
            assert!(luminance(ground, 0) / luminance(ink, 0) >= 4.5, "light {ink} on {ground}");
            assert!(luminance(ink, 1) / luminance(ground, 1) >= 4.5, "dark {ink} on {ground}");
        }
    }
}

#[test]
fn errors_mark_their_lines_in_the_students_own_files_alone() {
    let mut gradebook = sample::only("fay");
    let grade = &mut gradebook.problems[0].submissions[0];
    grade.sources.push(SourceText { path: "lib/b.h".into(), text: "int a\n\n".into() });
    grade.build.as_mut().unwrap().messages += "fay.c:1:1: warning: odd\n\
        /usr/include/a.h:2:1: error: no <b>\nlib/b.h:2:1: error: no <b>\nfay.c:99:1: error: far\n";
    let (feedback, sources) = shown(&gradebook);
    for page in [&feedback, &sources] {
        let found = marks(page);
        assert_eq!(found.len(), 2, "{found:?}");
        assert!(found[0].starts_with("fay.c 3 error expected "), "{found:?}");
        assert!(found[1].ends_with("b.h 2 error no &lt;b&gt;"), "{found:?}");
    }
    assert_eq!(captured(r#""has-(\w+)" data-line="(\d+)"#, &sources), ["error 3", "error 2"]);
    assert!(
        pages(&gradebook, false)["students/fay.html"].contains("\"has-error\" data-line=\"3\"")
    );
}

#[test]
fn a_hint_marks_its_line_unless_it_draws_on_a_hidden_case() {
    let mut gradebook = sample::only("bo");
    let at = |line, text: &str| Hint {
        file: Some("bo.c".into()),
        line: Some(line),
        ..Hint::new(Cause::Exception, text.into())
    };
    gradebook.problems[0].submissions[0].hints =
        vec![at(3, "Open."), Hint { withheld_text: Some(String::new()), ..at(2, "Secret.") }];
    let (feedback, sources) = shown(&gradebook);
    assert_eq!([marks(&feedback), marks(&sources)], [["bo.c 3 hint Open."]; 2]);
    assert_eq!(captured(r#""has-(\w+)" data-line="(\d+)"#, &sources), ["hint 3"]);
    assert!(
        marks(&pages(&gradebook, false)["students/bo.html"])
            .contains(&"bo.c 2 hint Secret.".into())
    );
}

#[test]
fn a_failed_call_shows_the_code_in_the_students_language_and_no_empty_box() {
    for (language, wanted) in
        [(Language::C, "Beat"), (Language::Cpp, "Beat"), (Language::Rust, "beat")]
    {
        let mut gradebook = sample::only("bo");
        let problem = &mut gradebook.problems[0];
        problem.cases[0].input = Default::default();
        problem.cases[0].code =
            [("c".into(), "Beat(1)".into()), ("rust".into(), "beat(1)".into())].into();
        let grade = &mut problem.submissions[0];
        grade.language = Some(language);
        grade.cases[0].evidence = Some(sample::evidence(Default::default(), b"", b"", 9).into());
        let feedback = shown(&gradebook).0;
        assert_eq!(captured(r"(.eat)\(1\)", &feedback), [wanted]);
        assert!(!feedback.contains("nothing"), "{feedback}");
    }
}

#[test]
fn work_that_only_waits_for_marks_is_not_called_adjusted() {
    let mut gradebook = sample::only("ada");
    gradebook.problems[0].submissions[0].adjustments =
        vec![Adjustment::new("not marked yet: Style".into())];
    let feedback = shown(&gradebook).0;
    assert!(feedback.contains("not marked yet: Style") && !feedback.contains("Adjusted"));
}
