//! Values of the problem file that are checked as they are read.

use encoding_rs::Encoding;
use schemars::JsonSchema;
use seedjudge_core::toml_file::Located;
use serde::{Deserialize, Serialize};

/// The message that the user sees is made from the type's `title` and `x-hint`.
const UNFIT: &str = "not what this setting takes";

/// Relative to the problem file.
pub type FilePath = Located<String>;

// In milliseconds.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(title = "a time from 1ms to 60min")]
#[schemars(extend("x-hint" = "give a number and its unit: {key} = \"1.5s\""))]
pub struct Time(pub u64);

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let milliseconds = quantity(&text, |unit| match unit {
            "ms" => Some(1),
            "s" | "sec" => Some(1000),
            "min" => Some(60_000),
            _ => None,
        });
        milliseconds.filter(|it| (1..=3_600_000).contains(it)).map(Self).ok_or(UNFIT)
    }
}

impl From<Time> for String {
    fn from(Time(milliseconds): Time) -> Self {
        format!("{milliseconds}ms")
    }
}

// Read with a unit, and checked against its range.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(rename = "Bytes{LEAST}")]
#[schemars(title = if LEAST == 1 { "a size from 1B to 1GiB" } else { "a size from 1MiB to 1024GiB" })]
#[schemars(extend("x-hint" = "give a number and its unit: {key} = \"64MiB\""))]
pub struct Bytes<const LEAST: u64, const MOST: u64>(pub u64);

pub type Memory = Bytes<{ 1 << 20 }, { 1 << 40 }>;
pub type OutputSize = Bytes<1, { 1 << 30 }>;

impl<const LEAST: u64, const MOST: u64> TryFrom<String> for Bytes<LEAST, MOST> {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // Judges mean 2^20 bytes by `MB`, and so do their users.
        let bytes = quantity(&text, |unit| match unit {
            "b" => Some(1),
            "k" | "kb" | "kib" => Some(1 << 10),
            "m" | "mb" | "mib" => Some(1 << 20),
            "g" | "gb" | "gib" => Some(1 << 30),
            _ => None,
        });
        bytes.filter(|it| (LEAST..=MOST).contains(it)).map(Self).ok_or(UNFIT)
    }
}

impl<const LEAST: u64, const MOST: u64> From<Bytes<LEAST, MOST>> for String {
    fn from(Bytes(bytes): Bytes<LEAST, MOST>) -> Self {
        if bytes % (1 << 20) == 0 { format!("{}MiB", bytes >> 20) } else { format!("{bytes}B") }
    }
}

fn quantity(text: &str, size_of_unit: fn(&str) -> Option<u64>) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let size = size_of_unit(&unit.trim().to_ascii_lowercase())?;
    Some((number.trim().parse::<f64>().ok()? * size as f64).round() as u64)
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(title = "a number from 0 to 1e9", extend("x-hint" = "for example {key} = 40"))]
pub struct Amount(pub f64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e9).contains(&number) { Ok(Self(number)) } else { Err(UNFIT) }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("x-hint" = "for example {key} = 1e-6"))]
pub struct Tolerance(pub Amount);

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "whole numbers", extend("x-hint" = "a seed is from -2147483648 to 2147483647"))]
pub struct Seed(pub i32);

// A program's arguments, which cannot hold a NUL.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(title = "a list of plain words")]
#[schemars(extend("x-hint" = "for example {key} = [\"-a\", \"10\"]"))]
pub struct Words(pub Vec<String>);

impl TryFrom<Vec<String>> for Words {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        if words.iter().any(|word| word.contains('\0')) { Err(UNFIT) } else { Ok(Self(words)) }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(title = "the name of an encoding")]
#[schemars(extend("x-hint" = "for example \"big5\", \"gbk\", \"shift_jis\", \"euc-kr\" or \"windows-1252\""))]
pub struct EncodingName(pub &'static Encoding);

impl TryFrom<String> for EncodingName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or(UNFIT)
    }
}

impl From<EncodingName> for String {
    fn from(EncodingName(encoding): EncodingName) -> Self {
        encoding.name().to_owned()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
#[schemars(title = "a whole number from 1 to 128", extend("x-hint" = "for example {key} = 16"))]
pub struct ProcessCount(pub u32);

impl TryFrom<u32> for ProcessCount {
    type Error = &'static str;

    fn try_from(count: u32) -> Result<Self, Self::Error> {
        if (1..=128).contains(&count) { Ok(Self(count)) } else { Err(UNFIT) }
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(title = "a list of programs' names or full paths")]
#[schemars(extend("x-hint" = "for example {key} = [\"ls\", \"/opt/bin/plot\"]; a case's `files` can bring a script of your own"))]
pub struct ProgramNames(pub Vec<String>);

impl TryFrom<Vec<String>> for ProgramNames {
    type Error = &'static str;

    fn try_from(mut names: Vec<String>) -> Result<Self, Self::Error> {
        let is_fit = |name: &String| {
            // A colon would split its folder in two on `PATH`.
            let is_plain = !name.contains(['\0', ':']) && name.split('/').all(|part| part != "..");
            is_plain && (name.starts_with('/') || !name.is_empty() && !name.contains('/'))
        };
        names.sort();
        names.dedup();
        if names.iter().all(is_fit) { Ok(Self(names)) } else { Err(UNFIT) }
    }
}
