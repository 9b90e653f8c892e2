//! Parsing the standard C++ headers once for a whole class.
//!
//! A source is only ever given headers that it includes itself, ahead of all its code. Standard
//! headers may come in any order, so this can neither hide a missing `#include` nor add a name.

use super::compile::{HEADER_LIST, system_headers};
use super::languages::words;
use super::{Recipe, Record, Toolchains, command};
use crate::model::{Language, Program};
use crate::sandbox::{Job, Sealed};
use std::collections::BTreeSet;
use std::sync::OnceLock;

const HEADER: &str = ".seedjudge-common.h";
const COMPILED_HEADER: &str = ".seedjudge-common.h.gch";
const EVERYTHING: &str = "bits/stdc++.h";

/// Precompiling costs about as much as this many builds save.
const BREAK_EVEN: usize = 3;
/// Each is held in memory, and can pass 100 MiB.
const MOST_HEADERS: usize = 6;
/// Bounds the search for shared sets in a large class.
const MOST_CANDIDATES: usize = 64;

type Headers = BTreeSet<String>;

/// Headers that enough programs share. The first build that needs them precompiles them.
pub struct SharedHeaders {
    headers: Headers,
    precompiled: OnceLock<Option<Precompiled>>,
}

impl SharedHeaders {
    fn new(headers: Headers) -> Self {
        Self { headers, precompiled: OnceLock::new() }
    }

    fn best_for<'a>(all: &'a [Self], program: &Program) -> Option<&'a Self> {
        let own = if all.is_empty() { Headers::new() } else { leading_includes(program) };
        all.iter()
            .filter(|shared| shared.headers.is_subset(&own))
            .max_by_key(|shared| weight(&shared.headers))
    }

    /// The order in which to build programs, so that no core waits for a header: one user of each
    /// set goes first to precompile it, and the other users of the slowest set go last.
    pub fn build_order<'a>(
        all: &[Self],
        programs: impl Iterator<Item = Option<&'a Program>>,
    ) -> Vec<usize> {
        let (mut begun, mut first, mut rest) = (BTreeSet::new(), Vec::new(), Vec::new());
        for (index, program) in programs.enumerate() {
            match program.and_then(|program| Self::best_for(all, program)) {
                Some(Self { headers, .. }) if begun.insert(headers) => {
                    first.push((weight(headers), index))
                }
                shared => rest.push((shared.map_or(0, |shared| weight(&shared.headers)), index)),
            }
        }
        first.sort();
        rest.sort();
        first.into_iter().rev().chain(rest).map(|(_, index)| index).collect()
    }
}

pub(super) struct Precompiled {
    text: String,
    compiled: Sealed,
    pub(super) system_headers: Vec<String>,
}

impl Precompiled {
    pub(super) fn lend_to<'a>(&'a self, job: &mut Job<'a>) {
        job.arguments.extend(words(&["-include", HEADER]));
        job.files.push((HEADER, self.text.as_bytes()));
        job.lent = Some((COMPILED_HEADER, &self.compiled));
    }
}

impl Toolchains {
    /// The sets of headers that are worth precompiling for these C++ programs.
    pub fn shared_headers(&self, recipes: &[Recipe]) -> Vec<SharedHeaders> {
        let compiler = (cfg!(target_os = "linux") && recipes.len() > BREAK_EVEN)
            .then(|| self.compiler(Language::Cpp));
        let Some(Ok(compiler)) = compiler else { return Vec::new() };
        let unbuilt = recipes
            .iter()
            .filter(|recipe| self.cache.get::<Record>(self.record_key(compiler, recipe)).is_none());
        let chosen = choose(unbuilt.map(|recipe| leading_includes(recipe.program)).collect());
        chosen.into_iter().map(SharedHeaders::new).collect()
    }

    pub(super) fn precompiled_for<'a>(
        &self,
        recipe: &Recipe,
        shared: &'a [SharedHeaders],
    ) -> Option<&'a Precompiled> {
        let SharedHeaders { headers, precompiled } =
            SharedHeaders::best_for(shared, recipe.program)?;
        precompiled.get_or_init(|| self.precompile(headers, recipe)).as_ref()
    }

    /// Precompiles with the flags of `recipe`. If that fails, programs are simply built without.
    fn precompile(&self, headers: &Headers, recipe: &Recipe) -> Option<Precompiled> {
        let compiler = self.compiler(Language::Cpp).ok()?;
        let text: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
        let line = words(&[
            &compiler.path,
            "-xc++-header",
            "-c",
            HEADER,
            "-pthread",
            "-o",
            COMPILED_HEADER,
        ]);
        let mut job = compiler.job(
            recipe.limits,
            [line, command::common_flags(recipe.rand), recipe.flags.to_vec()].concat(),
        );
        job.files.push((HEADER, text.as_bytes()));
        job.collect = &[COMPILED_HEADER, HEADER_LIST];
        let finished =
            self.sandbox.run(&job, b"").ok().filter(|finished| finished.execution.succeeded())?;
        let [compiled, header_list] = finished.collected.try_into().ok()?;
        let (compiled, system_headers) =
            (Sealed::new(compiled?).ok()?, system_headers(header_list).ok()?);
        Some(Precompiled { text, compiled, system_headers })
    }
}

