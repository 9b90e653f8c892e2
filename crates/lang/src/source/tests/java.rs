//! Java as students hand it in, and the entry of a described language.

use super::choice::{assert_refused, assert_units};
use super::*;

const READS: &str = "public static void main(String[] a) { new Scanner(System.in); }";

fn main_class(source: &str) -> Option<String> {
    let tree = crate::syntax::Tree::parse(source, Language::Java).unwrap();
    crate::java::sources::names::main_class(&tree, "File")
}

#[test]
fn the_main_class_is_named_as_java_takes_it() {
    for (source, class) in [
        (
            format!("// class No {{\npackage a . b;\nclass Node {{}} class Größe {{ {READS} }}"),
            "a.b.Größe",
        ),
        (format!("class A {{ Object o = A.class; static class B {{ {READS} }} }}"), "A$B"),
        (format!("class A {{ class B {{ {READS} }} {READS} }} class File {{ {READS} }}"), "File"),
        (format!("record R(int record) {{ String s = \"\"\"\n}} \"\n\"\"\"; {READS} }}"), "R"),
        ("void main() { IO.println(1); }".to_owned(), "File"),
    ] {
        assert_eq!(main_class(&source).as_deref(), Some(class), "{source}");
    }
    assert_eq!(main_class("class A { /* void main() */ int main; }"), None);
}

#[test]
fn a_file_is_called_after_its_public_class() {
    let source =
        format!("class Node {{ public class B {{}} }} public final class Lab1 {{ {READS} }}");
    let notes = assert_units(&[("a/Lab1-2.java", &source)], Language::Java, &["a/Lab1.java"]).notes;
    assert_eq!(notes, ["a/Lab1-2.java is built as a/Lab1.java"]);
    assert!(
        assert_units(&[("Lab1.java", &source)], Language::Java, &["Lab1.java"]).notes.is_empty()
    );
    assert_units(&[("ada.JAVA", &format!("class A {{ {READS} }}"))], Language::Java, &["ada.java"]);
    assert_units(&[("lab 1.java", "void main() {}")], Language::Java, &["Main.java"]);
}

#[test]
fn a_project_is_built_without_its_tests_its_starter_and_its_module() {
    let (lab, stack) =
        (format!("class Lab {{ Stack s; {READS} }}"), format!("class Stack {{ {READS} }}"));
    let starter = "class App { public static void main(String[] a) { System.out.println(\"Hello World!\"); } }";
    let named = [
        ("src/main/java/App.java", starter),
        ("src/main/java/a/Stack.java", &stack),
        ("src/main/java/z/Lab.java", &lab),
        ("src/module-info.java", "module lab {}"),
        ("src/test/java/LabTest.java", "import org.junit.Test; class LabTest { Lab lab; }"),
    ];
    assert_units(
        &named,
        Language::Java,
        &["src/main/java/z/Lab.java", "src/main/java/a/Stack.java"],
    );
}

#[test]
fn of_unrelated_mains_only_one_in_main_is_chosen() {
    let class = |name| format!("class {name} {{ {READS} }}");
    assert_refused(&[("A.java", class("A")), ("B.java", class("B"))], "several mains");
    assert_units(
        &[("A.java", &class("A")), ("Main.java", &class("Main"))],
        Language::Java,
        &["Main.java", "A.java"],
    );
}

#[test]
fn a_described_language_starts_in_the_file_that_no_other_names() {
    let entry = |named: &[(&str, &str)]| {
        prepare(Shape::Program, &files(named), &KNOWN.recipes, &Repair::default())
            .map(|it| it.units[0].clone())
            .ok()
    };
    assert_eq!(entry(&[("a.js", "f"), ("z.js", "require('./a')")]).unwrap(), "z.js");
    assert_eq!(entry(&[("a.js", "f"), ("main.js", "g")]).unwrap(), "main.js");
    assert_eq!(
        entry(&[("a.go", "package main"), ("z.go", "package main\nfunc main() {}")]).unwrap(),
        "z.go"
    );
    assert_eq!(entry(&[("a.js", "f"), ("b.js", "g")]), None);
}

#[test]
fn a_language_that_the_problem_lacks_is_named_with_its_key() {
    assert_refused(
        &[("a.js", "1")],
        "a.js is in JavaScript, which this problem does not have: add [languages.js]",
    );
    assert_refused(&[("A.KT", "1")], "is in Kotlin");
}
