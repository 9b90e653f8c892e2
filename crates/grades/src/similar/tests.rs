use super::*;
use proptest::prelude::*;

fn source(path: &str, text: &str) -> SourceText {
    SourceText { path: path.to_owned(), text: text.to_owned() }
}

fn compare(path: &str, texts: &[impl AsRef<str>], starter: &str) -> Likeness {
    let work = |(id, text): (usize, &_)| Work {
        id: id.to_string(),
        sources: vec![source(path, AsRef::as_ref(text))],
        ..Work::default()
    };
    Likeness::of(texts.iter().enumerate().map(work).collect(), &[source(path, starter)], 0.0)
}

fn score(class: &Likeness, a: usize, b: usize) -> f64 {
    class.pairs.iter().find(|pair| (pair.a, pair.b) == (a, b)).map_or(0.0, |pair| pair.score)
}

/// A function that shares no constant with another student's.
fn own_code(student: usize) -> String {
    let steps = (1..9).map(|step| format!("t = t * {student}{step} + {step}{student}7;"));
    format!("long f{student}(long t) {{ {} }}\n", steps.collect::<String>())
}

const GIVEN: &str = r#"int main() { int n, v[99]; scanf("%d", &n);
    for (int i = 0; i < n; i++) if (scanf("%d", &v[i]) != 1) return 2;
    while (n > 0 && v[n - 1] == 0) n--;
    printf("%d items, from %d to %d\n", n, v[0], v[n - 1]); }"#;

#[test]
fn names_comments_layout_order_and_the_kind_of_loop_change_nothing() {
    let disguises = [
        (
            "a.c",
            "#define M 9\nstruct p { int x; }; int g(struct p *q) { return q->x % M; }
             int f(int n) { int s = 0, t = 1; for (int i = 0; i < n; i++) s += g(0) * i; return s; }",
            "#define TOP 9 // a\nint h(int m) { /* b */ int k = 0; int u = 0, w = 1;
             while (m > k) { u += z(0) * k; k = k + 1; } return (u); }
             struct r {\nint y;\n}; int z(struct r *o) { return o->y % TOP; }",
        ),
        (
            "a.cpp",
            "int f(std::vector<int> v) { int i = 0; do { std::cout << v.at(i) * 2; ++i; } while (i < 9); }",
            "using namespace std; int g(const vector<int> w) { for (int k = 0; k < 9; k++) cout << w.at(k) * 2; }",
        ),
        (
            "a.py",
            "import os\ndef f(n):\n  s = 0\n  for i in range(1, n + 1):\n    s += len(f'{i}!')\n  return s\nprint(f(3))",
            "def total(m):\n    '''Doc.'''\n    k = 1 # c\n    t = 0\n    while k < m + 1:\n        t += len(f\"{k}!\")\n        k += 1\n    return t\nprint(total(3))",
        ),
        (
            "a.rs",
            "fn f(n: u32) -> u32 { let mut s = 0; for i in 1..=n { s += i.pow(2); println!(\"{s}\"); } s }",
            "/// Doc.\nfn g(m: u32) -> u32 { let mut k = 1; let mut t = 0; while k <= m { println!(\"{t}\"); t += k.pow(2); k += 1; } t }",
        ),
        (
            "A.java",
            "class A { int g() { return 7; } int f(int n) { int s = 0; for (int i = 0; i < n; i++) s += Math.abs(g()); return s; } }",
            "package p; class B { int h(int m) { int k = 0; int t = 0; while (k < m) { t += Math.abs(z()); k++; } return t; } /** Doc. */ int z() { return 7; } }",
        ),
    ];
    for (path, original, copy) in disguises {
        assert_eq!(score(&compare(path, &[original, copy], ""), 0, 1), 1.0, "{path}");
    }
}

#[test]
fn starter_code_does_not_count_even_when_it_is_renamed() {
    let renamed = GIVEN.replace("v[", "items[");
    let texts = [own_code(1) + &renamed, own_code(2) + &renamed, own_code(1) + GIVEN];
    assert!(score(&compare("a.c", &texts, ""), 0, 1) > 0.5);
    let class = compare("a.c", &texts, GIVEN);
    let without = compare("a.c", &[own_code(1), own_code(2), own_code(1)], "");
    assert_eq!((score(&class, 0, 1), score(&class, 0, 2)), (score(&without, 0, 1), 1.0));
}

