//! A call finds its method in any of a student's classes, whatever they are named.

use super::*;

const CALLS: &str = "limits.time = '10s'
case = [{ call = 'twice(half(8))', returns = 8 }, { code = 'greet();', output = 'hi' }]\n";
const METHODS: [(&str, &str); 3] = [
    ("TWICE", "static int twice(int n) { return 2 * n; }"),
    ("HALF", "static int half(int n) { return n / 2; }"),
    ("GREET", "static void greet() { java.lang.System.out.println(\"hi\"); }"),
];

fn graded_class(settings: &str, files: &[(&str, &str)]) -> Value {
    let course = course(&format!("{CALLS}{settings}"), &[]);
    for (path, source) in files {
        let fill = |text: String, (mark, method): &(&str, &str)| text.replace(mark, method);
        course.write(&format!("class/{path}"), METHODS.iter().fold(source.to_string(), fill));
    }
    graded(&course)
}

#[test]
fn a_method_is_found_in_any_class() {
    if has("javac") {
        let spread = "package lab;\nclass A { private TWICE private GREET static void half() {} }\n\
            public class Main { enum B { ONE; private HALF } public static void main(String[] a) {} }";
        let gradebook = graded_class(
            "",
            &[
                ("spread.java", spread),
                ("files/Lab.java", "public class Lab { TWICE GREET }"),
                ("files/Util.java", "class Util { private HALF }"),
                (
                    "object.java",
                    "class Lab { int twice(int n) { return 2 * n; } HALF GREET void main() {} }",
                ),
            ],
        );
        assert_eq!(verdicts(&gradebook), "files:AC object:AC spread:AC", "{gradebook}");
    }
}

#[test]
fn a_class_may_be_named_like_one_of_java_lang() {
    if has("javac") {
        let names = "String Object System Integer Character Number Class Throwable Iterable";
        let classes: String = names.split(' ').map(|it| format!("class {it} {{}}\n")).collect();
        let source = format!("public class Math {{ TWICE HALF GREET }}\n{classes}");
        let gradebook = graded_class("", &[("ada.java", &source)]);
        assert_eq!(cases(&gradebook, "ada"), "AC AC", "{gradebook}");
    }
}

#[test]
fn strict_flags_are_for_the_students_code_alone() {
    if has("javac") {
        let gradebook = graded_class(
            "[languages.java]\nflags = ['-Werror', '-Xlint:all,-options', '--release', '8']",
            &[
                ("clean.java", "class A { TWICE GREET B b; }\nclass B { HALF }"),
                ("raw.java", "class A { TWICE GREET HALF java.util.List list; }"),
            ],
        );
        assert_eq!(verdicts(&gradebook), "clean:AC raw:CE", "{gradebook}");
    }
}

#[test]
fn a_compact_source_file_is_called_where_javac_builds_one() {
    if has("javac") {
        let version = Course::new().program("javac").arg("--version").output().unwrap().stdout;
        let version = String::from_utf8(version).unwrap();
        let major: u32 = version.split([' ', '.', '-', '\n']).nth(1).unwrap().parse().unwrap();
        let whole = "import module java.base;\nint two = 2;\nint twice(int n) { return two * n; }\n\
            class Util { HALF }\nGREET\nvoid main() { IO.println(twice(3)); }";
        let files = [("whole/Lab.java", whole), ("mainless/Lab.java", "TWICE HALF GREET")];
        let wanted = if major >= 25 { "mainless:AC whole:AC" } else { "mainless:CE whole:CE" };
        let gradebook = graded_class("", &files);
        assert_eq!(verdicts(&gradebook), wanted, "{gradebook}");
    }
}

#[test]
fn a_student_is_told_that_a_provided_file_replaced_their_class() {
    if has("javac") {
        let main = "public static void main(String[] a) { System.out.println(7); }";
        let gradebook = graded(&course(
            "provide = ['Helper.java']\ncase = [{ output = '7' }]",
            &[
                ("Helper.java", "public class Helper {}"),
                ("class/ada.java", &format!("public class Helper {{ {main} }}")),
            ],
        ));
        let grade = grade_of(&gradebook, "ada").to_string();
        assert_eq!(verdicts(&gradebook), "ada:CE");
        assert!(grade.contains("Helper.java is replaced by the teacher's file"), "{grade}");
    }
}
