//! Build rules, limits, comparison, `[late]` and `[[rubric]]`: the file's, over the defaults.

use super::keys::{CompareTable, LimitsTable, ProblemFile};
use super::values::{Amount, Tolerance};
use crate::problem::build_rules::BuildRules;
use seedjudge_core::model::{Comparison, InputError, LatePolicy, Limits, Mark, Marks};
use seedjudge_core::toml_file::TomlFile;

pub fn build_rules(toml: TomlFile, file: &ProblemFile) -> Result<BuildRules, InputError> {
    let programs = file.sandbox.as_ref().and_then(|table| table.programs.clone());
    let mut rules = BuildRules {
        hand_in: super::hand_in::read(toml, file)?,
        rand: file.rand.map(|rand| rand.0).unwrap_or_default(),
        repair: file.repair.unwrap_or(true),
        encoding: file.encoding.map(|name| name.0),
        programs: programs.map(|names| names.0).unwrap_or_default(),
        ..BuildRules::default()
    };
    super::languages::read(toml, file, &mut rules)?;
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
        processes: table.processes.map_or(default.processes, |it| it.0),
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

pub fn late(toml: TomlFile, file: &ProblemFile) -> Result<Option<LatePolicy>, InputError> {
    match &file.late {
        Some(late) if late.due.is_none() => {
            let hint = "add a line like due = \"2027-02-08 23:59[Europe/Berlin]\"";
            Err(toml.error(late, "[late] does not say when the work is due", hint))
        }
        late => Ok(late.as_deref().cloned()),
    }
}

pub fn rubric(toml: TomlFile, file: &ProblemFile) -> Result<Marks, InputError> {
    let mut taken = Marks::OWN_COLUMNS.map(String::from).to_vec();
    let mut items = Vec::new();
    for item in file.rubric.iter().flatten() {
        let name = item.name.trim();
        if name.is_empty() || taken.contains(&name.to_lowercase()) {
            let cause = format!("a rubric item cannot be called `{name}`");
            let hint = format!("give it a name that is none of {}", taken.join(", "));
            return Err(toml.error(item, cause, hint));
        }
        taken.push(name.to_lowercase());
        items.push(Mark { name: name.to_owned(), points: None, max_points: item.points.0 });
    }
    Ok(Marks { items, ..Marks::default() })
}
