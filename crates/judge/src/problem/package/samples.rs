//! The files that stand in for a sample's input and answer, where teams see it.

use super::data::Folder;
use super::{Package, unless_unreadable};
use crate::problem::{Problem, Sample, SampleFiles, saved};
use std::collections::BTreeSet;

const ENDINGS: [&str; 6] =
    ["interaction", "in.statement", "in.download", "ans.statement", "ans.download", "out"];

impl Package {
    pub fn read_samples(&self, data: &Folder, problem: &mut Problem) {
        let cases = problem.suite.cases.iter().filter(|it| !problem.suite.groups[it.group].hidden);
        let mut names: BTreeSet<_> = cases.map(|case| case.name.clone()).collect();
        // An interaction needs no case beside it.
        for folder in data.all().into_iter().filter(|it| it.name.starts_with("sample")) {
            let files = self.tree.list(&format!("data/{}", folder.name)).unwrap_or_default();
            let stems = files.into_iter().filter_map(|file| file.strip_suffix(".interaction"));
            names.extend(stems.map(|stem| format!("{}/{stem}", folder.name)));
        }
        for name in names {
            let has = |ending| self.tree.has(&format!("data/{name}.{ending}"));
            if self.keeps_case_files() || ENDINGS.into_iter().any(has) {
                let sample = self.sample(name, problem);
                problem.suite.samples.push(sample);
            }
        }
    }

    /// The legacy format never shows teams what an interactor is given.
    fn keeps_case_files(&self) -> bool {
        self.metadata.legacy && self.metadata.interactive
    }

    fn sample(&self, name: String, problem: &mut Problem) -> Sample {
        let file = |ending: &str| format!("data/{name}.{ending}");
        let is_private = self.keeps_case_files() || self.tree.has(&file("interaction"));
        // One that cannot be read is left out, since the next in line may be the jury's own.
        let mut first_of = |endings: &[&str]| {
            let endings = endings.iter().filter(|it| !(is_private && ["in", "ans"].contains(it)));
            let file = endings.map(|ending| file(ending)).find(|file| self.tree.has(file))?;
            let bytes = unless_unreadable(self.tree.read(&file, saved::CASE_LIMIT), problem)?;
            Some(saved::Saved::new(bytes).clean)
        };
        let interaction = first_of(&["interaction"]);
        let download = SampleFiles {
            others: Vec::new(),
            input: first_of(&["in.download", "in.statement", "in"]),
            output: first_of(&["ans.download", "out", "ans.statement", "ans"]),
            interaction: interaction.clone(),
        };
        let shown = match interaction {
            Some(_) => SampleFiles { interaction, ..SampleFiles::default() },
            None => SampleFiles {
                others: Vec::new(),
                input: first_of(&["in.statement", "in.download", "in"]),
                output: first_of(&["ans.statement", "out", "ans.download", "ans"]),
                interaction,
            },
        };
        Sample { name, shown, download }
    }
}
