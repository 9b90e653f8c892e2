//! A hand-built gradebook of invented students, so that no real timing is in a snapshot.

use seedjudge_core::compare::{Outcome, compare};
use seedjudge_core::model::*;

/// In every part of a hidden case: its name, seed, input, answer, output and stderr.
pub const SECRET: &str = "987123";
pub const MARKUP: &str = "<script>alert(1)</script>";
const EXCERPT: usize = 2048;

pub fn record(name: &str, seed: Option<i32>, input: &str) -> CaseRecord {
    let hidden = name.contains(SECRET);
    CaseRecord {
        arguments: Vec::new(),
        files: Vec::new(),
        code: Default::default(),
        name: name.into(),
        group: if hidden { "hidden" } else { "public" }.into(),
        hidden,
        beside_hidden: false,
        seed,
        input: Excerpt::head(input.as_bytes(), EXCERPT),
        digest: String::new(),
    }
}

fn records() -> Vec<CaseRecord> {
    vec![
        record("seed-1", Some(1), "1\n"),
        record("two lines", None, "3\n1 2 3\n"),
        record(&format!("seed-{SECRET}"), SECRET.parse().ok(), SECRET),
    ]
}

/// As the judge records it.
pub fn evidence(comparison: Comparison, answer: &[u8], output: &[u8], limit: usize) -> Evidence {
    let difference = match compare(&comparison, answer, output) {
        Outcome::Match => None,
        Outcome::Layout(at) | Outcome::Wrong(at) => Some(at),
    };
    Evidence {
        answer: Some(Excerpt::around(answer, difference.map_or(0, |at| at.answer_offset), limit)),
        output: Excerpt::around(output, difference.map_or(0, |at| at.output_offset), limit),
        comparison,
        difference,
        ..Evidence::default()
    }
}

pub fn result(record: &CaseRecord, verdict: Option<Verdict>) -> CaseResult {
    let ran = f64::from(verdict.is_some());
    CaseResult {
        forbidden: None,
        name: record.name.clone(),
        group: record.group.clone(),
        hidden: record.hidden,
        verdict,
        cpu_ms: 2.4 * ran,
        wall_ms: 3.0 * ran,
        memory_kib: 1400 * ran as u64,
        reason: None,
        evidence: None,
    }
}

fn grade(id: &str, verdict: Verdict, score: Option<f64>) -> Grade {
    let ran = !matches!(verdict, Verdict::CompileError | Verdict::JudgeError);
    let text = format!("// {MARKUP}\nint main(void) {{\n\treturn 0;\n}}\n");
    Grade {
        comments: Vec::new(),
        id: id.into(),
        name: id.into(),
        person: None,
        origin: format!("/home/teacher/week 3/{id}.c"),
        language: Some(Language::C),
        verdict,
        score,
        max_score: 100.0,
        raw_score: score,
        groups: Vec::new(),
        adjustments: Vec::new(),
        marks: Default::default(),
        late: false,
        notes: Vec::new(),
        hints: Vec::new(),
        fix: None,
        public_fix: None,
        cases: records().iter().map(|it| result(it, ran.then_some(Verdict::Accepted))).collect(),
        source_digest: String::new(),
        behaviour: None,
        build: Some(BuildRecord { flags: vec!["-O2".into()], messages: String::new() }),
        sources: vec![SourceText { path: format!("{id}.c"), text }],
    }
}

fn fail(grade: &mut Grade, index: usize, reason: &str, answer: &str, output: &str) {
    let evidence = evidence(Comparison::default(), answer.as_bytes(), output.as_bytes(), EXCERPT);
    let case = &mut grade.cases[index];
    (case.verdict, case.reason) = (Some(grade.verdict), Some(reason.into()));
    case.evidence = Some(Box::new(evidence));
}

fn hint(text: &str, withheld_text: Option<&str>) -> Hint {
    Hint {
        withheld_text: withheld_text.map(Into::into),
        ..Hint::new(seedjudge_core::model::Cause::Other("sample".into()), text.into())
    }
}

fn repaired_and_late() -> Grade {
    Grade {
        name: "王小明".into(),
        score: Some(90.0),
        late: true,
        adjustments: vec![Adjustment::new("late: -10%".into())],
        notes: vec!["main.c was saved as Big5, and was read as such".into()],
        ..grade("70123", Verdict::Accepted, Some(100.0))
    }
}

