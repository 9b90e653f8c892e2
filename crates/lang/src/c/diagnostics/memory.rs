//! The report of a memory-checked execution.

use super::{CFamily, sanitizer};
use crate::diagnose::{Code, Finding, Memory, Sanitizers, cited};
use seedjudge_core::model::text::counted;

impl Sanitizers for CFamily {
    fn fault(&self, code: &Code, stderr: &[u8]) -> Option<Finding> {
        sanitizer::diagnose(code, stderr)
    }

    fn are_unavailable(&self, messages: &[u8]) -> bool {
        const SIGNS: [&str; 8] = [
            "-lasan",
            "-lubsan",
            "libasan",
            "libubsan",
            "libclang_rt",
            "-fsanitize=address",
            "ReserveShadowMemoryRange failed",
            "Shadow memory range interleaves",
        ];
        let messages = String::from_utf8_lossy(messages);
        // A stack trace is indented, and names the runtime's own files.
        let mut lines = messages.lines().filter(|line| !line.starts_with(' '));
        lines.any(|line| SIGNS.iter().any(|sign| line.contains(sign)))
    }

    fn memory(&self, code: &Code, report: &str, stderr: &[u8]) -> Memory {
        let Some((_, rest)) = report.split_once("ERROR: AddressSanitizer: ") else {
            let no_leak =
                if report.ends_with("CHECKED\n") { Memory::Clean } else { Memory::Unknown };
            return leak(code, report).map_or(no_leak, Memory::Leak);
        };
        let kind = rest.split([' ', ':', '\n']).next().unwrap_or_default();
        // The checks make each frame larger, so they can overflow a stack that sufficed.
        if kind == "stack-overflow" {
            return Memory::Unknown;
        }
        let stderr = String::from_utf8_lossy(stderr);
        let assertion = stderr.lines().rfind(|it| it.contains("Assertion '")).unwrap_or_default();
        if let Some(Finding { text, .. }) =
            self.fault(code, format!("{assertion}\n{report}").as_bytes())
        {
            return Memory::InvalidAccess(
                text[..1].to_lowercase() + text[1..].trim_end_matches('.'),
            );
        }
        let who = sanitizer::own_frame(code, rest).map_or("it".into(), |place| code.name(place));
        let reason = format!("{who} misuses memory ({})", cited(kind));
        if kind == "ABRT" { Memory::Aborted(reason) } else { Memory::InvalidAccess(reason) }
    }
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
