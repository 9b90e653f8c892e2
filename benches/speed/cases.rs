//! What richer cases cost beside plain ones.

use crate::course::{Course, SEEDS, race, show};
use crate::{classes, grading};

const STUDENTS: usize = 60;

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
    let cold = |course| grading::cold(course, STUDENTS).seconds;
    let [plain, named] = race(3, [&|| cold(&plain), &|| cold(&named)]);
    let ratio = format!("{named:.3} s against {plain:.3} s: {:.2}x the time", named / plain);
    show("60 x 50: an argument and a file, against plain", ratio);
}
