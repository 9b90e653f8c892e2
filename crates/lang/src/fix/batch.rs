//! Many candidates in one build, since building costs far more than running.
//!
//! A statement that candidates change becomes a choice between its versions, and a number in the
//! environment chooses. No name changes, so the build links with a harness as the original does.

use super::site::site_of;
use super::{Candidate, Chooser};
use crate::diagnose::errors::errors;
use crate::diagnose::{Code, Place};
use crate::syntax::{Node, Splice, Tree, Wrap, spliced, tree_of, wrapped};
use seedjudge_core::model::Program;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Starts the comments that bracket a candidate's lines, so that a compiler's error can be laid to
/// it. C89 has no `//`.
const MARK: &str = "/*seedjudge ";
/// A site's numbers share their thousands, so that an unchosen site costs one comparison.
const SITE_STEP: usize = 1000;

/// A candidate, and its position in the batch.
type Member<'a> = (usize, &'a Candidate);

pub struct Batch {
    pub program: Program,
    /// The number that chooses each candidate. Absent for one that needs a build of its own.
    pub choices: Vec<Option<usize>>,
}

impl Batch {
    pub fn new(base: &Program, candidates: &[&Candidate]) -> Self {
        assert!(candidates.len() < SITE_STEP);
        let mut batch = Self { program: base.clone(), choices: vec![None; candidates.len()] };
        for (file, source) in base.files.iter().enumerate() {
            let own = candidates.iter().copied().enumerate().filter(|(_, it)| it.file == file);
            let own: Vec<_> = own.collect();
            if own.is_empty() {
                continue;
            }
            let Some(tree) = tree_of(base, source) else { continue };
            let text = match crate::of(tree.language).rewriting().chooser {
                Some(Chooser::Statements { with_reader, number }) => {
                    with_reader(batch.with_choices(&tree, &own, |site| number(site, file)), file)
                }
                _ => continue,
            };
            batch.program.files[file].bytes = text.into();
        }
        batch
    }

    /// The positions of the candidates that the compiler's messages blame.
    pub fn rejected(&self, messages: &str) -> BTreeSet<usize> {
        let errors = errors(&Code::new(&self.program), messages);
        let owner = |place: Place| {
            let text = str::from_utf8(&self.program.files[place.file].bytes).ok()?;
            let marks = text.lines().take(place.line).filter_map(|line| line.strip_prefix(MARK));
            marks.last()?.strip_suffix("*/")?.parse().ok()
        };
        errors.iter().filter_map(|error| owner(error.place?)).collect()
    }

    fn with_choices(
        &mut self,
        tree: &Tree,
        own: &[Member],
        chosen: impl Fn(Node) -> String,
    ) -> String {
        // In the order in which they open: an outer one before those that it holds.
        let mut sites = BTreeMap::<_, (Node, Vec<_>)>::new();
        for &(position, candidate) in own {
            let Some(site) = site_of(tree, &candidate.splices) else { continue };
            let key = (site.bytes().start, Reverse(site.bytes().end));
            sites.entry(key).or_insert((site, Vec::new())).1.push((position, candidate));
        }
        let mut wraps = Vec::new();
        for (site, members) in sites.into_values() {
            // No other site has this candidate, so no other has this number.
            let first = SITE_STEP * (members[0].0 + 1);
            let mut versions = Vec::new();
            for (number, (position, candidate)) in (first..).zip(members) {
                self.choices[position] = Some(number);
                let text = changed_text(site, &candidate.splices);
                versions.push((number, format!("\n{MARK}{position}*/\n{text}\n{MARK}end*/\n")));
            }
            wraps.push((site.bytes(), choice_between(&chosen(site), site, &versions)));
        }
        wrapped(tree.text, &wraps)
    }
}

/// What goes around `site`, so that each number runs its version in the site's place.
fn choice_between(chosen: &str, site: Node, versions: &[(usize, String)]) -> Wrap {
    let Some(((number, last), earlier)) = versions.split_last() else { return Wrap::default() };
    let is_here = format!("{chosen} / {SITE_STEP} == {}", number / SITE_STEP);
    if site.field() == Some("condition") {
        let arm = |(number, text): &(_, _)| format!("{chosen} == {number} ? !!({text}) : ");
        let arms: String = earlier.iter().map(arm).collect();
        (format!("({is_here} ? ({arms}!!({last})) : !!("), "))".to_owned())
    } else {
        let arm = |(number, text): &(_, _)| format!("if ({chosen} == {number}) {{{text}}} else ");
        let arms: String = earlier.iter().map(arm).collect();
        (format!("{{ if ({is_here}) {{ {arms}{{{last}}} }} else {{ "), " } }".to_owned())
    }
}

fn changed_text(site: Node, splices: &[Splice]) -> String {
    let start = site.bytes().start;
    let moved = |it: &Splice| Splice::new(it.bytes.start - start..it.bytes.end - start, &it.text);
    spliced(site.text(), &Vec::from_iter(splices.iter().map(moved)))
}
