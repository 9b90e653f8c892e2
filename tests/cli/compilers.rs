//! A grade does not depend on which gcc or which processor the teacher has.

use crate::grade::{GRADE, echo_but, echo_course};
use crate::harness::{Course, Ran, grade_of, verdicts};
use serde_json::Value;

/// Makes any gcc reject what version 14 does, in the same words, unless it is told to permit it.
const AS_GCC_14: &str = r#"
case "$*" in *-fpermissive* | --version) ;; *)
    "$gcc" -pedantic-errors "$@" 2>.errors
    status=$?
    sed -e "/error: parameter names (without/s/$/ [-Wdeclaration-missing-parameter-type]/" \
        -e "/error: 'return' with/s/$/ [-Wreturn-mismatch]/" .errors >&2
    exit $status
esac"#;

/// Each is right, and has something that gcc 13 warns of and gcc 14 rejects.
fn old_fashioned_class(settings: &str) -> Course {
    let course = echo_course(Course::new(), settings);
    let before_main = |code: &str| format!("{code}\n{}", echo_but(""));
    course
        .write("class/no-header.c", echo_but("n = abs(n)"))
        .write("class/no-int.c", echo_but("").replace("int main", "main"))
        .write("class/no-type.c", before_main("void unused(x);"))
        .write("class/pointer.c", echo_but("int grid[1][1] = {{n}}, *cell = grid; n = *cell"))
        .write("class/return.c", before_main("void unused(void) { return 0; }"))
        .write("class/to-int.c", echo_but("long address = &n; n = *(int *) address"));
    course
}

/// With this machine's gcc, and with one that `script` makes act as another.
fn gradebooks(course: &Course, script: &str) -> [Value; 2] {
    let mut disguised = course.command(GRADE);
    disguised.env("PATH", course.wrap_gcc(script));
    [course.command(GRADE), disguised]
        .map(|mut command| Ran::from(command.output().unwrap()).exits(0).json())
}

#[test]
fn c_that_older_versions_only_warn_of_passes_with_every_version() {
    for gradebook in gradebooks(&old_fashioned_class(""), AS_GCC_14) {
        let all = "no-header:AC no-int:AC no-type:AC pointer:AC return:AC right:AC to-int:AC";
        assert_eq!(verdicts(&gradebook), all);
    }
}

#[test]
fn a_strict_course_rejects_it_with_every_version() {
    for flag in ["-Werror", "-pedantic-errors"] {
        let course =
            old_fashioned_class(&format!("[languages.c]\nflags = ['-std=gnu17', '{flag}']"));
        for gradebook in gradebooks(&course, AS_GCC_14) {
            let all = "no-header:CE no-int:CE no-type:CE pointer:CE return:CE right:AC to-int:CE";
            assert_eq!(verdicts(&gradebook), all, "{flag}");
        }
    }
}

#[test]
fn the_first_error_is_one_that_every_version_makes() {
    let course = echo_course(Course::new(), "");
    course.write("class/both.c", echo_but("n = abs(n);\nn = m"));
    for gradebook in gradebooks(&course, AS_GCC_14) {
        let hint = grade_of(&gradebook, "both")["hints"][0].to_string();
        assert!(hint.contains("Line 3: 'm' undeclared"), "{hint}");
    }
}

#[test]
fn char_is_signed_and_each_product_is_rounded_on_every_processor() {
    let course = echo_course(Course::new(), "");
    let tenth = "volatile double tenth = 0.1; if (tenth * 10 - 1 != 0) n++";
    course
        .write("class/char.c", echo_but("getchar(); char c = getchar(); if (c != EOF) n++"))
        .write("class/product.c", echo_but(tenth));
    let processor = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let as_arm64 =
        if processor.contains(" fma ") { "-funsigned-char -mfma" } else { "-funsigned-char" };
    for gradebook in gradebooks(&course, &format!("set -- {as_arm64} \"$@\"")) {
        assert_eq!(verdicts(&gradebook), "char:AC product:AC right:AC");
    }
}

#[test]
fn the_files_handed_in_are_in_the_working_folder_and_in_the_cache_key() {
    let course = echo_course(Course::new(), "");
    let adds = r#"int k = 9; FILE *f = fopen("k" ".txt", "r+"); fscanf(f, "%d", &k); n += k;
        rewind(f); fputs("5", f); fclose(f)"#;
    course.write("class/c/lab/main.c", echo_but(adds)).write("class/c/lab/k.txt", "0");
    assert_eq!(verdicts(&course.run(GRADE).json()), "c:AC right:AC");
    course.write("class/c/lab/k.txt", "1");
    assert_eq!(verdicts(&course.run(GRADE).json()), "c:WA right:AC");
}

