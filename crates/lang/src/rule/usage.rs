//! Everything that a student's sources use, each with its line.

use super::constructs::SHAPES;
use super::macros::Preprocessor;
use super::names::NameUse;
use super::reach::{self, Callers};
use super::recursion::{self, Call};
use super::resolve::Resolver;
use super::survey::Survey;
use super::uses::{Use, What};
use crate::syntax::{Tree, Unparsed};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Language, SourceText, is_header};

#[derive(Debug, Default)]
pub struct Usage {
    paths: Vec<String>,
    uses: Vec<Use>,
    /// What can run of it reads no variable, and calls nothing but to print a constant.
    pub is_idle: bool,
    /// It may print, at least.
    pub calls_anything: bool,
}

impl Usage {
    /// The error says which file could not be read, and why.
    pub fn of(
        sources: &[SourceText],
        grammar: Language,
        callers: &Callers,
    ) -> Result<Self, String> {
        let unread =
            |source: &SourceText, cause: Unparsed| format!("{} {cause}", visible(&source.path));
        let mut survey = Survey::default();
        let mut preprocessor = matches!(grammar, Language::C | Language::Cpp)
            .then(|| Preprocessor::new(sources, grammar));
        let mut texts = Vec::new();
        for (file, source) in sources.iter().enumerate() {
            let Some(preprocessor) = &mut preprocessor else {
                texts.push(source.text.clone());
                continue;
            };
            let expanded =
                preprocessor.expand(&source.text).map_err(|cause| unread(source, cause))?;
            for (line, header) in expanded.headers {
                survey.add(What::Header(header), file, line, true);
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
        let mut headers_first: Vec<_> = trees.iter().enumerate().collect();
        headers_first.sort_by_key(|(file, _)| !is_header(&sources[*file].path));
        for (file, tree) in headers_first {
            survey.read(tree, file);
        }
        let paths = sources.iter().map(|source| source.path.clone()).collect();
        Ok(Self { paths, ..Self::of_survey(survey, grammar, callers) })
    }

    fn of_survey(mut survey: Survey, grammar: Language, callers: &Callers) -> Self {
        for function in &mut survey.functions {
            if survey.with_defaults.contains(function.name) {
                function.arity = 0..=*function.arity.end();
            }
        }
        let reached = reach::reached(&survey.functions, &survey.names, callers);
        let runs =
            |within: Option<usize>| survey.is_shapeless || within.is_none_or(|it| reached[it]);
        let constructs = std::mem::take(&mut survey.uses).into_iter();
        let placed = |(it, within): (Use, _)| Use { can_run: it.can_run && runs(within), ..it };
        let uses = constructs.map(placed).collect();
        let mut usage = Self { uses, is_idle: !survey.is_shapeless, ..Self::default() };

        let resolver = Resolver::new(&survey, grammar);
        let (mut certain, mut running) = (Vec::new(), Vec::new());
        for found in &survey.names {
            let can_run = !found.is_dead && runs(found.within);
            usage.uses.extend(resolver.uses(found, can_run));
            let calls = resolver.calls(found);
            certain.extend(calls.iter().filter(|call| call.is_certain));
            if can_run {
                running.extend(calls);
                let is_own_function = !resolver.namesakes(found.meant()).is_empty();
                usage.is_idle &= !reach::does_work(found, is_own_function);
                usage.calls_anything |= !found.name.is_declared && found.name.role != NameUse::Type;
            }
        }
        for (calls, is_certain, can_run) in [(certain, true, false), (running, false, true)] {
            if let Some(Call { file, line, .. }) = recursion::on_a_cycle(&calls, reached.len()) {
                let what = What::Construct("recursion");
                usage.uses.push(Use { what, file, line, is_certain, can_run });
            }
        }
        // Any of these may be in what the grammar could not follow.
        for what in SHAPES.into_iter().filter(|_| survey.is_shapeless).map(What::Construct) {
            usage.uses.push(Use { what, file: 0, line: 0, is_certain: false, can_run: true });
        }
        usage.uses.sort_by_key(|it| (it.file, it.line));
        usage
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter()
    }

    pub(super) fn path_of(&self, found: &Use) -> &str {
        &self.paths[found.file]
    }
}
