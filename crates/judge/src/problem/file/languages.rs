//! `[languages.NAME]`: changes to a language that seedjudge knows, or the description of another.

use super::values::{Bytes, Memory, Time, Words};
use crate::problem::build_rules::BuildRules;
use regex_lite::Regex;
use schemars::JsonSchema;
use seedjudge_core::model::{Description, InputError, Language};
use seedjudge_core::toml_file::{Located, TomlFile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

type Tables = BTreeMap<String, Located<LanguageTable>>;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageTable {
    /// Replaces the default flags as a whole.
    pub flags: Option<Words>,
    /// The endings of its source files, such as ["rb"].
    pub extensions: Option<Words>,
    /// The command that compiles {sources} to {output}, or that only checks them.
    pub build: Option<Words>,
    /// The command that runs {main} or {output}.
    pub run: Option<Words>,
    /// The source of a program that prints ok.
    pub trial: Option<String>,
    /// Whole paths that the commands must read, beside those that seedjudge finds.
    pub readable: Option<Words>,
    /// Variables for both commands.
    pub environment: Option<BTreeMap<String, String>>,
    /// CPU time that the runtime may use on top of the limit.
    pub extra_time: Option<Time>,
    /// Memory that the runtime may use on top of the limit.
    pub extra_memory: Option<Memory>,
    /// Text on standard error that makes a crash MLE.
    pub out_of_memory: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("is built in, so its `extensions`, `build`, `run` and `trial` are fixed")]
    BuiltIn,
    #[error("needs `extensions`")]
    NoExtensions,
    #[error("needs `run`")]
    NoRun,
    #[error("has {0}, which stands for nothing there")]
    Placeholder(String),
    #[error("has a `run` that is not given the program")]
    RunsNothing,
    #[error("runs {{output}}, which no `build` writes")]
    NoOutput,
    #[error("has `flags`, and no command has {{flags}}")]
    UnusedFlags,
    #[error("has `{0}`, which is not a whole path")]
    RelativePath(String),
    #[error("has a variable that a program cannot be given")]
    Variable,
}

impl Flaw {
    fn hint(&self) -> &'static str {
        match self {
            Self::BuiltIn => "describe a language of another name, with the same `extensions`",
            Self::NoExtensions => "for example extensions = [\"rb\"]",
            Self::NoRun | Self::RunsNothing => {
                "for example run = [\"ruby\", \"{main}\"], or [\"{output}\"] after a `build`"
            }
            Self::Placeholder(_) => {
                "there are {main} and {output}; {sources} and {flags}, as whole words; and in `run`, {memory} and {stack}"
            }
            Self::NoOutput => "for example build = [\"ghc\", \"{main}\", \"-o\", \"{output}\"]",
            Self::UnusedFlags => "write them in `build` or `run`",
            Self::RelativePath(_) => "start it with /; a command may also be a name on PATH",
            Self::Variable => "a name has no =, and neither it nor the value has a NUL",
        }
    }
}

pub fn read(
    toml: TomlFile,
    tables: Option<&Tables>,
    allow: Option<&Located<Vec<Located<String>>>>,
    rules: &mut BuildRules,
) -> Result<(), InputError> {
    for (name, table) in tables.into_iter().flatten() {
        let Some(id) = Language::with_id(name) else {
            let cause = format!("`{name}` cannot be the name of a language");
            return Err(toml.error(table, cause, "use a short word, such as ruby"));
        };
        if id.description().is_none() && table.extensions.is_none() && table.run.is_none() {
            let hint = format!("{}; another needs `extensions` and `run`", choices(rules));
            return Err(toml.error(table, format!("there is no setting `{name}`"), hint));
        }
        let flawed =
            |flaw: Flaw| toml.error(table, format!("[languages.{name}] {flaw}"), flaw.hint());
        let mut language = described(id, table);
        if Language::all().any(|built_in| built_in == id) {
            if [&table.extensions, &table.build, &table.run].iter().any(|it| it.is_some())
                || table.trial.is_some()
            {
                return Err(flawed(Flaw::BuiltIn));
            }
            rules.flags.extend(table.flags.clone().map(|flags| (id, flags.0)));
        } else if let Some(Words(flags)) = &table.flags {
            language.flags.clone_from(flags);
        }
        check(&language).map_err(flawed)?;
        rules.add(language);
    }
    let Some(allow) = allow else { return Ok(()) };
    if allow.is_empty() {
        let cause = "`allow` takes at least one language";
        return Err(toml.error(allow, cause, "remove it to allow them all"));
    }
    let allowed = allow.iter().map(|name| {
        let id = Language::with_id(name).filter(|id| rules.ids().contains(id));
        let hint = format!("{}; [languages.NAME] adds another", choices(rules));
        id.ok_or_else(|| toml.error(name, format!("there is no language `{}`", **name), hint))
    });
    rules.allow = allowed.collect::<Result<_, _>>()?;
    Ok(())
}

fn choices(rules: &BuildRules) -> String {
    format!("the languages are {}", Vec::from_iter(rules.ids().iter().map(Language::id)).join(", "))
}