#[test]
fn online_judge_is_defined() {
    let course = echo_course(Course::new(), "");
    let guarded = format!("#ifndef ONLINE_JUDGE\n#include \"debug.h\"\n#endif\n{}", echo_but(""));
    let rust = "#[cfg(ONLINE_JUDGE)] fn main() { std::env::var(\"ONLINE_JUDGE\").unwrap();
        print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";
    course
        .write("class/c.c", &guarded)
        .write("class/cpp.cpp", &guarded)
        .write("class/rust.rs", rust);
    assert_eq!(verdicts(&course.run(GRADE).json()), "c:AC cpp:AC right:AC rust:AC");
}

#[test]
fn c_files_beside_cpp_link_however_they_were_meant_to() {
    let course = echo_course(Course::new(), "");
    let in_c = "#include <stdlib.h>\nint same(int n) { int *new = malloc(4); return *new = n; }";
    let in_both = "int same(int n) { return n; }";
    let calling =
        |declaration: &str| format!("{declaration} int same(int);\n{}", echo_but("n = same(n)"));
    course
        .write("class/as-c/main.cpp", calling("extern \"C\""))
        .write("class/as-c/same.c", in_c)
        .write("class/as-cpp/main.cpp", calling(""))
        .write("class/as-cpp/same.c", in_both)
        .write("class/c-main/main.c", calling(""))
        .write("class/c-main/same.cpp", format!("extern \"C\" {in_both}"));
    assert_eq!(verdicts(&course.run(GRADE).json()), "as-c:AC as-cpp:AC c-main:AC right:AC");
}

#[test]
fn a_global_in_a_header_is_one_variable_unless_it_has_two_values() {
    let course = echo_course(Course::new(), "");
    for (id, global) in [("shared", "int total;"), ("twice", "int total = 1;")] {
        let main = format!("#include \"g.h\"\n{}", echo_but("total = n; n = get()"));
        course
            .write(&format!("class/{id}/g.h"), format!("{global} int get(void);"))
            .write(&format!("class/{id}/g.c"), "#include \"g.h\"\nint get(void) { return total; }")
            .write(&format!("class/{id}/main.c"), main);
    }
    assert_eq!(verdicts(&course.run(GRADE).json()), "right:AC shared:AC twice:CE");
}

#[test]
fn an_array_too_large_to_link_is_named_as_the_cause() {
    let course = echo_course(Course::new(), "");
    let arrays = "int a[100005][100005], b[100005][100005];";
    course.write("class/huge.c", format!("{arrays}\n{}", echo_but("a[n][n] = n; n += b[n][n]")));
    let gradebook = course.run(GRADE).json();
    let hint = grade_of(&gradebook, "huge")["hints"][0].to_string();
    assert!(hint.contains("arrays are too large"), "{hint}");
}

#[test]
fn the_files_and_folders_handed_in_do_not_count_as_written() {
    let course = echo_course(Course::new(), "");
    course.write("class/many/main.c", format!("#include \"399.h\"\n{}", echo_but("")));
    for number in 0..400 {
        course.write(&format!("class/many/{number}/include/{number}.h"), "");
    }
    assert_eq!(verdicts(&course.run(GRADE).json()), "many:AC right:AC");
}

#[test]
fn a_header_that_a_class_shares_is_precompiled_and_hides_no_missing_include() {
    // With `-H`, gcc lists each header, and marks with `!` one that it took ready-made.
    let course = echo_course(Course::with_own_cache(), "[languages.cpp]\nflags = ['-H']");
    let main = |id| format!("int main() {{ int {id}; std::cin >> {id}; std::cout << {id}; }}");
    for id in ["a", "b", "c", "d"] {
        course.write(&format!("class/{id}.cpp"), format!("#include <iostream>\n{}", main(id)));
    }
    course.write("class/e.cpp", main("e"));
    let gradebook = course.run(GRADE).json();
    assert_eq!(verdicts(&gradebook), "a:AC b:AC c:AC d:AC e:CE right:AC");
    for id in ["a", "b", "c", "d"] {
        let messages = grade_of(&gradebook, id)["build"]["messages"].as_str().unwrap();
        assert!(messages.starts_with("! ") && messages.contains(".gch"), "{messages}");
    }
}
