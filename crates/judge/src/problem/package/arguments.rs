//! The arguments that a group or a case gives the validators.

use super::Package;
use super::keys::DataKeys;
use super::yaml::{self, Words};
use crate::problem::{Group, Judging, Problem, ValidatorArgs};
use seedjudge_core::compare::{Comparison, Mode};
use seedjudge_core::model::InputError;
use serde::Deserialize;
use serde_json::Value;

impl Package {
    /// The group, with the arguments that `settings` gives in place of the inherited ones.
    pub fn with_arguments(
        &self,
        mut group: Group,
        settings: Option<&DataKeys>,
        problem: &Problem,
    ) -> Result<Group, InputError> {
        let no_keys = DataKeys::default();
        let keys = settings.unwrap_or(&no_keys);
        let input_args = keys.input_validator_args.as_ref();
        if let Some(args) = input_args.or(keys.input_validator_flags.as_ref()) {
            let wrong = |wanted| yaml::error(&keys.path, args, format!("arguments are {wanted}"));
            group.validator_args = validator_args(&args.value).map_err(wrong)?;
        }
        let own = keys.output_validator_args.as_ref().or(keys.output_validator_flags.as_ref());
        let is_root = group.name.is_empty();
        if own.is_none() && !is_root {
            return Ok(group);
        }
        group.checker_args.clear();
        group.comparison =
            Comparison { mode: Mode::Tokens, ignore_case: true, ..Default::default() };
        let common = (&self.tree.path("problem.yaml"), self.metadata.validator_flags.as_ref());
        for (path, flags) in [common, (&keys.path, own)] {
            let Some(flags) = flags else { continue };
            if matches!(problem.answers.judging, Judging::Compare) {
                let wrong = |cause| yaml::error(path, flags, cause).with_hint(DEFAULT_FLAGS);
                apply_flags(&mut group.comparison, &flags.value.0).map_err(wrong)?;
            } else {
                group.checker_args.extend_from_slice(&flags.value.0);
            }
        }
        Ok(group)
    }
}

fn validator_args(given: &Value) -> serde_json::Result<ValidatorArgs> {
    let words = |value: &Value| Words::deserialize(value).map(|words| words.0);
    let mut args = ValidatorArgs::default();
    if let (Some(name), Some(flags)) = (yaml::text(&given["name"]), given.get("flags")) {
        args.by_name.insert(name, words(flags)?);
    } else if let Some(validators) = given.as_object() {
        for (name, flags) in validators {
            args.by_name.insert(name.clone(), words(flags)?);
        }
    } else {
        args.for_all = words(given)?;
    }
    Ok(args)
}

const DEFAULT_FLAGS: &str = "the default validator takes case_sensitive, space_change_sensitive, \
    and float_tolerance, float_absolute_tolerance or float_relative_tolerance with a number";

/// The default output validator's arguments.
fn apply_flags(to: &mut Comparison, flags: &[String]) -> Result<(), String> {
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags.next().and_then(|word| word.parse::<f64>().ok());
            let number = number.filter(|number| number.is_finite() && *number >= 0.0);
            number.map(Some).ok_or_else(|| format!("`{flag}` needs a number"))
        };
        match flag.as_str() {
            "case_sensitive" => to.ignore_case = false,
            "space_change_sensitive" => to.mode = Mode::Exact,
            "float_absolute_tolerance" => to.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => to.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                to.absolute_tolerance = tolerance()?;
                to.relative_tolerance = to.absolute_tolerance;
            }
            _ => return Err(format!("there is no validator flag `{flag}`")),
        }
    }
    Ok(())
}
