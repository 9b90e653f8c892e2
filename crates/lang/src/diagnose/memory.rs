//! The report of a memory-checked execution.

use super::{Code, sanitizer};
use seedjudge_core::model::text::counted;

pub enum Memory {
    Clean,
    /// Each with a reason that names the line.
    Leak(String),
    InvalidAccess(String),
    /// The check did not run to its end.
    Unknown,
}

/// `stderr` only helps to word a fault that the report itself shows.
pub fn read(code: &Code, report: &str, stderr: &[u8]) -> Memory {
    if let Some((_, rest)) = report.split_once("ERROR: AddressSanitizer: ") {
        // The checks make each frame larger, so they can overflow a stack that sufficed.
        if rest.starts_with("stack-overflow") {
            return Memory::Unknown;
        }
        let assertion = String::from_utf8_lossy(stderr);
        let assertion =
            assertion.lines().rfind(|line| line.contains("Assertion '")).unwrap_or_default();
        let finding = sanitizer::diagnose(code, format!("{assertion}\n{report}").as_bytes());
        return Memory::InvalidAccess(finding.map_or_else(
            || {
                let who =
                    sanitizer::own_frame(code, rest).map_or("it".into(), |place| code.name(place));
                let kind = rest.split([' ', ':', '\n']).next().unwrap_or_default();
                format!("{who} misuses memory ({})", super::cited(kind))
            },
            |finding| finding.text[..1].to_lowercase() + finding.text[1..].trim_end_matches('.'),
        ));
    }
    if let Some(leak) = leak(code, report) {
        return Memory::Leak(leak);
    }
    if report.ends_with("CHECKED\n") { Memory::Clean } else { Memory::Unknown }
}

fn leak(code: &Code, report: &str) -> Option<String> {
    let (counts, frames) = report.split_once("LEAKED ")?.1.split_once('\n')?;
    let (bytes, blocks) = counts.split_once(' ')?;
    let (bytes, blocks) =
        (counted(bytes.parse().ok()?, "byte"), counted(blocks.parse().ok()?, "block"));
    Some(match sanitizer::own_frame(code, frames) {
        Some(place) => format!(
            "memory that {} allocates is never freed: {bytes} leak, in {blocks}",
            code.name(place)
        ),
        None => format!("memory is never freed: {bytes} leak, in {blocks}"),
    })
}
