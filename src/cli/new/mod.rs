use super::{Failure, Status, output};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use include_dir::{Dir, include_dir};
use seedjudge_core::model::text::{shell_word, visible};
use seedjudge_core::model::{Description, InputError, KNOWN, Language};
use seedjudge_judge::problem::LIBRARY;
use std::path::Path;

/// One program for each role in each language, and the files that all of them share.
static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/new/template");
static FUNCTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/new/functions");

/// Write a small working problem to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seedjudge new largest --language python")]
pub struct Args {
    /// It is written to ./problems/NAME.toml and ./problems/NAME/
    #[arg(value_parser = parse_name)]
    name: String,
    /// The language of its programs
    #[arg(long, visible_alias = "lang", short, default_value = KNOWN.built_in[0].id.id(), ignore_case = true, value_parser = languages())]
    language: &'static Description,
    /// A problem that calls a function, and does not run a whole program
    #[arg(long)]
    functions: bool,
}

pub fn run(Args { name, language, functions }: Args) -> Result<Status, Failure> {
    let folder = Path::new(LIBRARY).join(&name);
    let problem_file = Path::new(LIBRARY).join(format!("{name}.toml"));
    if let Some(taken) = [&problem_file, &folder].iter().find(|it| it.symlink_metadata().is_ok()) {
        let error = InputError::in_file(taken, "it is there already, and nothing was written");
        return Err(error.with_hint("choose another name, or edit that problem").into());
    }
    let mut listing = String::new();
    let template = if functions { &FUNCTIONS } else { &TEMPLATE };
    let files = template.files().chain(template.dirs().flat_map(Dir::files));
    for file in files {
        let relative = file.path().to_string_lossy();
        if Language::of_file(&relative).is_some_and(|other| other != language.id) {
            continue;
        }
        let path = if relative == "problem.toml" {
            problem_file.clone()
        } else {
            folder.join(file.path())
        };
        let text =
            String::from_utf8_lossy(file.contents()).replace("@ENDING", &language.extensions[0]);
        output::write(
            &path,
            text.replace("@LANGUAGE", language.id.id()).replace("@NAME", &name).as_bytes(),
        )?;
        listing += &format!("  {}\n", visible(path.display().to_string()));
    }
    let next =
        format!("Edit them, then prove the problem:\n  seedjudge check {}", shell_word(&name));
    output::print(&format!("Wrote a problem in {}:\n{listing}{next}\n", language.name))?;
    Ok(Status::Done)
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let name = text.strip_suffix(".toml").unwrap_or(text);
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    let is_name = is_plain && name.starts_with(char::is_alphanumeric) && name.len() <= 200;
    is_name.then(|| name.to_owned()).ok_or("a name is letters, digits, - and _, such as week-3")
}

fn languages() -> impl TypedValueParser<Value = &'static Description> {
    PossibleValuesParser::new(KNOWN.built_in.iter().map(|it| it.id.id())).try_map(|id| {
        let named = Language::with_id(&id).and_then(Language::description);
        named.ok_or("not a language")
    })
}
