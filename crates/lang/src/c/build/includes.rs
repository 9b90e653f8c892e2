//! Which standard headers a C++ source includes ahead of all its code.

use crate::source::Lexed;
use crate::toolchain::BuildPlan;
use seedjudge_core::model::Language;
use std::collections::BTreeSet;

pub const EVERYTHING: &str = "bits/stdc++.h";

pub type Headers = BTreeSet<String>;

/// The standard headers that a one-file program includes before anything but comments.
pub fn leading_includes(plan: BuildPlan) -> Headers {
    let units: Vec<_> = plan.units().collect();
    let ([unit], Language::Cpp) = (&units[..], plan.language.id) else { return Headers::new() };
    let source = plan.files().find(|file| file.path == *unit);
    let source = source.map(|file| String::from_utf8_lossy(&file.bytes));
    let code = Lexed::new(source.as_deref().unwrap_or_default(), Language::Cpp).code;
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    // The meaning of these depends on where they stand, and they can be included twice.
    let is_fixed = |header: &&str| !matches!(*header, "cassert" | "assert.h");
    lines.map_while(standard_include).filter(is_fixed).map(str::to_owned).collect()
}

fn standard_include(line: &str) -> Option<&str> {
    let directive = line.strip_prefix('#')?.trim_start().strip_prefix("include")?;
    let header = directive.trim_start().strip_prefix('<')?.strip_suffix('>')?;
    let from_c =
        ["assert.h", "ctype.h", "limits.h", "math.h", "stdio.h", "stdlib.h", "string.h", "time.h"];
    let is_standard = header == EVERYTHING
        || from_c.contains(&header)
        || header.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    is_standard.then_some(header)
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
