//! A right value passes in any type that can carry it.

use super::*;

/// Each call with what it should return. The student's file only has to make the calls build.
/// It is the reference too, which shows that the calls are meant to use the library alone.
fn assert_all_return(name: &str, source: &str, calls: &[(&str, &str)]) {
    let case =
        |(call, value): &(_, _)| format!("[[case]]\ncall = '''{call}'''\nreturns = {value}\n");
    let problem = format!(
        "reference = 'class/{name}'\nlimits.time = '10s'\n{}",
        calls.iter().map(case).collect::<String>()
    );
    let gradebook = graded(&course(&problem, &[(&format!("class/{name}"), source)]));
    let grade = grade_of(&gradebook, "ada");
    assert_eq!(case_verdicts(grade), vec!["AC"; calls.len()], "{grade}");
}

#[test]
fn in_c() {
    let calls = [
        ("ratio(1, 3)", "0.333333"),
        ("(float)ratio(1, 30)", "0.033333"),
        ("0.1 * 3 * 10", "3"),
        ("(char)1", "true"),
        ("'a' - 32", "'A'"),
    ];
    assert_all_return("ada.c", "double ratio(int a, int b) { return (double)a / b; }", &calls);
}

#[test]
fn in_cpp() {
    let headers = "array bitset deque map memory optional queue set stack string tuple unordered_map unordered_set variant vector";
    let source: String = headers.split(' ').map(|it| format!("#include <{it}>\n")).collect();
    let calls = [
        ("make_pair(1, string(\"a\"))", "[1, 'a']"),
        ("make_tuple(1, 0.5f, 'c', make_pair(true, 2))", "[1, 0.5, 'c', [true, 2]]"),
        ("vector<tuple<int, int>>{{1, 2}}", "[[1, 2]]"),
        ("array<deque<int>, 1>{{{1, 2}}}", "[[1, 2]]"),
        ("unordered_set<int>{2, 10, 1}", "[1, 2, 10]"),
        ("map<string, int>{{\"a\", 1}}", "{ a = 1 }"),
        ("map<string, int>{{\"a\", 1}}", "[['a', 1]]"),
        ("unordered_map<int, set<char>>{{1, {'b', 'a'}}, {2, {}}}", "{ 1 = ['a', 'b'], 2 = [] }"),
        ("make_optional(vector<bool>{true})", "[true]"),
        ("variant<int, string>(\"a\")", "'a'"),
        ("stack<int>(deque<int>{1, 3, 2})", "[1, 3, 2]"),
        ("queue<string>(deque<string>{\"b\", \"a\"})", "['b', 'a']"),
        ("priority_queue<int>(less<int>(), vector<int>{1, 3, 2})", "[3, 2, 1]"),
        ("bitset<4>(5)", "'0101'"),
        ("unique_ptr<int>()", "'None'"),
    ];
    assert_all_return("ada.cpp", &(source + "using namespace std;"), &calls);
}

#[test]
fn in_rust() {
    let source = "use std::collections::*; #[derive(Debug)] enum Suit { Clubs }
        #[derive(Debug)] struct P { x: f64 }";
    let calls = [
        ("(1, 0.1f32, 'c', \"d\", (true,))", "[1, 0.1, 'c', 'd', [true]]"),
        ("VecDeque::from([Box::new(1)])", "[1]"),
        ("HashSet::from([2, 10, 1])", "[1, 2, 10]"),
        ("HashMap::from([(1, BTreeSet::from(['a'])), (2, [].into())])", "{ 1 = ['a'], 2 = [] }"),
        ("String::from_utf8_lossy(b\"a\")", "'a'"),
        ("1u128 << 70", "'1180591620717411303424'"),
        ("Suit::Clubs", "'Clubs'"),
        ("Ok::<f64, String>(0.1 + 0.2)", "'Ok(0.3)'"),
        ("Ok::<f64, String>(0.1 + 0.2)", "0.3"),
        ("vec![Some(Suit::Clubs), None]", "['Clubs', 'None']"),
        ("BinaryHeap::from([Ok::<u8, u8>(1), Ok(2), Ok(3)])", "[1, 2, 3]"),
        (
            "HashMap::from([(1, P { x: 0.1 + 0.2 }), (2, P { x: 2.0 }), (3, P { x: 3.0 })])",
            "{ 1 = 'P { x: 0.3 }', 2 = 'P { x: 2 }', 3 = 'P { x: 3 }' }",
        ),
    ];
    assert_all_return("ada.rs", source, &calls);
}

#[test]
fn in_java() {
    let source = "import java.math.*; import java.util.*; class Ada { enum Suit { CLUBS } }";
    let calls = [
        ("new Object[] {1L, (short) 2, 0.1f, new BigDecimal(\"1.50\")}", "[1, 2, 0.1, 1.5]"),
        ("List.of(java.util.stream.IntStream.range(0, 2), List.of(2).iterator())", "[[0, 1], [2]]"),
        ("new int[][] {{1}, {}}", "[[1], []]"),
        ("Set.of(2, 10, 1)", "[1, 2, 10]"),
        ("Map.of(1, new ArrayDeque<>(List.of(2)))", "{ 1 = [2] }"),
        ("Map.entry(new StringBuilder(\"a\"), OptionalInt.of(1))", "['a', 1]"),
        ("List.of(OptionalDouble.empty(), Suit.CLUBS)", "['None', 'CLUBS']"),
    ];
    if has("javac") {
        assert_all_return("ada.java", source, &calls);
    }
}

