//! Everything that a student's sources use, each with its line.

use super::macros::Preprocessor;
use super::survey::Survey;
use super::uses::{Use, What};
use crate::model::SourceText;
use crate::model::text::visible;
use crate::syntax::{Grammar, Tree, Unparsed};

#[derive(Debug, Default)]
pub struct Usage {
    paths: Vec<String>,
    uses: Vec<Use>,
}

impl Usage {
    /// The error says which file could not be read, and why.
    pub fn of(sources: &[SourceText], grammar: Grammar) -> Result<Self, String> {
        let unread =
            |source: &SourceText, cause: Unparsed| format!("{} {cause}", visible(&source.path));
        let mut survey = Survey::default();
        let mut preprocessor =
            matches!(grammar, Grammar::C | Grammar::Cpp).then(|| Preprocessor::new(sources));
        let mut texts = Vec::new();
        for (file, source) in sources.iter().enumerate() {
            let Some(preprocessor) = &mut preprocessor else {
                texts.push(source.text.clone());
                continue;
            };
            let expanded =
                preprocessor.expand(&source.text).map_err(|cause| unread(source, cause))?;
            for (line, header) in expanded.headers {
                survey.uses.push(Use { what: What::Header(header), file, line, is_certain: true });
            }
            texts.push(expanded.text);
        }
        let trees = texts
            .iter()
            .zip(sources)
            .map(|(text, source)| Tree::parse(text, grammar).map_err(|it| unread(source, it)));
        let trees: Vec<_> = trees.collect::<Result<_, _>>()?;
        survey.modules = sources
            .iter()
            .flat_map(|it| it.path.split(['/', '.']))
            .chain(["crate", "super"])
            .collect();
        for (file, tree) in trees.iter().enumerate() {
            survey.read(tree, file);
        }
        let mut uses = survey.into_uses(grammar);
        uses.sort_by_key(|it| (it.file, it.line));
        Ok(Self { paths: sources.iter().map(|source| source.path.clone()).collect(), uses })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter()
    }

    pub(super) fn path_of(&self, found: &Use) -> &str {
        &self.paths[found.file]
    }
}
