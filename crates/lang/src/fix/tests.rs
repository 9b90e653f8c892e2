use super::*;
use crate::diagnose::{Kind, Place};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seedjudge_core::model::Language;

fn program(path: &str, text: &str) -> Program {
    Program::of_one_file(Language::of_file(path).unwrap(), path, text)
}

fn in_main(body: &str) -> Program {
    program("a.c", &format!("int main() {{\n{body}\n}}\n"))
}

fn texts(program: &Program, candidates: Vec<Candidate>) -> Vec<String> {
    let text =
        |it: Candidate| String::from_utf8(it.applied_to(program).files.remove(0).bytes).unwrap();
    candidates.into_iter().map(text).collect()
}

fn offers(program: &Program, clues: &Clues, words: &str) -> bool {
    texts(program, candidates(program, clues)).iter().any(|text| text.contains(words))
}

#[test]
fn each_kind_of_slip_has_its_candidate() {
    for (body, fixed) in [
        ("if (a < b && a < c) f();", "a <= b && a <= c"),
        ("if (a = 1) f();", "a == 1"),
        ("if (a < b < c) f();", "a < b && b < c"),
        ("x = a + b / 2;", "(a + b) / 2"),
        ("int sum; sum++;", "int sum = 0;"),
        ("int a[10];", "a[100]"),
        ("int s;\nprintf(\"%d %d\", 1, s);", "long long s;\nprintf(\"%d %lld\""),
        ("double x;\nscanf(\"%f\", &x);", "\"%lf\""),
        ("int a, b;\nscanf(\"%d,%d\", &a, &b);", "\"%d %d\""),
        ("char s[9];\nscanf(\"%s\", s);", r"%[^\n]"),
        ("for (;;);\nf();", "for (;;)\nf();"),
        ("if (a) f();\nif (b) g();", "else if (b)"),
        ("if (a) f();\nelse if (b) g();", "else g();"),
        ("if (a)\n  f();\n  g();", "{ f();\n  g(); }"),
        ("while (n) {\n  f();\n  g();\n}", "}\ng();"),
        ("switch (n) {\ncase 1: f();\ncase 2: g();\n}", "f(); break;"),
    ] {
        assert!(offers(&in_main(body), &Clues::default(), fixed), "{body}");
    }
    assert!(offers(
        &program("a.py", "for i in range(1, n):\n  f(i)\n"),
        &Clues::default(),
        "range(1, n + 1)"
    ));
    assert!(offers(&program("a.rs", "fn main() { let a: i32 = 1; }"), &Clues::default(), "a: i64"));
}

#[test]
fn slips_in_several_places_in_order_and_in_loops_have_their_candidates() {
    for (body, fixed) in [
        ("printf(\"%2d\", a);\nprintf(\"%2d\", b);", "%02d\", a);\nprintf(\"%02d"),
        ("int a, b;\nscanf(\"%d\", a);\nscanf(\"%d\", b);", "&a);\nscanf(\"%d\", &b"),
        ("f(a, b + 1, c);", "f(c, b + 1, a)"),
        ("f(a, b, c, d);", "f(c, d, a, b)"),
        ("x = a^2 + b^n;", "x = (a * a) + pow(b, n);"),
        ("if (a < b && b < c) f();", "(a < b && b < c) || (a > b && b > c)"),
        ("if (a && b && c) f();", "if (a && c)"),
        ("int p = 1;\nwhile (a) {\nwhile (b) p *= 2;\n}", "{\np = 1;\nwhile (b)"),
        ("while (a) {\nint s = 0;\ns++;\n}", "int s = 0;\nwhile (a)"),
        ("while ((c = getchar()) != EOF) f();", r"!= EOF && c != '\n'"),
        ("for (i = 1; a; i++) printf(\"x \");", "{ if (i != 1) printf(\" \"); printf(\"x\"); }"),
        ("int i, j;\nwhile (i) {\nwhile (j) {\nf();\n}\n}", "j++;\n}\ni++;"),
    ] {
        assert!(offers(&in_main(body), &Clues::default(), fixed), "{body}");
    }
    for (path, text, fixed) in [
        ("a.py", "x = a^n\n", "a ** n"),
        ("a.py", "f(a, b)\n", "f(b, a)"),
        ("a.py", "s = []\nfor a in b:\n  for c in a:\n    s += c\n", "b:\n  s = []\n  for c"),
        ("a.rs", "fn main() { println!(\"{} {}\", a + 1, b); }", "b, a + 1)"),
        ("a.rs", "fn main() { let mut s = 1; loop { loop { s += 1; } } }", "{ s = 1; loop {"),
        ("A.java", "class A { void f() { g(a^3, b); } }", "g((a * a * a), b)"),
    ] {
        assert!(offers(&program(path, text), &Clues::default(), fixed), "{text}");
    }
}