/// Greedily picks the sets that save the most parsing, given those picked before.
fn choose(programs: Vec<Headers>) -> Vec<Headers> {
    let distinct: BTreeSet<_> = programs.iter().take(MOST_CANDIDATES).collect();
    let candidates: BTreeSet<Headers> =
        distinct.iter().flat_map(|a| distinct.iter().map(move |b| *a & *b)).collect();
    let (mut chosen, mut covered) = (Vec::new(), vec![0; programs.len()]);
    while chosen.len() < MOST_HEADERS {
        let saving = |set: &Headers| {
            let users = programs.iter().zip(&covered).filter(|(own, _)| set.is_subset(own));
            let saved: usize = users.map(|(_, &covered)| weight(set).saturating_sub(covered)).sum();
            saved.saturating_sub(BREAK_EVEN * weight(set))
        };
        let Some(best) =
            candidates.iter().max_by_key(|set| saving(set)).filter(|set| saving(set) > 0)
        else {
            break;
        };
        for (_, covered) in programs.iter().zip(&mut covered).filter(|(own, _)| best.is_subset(own))
        {
            *covered = weight(best).max(*covered);
        }
        chosen.push(best.clone());
    }
    chosen
}

/// Roughly the time that parsing takes, in tens of milliseconds.
fn weight(headers: &Headers) -> usize {
    let each = headers.iter().map(|header| match header.as_str() {
        EVERYTHING => 150,
        "iostream" | "sstream" | "fstream" | "random" | "regex" => 25,
        "algorithm" | "cmath" | "functional" | "iomanip" | "map" | "queue" | "set"
        | "unordered_map" | "vector" => 5,
        _ => 0,
    });
    each.sum()
}

/// The standard headers that a one-file program includes before anything but comments.
fn leading_includes(program: &Program) -> Headers {
    let mut headers = Headers::new();
    let ([unit], Language::Cpp) = (&program.units[..], program.language) else { return headers };
    let source = program
        .files
        .iter()
        .find(|file| file.path == *unit)
        .map(|file| String::from_utf8_lossy(&file.bytes));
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

    fn headers(names: &str) -> Headers {
        names.split_whitespace().map(str::to_owned).collect()
    }

    fn program(source: &str) -> Program {
        Program::of_one_file(Language::Cpp, "a.cpp", source)
    }

    fn includes_of(source: &str) -> Headers {
        leading_includes(&program(source))
    }

    #[test]
    fn the_slowest_header_is_begun_first_and_needed_again_last() {
        let shared = ["iostream", EVERYTHING].map(|name| SharedHeaders::new(headers(name)));
        let class = ["iostream", EVERYTHING, EVERYTHING, "iostream", "cstdio"]
            .map(|name| program(&format!("#include <{name}>\n")));
        let with_an_unusable_one = class.iter().map(Some).chain([None]);
        assert_eq!(SharedHeaders::build_order(&shared, with_an_unusable_one), [1, 0, 4, 5, 3, 2]);
    }

    #[test]
    fn only_includes_ahead_of_all_code_count() {
        let source = "/* a */ // b\n#include<map> // c\n#include <set>\n#define int long\n#include <vector>\n";
        assert_eq!(includes_of(source), headers("map set"));
    }

    #[test]
    fn an_include_that_the_compiler_never_sees_does_not_count() {
        for source in [
            "// #include <map>\n",
            "// a \\\n#include <map>\n",
            "#include <set> #include <map>\n",
            "#if 0\n#include <map>\n",
        ] {
            assert_eq!(includes_of(source), headers(""), "{source}");
        }
    }

    #[test]
    fn a_set_is_precompiled_only_when_enough_programs_share_it() {
        let mut class = vec![
            headers("iostream vector"),
            headers("iostream map"),
            headers("iostream set"),
            headers(EVERYTHING),
        ];
        assert_eq!(choose(class.clone()), []);
        class.push(headers("iostream cstdio"));
        assert_eq!(choose(class), [headers("iostream")]);
    }
}
