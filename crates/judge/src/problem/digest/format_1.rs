//! The settings of format 1, as the text that its digests hash. Only numbers, strings and lists
//! of them go through `Debug`, so no type of ours can change this text by being renamed or grown.

use crate::problem::scoring::{Combine, Part, Passes, Scoring, Worth};
use crate::problem::{Group, Problem, Proof};
use seedjudge_core::model::{Comparison, Language, Mode, Rand};

pub fn build_rules(problem: &Problem) -> String {
    let rand = match problem.build.rand {
        Rand::Glibc => "Glibc",
        Rand::Msvc => "Msvc",
    };
    // The default stays the same text when a language is added.
    let allow = match problem.build.allow == problem.build.ids() {
        true => "C, Cpp, Rust, Python".to_owned(),
        false => joined(&problem.build.allow, language),
    };
    // A package cannot choose its flags, so they are defaults.
    let chosen = problem.build.flags.iter().filter(|_| problem.checks.proof == Proof::Reference);
    let flags = joined(chosen, |(id, flags)| format!("{}: {flags:?}", language(id)));
    let encoding = problem.build.encoding.map_or("None".to_owned(), |encoding| {
        format!("Some(Encoding {{ name: {:?}, .. }})", encoding.name())
    });
    format!("({rand}, [{allow}], {{{flags}}}, {}, {encoding})", problem.build.repair)
}

pub fn limits(problem: &Problem) -> String {
    let limits = &problem.limits;
    format!(
        "(Limits {{ time_ms: {}, memory_bytes: {}, output_bytes: {}, build_time_ms: {}, \
         build_memory_bytes: {} }}, {:?}, {}, {:?})",
        limits.time_ms,
        limits.memory_bytes,
        limits.output_bytes,
        limits.build_time_ms,
        limits.build_memory_bytes,
        problem.inferred_time.multiplier,
        problem.inferred_time.step_ms,
        problem.suite.give_up_after,
    )
}

pub fn groups_and_scoring(problem: &Problem) -> String {
    format!("([{}], {})", joined(&problem.suite.groups, group), scoring(&problem.suite.scoring))
}

fn language(language: &Language) -> String {
    let (first, rest) = language.id().split_at(1);
    first.to_uppercase() + rest
}

fn group(group: &Group) -> String {
    format!(
        "Group {{ name: {:?}, hidden: {}, points: {:?}, all_or_nothing: {}, comparison: {}, \
         generator_args: {:?}, validator_args: ValidatorArgs {{ for_all: {:?}, by_name: {:?} }}, \
         checker_args: {:?} }}",
        group.name,
        group.hidden,
        group.points,
        group.all_or_nothing,
        comparison(&group.comparison),
        group.generator_args,
        group.validator_args.for_all,
        group.validator_args.by_name,
        group.checker_args,
    )
}

fn comparison(comparison: &Comparison) -> String {
    let mode = match comparison.mode {
        Mode::Lines => "Lines",
        Mode::Exact => "Exact",
        Mode::Tokens => "Tokens",
    };
    format!(
        "Comparison {{ mode: {mode}, ignore_case: {}, absolute_tolerance: {:?}, \
         relative_tolerance: {:?} }}",
        comparison.ignore_case, comparison.absolute_tolerance, comparison.relative_tolerance,
    )
}

fn scoring(scoring: &Scoring) -> String {
    let combine = match scoring.combine {
        Combine::Sum => "Sum",
        Combine::Average => "Average",
        Combine::Min => "Min",
        Combine::Max => "Max",
    };
    let passes = match scoring.passes {
        Passes::Always => "Always",
        Passes::IfAll => "IfAll",
        Passes::IfAny => "IfAny",
    };
    format!(
        "Scoring {{ name: {:?}, parts: [{}], combine: {combine}, passes: {passes}, \
         stops_at_failure: {}, requires: {:?}, range: {:?} }}",
        scoring.name,
        joined(&scoring.parts, part),
        scoring.stops_at_failure,
        scoring.requires,
        scoring.range,
    )
}

fn part(part: &Part) -> String {
    match part {
        Part::Group(group) => format!("Group({})", scoring(group)),
        Part::Case(index, case) => format!("Case({index}, {})", worth(*case)),
    }
}

fn worth(worth: Worth) -> String {
    match worth {
        Worth::Fixed(points) => format!("Fixed({points:?})"),
        Worth::Share(points) => format!("Share({points:?})"),
        Worth::UpTo(points) => format!("UpTo({points:?})"),
        Worth::Whole { accepted, rejected } => {
            format!("Whole {{ accepted: {accepted:?}, rejected: {rejected:?} }}")
        }
        Worth::Open { rejected } => format!("Open {{ rejected: {rejected:?} }}"),
    }
}

fn joined<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}
