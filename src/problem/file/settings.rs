//! The settings that are more than a plain value: limits, comparison and languages.

use super::keys;
use super::table::{Table, Value};
use crate::compare::{Comparison, Mode};
use crate::model::{InputError, Language, Limits};
use crate::problem::Group;
use encoding_rs::Encoding;
use std::collections::BTreeMap;

const TIME_UNITS: [(&str, u64); 4] = [("ms", 1), ("s", 1000), ("sec", 1000), ("min", 60_000)];
/// Judges mean 2^20 bytes by `MB`, and so do their users.
const SIZE_UNITS: [(&str, u64); 10] = [
    ("b", 1),
    ("k", 1 << 10),
    ("kb", 1 << 10),
    ("kib", 1 << 10),
    ("m", 1 << 20),
    ("mb", 1 << 20),
    ("mib", 1 << 20),
    ("g", 1 << 30),
    ("gb", 1 << 30),
    ("gib", 1 << 30),
];

pub fn limits(value: &Value) -> Result<Limits, InputError> {
    let table = value.table(&keys::LIMITS)?;
    let limit = |key, default, units: &[_], (least, most), wanted, example| {
        let Some(value) = table.get(key) else { return Ok(default) };
        let amount = value.text().ok().and_then(|text| quantity(text, units));
        amount.filter(|amount| (least..=most).contains(amount)).ok_or_else(|| {
            value.wrong(wanted, format!("give a number and its unit: {key} = \"{example}\""))
        })
    };
    let time = |key, default| {
        limit(key, default, &TIME_UNITS, (1, 3_600_000), "a time from 1ms to 60min", "1.5s")
    };
    let size =
        |key, default, range, wanted| limit(key, default, &SIZE_UNITS, range, wanted, "64MiB");
    let memory =
        |key, default| size(key, default, (1 << 20, 1 << 40), "a size from 1MiB to 1024GiB");
    let default = Limits::default();
    Ok(Limits {
        time_ms: time("time", default.time_ms)?,
        memory_bytes: memory("memory", default.memory_bytes)?,
        output_bytes: size("output", default.output_bytes, (1, 1 << 30), "a size from 1B to 1GiB")?,
        build_time_ms: time("build_time", default.build_time_ms)?,
        build_memory_bytes: memory("build_memory", default.build_memory_bytes)?,
    })
}

fn quantity(text: &str, units: &[(&str, u64)]) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic())?);
    let (_, size) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    Some((number.trim().parse::<f64>().ok()? * *size as f64).round() as u64)
}

/// Changes in `group` whatever the table gives.
pub fn compare(table: &Table, group: &mut Group) -> Result<(), InputError> {
    let modes = [("lines", Mode::Lines), ("exact", Mode::Exact), ("tokens", Mode::Tokens)];
    let tolerance = |key| table.read(key, |value| value.amount("1e-6"));
    let (both, old) = (tolerance("float_tolerance")?, group.comparison);
    group.comparison = Comparison {
        mode: table.read("mode", |value| value.choice(&modes))?.unwrap_or(old.mode),
        ignore_case: table.read("ignore_case", Value::flag)?.unwrap_or(old.ignore_case),
        absolute_tolerance: tolerance("float_absolute_tolerance")?
            .or(both)
            .or(old.absolute_tolerance),
        relative_tolerance: tolerance("float_relative_tolerance")?
            .or(both)
            .or(old.relative_tolerance),
    };
    if let Some(args) = table.read("args", Value::words)? {
        group.checker_args = args;
    }
    Ok(())
}

pub fn allow(value: &Value) -> Result<Vec<Language>, InputError> {
    let allowed = value.list(|item| item.choice(&Language::ALL.map(|it| (it.id(), it))))?;
    if allowed.is_empty() {
        return Err(value.wrong("at least one language", "remove it to allow them all"));
    }
    Ok(allowed)
}

pub fn flags(value: &Value) -> Result<BTreeMap<Language, Vec<String>>, InputError> {
    let languages = value.table(&keys::LANGUAGES)?;
    let mut flags = BTreeMap::new();
    for language in Language::ALL {
        let Some(table) = languages.get(language.id()) else { continue };
        let words = table.table(&keys::LANGUAGE)?.read("flags", Value::words)?;
        flags.extend(words.map(|words| (language, words)));
    }
    Ok(flags)
}

pub fn encoding(value: &Value) -> Result<&'static Encoding, InputError> {
    let hint = "for example \"big5\", \"gbk\", \"shift_jis\", \"euc-kr\" or \"windows-1252\"";
    Encoding::for_label_no_replacement(value.text()?.as_bytes())
        .ok_or_else(|| value.wrong("the name of an encoding", hint))
}

pub fn give_up_after(value: &Value) -> Result<usize, InputError> {
    let count = value.integer().and_then(|count| usize::try_from(count).ok());
    let hint = "for example give_up_after = 3";
    count.filter(|&count| count > 0).ok_or_else(|| value.wrong("a whole number from 1 up", hint))
}
