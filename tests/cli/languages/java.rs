use super::*;

fn main_that(statements: &str) -> String {
    format!(
        "import java.util.*;\npublic class Lab {{\npublic static void main(String[] a) throws Exception {{\n{statements}\n}}\n\
        static int depth(int n) {{ return n == 0 ? 0 : 1 + depth(n - 1); }} }}"
    )
}

#[test]
fn the_example_class_is_graded_and_told_its_lines() {
    if !has("javac") {
        return;
    }
    let course = Course::new();
    course.copy("problems").copy("examples/java-class");
    let gradebook = course.run("grade examples/java-class -p digit-product --json -").json();
    assert_eq!(verdicts(&gradebook), "ada:AC bo:AC chen:RE dara:WA eli:CE");
    let hints = |id| grade_of(&gradebook, id)["hints"].to_string();
    assert!(hints("chen").contains("Line 16 throws NumberFormatException"), "{}", hints("chen"));
    assert!(hints("eli").contains("Line 6: cannot find symbol"), "{}", hints("eli"));
}

#[test]
fn the_limits_are_the_programs_and_not_the_jvms() {
    if !has("javac") {
        return;
    }
    let course = one_case("limits = { time = '2s', memory = '128MiB' }");
    let threads = "Thread[] all = new Thread[40]; for (int i = 0; i < 40; i++) (all[i] = new Thread(() -> depth(9))).start();
        for (Thread it : all) it.join(); System.out.println(1);";
    course
        .write("class/deep.java", main_that("System.out.println(depth(500_000) / 500_000);"))
        .write("class/endless.java", main_that("depth(-1);"))
        .write("class/fits.java", main_that("byte[] b = new byte[110 << 20]; Arrays.fill(b, (byte) 1); System.out.println(b[9]);"))
        .write("class/huge.java", main_that("System.out.println(new int[40_000_000].length);"))
        .write("class/no-main.java", "public class A {}")
        .write("class/threads.java", main_that(threads))
        .write("class/unicode.java", "package größe; public class Größe { public static void main(String[] a) { System.out.println(\"é\".getBytes().length - 1); } }");
    let gradebook = course.run(GRADE).json();
    assert_eq!(
        verdicts(&gradebook),
        "deep:AC endless:RE fits:AC huge:MLE no-main:CE threads:AC unicode:AC"
    );
    assert!(
        grade_of(&gradebook, "endless")["hints"]
            .to_string()
            .contains("Line 6 throws StackOverflowError")
    );

    let hasty = one_case("limits = { time = '5ms', memory = '16MiB' }");
    hasty.write("class/a.java", main_that("System.out.println(new Scanner(System.in).nextInt());"));
    assert_eq!(verdicts(&hasty.run(GRADE).json()), "a:AC");
}

#[test]
fn endless_recursion_needs_no_memory_beyond_its_stack() {
    if !has("javac") {
        return;
    }
    let course = one_case("limits.memory = '128MiB'\nlanguages.java.extra_memory = '32MiB'");
    course.write("class/endless.java", main_that("depth(-1);"));
    assert_eq!(verdicts(&course.run(GRADE).json()), "endless:RE");
}

#[test]
fn a_class_starts_from_the_archive_of_classes() {
    if !has("javac") || !cfg!(target_os = "linux") {
        return;
    }
    // A JVM that is told to share classes does not start unless it can use the archive.
    let course = one_case("[languages.java]\nenvironment = { JAVA_TOOL_OPTIONS = '-Xshare:on' }");
    for id in 0..6 {
        let is_lent = "Files.exists(Paths.get(\".seedjudge.jsa\"))";
        let source = main_that(&format!("System.out.println({is_lent} ? 1 : -{id});"));
        course.write(&format!("class/{id}.java"), format!("import java.nio.file.*;\n{source}"));
    }
    assert_eq!(verdicts(&course.run(GRADE).json()), "0:AC 1:AC 2:AC 3:AC 4:AC 5:AC");
}

#[test]
fn a_new_problem_in_java_passes_check() {
    if has("javac") {
        let course = Course::new();
        course.run("new largest --language java").exits(0);
        course.run("new larger --functions --language java").exits(0);
        course.run("check").exits(0).says("starts_at_zero.java is caught");
    }
}

#[test]
fn without_a_jdk_java_is_left_ungraded() {
    let course = one_case("");
    course.write("class/ada.java", main_that(""));
    let ran = course.command(GRADE).env("PATH", "").output().unwrap();
    let ran = crate::harness::Ran::from(ran).exits(3).says("no javac on PATH: install a JDK");
    assert_eq!(verdicts(&ran.json()), "ada:JE");
}
