//! A program that is ready to run.

use super::command::{self, OUTPUT};
use super::{BuildError, BuildPlan, Compiler, Variant};
use crate::harness::{Names, ProbeSet, defined_by};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{
    Description, End, Execution, Forbidden, Language, Limit, Limits, Program, SourceFile,
};
use seedjudge_sandbox::{AUTOGRADER_FOLDER, Budget, Job, Policy, Sealed, locate_programs};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

pub struct Built {
    /// Absent when the compiler rejected the program.
    pub build: Option<Arc<Build>>,
    pub messages: String,
    pub from_cache: bool,
}

/// What a solution's build keeps, so that its other builds can be made.
pub struct Origin {
    pub program: Program,
    pub(super) flags: Vec<String>,
    pub(super) variant: Variant,
    /// The probes that this build runs in place of `main`.
    pub(super) harness: Option<ProbeSet>,
    /// Why it does not build with its own `main`, though it does without.
    pub(super) main_error: Option<String>,
    pub(super) siblings: Mutex<HashMap<(Option<ProbeSet>, Variant), MadeOnce>>,
    defined: OnceLock<Option<Names>>,
}

type MadeOnce = Arc<OnceLock<Result<Sibling, BuildError>>>;

#[derive(Clone)]
pub struct Sibling {
    /// Or why nothing builds.
    pub build: Result<Arc<Build>, String>,
    /// Why a probe is not in it, by the probe's number.
    pub left_out: Arc<BTreeMap<usize, String>>,
}

impl Origin {
    pub(super) fn new(plan: BuildPlan) -> Self {
        let (program, flags) = (plan.program.clone(), plan.flags.to_vec());
        Self {
            program,
            flags,
            variant: plan.variant,
            harness: None,
            main_error: None,
            siblings: Mutex::default(),
            defined: OnceLock::new(),
        }
    }

    /// Every name that the program may define. Nothing where that is not known.
    pub fn defined(&self) -> Option<&Names> {
        let Program { files, language, .. } = &self.program;
        self.defined.get_or_init(|| defined_by(files, Some(*language))).as_ref()
    }
}

