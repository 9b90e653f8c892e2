//! A Java class beside a parallel loop of `javac` and `java`.

use crate::baselines::{cores, is_installed};
use crate::course::{Course, race, show, show_ratio};
use crate::grading::cold;
use std::process::Command;

const STUDENTS: usize = 50;
const CASES: usize = 20;

/// Sorts its input and prints the sum and the mean, with what a first course teaches.
fn source(index: usize) -> String {
    format!(
        r#"import java.util.*;
class Main {{
    public static void main(String[] args) {{
        Scanner in = new Scanner(System.in);
        List<Integer> numbers = new ArrayList<>();
        while (in.hasNextInt()) numbers.add(in.nextInt());
        if (numbers.isEmpty()) System.exit({index});
        Collections.sort(numbers);
        int sum = 0;
        for (int number : numbers) sum += number;
        System.out.println(numbers + " " + sum);
        System.out.printf("%.1f%n", sum / 3.0);
    }}
}}
"#
    )
}

pub fn class() {
    if !is_installed("javac") {
        return show("50 x 20: shell loop", "skipped: there is no JDK");
    }
    let course = Course::new();
    course.write("p.toml", "cases = 'cases'");
    for n in 1..=CASES {
        course.write(&format!("cases/{n}.in"), format!("{} {n} {}\n", n + 2, n + 1));
        let answer = format!("[{n}, {}, {}] {}\n{}.0\n", n + 1, n + 2, 3 * n + 3, n + 1);
        course.write(&format!("cases/{n}.out"), answer);
    }
    (0..STUDENTS).for_each(|index| course.write(&format!("class/{index}.java"), source(index)));
    let each = r#"javac -d "bin/$0" "$0" && for i in cases/*.in; do
        java -cp "bin/$0" Main < "$i" | diff -q - "${i%.in}.out" || exit 1; done"#;
    let script =
        format!("ls class/*.java | xargs -P{} -n1 sh -c '{each}' && echo all right", cores());
    let shell = || {
        let measured = course.measure(Command::new("sh").args(["-c", &script]));
        assert!(measured.printed.contains("all right"), "{}", measured.printed);
        measured.seconds
    };
    let [ours, shell] = race(1, [&|| cold(&course, STUDENTS).seconds, &shell]);
    show_ratio("50 x 20: shell loop", shell, ours);
}