#[test]
fn in_python() {
    let source = "from collections import *\nfrom decimal import Decimal\nfrom fractions import Fraction\nsame = lambda it: it";
    let calls = [
        ("[Decimal('1.50'), Fraction(1, 3), Decimal('inf')]", "[1.5, 0.333333, inf]"),
        (
            "same([(n / 10 for n in [3]), map(str, [1]), zip([1], 'a')])",
            "[[0.3], ['1'], [[1, 'a']]]",
        ),
        ("namedtuple('P', 'x y')(1, deque([2]))", "[1, [2]]"),
        ("ChainMap({'opaque': {10, 2}}, Counter('aa'))", "{ a = 2, opaque = [2, 10] }"),
        ("same([{1: 2}.keys(), {1: 2}.values(), range(2)])", "[[1], [2], [0, 1]]"),
    ];
    if has("python3") {
        assert_all_return("ada.py", source, &calls);
    }
}

#[test]
fn in_numpy() {
    let calls = [
        (
            "[np.isclose(1, 1), np.sum([1, 2]), np.float32(0.1), np.longdouble(2)]",
            "[true, 3, 0.1, 2]",
        ),
        ("{np.int64(1): np.eye(2)}", "{ 1 = [[1, 0], [0, 1]] }"),
    ];
    let found = Course::new().program("python3").args(["-c", "import numpy"]).output();
    if is_installed("numpy", found.is_ok_and(|it| it.status.success())) {
        assert_all_return("ada.py", "import numpy as np", &calls);
    }
}

#[test]
fn a_reference_in_the_same_language_decides_the_kind_also_in_a_bundle() {
    if !has("python3") {
        return;
    }
    let python = |ends, names| {
        format!("import collections\ndef ends(): return {ends}\ndef names(): return {names}")
    };
    let course = course(
        "reference = 'r.py'\ncase = [{ call = 'ends()' }, { call = 'names()' }]",
        &[
            ("r.py", &python("(4, 6)", "{1: [2]}")),
            ("class/named.py", &python("collections.namedtuple('P', 'a b')(4, 6)", "{1.0: [2]}")),
            ("class/list.py", &python("[4, 6]", "{'1': [2]}")),
            ("class/set.py", &python("{4, 6}", "{1: (2,)}")),
            ("class/text.py", &python("'(4, 6)'", "{1: range(2, 3)}")),
            (
                "class/cpp.cpp",
                "#include <map>\n#include <vector>\nusing V = std::vector<int>;
                V ends() { return {4, 6}; } std::map<int, V> names() { return {{1, {2}}}; }",
            ),
        ],
    );
    let assert_grades = |gradebook: Value| {
        for (id, wanted) in
            [("named", "AC"), ("cpp", "AC"), ("list", "WA"), ("set", "WA"), ("text", "WA")]
        {
            assert_eq!(
                cases(&gradebook, id),
                [wanted; 2].join(" "),
                "{}",
                grade_of(&gradebook, id)
            );
        }
        assert_eq!(
            reason(&gradebook, "list", 0),
            "`ends()` should return (4, 6); it returned [4, 6]"
        );
    };
    assert_grades(graded(&course));
    course.run("bundle p.toml --out kit").exits(0);
    assert_grades(course.run("grade class -p kit/problems/p.toml --json -").json());
}

#[test]
fn a_value_that_cannot_be_compared_is_no_wrong_answer() {
    let course = course(
        "case = [{ call = 'digits()', returns = 'None' }, { call = 'digits()', returns = [1, 2] }]",
        &[
            ("class/c.c", "int *digits(void) { static int all[] = {1, 2}; return all; }"),
            ("class/rust.rs", "struct Digits; fn digits() -> Digits { Digits }"),
        ],
    );
    let gradebook = course.run("grade class -p p.toml --json -").json();
    assert_eq!([cases(&gradebook, "c"), cases(&gradebook, "rust")], ["WA JE"; 2]);
    assert!(reason(&gradebook, "c", 1).contains("returned a pointer, which cannot be compared"));
}

#[test]
fn a_generator_is_read_up_to_a_bound() {
    if !has("python3") {
        return;
    }
    let long = "def evens(): yield from range(0, 400000, 2)";
    let course = course(
        "reference = 'r.py'\ncase = [{ call = 'evens()' }]",
        &[
            ("r.py", "def evens(): yield from [0, 2]"),
            ("class/right.py", "def evens(): return filter(lambda n: n % 2 == 0, range(4))"),
            ("class/wrong.py", "def evens(): yield from [0, 4]"),
            ("class/uncalled.py", "def evens(): return evens"),
            ("class/long.py", long),
        ],
    );
    let gradebook = graded(&course);
    let found = ["right", "wrong", "uncalled", "long"].map(|id| cases(&gradebook, id));
    assert_eq!(found, ["AC", "WA", "WA", "WA"]);
    course.write("r.py", long);
    course.run("expected -p p.toml").exits(2).says("100000");
}
