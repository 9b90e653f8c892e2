//! A public case as teams see it, which need not be what it is judged with.

use seedjudge_core::model::Content;

#[derive(Clone, Debug)]
pub struct Sample {
    /// That of its case, if it has one.
    pub name: String,
    pub shown: SampleFiles,
    pub download: SampleFiles,
}

#[derive(Clone, Debug, Default)]
pub struct SampleFiles {
    pub input: Option<Content>,
    pub output: Option<Content>,
    /// The lines of an interactor, after `<`, and of a program, after `>`.
    pub interaction: Option<Content>,
    /// Its arguments, its files and what else is expected, each with what follows `NAME.`.
    pub others: Vec<(String, Content)>,
}

impl SampleFiles {
    /// Each that there is, under `name` with its ending.
    pub fn named(&self, name: &str) -> Vec<(String, Content)> {
        let files =
            [("in", &self.input), ("out", &self.output), ("interaction", &self.interaction)];
        let named =
            |(ending, file): (_, &Option<_>)| Some((format!("{name}.{ending}"), file.clone()?));
        let others = self.others.iter().map(|(rest, it)| (format!("{name}.{rest}"), it.clone()));
        files.into_iter().filter_map(named).chain(others).collect()
    }
}
