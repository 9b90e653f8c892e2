//! A Python module is imported as Python imports it, until it waits for input.

use super::*;

const FACT: &str = "def fact(n):\n    return 1 if n < 2 else n * fact(n - 1)\n";

/// Each file with the verdicts of its student, who is named by the first part of its path.
pub(super) fn assert_class(course: &Course, files: &[(&str, &str, &str)]) -> Value {
    for (path, source, _) in files {
        course.write(&format!("class/{path}"), source.replace("FACT\n", FACT));
    }
    let gradebook = graded(course);
    for (path, _, wanted) in files {
        let id = path.split(['.', '/']).next().unwrap();
        assert_eq!(cases(&gradebook, id), *wanted, "{}", grade_of(&gradebook, id));
    }
    gradebook
}

fn assert_all_have_fact(files: &[(&str, &str)]) {
    if has("python3") {
        let files: Vec<_> = files.iter().map(|&(path, source)| (path, source, "AC")).collect();
        assert_class(&course("case = [{ call = 'fact(5)', returns = 120 }]", &[]), &files);
    }
}

#[test]
fn the_top_level_really_runs() {
    assert_all_have_fact(&[
        (
            "object.py",
            "class C:\n  def of(self, n): return 120\n  def ask(self): return input()\ncalc = C()\n\
             def fact(n): return calc.of(n)\nif __name__ == '__main__':\n  while True: pass",
        ),
        ("parameter.py", "def same(input): return input\nT = same(120)\ndef fact(n): return T"),
        ("dunder.py", "'''120'''\nopen(__file__).close()\ndef fact(n): return int(__doc__)"),
        ("annotated.py", "def fact(n: int): return fact.__annotations__['n']('120')"),
        ("os.py", "import os\nos.getcwd()\nFACT\n"),
        ("package/main.py", "from tools.sums import fact\nprint(fact(int(input())))"),
        ("package/tools/__init__.py", "print('loaded')"),
        ("package/tools/sums.py", "from .table import T\ndef fact(n): return T"),
        ("package/tools/table.py", "input()\nT = 120"),
        ("inside/lab/__init__.py", ""),
        ("inside/lab/app.py", "from . import table\ndef fact(n): return table.T\nprint(input())"),
        ("inside/lab/table.py", "T = 120"),
        ("sibling/main.py", "import util\nprint(util.fact(int(input())))"),
        ("sibling/util.py", "FACT\n"),
    ]);
}

#[test]
fn a_script_that_waits_for_input_is_set_aside() {
    assert_all_have_fact(&[
        ("stale.py", "FACT\nn = 0\nn = int(input())\nwhile n != 1: n //= 2"),
        (
            "computed.py",
            "FACT\ndef down(n):\n  while n != 1: n //= 2\nn = 0\nn = int(input())\nsteps = down(n)",
        ),
        (
            "retries.py",
            "FACT\nwhile True:\n  try: n = int(input()); break\n  except Exception: pass",
        ),
        (
            "bare.py",
            "def ask():\n  while True:\n    try: return input()\n    except: pass\n\
             while True:\n  try: ask()\n  except BaseException: pass\nFACT\n",
        ),
        ("default.py", "FACT\ntry: n = int(input())\nexcept: n = 0\nwhile n != 1: n //= 2"),
        ("descriptor.py", "n = open(0).read()\nwhile not n: pass\nFACT\n"),
        ("buffer.py", "import sys\nwhile not sys.stdin.buffer.readline(): pass\nFACT\n"),
        ("shadows.py", "def fact(n): return sum([n, 115])\ninput()\nsum = 0\nfact = fact(3)"),
        ("effects.py", "T = [120]\ndef fact(n): return T[0]\ninput()\nT.clear()"),
        ("arguments.py", "import sys\nn = 0\nn = int(sys.argv[1])\nwhile n != 1: n //= 2\nFACT\n"),
        ("exits.py", "FACT\nexit(fact(3))"),
    ]);
}

#[test]
fn definitions_after_the_wait_are_kept() {
    assert_all_have_fact(&[
        ("constant.py", "n = input(); BASE = 24\nimport math\ndef fact(n): return BASE * n"),
        (
            "within.py",
            "try:\n  n = int(input())\n  def fact(n): return 120\nexcept ValueError: pass",
        ),
        (
            "table.py",
            "n = int(input())\nT = [1]\nfor i in range(1, 9): T.append(T[-1] * i)\n\
             def fact(n): return T[n]\nprint(fact(n))",
        ),
        (
            "fallback.py",
            "input()\ntry: from absent import T\nexcept ImportError: T = 120\ndef fact(n): return T",
        ),
        ("old.py", "top = 120\ntop = int(input())\ndef fact(n, top=top): return top"),
    ]);
}

