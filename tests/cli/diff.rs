use crate::harness::Course;

fn example() -> Course {
    let course = Course::new();
    course.copy("problems/monster.toml").copy("problems/monster").copy("submissions/monster");
    course
}

#[test]
fn the_printed_command_repeats_the_failure() {
    let course = example();
    course.write("my class/o'neil.c", course.read("submissions/monster/eli.c"));
    let first = course.run("diff \"my class/o'neil.c\" --problem monster").exits(1);
    let command = first.stdout.lines().find_map(|line| line.split_once("seedjudge ")).unwrap().1;
    course.run(command).exits(1).says("WA");
}

#[test]
fn any_seed_can_be_tried_and_the_folder_names_the_problem() {
    let course = example();
    course.run("diff submissions/monster/bo --seed -123456").exits(0).says("AC");
    course.run("diff submissions/monster/hana.c --seed -123456").exits(1).says("seed--123456");
}

#[test]
fn an_unknown_case_is_refused_with_the_known_ones() {
    example().run("diff submissions/monster/ada.c --case nope").exits(2).says("seed-42");
}

#[test]
fn a_crash_shows_its_signal_in_words_and_its_standard_error() {
    let course = example();
    let source = "#include <stdio.h>\nint main(void) { fputs(\"so far so good\", stderr); return *(volatile int *)0; }";
    course.write("crash.c", source);
    course
        .run("diff crash.c --seed 1")
        .exits(1)
        .says("memory that is not its own")
        .says("so far so good");
}

#[test]
fn a_flood_of_control_codes_is_shown_bounded_and_harmless() {
    let course = example();
    course.write("flood.c", "#include <stdio.h>\nint main(void) { for (int i = 0; i < 99999; i++) puts(\"\\033[2J\\r\\a\"); }");
    let shown = course.run("diff flood.c").exits(1).says("\\x1b[2J").stdout;
    assert!(shown.len() < 100_000 && !shown.contains(['\x1b', '\r', '\x07']));
}
