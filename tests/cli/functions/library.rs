//! A library never answers in the student's place.

use super::*;

#[test]
fn a_function_that_only_the_library_has_is_missing() {
    let problem =
        "case = [{ call = 'max(2, 3)', returns = 3 }, { call = 'abs(negated(1))', returns = 1 },
        { call = 'negated(max(2, 3))', returns = -3 }]";
    let cpp = |code| {
        format!("#include <algorithm>\nusing namespace std;\n#define negated(n) -(n)\n{code}")
    };
    let course = course(
        problem,
        &[
            ("class/local.cpp", &cpp("int main() { int min = max(1, 2); { int max = min; } }")),
            ("class/prototype.cpp", &cpp("double max(double, double);")),
            ("class/right.cpp", &cpp("double max(double a, double b) { return a < b ? b : a; }")),
            ("class/wrong.cpp", &cpp("double max(double a, double b) { return a < b ? a : b; }")),
        ],
    );
    let mut lacking = vec!["local", "prototype"];
    if has("python3") {
        course.write("class/python.py", "def negated(n): return -n\nprint(max(1, 2))");
        lacking.push("python");
    }
    let gradebook = graded(&course);
    for id in &lacking {
        assert_eq!(cases(&gradebook, id), "WA AC AC", "{}", grade_of(&gradebook, id));
        assert_eq!(reason(&gradebook, id, 0), "`max(2, 3)` fails: your code has no `max`");
    }
    assert_eq!(cases(&gradebook, "right"), "AC AC AC");
    assert_eq!(cases(&gradebook, "wrong"), "WA AC AC");

    course.write("start.cpp", "int max(int a, int b) { return 0; }");
    course.write("p.toml", format!("starter = 'start.cpp'\n{problem}"));
    let gradebook = graded(&course);
    for id in lacking.into_iter().chain(["wrong"]) {
        assert_eq!(cases(&gradebook, id), "WA AC WA", "{}", grade_of(&gradebook, id));
    }
    assert_eq!(cases(&gradebook, "right"), "AC AC AC");
}

#[test]
fn the_students_own_strlen_is_the_one_that_runs() {
    let right = "int strlen(char *s) { int n = 0; while (s[n]) n++; return n; }\nabs(n) { return n < 0 ? -n : n; }
        void *memset(void *p, int c, unsigned long n) { char *q = p; unsigned long i; for (i = 0; i < n; i++) q[i] = c; return p; }";
    let wrong = "unsigned long strlen(const char *s) { return 9; }\nint abs(int n) { return n; }
        void *memset(void *p, int c, unsigned long n) { return p; }";
    let course = course(
        r#"case = [{ call = 'strlen("abc")', returns = 3 }, { call = 'abs(-3)', returns = 3 },
            { code = 'char s[] = "abc"; memset(s, 120, 2); puts(s);', output = 'xxc' }]"#,
        &[("class/empty.c", "int main() {}"), ("class/right.c", right), ("class/wrong.c", wrong)],
    );
    let gradebook = graded(&course);
    let found = ["empty", "right", "wrong"].map(|id| cases(&gradebook, id));
    assert_eq!(found, ["WA WA WA", "AC AC AC", "WA WA WA"], "{gradebook}");
    assert!(reason(&gradebook, "empty", 0).ends_with("your code has no `strlen`"));
    assert!(reason(&gradebook, "wrong", 0).ends_with("it returned 9"));
}
