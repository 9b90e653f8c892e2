//! Python's own slips, and candidates that share an interpreter.

use crate::fixes::{edits, searched};
use crate::harness::{Course, has};

const POSITION: &str = "\
[[case]]\ncall = 'position(4, [1, 5, 9])'\nreturns = 1\n\
[[case]]\ncall = 'position(9, (1, 5, 7, 9, 11))'\nreturns = 3\n\
[[case]]\ncall = 'position(12, [1, 5])'\nreturns = 2\n\
[[case]]\ncall = 'position(7, [2, 3, 4, 6])'\nreturns = 4\n\
[[case]]\ncall = 'position(3, ())'\nreturns = 0\n";
const RIGHT: &str = "\
def position(x, items):
    for i, item in enumerate(items):
        if x <= item:
            return i
    return len(items)
";

#[test]
fn everyday_slips_in_a_function_are_fixed() {
    if !has("python3") {
        return;
    }
    let (last, test) = ("    return len(items)\n", "x <= item");
    let slips = [
        ("no-return", last, "", "4: return i return len(items)"),
        ("prints", last, "    print(len(items))\n", "5: return len(items)"),
        ("indented", last, "        return len(items)\n", "5: return len(items)"),
        ("unknown", test, "x <= entry", "3: if x <= item:"),
        // Its top level waits for input, so each candidate needs the real harness.
        ("waits", last, "    print(len(items))\nname = input()\n", "5: return len(items)"),
    ];
    let course = Course::new();
    course.write("problems/p.toml", POSITION);
    for (name, right, wrong, _) in slips {
        course.write(&format!("submissions/p/{name}.py"), RIGHT.replace(right, wrong));
    }
    let gradebook = searched(&course, "");
    for (name, .., expected) in slips {
        assert_eq!(edits(&gradebook, name), expected, "{name}");
    }
}

#[test]
fn a_whole_program_is_fixed_with_or_without_prompts() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    course.write("problems/p.toml", "cases = 'cases'\n[compare]\nprompts = 'ignore'\n");
    for (name, input, answer) in [("a", "3 1 2", "1 2 3"), ("b", "9 4", "4 9")] {
        course.write(&format!("problems/cases/{name}.in"), format!("{input}\n"));
        course.write(&format!("problems/cases/{name}.out"), format!("{answer}\n"));
    }
    let source = "words = input().split()\nwords.reverse()\nprint(*words)\n";
    course.write("submissions/p/a.py", source);
    course.write("submissions/p/asks.py", format!("print('Numbers?')\n{source}"));
    let gradebook = searched(&course, "");
    assert_eq!(edits(&gradebook, "a"), "2: words.sort()");
    assert_eq!(edits(&gradebook, "asks"), "3: words.sort()");
}

#[test]
fn a_word_of_the_students_own_beats_a_borrowed_line_and_a_stub_borrows_a_function() {
    if !has("python3") {
        return;
    }
    let power = "def power(b, e):\n    return b ** e\n";
    let above = "def above(xs, k):\n    n = 0\n    for x in xs:\n        if x > k:\n            n += 1\n    return n\n";
    let recursive = "def power(b, e):\n    if e == 0:\n        return 1\n    rest = power(b, e - 1)\n    rest = rest + b\n    return rest\n";
    let calls = [("power(2, 3)", 8), ("power(5, 2)", 25), ("power(3, 0)", 1)];
    let calls = calls.into_iter().chain([
        ("above([1, 5, 9], 4)", 2),
        ("above([7, 8, 9], 0)", 3),
        ("above([1], 6)", 0),
    ]);
    let cases =
        calls.map(|(call, value)| format!("[[case]]\ncall = '{call}'\nreturns = {value}\n"));
    let course = Course::new();
    course
        .write("problems/p.toml", format!("reference = 'right.py'\n{}", String::from_iter(cases)));
    course.write("problems/right.py", format!("{power}{above}"));
    course.write("submissions/p/own.py", format!("{recursive}{above}"));
    course.write("submissions/p/stub.py", format!("{power}def above(items, limit):\n    pass\n"));
    let gradebook = searched(&course, "");
    assert_eq!(edits(&gradebook, "own"), "5: rest = rest * b");
    assert_eq!(edits(&gradebook, "stub"), "4: return sum(1 for x in items if x > limit)");
}
