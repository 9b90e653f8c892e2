mod evidence;
mod namesakes;

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seedjudge_core::model::Language::{self, C, Cpp, Java, Python, Rust};
use seedjudge_core::model::SourceText;
use term::Mistyped;

fn usage(language: Language, files: &[(&str, &str)]) -> Result<Usage, String> {
    let source = |&(path, text): &(&str, &str)| SourceText { path: path.into(), text: text.into() };
    Usage::of(&files.iter().map(source).collect::<Vec<_>>(), language, &Callers::Unknown)
}

fn forbidding(term: &str, usage: &Usage) -> Option<String> {
    Rule { forbid: vec![Term::parse(term).unwrap()], require: vec![] }.broken_by(usage, None)
}

/// Each row is a program, a term, and the line that breaks a ban on it, or 0.
fn assert_lines(rows: &[(Language, &str, &str, usize)]) {
    let wrong = rows.iter().filter_map(|&(language, text, term, line)| {
        let reason = forbidding(term, &usage(language, &[("lab.c", text)]).unwrap());
        let found = reason.as_ref().map_or(0, |it| it.split(' ').nth(1).unwrap().parse().unwrap());
        (found != line).then(|| format!("{term} in {text:?}: {reason:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_comment_or_a_string_never_counts() {
    assert_lines(&[
        (C, "/* goto */ int f() { puts(\"goto x;\"); } // goto\n#if 0\ngoto x;\n#endif", "goto", 0),
        (C, "// #include <math.h>\nchar *s = \"#include <math.h>\";", "math.h", 0),
        (C, "#define SAY(x) puts(#x)\nint f() { SAY(qsort(a)); }", "qsort", 0),
        (Cpp, "auto s = R\"(\nsort(a);\n)\";\nint f() { sort(a, b); }", "sort", 4),
        (Python, "'''import os'''\n# import os\nprint('os.system()')", "os", 0),
        (Python, "x = 1\nprint(f'{sorted(x)}')", "sorted", 2),
        (Rust, "/// unsafe\nfn f() { println!(\"unsafe {}\", 1); }", "unsafe", 0),
        (Java, "class A { /** while */ String s = \"while\"; }", "while", 0),
    ]);
}

#[test]
fn what_a_macro_hides_counts_on_the_line_that_uses_it() {
    assert_lines(&[
        (C, "#define S qsort\n#define T(a) S(a, \\\n 1)\nint f() {\n T(v); }", "qsort", 5),
        (
            C,
            "#define CAT(a, b) a##b\n#define X(a, b) CAT(a, b)\n#define Q q\nint f() { X(Q, sort)(v); }",
            "qsort",
            4,
        ),
        (C, "#define CALL(f, ...) f(__VA_ARGS__)\nint g() { CALL(qsort, v, 1); }", "qsort", 2),
        (C, "#define JUMP /* a\n b */ goto\nint f() { JUMP end; end: ; }", "goto", 3),
        (C, "#define H <math.h>\n#include H", "math.h", 2),
        (C, "int f() {\n qso\\\nrt(v); }", "qsort", 2),
        (C, "#if 0\n#ifdef A\n#endif\n#else\nint f() { qsort(v); }\n#endif", "qsort", 5),
        (C, "#define NEVER qsort(v)\nint f() {}", "qsort", 0),
        (C, "#define max(a, b) ((a) > (b) ? (a) : (b))\nint x = max(max(1, 2), 3);", "max", 0),
        (C, "#define abs(x) abs(x)\nint f() { return abs(1); }", "abs", 2),
        (
            Cpp,
            "#define rep(i, n) for (int i = 0; i < n; i++)\nint f() { rep(k, 3) g(); }",
            "loops",
            2,
        ),
        (Rust, "macro_rules! s {\n($v:expr) => { $v.sort() } }\nfn f() { s!(v); }", "sort", 2),
        (Rust, "fn f() {\nprintln!(\"{}\", v.iter().sum::<u8>()); }", "sum", 2),
    ]);
    let files = [("main.c", "#include \"my.h\"\nint f() { S(v); }"), ("my.h", "#define S qsort")];
    let reason = forbidding("qsort", &usage(C, &files).unwrap());
    assert_eq!(reason.unwrap(), "line 2 of main.c calls `qsort`, which is not allowed");
}

#[test]
fn a_call_counts_under_any_alias_and_when_it_is_passed_on() {
    assert_lines(&[
        (Python, "import math as m\nm.sqrt(2)", "math.sqrt", 2),
        (Python, "from math import (floor, sqrt as root)\nroot(2)", "sqrt", 2),
        (Python, "from math import *\nsqrt(2)", "math.sqrt", 2),
        (Python, "import os.path, re\n", "os", 1),
        (Python, "import math\nmath.floor(2)", "math.sqrt", 0),
        (Python, "x = 1\ns = sorted\ns(x)", "sorted", 2),
        (Python, "def sort(xs):\n  xs.sort()", "list.sort", 2),
        (C, "int f() {\nvoid (*s)() = &qsort; }", "qsort", 2),
        (C, "int f() {\n(qsort)(v); }", "qsort", 2),
        (
            Cpp,
            "using namespace std;\nvoid sort(V &v) {\nsort(v.begin(), v.end()); }",
            "std::sort",
            3,
        ),
        (Cpp, "void sort(int *a, int *b) {\nstd::sort(a, b); }", "sort", 2),
        (Cpp, "#include <bits/stdc++.h>\nstd::vector<int> v;", "vector", 2),
        (Cpp, "int f() {\ncout << 1; }", "cout", 2),
        (Rust, "use std::{cmp::{self, max as m}};\nfn f() { m(1, 2); }", "std::cmp::max", 2),
        (Rust, "fn f() {\nlet m = std::collections::HashMap::new(); }", "std::collections", 2),
        (
            Java,
            "import java.util.*;\nclass A { void f() { Arrays.sort(v); } }",
            "java.util.Arrays.sort",
            2,
        ),
        (
            Java,
            "import static java.util.Arrays.sort;\nclass A { void f() { sort(v); } }",
            "Arrays.sort",
            2,
        ),
        (
            Java,
            "import java.util.*;\nclass A { Object o = new ArrayList<>(); }",
            "java.util.ArrayList",
            2,
        ),
        (Java, "class A { void f() {\ng(Arrays::sort); } }", "sort", 2),
    ]);
}

#[test]
fn the_students_own_names_are_not_the_librarys() {
    assert_lines(&[
        (C, "int strlen(char *s) { return 0; } int f() { return strlen(\"\"); }", "strlen", 0),
        (C, "int f(int (*abs)(int)) { int pow = 1; return abs(pow) + g(pow); }", "abs", 0),
        (C, "int f() { int pow = 1; return g(pow) + p->pow + o.pow(1); }", "pow", 0),
        (Cpp, "struct stack { int size; stack() : size(0) {} }; stack s;", "stack", 0),
        (Cpp, "struct L { void sort(); }; void L::sort() {} int f() { L l; l.sort(); }", "sort", 0),
        (Python, "for i, sum in x:\n  print(sum, key=sum)", "sum", 0),
        (Python, "sum = 0\nsum = sum(x)", "sum", 2),
        (Python, "max = lambda a, b: a\nmax(1, 2)", "max", 0),
        (Python, "class deque: pass\nq = deque()", "deque", 0),
        (Rust, "fn f() { let sum = 1; println!(\"{}\", sum); }", "sum", 0),
        (
            Java,
            "class A { static void sort(int[] v) {} void f() { sort(v); A.sort(v); } }",
            "sort",
            0,
        ),
    ]);
    let files = [
        ("lab.py", "import util\nfrom util import sort\nutil.sort(sort(x))"),
        ("util.py", "def sort(x): pass"),
    ];
    assert_eq!(forbidding("sort", &usage(Python, &files).unwrap()), None);
}

#[test]
fn a_header_counts_under_either_name_and_through_the_one_that_has_all() {
    assert_lines(&[
        (C, "\n#  include <string.h>", "string.h", 2),
        (C, "#include \"string.h\"", "<cstring>", 1),
        (Cpp, "#include <cstring>", "string.h", 1),
        (Cpp, "#include <string>", "string.h", 0),
        (Cpp, "#include <bits/stdc++.h>", "algorithm", 1),
        (Cpp, "#include <bits/stdc++.h>", "<map>", 1),
        (Cpp, "#include <bits/stdc++.h>", "map", 0),
        (Cpp, "#include <bits/stdc++.h>", "unistd.h", 0),
    ]);
}

#[test]
fn a_construct_is_found_and_its_lookalike_is_not() {
    assert_lines(&[
        (Rust, "impl A for B {}\nfn f() { loop {} }", "loops", 2),
        (Rust, "static N: u8 = 1;\nstatic mut M: u8 = 1;", "global", 2),
        (Rust, "fn f() {\nmatch a { _ => {} } }", "switch", 2),
        (Cpp, "struct A { A(A &) = delete; };\nvoid f() { delete p; }", "delete", 2),
        (C, "const int N = 1; int *f(void); struct s { int a; };\nint count;", "globals", 2),
        (C, "int main(int n, char *v[]) {\nint a[2]; }", "arrays", 2),
        (C, "int f() {\nfloat x = a ? 1 : 2; }", "ternary", 2),
        (C, "int f() {\nfloat x; }", "float", 2),
        (Python, "x = 1\ny = [i for i in x]", "comprehension", 2),
        (Python, "x = 1\nf = lambda: 1", "lambda", 2),
        (Java, "class A { static final int N = 1;\nstatic int m; }", "global", 2),
        (Java, "class A { void f() {\ndo {} while (a); } }", "do-while", 2),
    ]);
}

#[test]
fn recursion_is_a_cycle_of_calls_and_not_a_shared_name() {
    assert_lines(&[
        (C, "int main() { f(1); }\nint *f(int n) {\nreturn f(n - 1); }", "recursion", 3),
        (
            C,
            "int odd(int);\nint even(int n) { return odd(n); }\nint odd(int n) { return even(n); }",
            "recursion",
            2,
        ),
        (C, "int g() {} int f() { g(); g(); } int main() { f(); g(); }", "recursion", 0),
        (Cpp, "int f(int a, int b) {} int f(int a) { return f(a, 0); }", "recursion", 0),
        (Cpp, "struct S { int size() { return v.size(); } };", "recursion", 0),
        (Cpp, "int T::h(N *n) {\nreturn h(n->left); }", "recursion", 2),
        (
            Cpp,
            "int main() { function<int(int)> f = [&](int n) {\nreturn f(n); }; }",
            "recursion",
            2,
        ),
        (Python, "class T:\n  def h(self):\n    return self.h()", "recursion", 3),
        (Python, "class T:\n  def len(self):\n    return len(self.v)", "recursion", 0),
        (Python, "def main():\n  def go(n):\n    go(n)\nmain()", "recursion", 3),
        (Python, "class B(A):\n  def __init__(self):\n    super().__init__()", "recursion", 0),
        (Rust, "impl S { fn new() -> S { S(Vec::new()) } }", "recursion", 0),
        (Rust, "fn f(n: u8) {\nprintln!(\"{:?}\", f(n)); }", "recursion", 2),
        (Java, "class A { int f(int n) {\nreturn f(n - 1); } }", "recursion", 2),
    ]);
}

#[test]
fn a_doubt_meets_a_requirement() {
    let required = |term, language, text| {
        let rule = Rule { forbid: vec![], require: vec![Term::parse(term).unwrap()] };
        rule.broken_by(&usage(language, &[("lab.c", text)]).unwrap(), None)
    };
    let tree = "class T { T left; int h() { return left.h(); } }";
    assert_eq!(required("recursion", Java, tree), None);
    assert_eq!(required("recursion", Python, "class T:\n def h(self): return self.left.h()"), None);
    assert_eq!(required("Beat()", C, "int Beat() {} int main() { Beat(); }"), None);
    let unmet = "the program must use `recursion`, and does not";
    for (language, text) in [
        (C, "int f(int); int f(int n) { /* f(n) */ } int main() { f(1); }"),
        (Rust, "impl S { fn new() -> S { S(Vec::new()) } }"),
        (Python, "class B(A):\n  def __init__(self):\n    super().__init__()"),
        (Java, "class B { int abs(int n) { return Math.abs(n); } }"),
    ] {
        assert_eq!(required("recursion", language, text).as_deref(), Some(unmet), "{text}");
    }
}

#[test]
fn a_mistyped_term_is_refused_or_doubted() {
    for (typed, meant) in [
        ("recursoin", "recursion"),
        ("no_warnings", "no-warnings"),
        ("Goto", "goto"),
        ("build", "builds"),
    ] {
        assert_eq!(Term::parse(typed), Err(Mistyped::Near(meant)));
    }
    for typed in ["", "goto, qsort", "for loop", "a..b", "<>", "#include <math.h>", "%"] {
        assert_eq!(Term::parse(typed), Err(Mistyped::Malformed), "{typed}");
    }
    let doubt = |typed| Term::parse(typed).unwrap().doubt();
    assert!(doubt("qsrot").unwrap().contains("did you mean `qsort`?"));
    assert!(doubt("strng.h").unwrap().contains("did you mean `string.h`?"));
    assert_eq!(
        ["fork", "math", "build()", "std::sort", "println!", "<my.h>"].map(doubt),
        [const { None }; 6]
    );
}

#[test]
fn a_macro_that_keeps_doubling_is_refused() {
    let steps = (1..30).map(|step| format!("#define M{step} M{0} M{0}\n", step - 1));
    let text = format!("#define M0 {}\n{}M29", "x".repeat(1000), steps.collect::<String>());
    assert_eq!(usage(C, &[("a.c", &text)]).unwrap_err(), "a.c has macros that expand too far");
}

#[test]
fn only_a_warning_about_the_students_own_files_counts() {
    let own = ["a.c", "a.rs", "a.py", "A.java"]
        .map(|path| SourceText { path: path.into(), text: String::new() });
    let first = |messages| first_warning(messages, &own).unwrap_or_default();
    assert_eq!(
        first("list.c:1:2: warning: given\na.c:3:9: warning: unused"),
        "line 3 of a.c gets a warning: unused"
    );
    assert_eq!(first("warning: unused\n --> a.rs:2:9\n"), "line 2 of a.rs gets a warning: unused");
    assert_eq!(first("a.py:4: SyntaxWarning: odd"), "line 4 of a.py gets a warning: odd");
    assert_eq!(
        first("./A.java:5: warning: [removal] old"),
        "line 5 of A.java gets a warning: [removal] old"
    );
    assert_eq!(
        first("a.c:(.text+0x1): warning: `gets' is bad"),
        "a.c gets a warning: `gets' is bad"
    );
    assert_eq!(first("a.c:1:2: note: here\n    1 | // a.c:1: warning: quoted\n"), "");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_read_and_no_use_lies_past_its_end(
        text in r##"([(){};:'"\\#,.*=\n王]|\n#define a|\n#if 0|import |use |as |::|->|/\*|\*/|def |a|b ){0,60}"##,
    ) {
        for language in [C, Cpp, Rust, Python, Java] {
            let usage = usage(language, &[("a.h", &text)]).unwrap();
            prop_assert!(usage.uses.iter().all(|it| it.line <= text.lines().count()));
        }
    }
}
