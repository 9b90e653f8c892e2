//! The language and the units, or the reason that there are none.

use super::*;

const MAIN: &str = "int main(void) { return 0; }\n";
const HELPER: &str = "int main(void);\n/* int main() {} */ int twice(int x) { return 2 * x; }\n";
const RUST_MAIN: &str = "fn main() {}\n";

#[track_caller]
pub fn assert_units(named: &[(&str, &str)], language: Language, units: &[&str]) -> Program {
    let program = prepared(named).unwrap();
    assert_eq!(program.language, language);
    assert_eq!(program.units, units);
    program
}

#[track_caller]
pub fn assert_refused<B: AsRef<[u8]>>(named: &[(&str, B)], reason: &str) {
    let error = prepared(named).unwrap_err();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn every_c_source_is_a_unit_and_unrelated_files_stay_out() {
    let named = [("z.c", MAIN), ("a.c", HELPER), ("a.h", ""), ("empty.c", "\n"), ("notes.txt", "")];
    let program = assert_units(&named, Language::C, &["a.c", "z.c"]);
    assert!(program.files.iter().all(|file| file.path != "notes.txt"));
    assert_units(&[("a.c", HELPER), ("z.cc", MAIN)], Language::Cpp, &["a.c", "z.cc"]);
}

#[test]
fn an_included_file_is_kept_but_not_compiled_again() {
    let main = "#include \"a.c\"\n#include \"table.txt\"\nint main() {}";
    let named = [("main.c", main), ("a.c", HELPER), ("table.txt", "1,")];
    assert_eq!(assert_units(&named, Language::C, &["main.c"]).files.len(), 3);
}

#[test]
fn a_capital_c_is_c_unless_the_content_is_cpp() {
    let program =
        assert_units(&[("MAIN.C", "// std::cout\nint main() {}")], Language::C, &["MAIN.c"]);
    assert_eq!(program.notes, ["MAIN.C is built as C"]);
    let cpp = "#include <iostream>\nint main() {}";
    assert_units(&[("MAIN.C", cpp)], Language::Cpp, &["MAIN.cpp"]);
    for cpp in ["#include <fstream>\nint main() {}", "int main() { int *p = new int[2]; }"] {
        assert_units(&[("Main.C", cpp)], Language::Cpp, &["Main.cpp"]);
    }
    assert_units(&[("main.c", cpp)], Language::C, &["main.c"]);
    assert_units(&[("A.PY", "print(1)")], Language::Python, &["A.py"]);
}

#[test]
fn an_include_finds_its_header_as_it_would_on_windows() {
    for (written, header, repaired) in [
        ("Util.h", "src/util.h", "util.h"),
        ("lib\\util.h", "src/lib/util.h", "lib/util.h"),
        ("util.h", "include/util.h", "../include/util.h"),
        ("./util.h", "src/util.h", "./util.h"),
        ("stdio.h", "src/util.h", "stdio.h"),
        ("string.h", "src/String.h", "string.h"),
        ("math.h", "lib/math.h", "math.h"),
        ("String.h", "src/string.h", "string.h"),
    ] {
        let source = |name| format!("# include \"{name}\"\nint main() {{ puts(\"UTIL.H\"); }}");
        let program =
            prepared(&[("src/main.c", source(written)), (header, String::new())]).unwrap();
        assert_eq!(text_of(&program, "src/main.c"), source(repaired));
        assert_eq!(program.notes.is_empty(), written == repaired);
    }
}

#[test]
fn what_holds_no_source_says_why() {
    assert_refused::<&str>(&[], "no source file");
    assert_refused(&[("report.docx", "x"), ("a.h", "x")], "only report.docx, a.h");
    let unrepaired = prepare(
        Shape::Program,
        &files(&[("main.c.txt", MAIN)]),
        &KNOWN.built_in,
        &Repair { enabled: false, encoding: None },
    );
    assert!(unrepaired.unwrap_err().to_string().contains("rename it to main.c"));
    assert_refused(&[("main.c", "\u{feff} \r\n")], "main.c is empty");
    assert_refused(&[("main.c", b"\x7fELF\x02\x01")], "main.c is a compiled binary");
    assert_refused(&[("main.c", b"MZ\x90\0\x03\0\0\0\x04\xff")], "main.c is a binary file");
    assert_refused(&[("main.c", r"{\rtf1 int main}")], "rich-text");
}

#[test]
fn rival_programs_are_never_chosen_between() {
    assert_refused(&[("a.c", MAIN), ("b.c", "main() {}")], "several mains, in a.c, b.c");
    assert_refused(&[("a.c", MAIN), ("b.rs", RUST_MAIN)], "different languages");
    assert_refused(&[("a.c", MAIN), ("b.py", "print(input())")], "different languages");
    assert_refused(&[("a.py", "print(1)"), ("b.py", "print(2)")], "several mains");
    assert_refused(&[("a.rs", RUST_MAIN), ("b.rs", RUST_MAIN)], "several mains");
    assert_refused(&[("a.c", MAIN), ("b.cpp", HELPER)], "mix C and C++");
}

#[test]
fn copies_self_tests_and_tools_are_no_rivals() {
    assert_units(&[("a.c", MAIN), ("b.c", MAIN)], Language::C, &["a.c"]);
    let self_test = format!("#ifdef TEST\n{MAIN}#endif\n");
    assert_units(&[("a.c", MAIN), ("b.c", &self_test)], Language::C, &["a.c", "b.c"]);
    let program = assert_units(&[("a.c", MAIN), ("gen.py", "print(1)")], Language::C, &["a.c"]);
    assert_eq!(program.notes, ["gen.py is left out: the program is in C"]);
}

#[test]
fn a_source_without_main_is_left_to_its_compiler() {
    assert_units(&[("a.c", "int mian() {}")], Language::C, &["a.c"]);
    assert_units(&[("a.c", "int mian() {}"), ("gen.py", "print(1)")], Language::C, &["a.c"]);
    assert_units(&[("a.rs", "fn mian() {}")], Language::Rust, &["a.rs"]);
}

#[test]
fn the_rust_root_is_the_file_with_main() {
    let named = [
        ("a.rs", "impl A { fn main() {} }"),
        ("b.rs", RUST_MAIN),
        ("z.rs", "mod b;\nfn main() {}"),
    ];
    assert_eq!(assert_units(&named, Language::Rust, &["z.rs"]).files.len(), 3);
}

#[test]
fn a_cargo_project_builds_its_binary_in_its_edition() {
    let manifest = "[package]\nname = \"my-lab\"\nedition = \"2018\"\n[dependencies]\n";
    let mut named = [
        ("lab/Cargo.toml", manifest),
        ("lab/src/main.rs", RUST_MAIN),
        ("lab/src/lib.rs", "pub fn run() {}"),
        ("lab/examples/demo.rs", "fn main() { }"),
    ];
    let program = assert_units(&named, Language::Rust, &["lab/src/main.rs"]);
    assert_eq!(program.edition.as_deref(), Some("2018"));

    named[1].1 = "fn main() { my_lab::run() }";
    assert_refused(&named, "library crate");
    let with_rand = format!("{manifest}rand = \"0.9\"\n");
    named[0].1 = &with_rand;
    assert_refused(&named, "lab/Cargo.toml has dependencies (rand)");
    named[0].1 = "[package";
    assert_refused(&named, "not valid TOML");
}

#[test]
fn the_python_entry_is_the_file_that_does_something() {
    let module = "import os\nLIMIT = int('5')\ndef f():\n    print(1)\n";
    assert_units(&[("a.py", module), ("z.py", "print(1)")], Language::Python, &["z.py"]);
    let named = [("a.py", "print(1)"), ("z.py", "from a import *\nprint(2)")];
    let program = assert_units(&named, Language::Python, &["z.py"]);
    assert_eq!(program.notes, ["z.py is the file that is run"]);
    assert_units(&[("a.py", "print(1)"), ("main.py", "print(2)")], Language::Python, &["main.py"]);
    assert_refused(&[("a.py", "print(1)"), ("test_a.py", "import a\nprint(2)")], "several mains");
}

#[test]
fn a_script_that_imports_the_solution_is_not_graded_in_its_place() {
    let solution = "def f(n): return n\nif __name__ == '__main__': print(f(input()))\n";
    for bench in ["from main import f\nprint(f(9))", "import main\nprint(main.f(input()))"] {
        assert_units(&[("bench.py", bench), ("main.py", solution)], Language::Python, &["main.py"]);
    }
    let plot = "from lab import f\nprint(f(9))";
    assert_refused(&[("lab.py", solution), ("plot.py", plot)], "several mains");
    let user = "from lab import f\nprint(f(input()))";
    assert_units(&[("lab.py", solution), ("z.py", user)], Language::Python, &["z.py"]);
}

#[test]
fn a_main_is_seen_after_a_brace_that_is_left_open() {
    let source = format!("void f() {{\n#if A\nif (1) {{\n#else\nif (2) {{\n#endif\n}} }}\n{MAIN}");
    assert_refused(&[("a.c", &*source), ("b.py", "print(input())")], "different languages");
}

#[test]
fn an_editors_scratch_file_is_built_only_when_it_is_alone() {
    let named = [("main.c", MAIN), ("tempCodeRunnerFile.c", "printf")];
    let notes = assert_units(&named, Language::C, &["main.c"]).notes;
    assert_eq!(notes, ["tempCodeRunnerFile.c is left out: it is an editor's scratch"]);
    assert_units(&[("tempCodeRunnerFile.c", MAIN)], Language::C, &["tempCodeRunnerFile.c"]);
}

#[test]
fn data_is_kept_when_a_definition_file_or_a_python_string_names_it() {
    let main = "#include \"a.def\"\nint main() {}";
    let named = [("main.c", main), ("a.def", "#include \"b.txt\""), ("b.txt", "")];
    assert_eq!(assert_units(&named, Language::C, &["main.c"]).files.len(), 3);
    let named = [("a.py", "print(open('b.txt').read())"), ("b.txt", "")];
    assert_eq!(assert_units(&named, Language::Python, &["a.py"]).files.len(), 2);
}

#[test]
fn only_a_definition_outside_any_scope_is_a_main() {
    let mains = |language, text| {
        let tree = crate::syntax::Tree::parse(text, language).unwrap();
        crate::of(language).mains(&tree).len()
    };
    for (language, text, count) in [
        (Language::C, "main(argc, argv) int argc; char **argv; { return main(); }", 1),
        (Language::C, "int main() { int a = 1 return a }", 1),
        (Language::C, "int main(void);\nvoid f() { if (main()) main(); }", 0),
        (Language::Cpp, "auto main() -> int try { } catch (...) { }", 1),
        (Language::Cpp, "struct A { int main() {} }; namespace b { int main() {} }", 0),
        (Language::Cpp, "int Game::main() { return 0; }", 0),
        (Language::Rust, "  pub /* here */ fn main() { let a = }", 1),
        (Language::Rust, "mod a { fn main() {} } // fn main() {}", 0),
    ] {
        assert_eq!(mains(language, text), count, "{text}");
    }
}

#[test]
fn a_program_with_a_slip_still_reaches_its_compiler() {
    let named = [("a.rs", "pub fn f() {}"), ("z.rs", "mod a;\nfn main( { println!(\"a\" }")];
    assert_units(&named, Language::Rust, &["z.rs"]);
    let named = [("a.c", "int main() { if (1 { puts(\"a) }"), ("gen.py", "print(input())")];
    assert_refused(&named, "different languages");
    let named = [("a.py", "def f(): pass"), ("z.py", "if 1 > 2\n    print(1")];
    assert_units(&named, Language::Python, &["z.py"]);
    let broken = "public class Lab { static void main(String[] a) { int b = ( } ";
    assert_units(&[("ada.java", broken)], Language::Java, &["Lab.java"]);
}

#[test]
fn a_main_in_a_comment_starts_no_described_program() {
    let named =
        [("a.go", "package main\n// For main()."), ("z.go", "package main\nfunc main() {}")];
    let program = prepare(Shape::Program, &files(&named), &KNOWN.recipes, &Repair::default());
    assert_eq!(program.unwrap().units, ["z.go", "a.go"]);
}
