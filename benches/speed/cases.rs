//! What richer cases cost beside plain ones.

use crate::course::{Course, SEEDS, race, show};
use crate::{classes, grading};

pub const STUDENTS: usize = 60;
const IGNORE_PROMPTS: &str = "[compare]\nprompts = 'ignore'";

/// The same class prompts for its seed, and does not.
pub fn prompts() {
    let asking = |index| classes::c(index).replace("if (scanf", "printf(\"Seed: \"); if (scanf");
    let plain = Course::monster(STUDENTS, "c", classes::c);
    let typed = Course::monster(STUDENTS, "c", asking);
    typed.set_problem(SEEDS, IGNORE_PROMPTS);
    compare("60 x 50: one prompt, against plain", &plain, &typed);
}

/// Each case is a dialogue of 100 lines.
pub fn long_dialogues() {
    let [plain, typed] = [("", ""), ("Next: ", IGNORE_PROMPTS)].map(|(prompt, settings)| {
        let course = Course::new();
        course.write("p.toml", format!("cases = 'cases'\n{settings}"));
        for case in 0..SEEDS {
            let lines =
                |factor| String::from_iter((case..case + 100).map(|n| format!("{}\n", n * factor)));
            course.write(&format!("cases/{case}.in"), lines(1));
            course.write(&format!("cases/{case}.out"), lines(2));
        }
        for index in 0..STUDENTS {
            let source = format!(
                r#"#include <stdio.h>
                int main(void) {{ int n = {index};
                while (printf("{prompt}"), scanf("%d", &n) == 1) printf("%d\n", 2 * n); }}"#
            );
            course.write(&format!("class/{index}.c"), source);
        }
        course
    });
    compare("60 x 50: 100 prompts, against plain", &plain, &typed);
}

/// The same class reads its seed from standard input, and from a file that an argument names.
pub fn arguments_and_files() {
    let source = |index| {
        let main = "int main(int argc, char **argv) { if (argc > 1 && !freopen(argv[1], \"r\", stdin)) return 1;";
        classes::c(index).replace("int main(void) {", main)
    };
    let [plain, named] = [(); 2].map(|()| Course::monster(STUDENTS, "c", source));
    let case = |seed| {
        format!(
            "[[case]]\nargs = ['seed-{seed}.in']\nfiles = ['cases/seed-{seed}.in']\n\
             output = {{ file = 'cases/seed-{seed}.out' }}\n"
        )
    };
    named.write("p.toml", (1..=SEEDS).map(case).collect::<String>());
    compare("60 x 50: an argument and a file, against plain", &plain, &named);
}

pub fn compare(what: &str, plain: &Course, richer: &Course) {
    let cold = |course| grading::cold(course, STUDENTS).seconds;
    let [plain, richer] = race(3, [&|| cold(plain), &|| cold(richer)]);
    let ratio = format!("{richer:.3} s against {plain:.3} s: {:.2}x the time", richer / plain);
    show(what, ratio);
}
