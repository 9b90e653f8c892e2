//! Which standard headers a C++ source includes ahead of all its code.

use crate::toolchain::plan::BuildPlan;
use seedjudge_core::model::Language;
use std::collections::BTreeSet;

pub const EVERYTHING: &str = "bits/stdc++.h";

pub type Headers = BTreeSet<String>;

/// The standard headers that a one-file program includes before anything but comments.
pub fn leading_includes(plan: BuildPlan) -> Headers {
    let mut headers = Headers::new();
    let units: Vec<_> = plan.units().collect();
    let ([unit], Language::Cpp) = (&units[..], plan.language.id) else { return headers };
    let source = plan.files().find(|file| file.path == *unit);
    let source = source.map(|file| String::from_utf8_lossy(&file.bytes));
    let mut rest = source.as_deref().unwrap_or_default();
    while let Some((header, after)) = next_include(rest) {
        // Its meaning depends on where it stands, and it can be included twice.
        if !matches!(header, "cassert" | "assert.h") {
            headers.insert(header.to_owned());
        }
        rest = after;
    }
    headers
}

fn next_include(mut text: &str) -> Option<(&str, &str)> {
    loop {
        text = text.trim_start();
        if let Some(comment) = text.strip_prefix("//") {
            // A final backslash makes the comment swallow the next line.
            text = comment.split_once('\n').filter(|(line, _)| !line.contains('\\'))?.1;
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/")?.1;
        } else {
            break;
        }
    }
    let directive = text.strip_prefix('#')?.trim_start_matches(' ').strip_prefix("include")?;
    let (header, after) = directive.trim_start_matches(' ').strip_prefix('<')?.split_once('>')?;
    let from_c =
        ["assert.h", "ctype.h", "limits.h", "math.h", "stdio.h", "stdlib.h", "string.h", "time.h"];
    let standard = header == EVERYTHING
        || from_c.contains(&header)
        || header.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    // The preprocessor would drop anything else on the line, a second `#include` too.
    let tail = after.lines().next().unwrap_or_default().trim_start();
    (standard && (tail.is_empty() || tail.starts_with("//"))).then_some((header, after))
}

#[cfg(test)]
mod tests {
    use super::*;
    use seedjudge_core::model::{Limits, Program};

    fn includes_of(source: &str) -> Vec<String> {
        let program = Program::of_one_file(Language::Cpp, "a.cpp", source);
        let limits = Limits::default();
        Vec::from_iter(leading_includes(BuildPlan::new(
            Language::Cpp.description().unwrap(),
            &program,
            &limits,
        )))
    }

    #[test]
    fn only_includes_ahead_of_all_code_count() {
        let source = "/* a */ // b\n#include<map> // c\n#include <set>\n#define int long\n#include <vector>\n";
        assert_eq!(includes_of(source), ["map", "set"]);
    }

    #[test]
    fn an_include_that_the_compiler_never_sees_does_not_count() {
        for source in [
            "// #include <map>\n",
            "// a \\\n#include <map>\n",
            "#include <set> #include <map>\n",
            "#if 0\n#include <map>\n",
        ] {
            assert!(includes_of(source).is_empty(), "{source}");
        }
    }
}
