//! The settings that a student's copy of a problem needs in order to judge alike.

use seedjudge_core::toml_file::AnyCase;
use seedjudge_judge::problem::keys::{
    CompareTable, FORMAT, LimitsTable, ProblemFile, Prompts, SandboxTable,
};
use seedjudge_judge::problem::values::{
    Amount, Bytes, EncodingName, ProcessCount, ProgramNames, Time, Tolerance, Words,
};
use seedjudge_judge::problem::{Group, Problem, languages};

pub fn top_level(Problem { title, build, limits, suite, .. }: &Problem) -> ProblemFile {
    let allow: Vec<_> = build.allow.iter().map(|it| it.id().to_owned().into()).collect();
    let hand_in: Vec<_> = build.hand_in.iter().map(|it| it.clone().into()).collect();
    // A limit that is written down would replace a command's own default.
    let of_command = suite.commands().next().map_or(*limits, |command| command.limits);
    ProblemFile {
        format: Some(FORMAT),
        title: Some(title.clone()),
        rand: Some(AnyCase(build.rand)),
        allow: Some(allow.into()),
        hand_in: (!hand_in.is_empty()).then(|| hand_in.into()),
        repair: Some(build.repair),
        encoding: build.encoding.map(EncodingName),
        give_up_after: suite.give_up_after.and_then(|count| count.try_into().ok()),
        limits: Some(LimitsTable {
            time: (of_command.time_ms == limits.time_ms).then_some(Time(limits.time_ms)),
            memory: (of_command.memory_bytes == limits.memory_bytes)
                .then_some(Bytes(limits.memory_bytes)),
            output: Some(Bytes(limits.output_bytes)),
            build_time: Some(Time(limits.build_time_ms)),
            build_memory: Some(Bytes(limits.build_memory_bytes)),
            processes: (limits.processes > 1).then_some(ProcessCount(limits.processes)),
        }),
        sandbox: (!build.programs.is_empty())
            .then(|| SandboxTable { programs: Some(ProgramNames(build.programs.clone())) }),
        languages: Some(languages::tables(build)),
        ..ProblemFile::default()
    }
}

pub fn comparison(
    Group { comparison, extract, ignores_prompts, checker_args, .. }: &Group,
) -> CompareTable {
    CompareTable {
        mode: Some(AnyCase(comparison.mode)),
        ignore_case: Some(comparison.ignore_case),
        float_absolute_tolerance: comparison.absolute_tolerance.map(Amount).map(Tolerance),
        float_relative_tolerance: comparison.relative_tolerance.map(Amount).map(Tolerance),
        extract: extract.as_ref().map(|pattern| pattern.as_str().to_owned().into()),
        prompts: ignores_prompts.then(|| AnyCase(Prompts::Ignore).into()),
        args: (!checker_args.is_empty()).then(|| Words(checker_args.clone()).into()),
        ..CompareTable::default()
    }
}
