//! `import`, `use` and `using`: what they bring in, and under which names.

use crate::syntax::Node;
use std::collections::HashMap;

/// No real path has more parts, and the bound keeps a made-up one from costing quadratic time.
pub const MOST_PARTS: usize = 12;
const MOST_WILDCARDS: usize = 16;

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Imports {
    aliases: HashMap<String, Path>,
    wildcards: Vec<Path>,
}

impl Imports {
    /// Reads one statement, and returns each path that it names.
    pub fn add(&mut self, statement: Node) -> Vec<Path> {
        let mut named = Vec::new();
        let (mut prefixes, mut path): (Vec<Path>, Path) = (Vec::new(), Vec::new());
        let (mut alias, mut is_wildcard, mut is_new, mut previous) = (None, false, false, "");
        let tokens = statement.tokens().map(|it| (it.text(), it.is_named()));
        for (token, is_name) in tokens.chain([(";", false)]) {
            match token {
                "import" | "{" => prefixes.push(path.clone()),
                "*" | "namespace" => is_wildcard = true,
                "," | "}" | ";" => {
                    if is_wildcard && self.wildcards.len() < MOST_WILDCARDS {
                        self.wildcards.push(path.clone());
                    } else if is_new && let Some(last) = path.last() {
                        self.aliases
                            .insert(alias.unwrap_or(last.as_str()).to_owned(), path.clone());
                    }
                    named.extend((is_new || is_wildcard).then(|| path.clone()));
                    if token == "}" {
                        prefixes.pop();
                    }
                    path = prefixes.last().cloned().unwrap_or_default();
                    (alias, is_wildcard, is_new) = (None, false, false);
                }
                _ if !is_name => {}
                _ if previous == "as" => alias = Some(token),
                "self" => is_new = true,
                _ if path.len() < MOST_PARTS => {
                    path.push(token.to_owned());
                    is_new = true;
                }
                _ => {}
            }
            previous = token;
        }
        named
    }

    /// The full paths that `path` may stand for.
    pub fn resolve(&self, path: &[String]) -> Vec<Path> {
        if let Some(imported) = self.aliases.get(&path[0]) {
            return vec![[imported, &path[1..]].concat()];
        }
        let within = self.wildcards.iter().map(|wildcard| [wildcard, path].concat());
        [path.to_vec()].into_iter().chain(within).collect()
    }
}
