//! `[languages.NAME]`: changes to a language that seedjudge knows, or the description of another.

use super::keys::ProblemFile;
use super::values::{Bytes, Memory, Time, Words};
use crate::problem::build_rules::BuildRules;
use regex_lite::Regex;
use schemars::JsonSchema;
use seedjudge_core::model::{Description, InputError, Language};
use seedjudge_core::toml_file::{Located, TomlFile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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

pub fn read(toml: TomlFile, file: &ProblemFile, rules: &mut BuildRules) -> Result<(), InputError> {
    for (name, table) in file.languages.iter().flatten() {
        let Some(id) = Language::with_id(name) else {
            let cause = format!("`{name}` cannot be the name of a language");
            return Err(toml.error(table, cause, "use a short word, such as ruby"));
        };
        if id.description().is_none() && table.extensions.is_none() && table.run.is_none() {
            let hint = format!("{}; another needs `extensions` and `run`", choices(rules));
            return Err(toml.error(table, format!("there is no setting `{name}`"), hint));
        }
        let flawed =
            |flaw: &str, hint: &str| toml.error(table, format!("[languages.{name}] {flaw}"), hint);
        let mut language = described(id, table);
        if Language::all().any(|built_in| built_in == id) {
            if [&table.extensions, &table.build, &table.run].iter().any(|it| it.is_some())
                || table.trial.is_some()
            {
                let flaw = "is built in, so its `extensions`, `build`, `run` and `trial` are fixed";
                let hint = "describe a language of another name, with the same `extensions`";
                return Err(flawed(flaw, hint));
            }
            rules.flags.extend(table.flags.clone().map(|flags| (id, flags.0)));
        } else if let Some(Words(flags)) = &table.flags {
            language.flags.clone_from(flags);
        }
        check(&language, flawed)?;
        rules.add(language);
    }
    let Some(allow) = &file.allow else { return Ok(()) };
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
    let extensions = words(&table.extensions).unwrap_or(known.extensions);
    // A `build` that we know goes only with the `run` that we know.
    let known_build = if table.run.is_none() { known.build } else { Vec::new() };
    let mut environment = known.environment;
    environment.extend(table.environment.clone().unwrap_or_default());
    let out_of_memory = table.out_of_memory.clone().filter(|it| !it.is_empty());
    Description {
        extensions: extensions.into_iter().map(plain).collect(),
        build: words(&table.build).unwrap_or(known_build),
        run,
        environment,
        readable: words(&table.readable).unwrap_or_default(),
        trial: table.trial.clone().or(known.trial),
        extra_time_ms: table.extra_time.map_or(known.extra_time_ms, |it| it.0),
        extra_memory_mib: table.extra_memory.map_or(known.extra_memory_mib, |it| it.0 >> 20),
        out_of_memory: out_of_memory.or(known.out_of_memory),
        ..known
    }
}

fn check(
    language: &Description,
    flawed: impl Fn(&str, &str) -> InputError,
) -> Result<(), InputError> {
    let Description { extensions, build, run, flags, readable, environment, .. } = language;
    let has = |command: &[String], text| command.iter().any(|word| word.contains(text));
    let commands = [build.first(), run.first()].into_iter().flatten().filter(|it| it.contains('/'));
    let unknown =
        unknown_placeholder(build, &[]).or(unknown_placeholder(run, &["{memory}", "{stack}"]));
    let run_hint = "for example run = [\"ruby\", \"{main}\"], or [\"{output}\"] after a `build`";
    if extensions.is_empty() || extensions.iter().any(String::is_empty) {
        Err(flawed("needs `extensions`", "for example extensions = [\"rb\"]"))
    } else if run.is_empty() {
        Err(flawed("needs `run`", run_hint))
    } else if let Some(placeholder) = unknown {
        let hint = "there are {main} and {output}; {sources} and {flags}, as whole words; and in `run`, {memory} and {stack}";
        Err(flawed(&format!("has {placeholder}, which stands for nothing there"), hint))
    } else if has(run, "{output}") && !language.is_compiled() {
        let hint = "for example build = [\"ghc\", \"{main}\", \"-o\", \"{output}\"]";
        Err(flawed("runs {output}, which no `build` writes", hint))
    } else if !has(run, "{output}")
        && (language.is_compiled() || !(has(run, "{main}") || has(run, "{sources}")))
    {
        Err(flawed("has a `run` that is not given the program", run_hint))
    } else if !flags.is_empty() && !has(build, "{flags}") && !has(run, "{flags}") {
        Err(flawed("has `flags`, and no command has {flags}", "write them in `build` or `run`"))
    } else if let Some(path) = commands.chain(readable).find(|path| !path.starts_with('/')) {
        let hint = "start it with /; a command may also be a name on PATH";
        Err(flawed(&format!("has `{path}`, which is not a whole path"), hint))
    } else if environment
        .iter()
        .any(|(name, value)| name.contains(['=', '\0']) || value.contains('\0'))
    {
        let hint = "a name has no =, and neither it nor the value has a NUL";
        Err(flawed("has a variable that a program cannot be given", hint))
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
pub fn tables(rules: &BuildRules) -> BTreeMap<String, Located<LanguageTable>> {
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
