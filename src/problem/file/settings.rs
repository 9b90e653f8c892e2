//! Build rules, limits and comparison: what the file gives, over the defaults.

use super::keys::{CompareTable, LimitsTable, ProblemFile};
use super::values::{Amount, Tolerance};
use crate::model::{Comparison, InputError, Language, Limits};
use crate::problem::build_rules::BuildRules;
use crate::toml_file::TomlFile;

pub fn build_rules(toml: TomlFile, file: &ProblemFile) -> Result<BuildRules, InputError> {
    let mut rules = BuildRules {
        rand: file.rand.map(|rand| rand.0).unwrap_or_default(),
        repair: file.repair.unwrap_or(true),
        encoding: file.encoding.map(|name| name.0),
        ..BuildRules::default()
    };
    let named = |id: &str| Language::ALL.into_iter().find(|it| it.id().eq_ignore_ascii_case(id));
    let choices = format!("the languages are {}", Language::ALL.map(Language::id).join(", "));
    for (id, table) in file.languages.iter().flatten() {
        let unknown = || toml.error(table, format!("there is no setting `{id}`"), &choices);
        let language = named(id).ok_or_else(unknown)?;
        rules.flags.extend(table.flags.clone().map(|flags| (language, flags.0)));
    }
    if let Some(allow) = &file.allow {
        if allow.is_empty() {
            let cause = "`allow` takes at least one language";
            return Err(toml.error(allow, cause, "remove it to allow them all"));
        }
        rules.allow.clear();
        for id in allow.iter() {
            let unknown = || toml.error(id, format!("there is no language `{}`", **id), &choices);
            rules.allow.push(named(id).ok_or_else(unknown)?);
        }
    }
    Ok(rules)
}

pub fn limits(table: &LimitsTable) -> Limits {
    let default = Limits::default();
    Limits {
        time_ms: table.time.map_or(default.time_ms, |it| it.0),
        memory_bytes: table.memory.map_or(default.memory_bytes, |it| it.0),
        output_bytes: table.output.map_or(default.output_bytes, |it| it.0),
        build_time_ms: table.build_time.map_or(default.build_time_ms, |it| it.0),
        build_memory_bytes: table.build_memory.map_or(default.build_memory_bytes, |it| it.0),
    }
}

pub fn comparison(table: &CompareTable, inherited: Comparison) -> Comparison {
    let tolerance = |own: Option<Tolerance>| {
        own.or(table.float_tolerance).map(|Tolerance(Amount(amount))| amount)
    };
    Comparison {
        mode: table.mode.map_or(inherited.mode, |mode| mode.0),
        ignore_case: table.ignore_case.unwrap_or(inherited.ignore_case),
        absolute_tolerance: tolerance(table.float_absolute_tolerance)
            .or(inherited.absolute_tolerance),
        relative_tolerance: tolerance(table.float_relative_tolerance)
            .or(inherited.relative_tolerance),
    }
}
