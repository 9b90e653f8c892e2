//! What a case gives a program, and what it expects of it.

mod commands;
mod named;
mod prompts;
mod prompts_and_results;
mod stored;

use crate::harness::{Course, grade_of};
use serde_json::Value;

/// A C program with this body.
fn program(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "unistd"].map(|it| format!("#include <{it}.h>\n"));
    format!("{}int main(int argc, char **argv) {{ {body} }}\n", headers.concat())
}

/// With the problem `p`, and a class of C programs with these bodies.
fn course(problem: &str, class: &[(&str, &str)]) -> Course {
    let course = Course::new();
    course.write("p.toml", problem);
    for (id, body) in class {
        course.write(&format!("class/{id}.c"), program(body));
    }
    course
}

fn graded(course: &Course) -> Value {
    course.run("grade class -p p.toml --json -").exits(0).json()
}

/// The verdict and the reason of a student's first failing case.
fn failure(gradebook: &Value, id: &str) -> String {
    let cases = grade_of(gradebook, id)["cases"].as_array().unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let failed = cases.iter().find(|case| case["verdict"] != "AC");
    failed.map_or("none".into(), |case| text(&case["verdict"]) + " " + &text(&case["reason"]))
}
