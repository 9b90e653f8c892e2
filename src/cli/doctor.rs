use super::options::JudgeArgs;
use super::{Failure, Status, output};
use anstyle::{AnsiColor, Style};
use seedjudge_core::model::{Description, Isolation, KNOWN, Language, SandboxLevel, text::visible};
use seedjudge_sandbox::{Strength, Survey};
use serde::Serialize;
use std::path::PathBuf;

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
    let try_compiler = |description @ &Description { id: language, .. }| match judge
        .toolchains()
        .compiler(description)
    {
        Ok(found) => CompilerTrial {
            language,
            works: true,
            detail: format!("{}, {}", found.path, found.version),
        },
        Err(error) => CompilerTrial { language, works: false, detail: error.to_string() },
    };
    let findings = Findings {
        sandbox: judge.isolation(),
        survey: Survey::take(),
        compilers: KNOWN.built_in.iter().map(try_compiler).collect(),
    };
    if let Some(file) = &args.json {
        let json = serde_json::to_string_pretty(&findings).map_err(Failure::fault)?;
        output::write(file, format!("{json}\n").as_bytes())?;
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
        let heading = |title| format!("{0}{title}{0:#}\n", Style::new().bold());
        let row = |colour: AnsiColor, status: &str, rest: &str| {
            format!("  {0}{status:<12}{0:#} {1}\n", colour.on_default(), visible(rest))
        };
        let trial = |works, name: &dyn std::fmt::Display, detail| {
            let (colour, status) = if works {
                (AnsiColor::Green, "works")
            } else {
                (AnsiColor::Yellow, "unavailable")
            };
            row(colour, status, &format!("{name:<11} {detail}"))
        };
        let mut text = heading("Layers");
        text.extend(
            self.survey.layers.iter().map(|layer| trial(layer.works, &layer.name, &layer.detail)),
        );
        text += &heading("\nA program in the sandbox");
        for guarantee in &self.survey.guarantees {
            let (colour, status) = match guarantee.strength {
                Strength::Enforced => (AnsiColor::Green, "enforced"),
                Strength::Approximate => (AnsiColor::Yellow, "approximate"),
                Strength::Absent => (AnsiColor::Red, "absent"),
            };
            text += &row(colour, status, guarantee.name);
            text.extend(guarantee.advice.map(|advice| row(colour, "", &format!("  {advice}"))));
        }
        text += &heading("\nCompilers");
        text.extend(
            self.compilers
                .iter()
                .map(|compiler| trial(compiler.works, &compiler.language, &compiler.detail)),
        );
        text + match self.sandbox.level {
            SandboxLevel::Full => "\nSubmissions are sandboxed on this machine.\n",
            SandboxLevel::None => {
                "\nFiles or the network cannot be protected here, so grading needs --no-sandbox.\n"
            }
        }
    }
}
