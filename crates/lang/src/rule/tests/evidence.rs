//! A rule costs points only on evidence, and gives none for code that never runs.

use super::*;

/// Of a program that is run, by a teacher's code that names `called`.
fn run(language: Language, text: &str) -> Usage {
    let source = SourceText { path: "lab.c".into(), text: text.into() };
    Usage::of(&[source], language, &Callers::Naming(["called".to_owned()].into())).unwrap()
}

#[track_caller]
fn assert_meets(expected: bool, term: &str, rows: &[(Language, &str)]) {
    let rule = Rule { forbid: vec![], require: vec![Term::parse(term).unwrap()] };
    let is_wrong = |row: &&(_, _)| rule.broken_by(&run(row.0, row.1), None).is_none() != expected;
    let wrong: Vec<_> = rows.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_lookalike_breaks_no_rule() {
    assert_lines(&[
        (Cpp, "int f() { cin.ignore(numeric_limits<streamsize>::max(), 10); }", "max", 0),
        (Cpp, "int low = (std::numeric_limits<int>::min)();", "std::min", 0),
        (Cpp, "using L = numeric_limits<int>; int f() { return L::max(); }", "max", 0),
        (Cpp, "int f() {\nreturn std::max<int>(numeric_limits<int>::min(), 1); }", "max", 2),
        (Cpp, "int f() { int count = 3; vector<int> v(count); }", "count", 0),
        (Cpp, "int max(int a, int b = 0); int x = max(1); int max(int a, int b) {}", "max", 0),
        (Python, "def main(): pass\nif __name__ == '__main__':\n  main()", "if", 0),
        (C, "#define SWAP(a) do { a = 1; } while (0)\nint f() { SWAP(x); }", "loops", 0),
        (C, "int f() {\ndo { g(); } while (x); }", "loops", 2),
    ]);
}

#[test]
fn code_that_is_not_built_breaks_no_rule() {
    assert_lines(&[
        (C, "int f() {\n#ifdef _WIN32\nsystem(\"cls\");\n#endif\n}", "system", 0),
        (C, "#if defined(_WIN32) || defined(_WIN64)\n#include <conio.h>\n#endif", "conio.h", 0),
        (C, "int f() {\n#ifndef DEBUG\ng();\n#else\nqsort(v);\n#endif\n}", "qsort", 0),
        (C, "int f() {\n#ifdef _WIN32\ng();\n#else\nqsort(v);\n#endif\n}", "qsort", 5),
        (C, "#define DEBUG\nint f() {\n#ifdef DEBUG\nqsort(v);\n#endif\n}", "qsort", 4),
        (C, "int f() {\n#ifdef __GNUC__\nqsort(v);\n#endif\n}", "qsort", 3),
    ]);
}

#[test]
fn a_constant_is_no_global_and_a_variable_is_one_however_it_is_written() {
    let rows = [
        (C, "char *const NAME = \"x\"; const char *DAYS[] = {\"a\"}; int const N = 1;", 0),
        (C, "int (*const PICK)(int) = f; char *const LIST[] = {\"a\"};", 0),
        (C, "typedef const int fixed; fixed N = 3; enum { M = 2 };", 0),
        (C, "int (*chosen(int))(int); extern int errno;", 0),
        (C, "char *const NAME = \"x\";\nchar *const A = 0, *b;", 2),
        (C, "int f(int);\nint (*pick)(int);", 2),
        (Cpp, "struct P {}; P f(P); string g(string); constexpr int N = 1;", 0),
        (Cpp, "const int N = 20;\nstd::vector<int> memo(N);", 2),
        (Cpp, "const int N = 2, M = 3;\nvector<vector<int>> g(N, vector<int>(M));", 2),
        (Cpp, "enum { N = 2 };\nvector<int> g(N * N);", 2),
        (Cpp, "struct A { static const int N = 1; static int f();\nstatic int made; };", 2),
        (Rust, "static NAME: &str = \"x\";\nstatic N: AtomicUsize = AtomicUsize::new(0);", 2),
        (Rust, "const N: u8 = 1;\nthread_local! { static M: Cell<u8> = Cell::new(0); }", 2),
        (Java, "class A { int own; private static final int N = 1; }", 0),
    ];
    assert_lines(&rows.map(|(language, text, line)| (language, text, "globals", line)));
}

#[test]
fn old_c_is_read_and_a_tree_with_errors_is_not_trusted() {
    let old = "f(int n) { int k = 1;\nreturn n ? f(n - 1) : k; }\nstatic g(a) int a; { return a; }\nmain() { int x; f(3); }";
    let unreadable =
        "int main() try_this @ { int x; for (;;) abs(x); ) }\n} int y; int abs(int n) {}";
    assert_lines(&[
        (C, old, "globals", 0),
        (C, old, "recursion", 2),
        (C, "main() { int x; }\nint total;", "globals", 2),
        (C, unreadable, "globals", 0),
        (C, unreadable, "abs", 0),
        (C, unreadable, "loops", 1),
        (C, "int f() { va_arg(list, unsigned long *); }\nint total;", "globals", 2),
    ]);
    assert_meets(true, "recursion", &[(C, old), (C, unreadable)]);
    assert_meets(false, "recursion", &[(C, "g(n) { return n; } main() { g(1); }")]);
}

#[test]
fn code_that_never_runs_meets_no_requirement() {
    assert_meets(
        false,
        "recursion",
        &[
            (C, "int f(int); int main() { return 0; } int f(int n) { return f(n); }"),
            (C, "int f() { return g(); } int g() { return f(); } int main() {}"),
            (C, "int f() { return f(); } int main() { if (0) f(); return 0; f(); }"),
            (C, "int f() { return 1; f(); } int main() { f(); }"),
            (C, "int sum(int n) { int sum = n; return sum; } int main() { sum(1); }"),
            (Cpp, "struct T { int h(); }; int T::h() { return h(); } int main() { T t; }"),
            (Python, "def f(n):\n  return f(n)\nprint(1)"),
            (Python, "f = lambda n: f(n)\nif False:\n  f(1)"),
            (Python, "def total(xs):\n  total = 0\n  return total\ntotal([])"),
            (Rust, "fn f() { f() } fn main() {}"),
            (Java, "class A { static int f() { return f(); } static void main(String[] a) {} }"),
            (Java, "class A { int length() { return a.length; } void main() { length(); } }"),
        ],
    );
    assert_meets(false, "loops", &[(C, "void f() { for (;;); } int main() {}")]);
    assert_meets(false, "sorted", &[(Python, "def f(x):\n  sorted(x)\nprint(1)")]);
}

#[test]
fn code_that_may_run_meets_a_requirement() {
    assert_meets(
        true,
        "recursion",
        &[
            (C, "int f() { return f(); } int called() { return f(); }"),
            (C, "int f() { return f(); } int (*table[])() = {f}; int main() {}"),
            (C, "int f() { return f(); } int main() { goto on; return 0; on: f(); }"),
            (
                C,
                "int f() { return f(); } int main() { switch (x) { case 1: return 0; case 2: f(); } }",
            ),
            (Cpp, "void cut(N *n) { cut(n); } struct T { ~T() { cut(top); } }; int main() {}"),
            (Cpp, "void put(N *n) { put(n); } O &operator<<(O &o, T t) { put(t.top); }"),
            (Cpp, "int f(int n) { int rest(f(n)); return rest; } int main() { f(1); }"),
            (Cpp, "int main() { auto f = [](auto self, int n) { self(self, n); }; f(f, 1); }"),
            (Python, "def f(n):\n  return f(n)\nmenu = {'a': f}"),
            (Python, "def f(n):\n  return f(n)\nglobals()[input()](1)"),
            (Python, "def size(t):\n  return sum(map(size, t))\nprint(size([]))"),
            (Python, "def f(n):\n  return f(n)\nclass A:\n  def __len__(self):\n    return f(1)"),
            (Rust, "fn f() { f() } fn main() { println!(\"{:?}\", f()); }"),
            (Rust, "fn f() { f() } impl Drop for A { fn drop(&mut self) { f() } } fn main() {}"),
            (Rust, "fn n(t: &T) -> u8 { t.kids.iter().map(n).sum() } fn main() { n(&t); }"),
            (Java, "class A { int f() { return f(); } String toString() { return \"\" + f(); } }"),
            (Java, "class A { int f() { return f(); } A() { g(this::f); } }"),
        ],
    );
}

#[test]
fn a_starter_file_is_idle_and_the_smallest_attempt_is_not() {
    for (language, idle, attempt) in [
        (
            C,
            "int main(int n, char **v) { int x; puts(\"hi\"); return 0; }",
            "int called(int *a) { return a[0]; }",
        ),
        (C, "int f(int n) { return n * 2; } int main() {}", "int main() { getchar(); }"),
        (
            Cpp,
            "using namespace std; int main() { std::cout << \"hi\" << endl; }",
            "int main() { int n; cin >> n; }",
        ),
        (Python, "def main():\n  pass\nif __name__ == '__main__':\n  main()", "print(input())"),
        (Python, "def called(xs):\n  raise NotImplementedError", "def called(n):\n  return -n"),
        (
            Rust,
            "fn called(n: u8) -> u8 { todo!() } fn main() { println!(\"hi\"); }",
            "fn called(n: u8) -> u8 { n }",
        ),
        (
            Java,
            "class A { public static void main(String[] a) { System.out.println(1); } }",
            "class A { int called(int n) { return n; } }",
        ),
    ] {
        assert!(run(language, idle).is_idle, "{idle}");
        assert!(!run(language, attempt).is_idle, "{attempt}");
    }
}
