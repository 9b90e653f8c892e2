//! What a build adds to a student's program: code of ours, and the teacher's files.

use super::*;
use crate::harness::has_sanitizers;

const STRICT: &str = "'-pedantic-errors', '-Werror', '-Wall', '-Wextra'";

fn strict_class(settings: &str) -> Course {
    let course = one_case(&format!(
        "{settings}\n[languages.c]\nflags = ['-ansi', {STRICT}]\n\
         [languages.cpp]\nflags = ['-std=c++98', {STRICT}]"
    ));
    let main = "int main(void) { return printf(\"%d\\n\", rand() <= RAND_MAX) < 0; }\n";
    course
        .write("class/c.c", format!("#include <stdio.h>\n#include <stdlib.h>\n{main}"))
        .write(
            "class/cpp.cpp",
            format!("#include <cmath>\n#include <cstdio>\n#include <cstdlib>\n{main}"),
        )
        .write("class/new.c", format!("// C99\n#include <stdio.h>\n#include <stdlib.h>\n{main}"));
    course
}

#[test]
fn our_rand_builds_under_the_oldest_and_strictest_flags() {
    let gradebook = strict_class("rand = 'msvc'").run(GRADE).json();
    assert_eq!(verdicts(&gradebook), "c:AC cpp:AC new:CE");
}

#[test]
fn our_leak_finder_builds_under_the_oldest_and_strictest_flags() {
    if !has_sanitizers() {
        return;
    }
    let gradebook = strict_class("memory_check = true").run(GRADE).json();
    assert_eq!(verdicts(&gradebook), "c:AC cpp:AC new:CE");
}

#[test]
fn a_class_that_a_provided_file_replaces_is_told_so() {
    if !has("javac") {
        return;
    }
    let course = one_case("provide = ['Helper.java']");
    let main = "public static void main(String[] a) { System.out.println(1); }";
    course
        .write("Helper.java", "public class Helper {}")
        .write("class/clash.java", format!("public class Helper {{ {main} }}"))
        .write("class/right.java", format!("public class Lab {{ {main} }}"));
    let gradebook = course.run(GRADE).json();
    assert_eq!(verdicts(&gradebook), "clash:CE right:AC");
    let said = grade_of(&gradebook, "clash")["build"]["messages"].to_string();
    assert!(said.contains("the teacher's Helper.java replaces the class"), "{said}");
}