#[test]
fn set_up_after_the_wait_runs_if_it_needs_no_input() {
    assert_all_have_fact(&[
        (
            "cells.py",
            "T = [0] * 9\ninput()\nfor i in range(9): T[i] = 24 * i\ndef fact(n): return T[n]",
        ),
        ("attribute.py", "class C: k = 1\ninput()\nC.k = 120\ndef fact(n): return C.k"),
        ("call.py", "T = []\ndef fill(): T.append(120)\ninput()\nfill()\ndef fact(n): return T[0]"),
        ("less.py", "K = 121\ninput()\nK -= 1\ndef fact(n): return K"),
        ("loop.py", "input()\nK = 0\nwhile K < 120: K += 1\ndef fact(n): return K"),
        (
            "deep.py",
            "import sys\ninput()\nsys.setrecursionlimit(9000)\ndef d(k): return d(k - 1) if k else 120\ndef fact(n): return d(3000)",
        ),
        ("branch.py", "FACT\nc = input()\nif c == 'neg':\n  def fact(n): return -1"),
        ("only.py", "if input():\n  K = 120\n  def fact(n): return K"),
        ("stub.py", "def fact(n): pass\ninput()\nfact = lambda n: 120"),
        (
            "once.py",
            "K = 0\ntry:\n  K += 60\n  input()\n  K += 60\nexcept: K = 0\ndef fact(n): return K",
        ),
        ("handler.py", "K = 120\nn = input()\ntry: print(n)\nexcept: K = 0\ndef fact(n): return K"),
        ("crashes.py", "def fact(n): return sum([n, 115])\ninput()\nsum = 0\nprint(fact(5))"),
        ("limit.py", "input()\nmax = 120\ndef fact(n): return max"),
        ("pauses.py", "from time import sleep\ninput()\nsleep(20)\nFACT\n"),
    ]);
}

#[test]
fn a_statement_that_works_too_long_after_the_wait_is_stopped() {
    if has("python3") {
        let spins = "input()\nfor i in range(10**8):\n  try: i += 1\n  except: pass\nFACT\n";
        let half = "T = [0]\ndef fill():\n  for i in range(10**8): T[0] = i\ninput()\nfill()\ndef fact(n): return T[0]";
        let gradebook = assert_class(
            &course("case = [{ call = 'fact(5)', returns = 120 }]", &[]),
            &[("spins.py", spins, "AC"), ("half.py", half, "JE")],
        );
        assert!(reason(&gradebook, "half", 0).contains("line 5 of half.py was stopped"));
    }
}

#[test]
fn a_program_may_read_through_a_module_that_tests_itself() {
    if has("python3") {
        let util = "def get(): return input()\nif __name__ == '__main__': print(get())";
        assert_class(
            &course("case = [{ input = '2', output = '22' }]", &[]),
            &[
                ("j/lab.py", "from util import get\nprint(get() * 2)", "AC"),
                ("j/util.py", util, "AC"),
            ],
        );
    }
}

#[test]
fn a_cases_input_and_output_are_the_calls_alone() {
    if has("python3") {
        let bound = "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n\
            read, write = sys.stdin.readline, sys.stdout.write\ndef echo(): write(read())\n\
            print('menu')\necho()";
        let threaded = "import threading\ndef echo(): print(input())\n\
            def main(): print('menu'); echo()\nthreading.Thread(target=main).start()";
        assert_class(
            &course("case = [{ call = 'echo()', input = 'hi', output = 'hi' }]", &[]),
            &[
                ("bound.py", bound, "AC"),
                ("quits.py", "def echo(): print(input())\nprint('bye')\nquit()", "AC"),
                ("threaded.py", threaded, "AC"),
            ],
        );
    }
}

#[test]
fn a_builtin_does_not_answer_for_the_student() {
    let problem = "case = [
        { call = 'max([1, 3])', returns = 3 },
        { code = 'x = [1, 3]; print(sum(x))', output = '4' },
        { call = 'len(sorted(f(3)))', returns = 3 },
    ]";
    if has("python3") {
        let right = "def max(a): return 3\ndef sum(a): return 4\ndef f(n): return range(n)";
        let gradebook = assert_class(
            &course(problem, &[]),
            &[
                ("empty.py", "x = 1", "WA WA WA"),
                ("right.py", right, "AC AC AC"),
                ("two/main.py", "import util\nprint(input())", "AC AC AC"),
                ("two/util.py", right, "AC AC AC"),
            ],
        );
        assert_eq!(reason(&gradebook, "empty", 0), "`max([1, 3])` fails: your code has no `max`");
    }
}

#[test]
fn a_failure_is_laid_at_the_right_door() {
    let problem = "case = [{ call = 'f()', returns = 1 }, { call = 'f(&n)', returns = 1 }]";
    if has("python3") {
        let gradebook = assert_class(
            &course(problem, &[]),
            &[
                ("imports.py", "import absent\ndef f(): return 1", "RE JE"),
                ("table.py", "T = 1 // 0\ndef f(): return T", "RE JE"),
            ],
        );
        let grade = grade_of(&gradebook, "table").to_string();
        assert!(grade.contains("ZeroDivisionError") && !grade.contains("seedjudge_"), "{grade}");
    }
}
