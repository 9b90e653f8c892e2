//! Parsing the standard C++ headers once for a whole class.
//!
//! A source is only ever given headers that it includes itself, ahead of all its code. Standard
//! headers may come in any order, so this can neither hide a missing `#include` nor add a name.

use super::includes::{EVERYTHING, Headers, leading_includes};
use super::{flags, shim};
use crate::toolchain::command::{OUTPUT, words};
use crate::toolchain::{BuildPlan, Compiler};
use seedjudge_core::cache::Key;
use seedjudge_sandbox::{Job, Sealed};
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const HEADER: &str = ".seedjudge-common.h";
const COMPILED_HEADER: &str = ".seedjudge-common.h.gch";

/// Precompiling costs about as much as this many builds save.
const BREAK_EVEN: usize = 3;
/// Each is held in memory, and can pass 100 MiB.
const MOST_HEADERS: usize = 6;
/// Bounds the search for shared sets in a large class.
const MOST_CANDIDATES: usize = 64;

/// For each plan that is still to be built, its headers. They are freed with their last user.
#[derive(Default)]
pub struct SharedHeaders(Mutex<HashMap<Key, Arc<Shared>>>);

/// Headers that enough programs share. The first build that needs them precompiles them.
pub struct Shared {
    headers: Headers,
    precompiled: OnceLock<Option<Precompiled>>,
}

pub struct Precompiled {
    text: String,
    compiled: Sealed,
    pub system_headers: Vec<String>,
}

impl SharedHeaders {
    /// Picks the sets that are worth precompiling, and ranks the plans so that no core waits for
    /// a header: one user of each set goes first, and the other users of the slowest set go last.
    pub fn choose_for(
        &self,
        plans: &[BuildPlan],
        is_cached: &dyn Fn(BuildPlan) -> bool,
    ) -> Vec<isize> {
        let includes = |&plan: &BuildPlan| {
            let can_share =
                cfg!(target_os = "linux") && plan.settings_key() == plans[0].settings_key();
            let own = leading_includes(plan);
            if can_share && !own.is_empty() && !is_cached(plan) { own } else { Headers::new() }
        };
        let includes: Vec<_> = plans.iter().map(includes).collect();
        let new = |headers| Arc::new(Shared { headers, precompiled: OnceLock::new() });
        let chosen: Vec<_> = choose(&includes).into_iter().map(new).collect();
        let mut waiting = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut begun = BTreeSet::new();
        let rank = |(plan, own): (&BuildPlan, &Headers)| {
            let fitting = chosen.iter().filter(|shared| shared.headers.is_subset(own));
            let Some(best) = fitting.max_by_key(|shared| weight(&shared.headers)) else { return 0 };
            waiting.insert(plan.key(), best.clone());
            let weight = weight(&best.headers) as isize;
            if begun.insert(&best.headers) { -weight } else { weight }
        };
        plans.iter().zip(&includes).map(rank).collect()
    }

    pub fn take(&self, plan: BuildPlan) -> Option<Arc<Shared>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&plan.key())
    }
}

impl Shared {
    /// With the flags of `plan`. If precompiling fails, programs are simply built without.
    pub fn precompiled(&self, compiler: &Compiler, plan: BuildPlan) -> Option<&Precompiled> {
        let precompile = || {
            let text: String = self.headers.iter().map(|it| format!("#include <{it}>\n")).collect();
            let line =
                words(&[&compiler.path, "-xc++-header", "-c", HEADER, "-pthread", "-o", OUTPUT]);
            let mut job =
                compiler.job(plan.limits, [&line, &flags::common(plan.rand), plan.flags].concat());
            job.files.push((HEADER, text.as_bytes()));
            shim::add_headers(&mut job);
            let made = compiler.run(job, plan.limits).ok()?;
            let compiled = Sealed::new(&made.output?[..]).ok()?;
            Some(Precompiled { text, compiled, system_headers: made.system_headers })
        };
        self.precompiled.get_or_init(precompile).as_ref()
    }
}

impl Precompiled {
    pub fn lend_to<'a>(&'a self, job: &mut Job<'a>) {
        job.arguments.extend(words(&["-include", HEADER]));
        job.files.push((HEADER, self.text.as_bytes()));
        job.lent = Some((COMPILED_HEADER, &self.compiled));
    }
}

/// Greedily picks the sets that save the most parsing, given those picked before.
fn choose(programs: &[Headers]) -> Vec<Headers> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use seedjudge_core::model::{Language, Limits, Program};

    fn headers(names: &str) -> Headers {
        names.split_whitespace().map(str::to_owned).collect()
    }

    #[test]
    fn the_slowest_header_is_begun_first_and_needed_again_last() {
        let program =
            |name| Program::of_one_file(Language::Cpp, "a.cpp", &format!("#include <{name}>\n"));
        let class = [&["cstdio"][..], &["iostream"; 4], &[EVERYTHING; 4]].concat();
        let (class, limits) = (Vec::from_iter(class.into_iter().map(program)), Limits::default());
        let plan = |program| BuildPlan::new(Language::Cpp.description().unwrap(), program, &limits);
        let ranks = SharedHeaders::default()
            .choose_for(&Vec::from_iter(class.iter().map(plan)), &|_| false);
        assert_eq!(ranks, [0, -25, 25, 25, 25, -150, 150, 150, 150]);
    }

    #[test]
    fn a_set_is_precompiled_only_when_enough_programs_share_it() {
        let mut class = vec![
            headers("iostream vector"),
            headers("iostream map"),
            headers("iostream set"),
            headers(EVERYTHING),
        ];
        assert_eq!(choose(&class), []);
        class.push(headers("iostream cstdio"));
        assert_eq!(choose(&class), [headers("iostream")]);
    }
}
