//! Many candidates in one build, since building costs far more than running.
//!
//! A statement that candidates change becomes a choice between its versions, and a number in the
//! environment chooses. No name changes, so the build links with a harness as the original does.

use super::Candidate;
use super::choice::{self, SITE_STEP};
use super::site::site_of;
use crate::diagnose::errors::errors;
use crate::diagnose::{Code, Place};
use crate::syntax::{Node, Splice, Tree, spliced, tree_of};
use seedjudge_core::model::{Language, Program};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Comments that bracket a candidate's lines, so that a compiler's error can be laid to it.
const START: &str = "//seedjudge ";
const END: &str = "//seedjudge end";

pub struct Batch {
    pub program: Program,
    /// The number that chooses each candidate. Absent for one that needs a build of its own.
    pub choices: Vec<Option<usize>>,
}

impl Batch {
    /// A program in Python must be one file.
    pub fn new(base: &Program, candidates: &[&Candidate]) -> Self {
        assert!(candidates.len() < SITE_STEP);
        let mut batch = Self { program: base.clone(), choices: vec![None; candidates.len()] };
        for (file, source) in base.files.iter().enumerate() {
            let own = candidates.iter().copied().enumerate().filter(|(_, it)| it.file == file);
            let own: Vec<_> = own.collect();
            let Some(tree) = (!own.is_empty()).then(|| tree_of(base, source)).flatten() else {
                continue;
            };
            batch.program.files[file].bytes = match base.language {
                Language::Python => batch.of_script(&tree, &own).into(),
                _ => batch.of_compiled(&tree, file, &own).into(),
            };
        }
        batch
    }

    /// The positions of the candidates that the compiler's messages blame.
    pub fn rejected(&self, messages: &str) -> BTreeSet<usize> {
        let errors = errors(&Code::new(&self.program), messages);
        let owner = |place: Place| {
            let text = str::from_utf8(&self.program.files[place.file].bytes).ok()?;
            let marks = text.lines().take(place.line).filter_map(|line| line.strip_prefix(START));
            marks.last()?.parse().ok()
        };
        errors.iter().filter_map(|error| owner(error.place?)).collect()
    }

    fn of_compiled(&mut self, tree: &Tree, file: usize, own: &[(usize, &Candidate)]) -> String {
        // In the order in which they open: an outer one before those that it holds.
        let mut sites = BTreeMap::<_, (Node, Vec<_>)>::new();
        for &(position, candidate) in own {
            let Some(site) = site_of(tree, &candidate.splices) else { continue };
            let key = (site.bytes().start, Reverse(site.bytes().end));
            sites.entry(key).or_insert((site, Vec::new())).1.push((position, candidate));
        }
        let (mut openings, mut closings) = (Vec::new(), Vec::new());
        for (site, members) in sites.into_values() {
            // No other site has this candidate, so no other has this number.
            let first = SITE_STEP * (members[0].0 + 1);
            let mut versions = Vec::new();
            for (number, (position, candidate)) in (first..).zip(members) {
                self.choices[position] = Some(number);
                let text = changed_text(site, &candidate.splices);
                versions.push((number, format!("\n{START}{position}\n{text}\n{END}\n")));
            }
            let (opening, closing) = choice::between(tree.language, file, site, &versions);
            openings.push(Splice::insert(site.bytes().start, opening));
            closings.push(Splice::insert(site.bytes().end, closing));
        }
        closings.reverse();
        choice::with_reader(tree.language, file, spliced(tree.text, &[closings, openings].concat()))
    }

    /// Python compiles only the copy that it runs, so each can be whole.
    fn of_script(&mut self, tree: &Tree, own: &[(usize, &Candidate)]) -> String {
        let mut copies = Vec::new();
        for &(position, candidate) in own {
            self.choices[position] = Some(copies.len());
            copies.push(spliced(tree.text, &candidate.splices));
        }
        // JSON's lists and strings are Python's too.
        let (copies, variable) = (serde_json::Value::from(copies), choice::VARIABLE);
        format!("exec({copies}[int(__import__('os').environ['{variable}'])])\n")
    }
}

fn changed_text(site: Node, splices: &[Splice]) -> String {
    let start = site.bytes().start;
    let moved = |it: &Splice| Splice::new(it.bytes.start - start..it.bytes.end - start, &it.text);
    spliced(site.text(), &Vec::from_iter(splices.iter().map(moved)))
}
