//! A package's limits: those in `problem.yaml`, and a time limit in a file of its own.

use super::Package;
use super::keys::{LimitKeys, Mebibytes, Seconds};
use super::yaml::Number;
use crate::problem::Problem;
use seedjudge_core::model::InputError;
use serde::Deserialize;
use serde_json::Value;

/// Where Kattis and BAPCtools keep the time limit, as a number of seconds.
pub const TIME_FILE: &str = ".timelimit";
const DOMJUDGE_FILE: &str = "domjudge-problem.ini";

impl Package {
    pub fn read_limits(
        &self,
        given: LimitKeys,
        legacy: bool,
        problem: &mut Problem,
    ) -> Result<(), InputError> {
        let bytes = |size: Mebibytes| (size.0 * 1048576.0) as u64;
        let time_ms = self.time_limit(given.time_limit.map(milliseconds), problem)?;
        let multiplier = given.time_multipliers.and_then(|it| it.ac_to_time_limit);
        let default = if legacy { 5.0 } else { 2.0 };
        let multiplier = multiplier.or(given.time_multiplier).map_or(default, |it| it.0);
        problem.inferred_time.multiplier = time_ms.is_none().then_some(multiplier);
        problem.inferred_time.step_ms = given.time_resolution.map_or(1000, milliseconds);

        let limits = &mut problem.limits;
        limits.time_ms = time_ms.unwrap_or(limits.time_ms);
        limits.memory_bytes = given.memory.map_or(2048 << 20, bytes);
        limits.output_bytes = given.output.map_or(limits.output_bytes, |it| bytes(Number(it.0)));
        limits.build_time_ms = given.compilation_time.map_or(limits.build_time_ms, milliseconds);
        limits.build_memory_bytes =
            given.compilation_memory.map_or(limits.build_memory_bytes, bytes);

        let rules = &mut problem.tool_rules;
        rules.checker_time_ms = given.validation_time.map(milliseconds);
        rules.checker_memory_bytes = given.validation_memory.map(bytes);
        rules.checker_output_bytes = given.validation_output.map(bytes);
        if given.code.is_some() {
            problem.checks.warn("the limit on the size of a source (`code`) is not enforced");
        }
        Ok(())
    }

    /// In milliseconds, from the first file that gives one.
    fn time_limit(
        &self,
        in_yaml: Option<u64>,
        problem: &mut Problem,
    ) -> Result<Option<u64>, InputError> {
        let mut chosen = in_yaml.map(|ms| ("problem.yaml", ms));
        for name in [DOMJUDGE_FILE, TIME_FILE].into_iter().filter(|name| self.tree.has(name)) {
            match (self.time_limit_in(name).transpose(), chosen) {
                (Some(ms), None) => chosen = Some((name, ms?)),
                (Some(ms), Some((first, used))) if ms != Ok(used) => problem.checks.warn(format!(
                    "{name} gives another time limit than {first}, which is the one that counts"
                )),
                _ => {}
            }
        }
        Ok(chosen.map(|(_, ms)| ms))
    }

    fn time_limit_in(&self, name: &str) -> Result<Option<u64>, InputError> {
        let text = self.text(name)?;
        let values = (1..).zip(text.lines()).filter_map(|(number, line)| match name {
            TIME_FILE => (!line.trim().is_empty()).then_some((number, line)),
            _ => {
                let (key, value) = line.split(';').next()?.split_once('=')?;
                key.trim().eq_ignore_ascii_case("timelimit").then_some((number, value))
            }
        });
        let Some((line, value)) = values.last() else { return Ok(None) };
        let seconds = Seconds::deserialize(Value::from(value.trim().trim_matches(['"', '\''])));
        seconds.map(|seconds| Some(milliseconds(seconds))).map_err(|wanted| {
            let cause = format_args!("the time limit must be {wanted}");
            InputError::at_line(&self.tree.path(name), line, cause)
                .with_hint("write the seconds alone, such as 2.5")
        })
    }
}

fn milliseconds(seconds: Seconds) -> u64 {
    (seconds.0 * 1000.0).round() as u64
}