pub struct Build {
    /// Absent unless it is the first build of a solution.
    pub origin: Option<Origin>,
    /// Equal for builds that behave alike.
    pub key: Key,
    pub(crate) policy: Policy,
    pub(crate) environment: Vec<String>,
    pub(crate) command: Vec<String>,
    /// What it finds in its working folder: data, and whatever a runtime runs it from.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    /// A large file that only makes its runtime start faster.
    pub(crate) lent: Option<(&'static str, Arc<Sealed>)>,
    /// A refusal that is no fault of the program's.
    pub usual_refusal: Option<Forbidden>,
    /// Where the runtime tries out a socket by itself: what it prints when the program wanted one.
    pub(crate) network_error: Option<&'static str>,
    image: Option<Sealed>,
    /// Absent for a teacher's command.
    language: Option<Description>,
}

impl Build {
    /// Those of every language, since a program may start a script, or be linked with C.
    pub fn variables_when_typed() -> &'static [&'static str] {
        static ALL: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let all = Language::all().filter_map(|it| crate::of(it).variable_when_typed());
            Vec::from_iter(BTreeSet::from_iter(all))
        });
        &ALL
    }

    pub(super) fn new(compiler: &Compiler, plan: BuildPlan, output: &[u8]) -> io::Result<Self> {
        let language = &compiler.language;
        let sources = if language.is_compiled() { Vec::new() } else { plan.files().collect() };
        let provided =
            plan.provided.iter().filter(|file| !language.is_native() && !language.owns(&file.path));
        let owned = |file: &SourceFile| (file.path.clone(), file.bytes.clone());
        let mut files: BTreeMap<_, _> =
            plan.program.data.iter().chain(sources).chain(provided).map(owned).collect();
        if language.is_compiled() && !language.is_native() {
            files.insert(OUTPUT.to_owned(), output.to_vec());
        }
        let command =
            command::line(compiler.runner.as_deref().unwrap_or("program"), &language.run, plan);
        let contents = (Key::of_bytes(output), Key::of_files(named(&files)));
        let programs = locate_programs(plan.programs).map_err(io::Error::other)?;
        let allowed = (plan.limits.processes, plan.programs, Key::of_stamps(&programs));
        Ok(Self {
            origin: None,
            key: Key::of("build", (compiler.identity, contents, &command, allowed)),
            policy: compiler.for_running.allowing(plan.limits.processes, programs),
            environment: command::environment(
                language,
                &[("LANG", "C.UTF-8"), ("ONLINE_JUDGE", "1")],
            ),
            command,
            files,
            lent: None,
            usual_refusal: compiler.usual_refusal,
            network_error: None,
            image: language.is_native().then(|| Sealed::new(output)).transpose()?,
            language: Some(language.clone()),
        })
    }

    pub(super) fn of_command(
        tools: Key,
        policy: Policy,
        environment: Vec<String>,
        command: Vec<String>,
        files: Vec<SourceFile>,
    ) -> Self {
        let files = files.into_iter().map(|file| (file.path, file.bytes)).collect();
        Self {
            origin: None,
            key: Key::of(
                "command",
                (tools, Key::of_files(named(&files)), &command, policy.processes),
            ),
            policy,
            environment,
            command,
            files,
            lent: None,
            usual_refusal: None,
            // It may start a JVM, which tries out a socket by itself.
            network_error: Some("Operation not permitted"),
            image: None,
            language: None,
        }
    }

    /// Lays out `/autograder` as tests that were written for Gradescope find it.
    pub(super) fn add_autograder(&mut self, program: &Program) {
        let handed_in = || program.files.iter().chain(&program.data).map(SourceFile::named_bytes);
        let source = handed_in().chain(named(&self.files)).map(|file| ("source", file));
        let copies: Vec<_> = source
            .chain(handed_in().map(|file| ("submission", file)))
            .map(|(part, (path, bytes))| {
                (format!("{AUTOGRADER_FOLDER}/{part}/{path}"), bytes.to_vec())
            })
            .collect();
        self.files.extend(copies);
        self.policy.has_autograder = true;
        self.key = Key::of("with autograder", (self.key, Key::of_files(named(&self.files))));
    }

    /// Whether a refusal is the program's doing, and so may explain its failure.
    pub fn is_to_blame(&self, refusal: Forbidden, stderr: &[u8]) -> bool {
        match (refusal, self.network_error) {
            (Forbidden::Network, Some(error)) => String::from_utf8_lossy(stderr).contains(error),
            _ => Some(refusal) != self.usual_refusal,
        }
    }

    pub fn job(&self, limits: &Limits, arguments: &[String]) -> Job<'_> {
        let mut line = self.command.clone();
        if self.language.is_some() {
            line.iter_mut()
                .for_each(|word| *word = command::with_memory(word, limits.memory_bytes));
        }
        line.extend_from_slice(arguments);
        Job {
            image: self.image.as_ref(),
            environment: self.environment.clone(),
            files: named(&self.files).collect(),
            lent: self.lent.as_ref().map(|(name, file)| (*name, &**file)),
            ..Job::new(&self.policy, self.budget(limits), line)
        }
    }

    pub fn budget(&self, limits: &Limits) -> Budget {
        let Some(language) = &self.language else { return Budget::for_command(limits) };
        Budget::for_program(&Limits {
            time_ms: limits.time_ms.saturating_add(language.extra_time_ms),
            memory_bytes: limits.memory_bytes.saturating_add(language.extra_memory_mib << 20),
            ..*limits
        })
    }

    /// A runtime that keeps its own heap dies of the memory limit before the sandbox sees it.
    pub fn end_of(&self, execution: &Execution) -> End {
        let said =
            |words: &String| memchr::memmem::find(&execution.stderr, words.as_bytes()).is_some();
        match execution.end {
            End::Exited(1..) | End::Signalled(_)
                if self.language.iter().flat_map(|it| &it.out_of_memory).any(said) =>
            {
                End::Exceeded(Limit::Memory)
            }
            end => end,
        }
    }
}

fn named(files: &BTreeMap<String, Vec<u8>>) -> impl Iterator<Item = (&str, &[u8])> {
    files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
}