#[test]
fn what_most_of_the_class_has_does_not_count() {
    let text = |student: usize| {
        own_code(student % 9) + if student == 0 || student > 4 { GIVEN } else { "" }
    };
    let class = compare("a.c", &(0..10).map(text).collect::<Vec<_>>(), "");
    assert_eq!(score(&class, 0, 9), 1.0);
    assert!(class.pairs[1..].iter().all(|pair| pair.score < 0.05));
}

/// The first `copies` students hand in one program, each with a line of their own.
fn class_with_one_program(copies: usize, size: usize, rename: bool) -> Vec<String> {
    let copy = |student: usize| {
        let text = GIVEN.replace("n--;", &format!("n--; n += {student};")) + &own_code(999);
        if rename { text.replace("v[", &format!("v{student}[")) } else { text }
    };
    (0..size).map(|it| if it < copies { copy(it) } else { own_code(it) }).collect()
}

#[test]
fn one_program_that_most_hand_in_is_a_group_unless_it_was_given() {
    for (copies, size, rename) in
        [(13, 27, false), (14, 27, false), (24, 27, true), (5, 5, false), (210, 430, false)]
    {
        let texts = class_with_one_program(copies, size, rename);
        let class = compare("a.c", &texts, "");
        assert_eq!(class.groups(), [Vec::from_iter(0..copies)], "{copies} of {size}");
        assert!(class.notes.is_empty(), "{:?}", class.notes);
        let given = compare("a.c", &texts, &(own_code(999) + GIVEN));
        assert!(given.groups().is_empty() && given.widespread().is_none(), "{copies} of {size}");
    }
    let class = compare("a.c", &class_with_one_program(14, 27, false), "");
    assert_eq!(class.pairs.iter().filter(|pair| pair.score >= GROUP_SCORE).count(), 14 * 13 / 2);
    assert!(page(&[("t", class)]).contains("14 submissions are nearly one program"));
}

#[test]
fn a_few_who_add_nothing_to_code_that_the_class_builds_on_are_no_group() {
    let text = |it: usize| if it < 3 { GIVEN.to_owned() } else { own_code(it) + GIVEN };
    let class = compare("a.c", &(0..27).map(text).collect::<Vec<_>>(), "");
    assert!(class.groups().is_empty() && class.widespread().is_none());
}

#[test]
fn four_copies_in_a_class_of_four_are_a_group_and_not_the_class() {
    let class = compare("a.c", &[GIVEN; 4], "");
    assert_eq!((class.pairs.len(), class.pairs[5].score), (6, 1.0));
    assert_eq!(class.groups(), [[0, 1, 2, 3]]);
}

#[test]
fn one_shared_line_beside_the_starter_is_not_a_copy() {
    let text = GIVEN.replace("n--;", "n--; n += v[0];");
    let class = compare("a.c", &[&text, &text, GIVEN], GIVEN);
    assert!(score(&class, 0, 1) < USUAL_MIN_SCORE);
    assert!(class.too_small().is_some());
    assert_eq!(class.notes, ["2: all of it is starter code, or what most of the class has"]);
}

#[test]
fn moved_functions_are_matched_as_whole_parts() {
    let class = compare("a.c", &[own_code(1) + &own_code(2), own_code(2) + &own_code(1)], "");
    let parts = parts::matching(&class.statements[0], &class.statements[1]);
    assert_eq!(parts, [[0..9, 9..18], [9..18, 0..9]]);
}

#[test]
fn a_source_past_the_limit_is_noted_and_the_rest_are_compared() {
    let class = compare("a.c", &[GIVEN, GIVEN, &"int a;\n".repeat(200_000)], "");
    assert_eq!(score(&class, 0, 1), 1.0);
    assert_eq!(class.notes[0], "2: a.c is not compared: only 1 MiB of source is");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..test_support::seeded() })]

    #[test]
    fn any_texts_get_scores_from_0_to_1_and_a_page(
        texts in prop::collection::vec(
            r#"([(){}\[\];:'"\\#<>=,+\n 王]|for |while |in |range|\.\.|/\*|a |1 ){0,60}"#, 3),
    ) {
        for path in ["a.c", "a.cpp", "a.rs", "a.py", "A.java"] {
            let class = compare(path, &[&texts[0], &texts[0], &texts[1]], &texts[2]);
            prop_assert!(class.pairs.iter().all(|pair| (0.0..=1.0).contains(&pair.score)));
            prop_assert!(page(&[("t", class)]).contains("no proof"));
        }
    }
}
