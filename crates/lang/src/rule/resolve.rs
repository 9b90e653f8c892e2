//! The second pass, which tells the student's own names from a library's, and finds the calls.

use super::functions::Function;
use super::names::NameUse;
use super::recursion::{self, Call, MOST_NAMESAKES};
use super::survey::{Found, Survey};
use super::uses::{Use, What};
use seedjudge_core::model::Language;
use std::collections::{HashMap, HashSet};

pub struct Resolver<'s, 't> {
    survey: &'s Survey<'t>,
    grammar: Language,
    bound: HashSet<&'t str>,
    by_name: HashMap<&'t str, Vec<(usize, &'s Function<'t>)>>,
}

impl<'s, 't> Resolver<'s, 't> {
    pub fn new(survey: &'s Survey<'t>, grammar: Language) -> Self {
        let bound = survey.names.iter().filter(|it| it.name.role == NameUse::Bound);
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (index, function) in survey.functions.iter().enumerate() {
            by_name.entry(function.name).or_default().push((index, function));
        }
        by_name.values_mut().for_each(|namesakes| namesakes.truncate(MOST_NAMESAKES));
        Self { survey, grammar, bound: bound.map(|it| it.name.text).collect(), by_name }
    }

    pub fn namesakes(&self, name: &str) -> &[(usize, &'s Function<'t>)] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// One for each thing that the name may stand for. None where it is a variable.
    pub fn uses(&self, found: &Found, can_run: bool) -> Vec<Use> {
        let &Found { ref name, file, line, .. } = found;
        let Some(is_own) = self.is_own(found) else { return Vec::new() };
        let may_be_own = found.is_misread && self.bound.contains(name.text);
        let is_certain = !is_own && !may_be_own && !name.is_lookalike;
        let mut paths = found.paths.clone();
        // C++ finds `std::sort` by its arguments, even with no `using`.
        if self.grammar == Language::Cpp && !name.is_member {
            paths.push(vec!["std".to_owned(), name.text.to_owned()]);
        }
        let what = if matches!(name.role, NameUse::Call(_)) { What::Call } else { What::Mention };
        paths
            .into_iter()
            .map(|it| Use { what: what(it), file, line, is_certain, can_run })
            .collect()
    }

    /// The calls of the student's own functions that the name may make.
    pub fn calls(&self, found: &Found) -> Vec<Call> {
        let &Found { ref name, file, line, within: Some(from), .. } = found else {
            return Vec::new();
        };
        let (targets, is_certain) = match name.role {
            _ if self.is_librarys(found) => return Vec::new(),
            // A C++ lambda that is handed itself.
            NameUse::Call(_) if name.text == "self" && self.is_parameter(found) => {
                (vec![from], false)
            }
            NameUse::Call(_) => self.targets(found),
            // As in `map(size, children)`, and in `int rest(sum(n))`, which reads as a prototype.
            NameUse::Value | NameUse::Type if self.may_pass_function(found) => {
                (self.targets(found).0, false)
            }
            _ => return Vec::new(),
        };
        let is_certain = is_certain && !found.is_misread;
        targets.into_iter().map(|to| Call { from, to, file, line, is_certain }).collect()
    }

    fn may_pass_function(&self, Found { name, .. }: &Found) -> bool {
        !self.survey.variables.contains(name.text)
            && !self.survey.types.contains(name.text)
            && (!name.is_member || self.grammar == Language::Python && name.path[0] == "self")
    }

    fn caller(&self, found: &Found) -> Option<&Function<'t>> {
        found.within.map(|function| &self.survey.functions[function])
    }

    fn targets(&self, found: &Found) -> (Vec<usize>, bool) {
        let namesakes = self.namesakes(found.name.text);
        recursion::targets(&found.name, self.caller(found), namesakes, self.grammar)
    }

    fn is_parameter(&self, found: &Found) -> bool {
        found.name.path.len() == 1
            && self.caller(found).is_some_and(|it| it.parameters.contains(found.name.text))
    }

    fn is_librarys(&self, found: &Found) -> bool {
        let root = found.paths[0][0].as_str();
        let is_students = self.bound.contains(root)
            || self.survey.modules.contains(root)
            || ["", "self", "Self", "this"].contains(&root);
        found.paths[0].len() > 1 && !is_students && self.grammar != Language::C
    }

    fn is_own(&self, found: &Found) -> Option<bool> {
        let (name, path, types) = (&found.name, &found.paths[0], &self.survey.types);
        Some(match name.role {
            // The parser may have taken a call for a declaration.
            NameUse::Bound if found.is_misread => true,
            NameUse::Bound => return None,
            _ if self.is_librarys(found) => false,
            NameUse::Value if name.path.len() > 1 || self.bound.contains(name.text) => return None,
            NameUse::Value => false,
            // In C++, `vector<int> v(count)` reads as a prototype that takes a `count`.
            NameUse::Type if name.is_bare_parameter => self.bound.contains(name.text),
            NameUse::Type => types.contains(name.text),
            NameUse::Call(_) => {
                let is_field = name.is_member && self.grammar == Language::C;
                let is_from_own_file = path.len() > 1
                    && self.survey.modules.contains(path[0].as_str())
                    && !self.namesakes(name.text).is_empty();
                !self.targets(found).0.is_empty()
                    || self.is_parameter(found)
                    || is_field
                    || is_from_own_file
                    || types.contains(name.text)
            }
        })
    }
}
