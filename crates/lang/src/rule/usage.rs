//! Everything that a student's sources use, each with its line.

use super::constructs::SHAPES;
use super::imports::Path;
use super::names::NameUse;
use super::reach::{self, Callers};
use super::recursion::{self, Call};
use super::resolve::Resolver;
use super::survey::Survey;
use crate::syntax::{Tree, Unparsed};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Language, SourceText, is_header};

#[derive(Debug, Default)]
pub struct Usage {
    pub(super) paths: Vec<String>,
    pub(super) uses: Vec<Use>,
    /// What can run of it reads no variable, and calls nothing but to print a constant.
    pub is_idle: bool,
    /// It may print, at least.
    pub calls_anything: bool,
}

#[derive(Debug)]
pub struct Use {
    pub what: What,
    pub file: usize,
    pub line: usize,
    /// False for what may be the student's own, or no recursion after all. Such a use meets a
    /// `require` and does not break a `forbid`, so a doubt never costs points.
    pub is_certain: bool,
    /// False in code that nothing leads to, which meets no `require`.
    pub can_run: bool,
}

#[derive(Debug)]
pub enum What {
    Construct(&'static str),
    Header(String),
    Import(Path),
    Call(Path),
    /// A type, or a function that is passed on.
    Mention(Path),
}

impl Usage {
    /// The error says which file could not be read, and why.
    pub fn of(
        sources: &[SourceText],
        language: Language,
        callers: &Callers,
    ) -> Result<Self, String> {
        let vocabulary = crate::of(language);
        if vocabulary.grammar().parser.is_none() {
            return Err(format!("seedjudge has no grammar for {language}"));
        }
        let mut survey = Survey { conventions: vocabulary.conventions(), ..Survey::default() };
        let expanded = vocabulary.preprocess(sources);
        let mut trees = Vec::new();
        for (file, expanded) in expanded.iter().enumerate() {
            let unread = |cause: Unparsed| format!("{} {cause}", visible(&sources[file].path));
            let expanded = expanded.as_ref().map_err(|&cause| unread(cause))?;
            for (line, header) in &expanded.headers {
                survey.add(What::Header(header.clone()), file, *line, true);
            }
            trees.push(Tree::parse(&expanded.text, language).map_err(unread)?);
        }
        survey.modules.extend(sources.iter().flat_map(|it| it.path.split(['/', '.'])));
        survey.modules.extend(survey.conventions.own_roots);
        let mut is_global = vocabulary.global_finder();
        let mut headers_first: Vec<_> = trees.iter().enumerate().collect();
        headers_first.sort_by_key(|(file, _)| !is_header(&sources[*file].path));
        for (file, tree) in headers_first {
            survey.read(tree, file, &mut is_global);
        }
        let bytes = trees.iter().map(|tree| tree.text.len()).sum();
        let paths = sources.iter().map(|source| source.path.clone()).collect();
        Ok(Self { paths, ..Self::of_survey(survey, bytes, callers) })
    }

    fn of_survey(mut survey: Survey, bytes: usize, callers: &Callers) -> Self {
        for function in &mut survey.functions {
            if survey.with_defaults.contains(function.name) {
                function.arity = 0..=*function.arity.end();
            }
        }
        let reached = reach::reached(&survey, callers);
        let runs =
            |within: Option<usize>| survey.is_shapeless || within.is_none_or(|it| reached[it]);
        let constructs = std::mem::take(&mut survey.uses).into_iter();
        let placed = |(it, within): (Use, _)| Use { can_run: it.can_run && runs(within), ..it };
        let uses = constructs.map(placed).collect();
        let mut usage = Self { uses, is_idle: !survey.is_shapeless, ..Self::default() };

        let mut resolver = Resolver::new(&survey, bytes);
        let (mut certain, mut running) = (Vec::new(), Vec::new());
        for found in &survey.names {
            let can_run = !found.is_dead && runs(found.within);
            let (targets, is_certain) = resolver.targets(found);
            usage.uses.extend(resolver.uses(found, !targets.is_empty(), can_run));
            let calls = resolver.calls(found, targets, is_certain);
            certain.extend(calls.iter().filter(|call| call.is_certain));
            if can_run {
                running.extend(calls);
                usage.is_idle &= !reach::does_work(found, &survey);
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
        if survey.is_shapeless {
            let doubtful = |what| Use { what, file: 0, line: 0, is_certain: false, can_run: true };
            usage.uses.extend(SHAPES.map(What::Construct).map(doubtful));
        }
        usage.uses.sort_by_key(|it| (it.file, it.line));
        usage
    }
}