fn wrong_about_ties(id: &str) -> Grade {
    let mut grade = grade(id, Verdict::WrongAnswer, Some(200.0 / 3.0));
    let answer = "Round 1\nA: 12 B: 12\nA draw\nRound 2\nA: 3 B: 9\nB wins\nTotal: 1\n";
    let output = "Round 1\nA: 12 B: 12\nA wins\nRound 2\nA: 3 B: 9\nB wins\nTotal: 2\nBye\n";
    fail(&mut grade, 0, "line 3 should be `A draw`; the program printed `A wins`", answer, output);
    grade.hints = vec![hint("Two equal monsters do not beat each other.", None)];
    Grade { behaviour: Some("ties".into()), ..grade }
}

fn echoing_a_hidden_case() -> Grade {
    let mut grade = grade("echo", Verdict::RuntimeError, Some(40.0));
    fail(&mut grade, 2, &format!("exit status {SECRET}"), &format!("{SECRET}0"), SECRET);
    grade.cases[2].cpu_ms = 987.0;
    let evidence = grade.cases[2].evidence.as_mut().unwrap();
    evidence.stderr = Excerpt::head(SECRET.as_bytes(), EXCERPT);
    grade.hints = vec![hint(&format!("It printed {SECRET}."), Some("It repeats its input."))];
    grade
}

fn full_of_markup() -> Grade {
    let mut grade = grade("=1+1", Verdict::WrongAnswer, Some(0.0));
    let text = format!("{MARKUP}\x1b[2J\r]]>");
    fail(&mut grade, 1, &format!("{MARKUP} `{text}`"), "6\n", &text);
    let evidence = grade.cases[1].evidence.as_mut().unwrap();
    evidence.stderr = Excerpt::head(text.as_bytes(), EXCERPT);
    evidence.judge_message = Some("for the jury alone".into());
    let adjustments =
        vec![Adjustment { stale: true, ..Adjustment::new("override: appeal".into()) }];
    Grade { name: format!("{MARKUP}\x1b[2J"), score: Some(5.0), adjustments, ..grade }
}

fn too_slow() -> Grade {
    let mut grade = grade("dev", Verdict::TimeLimit, Some(0.0));
    fail(&mut grade, 0, "used more than 1 s", "1\n", "");
    grade.cases[0].cpu_ms = 1004.0;
    grade.cases[1] =
        CaseResult { evidence: None, name: "two lines".into(), ..grade.cases[0].clone() };
    grade.cases[2] = result(&records()[2], None);
    grade.cases[2].reason = Some("given up after 2 timeouts".into());
    grade
}

fn not_building() -> Grade {
    let messages = "fay.c: In function 'main':\nfay.c:3:13: error: expected ';' before '}' token\n    3 |     return 0\n      |             ^\n";
    let build = Some(BuildRecord { flags: Vec::new(), messages: messages.into() });
    Grade { build, ..grade("fay", Verdict::CompileError, Some(0.0)) }
}

fn not_judged() -> Grade {
    let notes = vec!["/home/teacher/week 3/gus.c is empty".into()];
    let grade = grade("gus", Verdict::JudgeError, None);
    Grade { notes, language: None, build: None, sources: Vec::new(), ..grade }
}

pub fn gradebook() -> Gradebook {
    let submissions = vec![
        repaired_and_late(),
        full_of_markup(),
        grade("ada", Verdict::Accepted, Some(100.0)),
        wrong_about_ties("bo"),
        wrong_about_ties("cy"),
        too_slow(),
        echoing_a_hidden_case(),
        not_building(),
        not_judged(),
    ];
    let problem = ProblemGrades {
        handed_out: Vec::new(),
        name: "battle".into(),
        title: "Battle".into(),
        origin: "/home/teacher/battle.toml".into(),
        limits: Limits::default(),
        rand: Rand::Glibc,
        max_score: 100.0,
        cases: records(),
        submissions,
    };
    Gradebook {
        format: Gradebook::FORMAT,
        sandbox: Isolation { level: SandboxLevel::Full, layers: vec!["seccomp".into()] },
        compilers: [(Language::C, "gcc 12.2.0".into())].into(),
        problems: vec![problem],
    }
}

/// The sample with only the student `id`.
pub fn only(id: &str) -> Gradebook {
    let mut gradebook = gradebook();
    gradebook.problems[0].submissions.retain(|grade| grade.id == id);
    gradebook
}
