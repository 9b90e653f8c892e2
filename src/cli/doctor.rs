use super::options::JudgeArgs;
use super::{Failure, Status, output};
use anstyle::{AnsiColor, Style};
use seedjudge_core::model::{Description, Isolation, KNOWN, Language, SandboxLevel, text::visible};
use seedjudge_grades::report;
use seedjudge_grades::report::colour::{BOLD, GREEN, RED, paint};
use seedjudge_sandbox::{Strength, Survey};
use serde::Serialize;
use std::path::PathBuf;

const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Try the sandbox and each compiler, and say what this machine guarantees
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge doctor")]
pub struct Args {
    /// Write the findings as JSON, to standard output if FILE is -
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

#[derive(Serialize)]
struct Findings {
    sandbox: Isolation,
    #[serde(flatten)]
    survey: Survey,
    compilers: Vec<CompilerTrial>,
}

#[derive(Serialize)]
struct CompilerTrial {
    language: Language,
    works: bool,
    detail: String,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let judge = |no_sandbox| JudgeArgs { jobs: None, fresh: true, no_sandbox }.judge();
    let judge = judge(false).or_else(|_| judge(true))?;
    let try_compiler = |description: &Description| {
        let (works, detail) = match judge.toolchains().compiler(description) {
            Ok(found) => (true, format!("{}, {}", found.path, found.version)),
            Err(error) => (false, error.to_string()),
        };
        CompilerTrial { language: description.id, works, detail }
    };
    let findings = Findings {
        sandbox: judge.isolation(),
        survey: Survey::take(),
        compilers: KNOWN.built_in.iter().map(try_compiler).collect(),
    };
    if let Some(file) = &args.json {
        output::write(file, &report::json(&findings))?;
    }
    if !args.json.as_deref().is_some_and(output::is_stdout) {
        output::print(&findings.to_text())?;
    }
    let can_grade = findings.sandbox.level == SandboxLevel::Full
        && findings.compilers.iter().any(|trial| trial.works);
    Ok(if can_grade { Status::Done } else { Status::NotJudged })
}

impl Findings {
    fn to_text(&self) -> String {
        let heading = |title| paint(BOLD, title) + "\n";
        let row = |colour, status: &str, rest: &str| {
            format!("  {} {}\n", paint(colour, format!("{status:<12}")), visible(rest))
        };
        let trial = |works, name: &dyn std::fmt::Display, detail| {
            let (colour, status) = if works { (GREEN, "works") } else { (YELLOW, "unavailable") };
            row(colour, status, &format!("{name:<11} {detail}"))
        };
        let mut text = heading("Layers");
        for layer in &self.survey.layers {
            text += &trial(layer.works, &layer.name, &layer.detail);
        }
        text += &heading("\nA program in the sandbox");
        for guarantee in &self.survey.guarantees {
            let (colour, status) = match guarantee.strength {
                Strength::Enforced => (GREEN, "enforced"),
                Strength::Approximate => (YELLOW, "approximate"),
                Strength::Absent => (RED, "absent"),
            };
            text += &row(colour, status, guarantee.name);
            text.extend(guarantee.advice.map(|advice| row(colour, "", &format!("  {advice}"))));
        }
        text += &heading("\nCompilers");
        for compiler in &self.compilers {
            text += &trial(compiler.works, &compiler.language, &compiler.detail);
        }
        text + match self.sandbox.level {
            SandboxLevel::Full => "\nSubmissions are sandboxed on this machine.\n",
            SandboxLevel::None => {
                "\nFiles or the network cannot be protected here, so grading needs --no-sandbox.\n"
            }
        }
    }
}
