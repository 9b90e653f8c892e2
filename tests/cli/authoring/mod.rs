//! `new`, `check`, `stress` and `bundle`.

mod bundle;
mod check;
mod checkers;
mod new;
mod stress;

use crate::harness::Course;

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";

/// A C program that reads a number into `n`, then does this.
fn with_number(body: &str) -> String {
    let headers = ["stdio", "stdlib", "time"].map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{headers}int main(void) {{ int n = 0; if (scanf(\"%d\", &n) != 1) return 9; {body} }}")
}

/// The problem `echo`, whose answer is its input, with these lines added.
fn echo(settings: &str) -> Course {
    let course = Course::new();
    let problem = format!("reference = 'reference.c'\nseeds = [1, 2]\n{settings}");
    course.write("problems/echo.toml", problem).write("problems/reference.c", ECHO);
    course
}
