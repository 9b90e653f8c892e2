use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seedjudge_core::model::Language;

/// Sites 0 to 3 are the loops', 4 and 5 are line 4's, and 6 is line 5's.
const NESTED: &str = "int main() {\n while (a)\n  while (b)\n   puts(c);\n return 0;\n}\n";

fn traced(path: &str, text: &str) -> Traced {
    let program = Program::of_one_file(Language::of_file(path).unwrap(), path, text);
    Traced::new(&program, Duration::from_secs(1)).unwrap()
}

fn number(line: Option<Line>) -> Option<usize> {
    line.map(|line| line.number)
}

#[test]
fn a_byte_belongs_to_the_innermost_statement_that_was_printing() {
    let traced = traced("a.c", NESTED);
    let report = Report::read(&traced, b"a\x1c5\x1db\x1c6\x1dc\x1ed\x1ee", b"");
    assert_eq!(report.output, b"abcde");
    let lines = (0..6).map(|offset| number(report.printer_of(offset)));
    assert!(lines.eq([None, Some(4), Some(5), Some(4), None, None]));
}

#[test]
fn the_running_loop_is_the_one_that_was_not_started_anew() {
    let traced = traced("a.c", NESTED);
    let running = |log: &str| number(Report::read(&traced, b"", log.as_bytes()).running_loop());
    assert_eq!(running("@loops 1 5 5 50\n@loops 1 9 9 90\n"), Some(2));
    assert_eq!(running("@loops 1 5 5 50\n@loops 1 5 5 90\n"), Some(3));
    assert_eq!(running("@loops 1 5 5 50\n@loops 1 5 5 90\n@first 6\n"), None);
    assert_eq!(running("@loops 1 5 5 50\n@loops 1 5 5 50\n"), None);
}

#[test]
fn a_log_that_may_be_cut_off_shows_no_end() {
    let traced = traced("a.c", NESTED);
    let end = |log: &str| number(Report::read(&traced, b"", log.as_bytes()).end());
    assert_eq!((end("@first 6\n"), end("")), (Some(5), Some(6)));
    assert_eq!(end(&"debug\n".repeat(50_000)), None);
}

#[test]
fn a_macro_that_stands_for_a_loop_keeps_its_body() {
    let traced = traced("a.cpp", "int main() { REP(i, n) sum += i; }");
    let text = str::from_utf8(&traced.program.files[0].bytes).unwrap();
    assert!(text.contains("{ seedjudge_hit(0); REP(i, n) sum += i; }"), "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_source_and_any_forged_report_name_only_real_lines(
        body in r#"([(){};:"\n 王]|for|while \(a\)|if|else|return|puts\(a\);|print\(1\)){0,30}"#,
        said in r"(\x1c|\x1d|\x1e|[0-9]|99999999999999999999| |\n|@first |@loops ){0,30}",
    ) {
        for (path, head) in [("a.c", "int main() {"), ("a.py", ""), ("a.rs", "fn main() {")] {
            let text = format!("{head}{body}");
            let traced = traced(path, &text);
            let report = Report::read(&traced, said.as_bytes(), said.as_bytes());
            for line in [report.end(), report.running_loop(), report.printer_of(0)] {
                prop_assert!(number(line).is_none_or(|it| (1..=text.split('\n').count()).contains(&it)));
            }
        }
    }
}