#[test]
fn wording_is_taken_from_the_answer_and_a_result_is_not() {
    let source = in_main("printf(\"Totl: %d\", n);");
    let with = |answer: &'static str| Clues {
        misses: vec![(answer.as_bytes(), b"Totl: 5")],
        ..Clues::default()
    };
    assert!(offers(&source, &with("Total: 5"), "\"Total: %d\""));
    assert!(offers(&source, &with("Totl: 5.\n"), r#""Totl: %d.\n""#));
    assert!(!offers(&source, &with("Totl: 5 77"), "77"));
    assert!(!offers(&source, &with("Totl: 5 prime"), "prime"));
    let answers = ["1 cm".to_owned(), "5 cm".to_owned()];
    assert!(offers(&source, &Clues { answers: &answers, ..with("Totl: 5 cm") }, "%d cm"));
}

#[test]
fn a_borrowed_piece_takes_the_students_names_and_none_of_the_donors_functions() {
    let own = in_main("int a, b;\nscanf(\"%d %d\", &a, &b);\nprintf(\"%d\", a);");
    let donor = "int twice(int v) { return 2 * v; }\nint main() {\nint x, y;\nscanf(\"%d %d\", &x, &y);\nif (y % 7) x = y;\ny = twice(y);\nprintf(\"%d\", x);\n}";
    let donor = Outline::of_program(&program("b.c", donor)).next().unwrap();
    let clues = Clues { donors: &[&donor], ..Clues::default() };
    assert!(offers(&own, &clues, "if (b % 7) a = b;\nprintf"));
    assert!(!offers(&own, &clues, "twice"));
}

#[test]
fn a_line_that_the_failing_case_does_not_run_is_left_alone() {
    let source = in_main("if (a)\n  b = 5;");
    assert!(offers(&source, &Clues::default(), "b = 6"));
    let clues = Clues { unreached: [Line { file: 0, number: 3 }].into(), ..Clues::default() };
    assert!(!offers(&source, &clues, "b = 6"));
}

#[test]
fn a_batch_tells_which_candidate_the_compiler_rejects() {
    let source = in_main("f(1);");
    let at = source.files[0].bytes.iter().position(|&byte| byte == b'1').unwrap();
    let [good, bad] = ["2", "nothing"].map(|new| Candidate {
        file: 0,
        splices: vec![Splice::new(at..at + 1, new)],
        kind: EditKind::ConstantByOne,
        cost: 0,
    });
    let batch = batch::Batch::new(&source, &[&good, &bad]);
    let text = str::from_utf8(&batch.program.files[0].bytes).unwrap();
    let blamed = |words| {
        let line = 1 + text.lines().position(|line| line.contains(words)).unwrap();
        batch.rejected(&format!("a.c:{line}:1: error: no\na.c:1:1: warning: so"))
    };
    assert_eq!((blamed("f(nothing)"), blamed("f(1)")), ([1].into(), [].into()));
}

#[test]
fn a_change_is_shared_in_the_smallest_piece_where_it_means_the_same() {
    // The change is `[old|new]`.
    for (body, site) in [
        ("if (a [<|>] b) f();", Some("(a < b)")),
        ("if (a) f([1|2]);", Some("f(1);")),
        ("if (a) f();[| g();]", Some("if (a) f();")),
        ("if (a) f();[| else g();]", Some("if (a) f();")),
        ("{ if (a) f(); [if|else if] (b) g(); }", Some("{ if (a) f(); if (b) g(); }")),
        ("{ while (a)[;|] f(); }", Some("{ while (a); f(); }")),
        ("{ int a[| = 0]; f(a); }", Some("{ int a; f(a); }")),
        ("switch (a) { case [1|2]: f(); }", Some("switch (a) { case 1: f(); }")),
        ("int a[| = 0]; again: goto again;", None),
        ("} int a = [1|2]; void f() {", None),
    ] {
        let parts: Vec<_> = body.split(['[', '|', ']']).collect();
        let source = in_main(&[parts[0], parts[1], parts[3]].concat());
        let start = "int main() {\n".len() + parts[0].len();
        let splices = [Splice::new(start..start + parts[1].len(), parts[2])];
        let tree = tree_of(&source, &source.files[0]).unwrap();
        assert_eq!(site::site_of(&tree, &splices).map(|it| it.text()), site, "{body}");
    }
}

#[test]
fn a_varied_input_keeps_its_counts_and_its_earlier_lines() {
    let all = |input| BTreeSet::from_iter((0..60).filter_map(|seed| inputs::varied(input, seed)));
    assert!(all("2 5 7\n").into_iter().eq(["2 5 5\n", "2 5 7\n", "2 7 5\n", "2 7 7\n"]));
    assert!(all("9\n50").into_iter().eq(["9\n49", "9\n5", "9\n500", "9\n51", "9\n9"]));
    assert!(all("3 apples\n").is_empty() && all("\n").is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn edits_to_whole_lines_make_the_changed_program(old in "([ab{]\n){0,6}[a-c]", new in "([ab{d]\n){0,6}[a-d]") {
        let (old, new) = (program("a.c", &old), program("a.c", &new));
        let made = edits::applied(&old, &edits::between(&old, &new)).files.remove(0).bytes;
        let letters = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\n'));
        prop_assert_eq!(letters(&made), letters(&new.files[0].bytes));
    }

    #[test]
    fn a_varied_input_has_as_many_words(input in "( |\n|\r|\u{a0}|王|-|2|2147483647|-2147483648){0,9}", seed: u64) {
        let words = |text: &str| text.split_whitespace().count();
        prop_assert!(inputs::varied(&input, seed).is_none_or(|it| words(&it) == words(&input)));
    }

    #[test]
    fn any_source_gives_candidates_that_can_be_applied(
        body in r#"([(){};:,"'\n =<+%王“]|for |while \(a\)|if |else |int a|a|1|print\("王%d\{\}"\)|scanf\("%d王%c", a\);){0,24}"#,
        output in "[王a1% \n]{0,8}",
    ) {
        for (path, head) in [("a.c", "int main() {"), ("a.cpp", "int main() {"), ("a.py", ""), ("a.rs", "fn main() {")] {
            let source = program(path, &format!("{head}{body}"));
            let donor = Outline::of_program(&program(path, &format!("{head}{output}{body}"))).next().unwrap();
            let clues = Clues { donors: &[&donor], misses: vec![("王 1\n".as_bytes(), output.as_bytes())], ..Clues::default() };
            let error = Diagnostic { place: Some(Place { file: 0, line: 1 }), name: Some("a".into()), ..Diagnostic::default() };
            let mut all = candidates(&source, &clues);
            for kind in [Kind::UnknownName, Kind::UnclosedBlock, Kind::Indentation, Kind::CallWithoutParentheses] {
                all.extend(for_rejection(&source, &Diagnostic { kind, ..error.clone() }));
            }
            batch::Batch::new(&source, &Vec::from_iter(all.iter().take(40)));
            for candidate in all {
                let changed = candidate.applied_to(&source);
                prop_assert!(edits::between(&source, &changed).len() <= edits::size(&source, &changed));
            }
        }
    }
}
