use crate::harness::{Course, Ran};
use serde_json::Value;

const VECTORS: &str = include_str!("../fixtures/monster/vectors.json");

fn monster() -> Course {
    let course = Course::new();
    course.write("problems/monster.toml", "reference = 'builtin:monster'\nseeds = [1, -1]");
    course
}

fn vector(rand: &str, seed: &str) -> String {
    serde_json::from_str::<Value>(VECTORS).unwrap()[rand][seed].as_str().unwrap().to_owned()
}

#[test]
fn every_vector_is_printed_exactly_with_no_compiler_and_no_sandbox() {
    let (course, vectors) = (monster(), serde_json::from_str::<Value>(VECTORS).unwrap());
    for rand in ["glibc", "msvc"] {
        for (seed, answer) in vectors[rand].as_object().unwrap() {
            let mut command =
                course.command(&format!("expected --problem monster --seed {seed} --rand {rand}"));
            let ran = Ran::from(
                command.env("PATH", "").env("SEEDJUDGE_SECCOMP", "off").output().unwrap(),
            )
            .exits(0);
            assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), (answer.as_str().unwrap(), ""));
        }
    }
}

#[test]
fn out_gets_an_input_and_an_answer_for_each_case() {
    let course = monster();
    course.run("expected --problem monster --out answers").exits(0);
    assert_eq!(course.read("answers/seed--1.in"), "-1\n");
    assert_eq!(course.read("answers/seed-1.out"), vector("glibc", "1"));
}

#[test]
fn several_answers_are_told_apart() {
    let printed = monster().run("expected --problem monster --seed 2 --seed 7").exits(0).stdout;
    let (two, seven) = (vector("glibc", "2"), vector("glibc", "7"));
    assert_eq!(printed, format!("==> seed-2 <==\n{two}\n==> seed-7 <==\n{seven}"));
}

#[test]
fn an_input_saved_by_notepad_is_answered_as_a_clean_one() {
    let course = monster();
    course.write("mine.txt", "\u{feff}42\r\n").write("words.txt", "forty-two\n");
    assert_eq!(
        course.run("expected --problem monster --input mine.txt").exits(0).stdout,
        vector("glibc", "42")
    );
    course
        .run("expected --problem monster --input words.txt")
        .exits(2)
        .says("not one signed 32-bit seed");
}

#[test]
fn a_seed_past_32_bits_is_refused() {
    monster().run("expected --problem monster --seed 2147483648").exits(2).says("2147483647");
}
