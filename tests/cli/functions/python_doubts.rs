//! A call that may not see what it would in a real run of a Python script is never wrong.

use super::python_modules::assert_class;
use super::*;

const PROBLEM: &str = "case = [{ call = 'f()', returns = 2 }]";

#[test]
fn a_call_that_fails_on_a_half_filled_table_has_no_verdict() {
    if has("python3") {
        let object = "class C:\n  def __init__(self): self.t = []\n  \
            def fill(self): self.t.append(1); input(); self.t.append(2)\nc = C()\n";
        let with = |rest: &str| format!("{object}{rest}");
        let count = "def ask():\n  global K\n  K = 1; input(); K = 2\nask()\ndef f(): return K";
        let bytes =
            "T = bytearray(2)\nfor i in range(2): T[i] = 1; input()\ndef f(): return sum(T)";
        let emptied = "T = [1]\ninput()\nT.clear()\ndef f(): return 2 + len(T)";
        let gradebook = assert_class(
            &course(PROBLEM, &[]),
            &[
                ("first.py", &with("c.fill()\ndef f(): return len(c.t)"), "JE"),
                ("later.py", &with("input()\nc.fill()\ndef f(): return c.t[1]"), "JE"),
                ("alias.py", &with("T = c.t\nc.fill()\ndef f(): return len(T)"), "JE"),
                ("right.py", &with("c.fill()\ndef f(): return 2 * c.t[0]"), "AC"),
                ("unrelated.py", &with("c.fill()\ndef f(): return len(C().t)"), "WA"),
                ("untouched.py", &with("print(c.t, input())\ndef f(): return len(c.t)"), "WA"),
                ("local.py", "def f():\n  i = 1\n  return i\nfor i in range(3): input()", "WA"),
                ("count.py", count, "JE"),
                ("bytes.py", bytes, "JE"),
                ("emptied.py", emptied, "JE"),
            ],
        );
        assert!(reason(&gradebook, "first", 0).contains("line 5 of first.py was stopped"));
        assert!(reason(&gradebook, "emptied", 0).contains("empties `T` after its input"));
    }
}

#[test]
fn long_set_up_after_the_wait_runs() {
    if has("python3") {
        let table = "input()\nT = []\nfor i in range(700_000):\n  T.append(i)\ndef f(): return T[-1] - 699_997";
        let count = "input()\nK = 0\nwhile K < 10**8: K += 1\ndef f(): return K // (5 * 10**7)";
        assert_class(
            &course(PROBLEM, &[]),
            &[("table.py", table, "AC"), ("count.py", count, "JE")],
        );
    }
}

#[test]
fn a_module_that_only_looks_plain_gets_no_input() {
    if has("python3") {
        assert_class(
            &course("case = [{ call = 'f()', input = 'hi', output = 'hi' }]", &[]),
            &[
                ("plain.py", "import math\nK = 1\ndef f(): print(input())", "AC"),
                ("reads.py", "from sys import stdin\nL = [*stdin]\ndef f(): print(input())", "AC"),
                ("decorated.py", "@print\ndef g(): pass\ndef f(): print(input())", "AC"),
                ("default.py", "def g(a=print(1)): pass\ndef f(): print(input())", "AC"),
                ("other.py", "def f(): print(input())\nif __name__ != '__main__': f()", "AC"),
            ],
        );
    }
}
