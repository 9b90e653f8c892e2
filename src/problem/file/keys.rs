//! Every key of the problem file, and the nearest one to a key that is not there.

/// A kind of table in the problem file.
#[derive(Debug, PartialEq, Eq)]
pub struct Section {
    /// Where its keys go, to finish a sentence.
    place: &'static str,
    pub keys: &'static [&'static str],
}

pub const TOP: Section = Section {
    place: "at the top, before any [table]",
    keys: &[
        "format",
        "title",
        "statement",
        "reference",
        "rand",
        "seeds",
        "cases",
        "points",
        "generator",
        "generator_args",
        "validator",
        "interactor",
        "support",
        "allow",
        "give_up_after",
        "encoding",
        "repair",
        "limits",
        "compare",
        "languages",
        "group",
        "mistake",
    ],
};
pub const LIMITS: Section = Section {
    place: "under [limits]",
    keys: &["time", "memory", "output", "build_time", "build_memory"],
};
pub const COMPARE: Section = Section {
    place: "under [compare]",
    keys: &[
        "mode",
        "ignore_case",
        "float_tolerance",
        "float_absolute_tolerance",
        "float_relative_tolerance",
        "args",
        "checker",
        "protocol",
    ],
};
/// All but the last two: one checker judges every group.
pub const GROUP_COMPARE: Section = Section {
    place: "under [group.compare]",
    keys: COMPARE.keys.split_at(COMPARE.keys.len() - 2).0,
};
pub const LANGUAGES: Section =
    Section { place: "as in [languages.c]", keys: &["c", "cpp", "rust", "python"] };
pub const LANGUAGE: Section = Section { place: "under [languages.c] or another", keys: &["flags"] };
pub const GROUP: Section = Section {
    place: "under a [[group]]",
    keys: &["name", "hidden", "points", "seeds", "cases", "generator_args", "scoring", "compare"],
};
pub const MISTAKE: Section = Section { place: "under a [[mistake]]", keys: &["source", "hint"] };

impl Section {
    /// What to do about a key that this section does not have.
    pub fn advice(&self, unknown: &str) -> String {
        let sections = [self, &TOP, &LIMITS, &COMPARE, &GROUP, &MISTAKE, &LANGUAGE, &LANGUAGES];
        let known = sections.into_iter().flat_map(|it| it.keys.iter().map(move |key| (it, *key)));
        let spelling: String = unknown.to_lowercase().chars().take(64).collect();
        let likeness = |key| strsim::jaro_winkler(&spelling, key);
        // Of equals the last one wins, which must be this section's own.
        let nearest = known.rev().max_by(|(_, a), (_, b)| likeness(a).total_cmp(&likeness(b)));
        match nearest.filter(|(_, key)| likeness(key) > 0.75) {
            Some((section, key)) if section == self => format!("the closest is `{key}`"),
            Some((section, key)) if key == unknown => format!("`{key}` belongs {}", section.place),
            Some((section, key)) => format!("the closest is `{key}`, {}", section.place),
            None => format!("the settings here are {}", self.keys.join(", ")),
        }
    }
}
