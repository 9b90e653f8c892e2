//! A program that uses the library as its documentation shows it.

use crate::course::class;
use seedjudge::{
    CaseResult, Grade, Gradebook, Hint, InputError, Judge, JudgeError, Language, Limits, Problem,
    ProblemGrades, Settings, Verdict,
};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

/// Has no wildcard, as a user's `match` need not.
fn position(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Accepted => 0,
        Verdict::WrongAnswer => 1,
        Verdict::Presentation => 2,
        Verdict::TimeLimit => 3,
        Verdict::MemoryLimit => 4,
        Verdict::OutputLimit => 5,
        Verdict::RuntimeError => 6,
        Verdict::CompileError => 7,
        Verdict::JudgeError => 8,
    }
}

#[test]
fn a_class_is_graded_and_every_field_is_read() {
    let course = class();
    course.write("submissions/sum/cy.c", "#include <conio.h>\nint main(void) {}\n");
    let mut settings = Settings::default();
    (settings.jobs, settings.fresh, settings.no_sandbox) = (NonZeroUsize::new(1), true, false);
    let judge: Result<Judge, JudgeError> = Judge::new(settings);
    let problem: Problem = Problem::load(course.path("problems/sum.toml")).unwrap();
    let gradebook = judge.unwrap().grade_class(problem, course.path("submissions/sum")).unwrap();

    let Gradebook { format, compilers, problems, .. } = gradebook;
    let _: &BTreeMap<Language, String> = &compilers;
    assert_eq!((format, compilers.len()), (1_u32, 1));
    let ProblemGrades { name, title, limits, submissions, .. } = problems[0].clone();
    assert_eq!([name, title], ["sum", "sum"].map(String::from));
    let Limits { time_ms, memory_bytes, output_bytes, build_time_ms, build_memory_bytes, .. } =
        limits;
    let all: [u64; 5] = [time_ms, memory_bytes, output_bytes, build_time_ms, build_memory_bytes];
    assert_eq!(all, [5000, 256 << 20, 8 << 20, 30_000, 2 << 30]);

    let [_, bo, cy]: [Grade; 3] = submissions.try_into().unwrap();
    assert_eq!(bo.passed(), 1_usize);
    let Grade { id, name, language, verdict, score, max_score, raw_score, late, .. } = bo.clone();
    assert_eq!([id, name], ["bo", "bo"].map(String::from));
    assert_eq!((language, verdict, late), (Some(Language::C), Verdict::WrongAnswer, false));
    assert_eq!((score, raw_score, max_score), (Some(50_f64), Some(50_f64), 100_f64));
    assert_eq!(bo.notes, Vec::<String>::new());

    let CaseResult { name, group, hidden, verdict, cpu_ms, wall_ms, memory_kib, reason, .. } =
        bo.cases[1].clone();
    assert_eq!([name, group], ["2", "public"].map(String::from));
    assert_eq!((hidden, verdict), (false, Some(Verdict::WrongAnswer)));
    assert!(cpu_ms >= 0_f64 && wall_ms > 0_f64 && memory_kib > 0_u64);
    assert!(reason.is_some_and(|reason: String| reason.contains("should be `5`")));
    let Hint { code, text, .. } = cy.hints[0].clone();
    assert!(code == "windows-habit" && String::as_str(&text).contains("conio.h"));
}

#[test]
fn names_and_numbers_stay() {
    let languages = [Language::C, Language::Cpp, Language::Rust, Language::Python];
    let ids = languages.each_ref().map(Language::id);
    assert_eq!(ids, ["c", "cpp", "rust", "python"]);
    assert_eq!(languages.map(|language| language.to_string()), ["C", "C++", "Rust", "Python"]);
    assert!(languages.is_sorted());

    let codes = ["AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "JE"];
    for (number, code) in (0..).zip(codes) {
        let verdict: Verdict = serde_json::from_value(code.into()).unwrap();
        assert_eq!((verdict.code(), position(verdict), verdict as u8), (code, number, number));
    }
    assert_eq!(Verdict::Accepted.meaning(), "accepted");
}

#[test]
fn errors_can_be_told_apart() {
    let course = class();
    let error: InputError = Problem::load(course.write("p.toml", "").path("p.toml")).unwrap_err();
    assert!(error.hint().is_some_and(|hint: &str| hint.contains("cases")));
    let text = |error| match error {
        JudgeError::Problem(error) => InputError::to_string(&error),
        JudgeError::Unprotected(text) | JudgeError::Machine(text) => text,
        _ => String::new(),
    };
    assert!(text(error.into()).contains("it has no cases"));
}