/// The table's keys, over what seedjudge knows of the language.
fn described(id: Language, table: &LanguageTable) -> Description {
    let unknown = || Description { id, name: id.to_string(), ..Description::default() };
    let known = id.description().cloned().unwrap_or_else(unknown);
    let words = |words: &Option<Words>| words.clone().map(|words| words.0);
    let plain = |word: String| word.trim_start_matches('.').to_ascii_lowercase();
    let mut run = words(&table.run).unwrap_or(known.run);
    if run.first().is_some_and(|first| first == "./{output}") {
        run[0] = "{output}".to_owned();
    }
    Description {
        extensions: words(&table.extensions)
            .unwrap_or(known.extensions)
            .into_iter()
            .map(plain)
            .collect(),
        // A `build` that we know goes only with the `run` that we know.
        build: words(&table.build)
            .or(table.run.is_none().then_some(known.build))
            .unwrap_or_default(),
        run,
        environment: known
            .environment
            .into_iter()
            .chain(table.environment.clone().unwrap_or_default())
            .collect(),
        readable: words(&table.readable).unwrap_or_default(),
        trial: table.trial.clone().or(known.trial),
        extra_time_ms: table.extra_time.map_or(known.extra_time_ms, |it| it.0),
        extra_memory_mib: table.extra_memory.map_or(known.extra_memory_mib, |it| it.0 >> 20),
        out_of_memory: table
            .out_of_memory
            .clone()
            .filter(|it| !it.is_empty())
            .or(known.out_of_memory),
        ..known
    }
}

fn check(language: &Description) -> Result<(), Flaw> {
    let Description { extensions, build, run, flags, readable, environment, .. } = language;
    let has = |command: &[String], text| command.iter().any(|word| word.contains(text));
    let commands = [build.first(), run.first()].into_iter().flatten().filter(|it| it.contains('/'));
    let unknown =
        unknown_placeholder(build, &[]).or(unknown_placeholder(run, &["{memory}", "{stack}"]));
    if extensions.is_empty() || extensions.iter().any(String::is_empty) {
        Err(Flaw::NoExtensions)
    } else if run.is_empty() {
        Err(Flaw::NoRun)
    } else if let Some(placeholder) = unknown {
        Err(Flaw::Placeholder(placeholder))
    } else if has(run, "{output}") && !language.is_compiled() {
        Err(Flaw::NoOutput)
    } else if !has(run, "{output}")
        && (language.is_compiled() || !(has(run, "{main}") || has(run, "{sources}")))
    {
        Err(Flaw::RunsNothing)
    } else if !flags.is_empty() && !has(build, "{flags}") && !has(run, "{flags}") {
        Err(Flaw::UnusedFlags)
    } else if let Some(path) = commands.chain(readable).find(|path| !path.starts_with('/')) {
        Err(Flaw::RelativePath(path.clone()))
    } else if environment
        .iter()
        .any(|(name, value)| name.contains(['=', '\0']) || value.contains('\0'))
    {
        Err(Flaw::Variable)
    } else {
        Ok(())
    }
}

fn unknown_placeholder(command: &[String], more: &[&str]) -> Option<String> {
    // `${name}` is a shell's.
    let placeholder = Regex::new(r"\$?\{[a-z_]+\}").expect("the pattern is valid");
    let is_known = |found: &&str| {
        found.starts_with('$') || ["{main}", "{output}"].contains(found) || more.contains(found)
    };
    let words = command.iter().filter(|word| !["{sources}", "{flags}"].contains(&word.as_str()));
    let mut found = words.flat_map(|word| placeholder.find_iter(word)).map(|found| found.as_str());
    found.find(|found| !is_known(found)).map(str::to_owned)
}

/// The tables that give another problem file these languages.
pub fn tables(rules: &BuildRules) -> Tables {
    let table = |language: &Description| {
        let is_built_in = Language::all().any(|id| id == language.id);
        let is_changed = language.id.description() != Some(language);
        let words = |words: &[String]| Some(Words(words.to_vec()));
        let mut table = LanguageTable {
            flags: rules.flags.get(&language.id).cloned().map(Words),
            ..LanguageTable::default()
        };
        if is_changed {
            table.readable = words(&language.readable);
            table.environment = Some(language.environment.clone());
            table.extra_time = Some(Time(language.extra_time_ms)).filter(|it| it.0 > 0);
            table.extra_memory = Some(Bytes(language.extra_memory_mib << 20)).filter(|it| it.0 > 0);
            table.out_of_memory.clone_from(&language.out_of_memory);
        }
        if is_changed && !is_built_in {
            (table.extensions, table.flags) = (words(&language.extensions), words(&language.flags));
            (table.build, table.run) = (words(&language.build), words(&language.run));
            table.trial.clone_from(&language.trial);
        }
        (is_changed || !is_built_in || table.flags.is_some())
            .then(|| (language.id.id().to_owned(), table.into()))
    };
    rules.languages.iter().filter_map(table).collect()
}
