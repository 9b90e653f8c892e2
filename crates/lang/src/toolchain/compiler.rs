//! A language's commands as this machine has them, and running them in the sandbox.

use super::command::{self, OUTPUT};
use super::installed::Installed;
use super::{BuildError, BuildPlan, Compiled, HEADER_LIST};
use crate::diagnose::errors::complaint;
use seedjudge_core::cache::{Cache, Key};
use seedjudge_core::model::{Description, Forbidden, Limits, SourceFile};
use seedjudge_sandbox::{Budget, Job, Policy, Sandbox};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// These change when a library or a header is installed or upgraded.
const SYSTEM_STAMPS: [&str; 3] = ["/etc/ld.so.cache", "/usr/include", "/usr/local/include"];

pub struct Compiler {
    pub language: Description,
    pub path: String,
    pub version: String,
    /// The command that runs a program, unless that is an executable.
    pub(crate) runner: Option<String>,
    /// Changes whenever the same source might build differently.
    pub(crate) identity: Key,
    pub(crate) linker: Option<Arc<Compiler>>,
    pub(crate) speedups: Vec<String>,
    /// What its runtime is refused whatever the program, as a JVM is the list of users.
    pub(crate) usual_refusal: Option<Forbidden>,
    pub(crate) for_building: Policy,
    pub(crate) for_running: Policy,
    pub(crate) sandbox: Arc<Sandbox>,
    pub(crate) cache: Arc<Cache>,
}

impl Compiler {
    pub(crate) fn new(
        language: &Description,
        installed: Installed,
        linker: Option<Arc<Self>>,
        sandbox: &Arc<Sandbox>,
        cache: &Arc<Cache>,
    ) -> Result<Self, BuildError> {
        let runner = match &language.run[0] {
            _ if language.is_native() => None,
            name if name == language.first_command() => Some(installed.clone()),
            name => Some(installed.companion(name)?),
        };
        let Installed { path, version, .. } = &installed;
        let commands = [&installed]
            .into_iter()
            .chain(&runner)
            .flat_map(|it| it.packages.iter().chain([&it.real]))
            .map(AsRef::as_ref);
        let stamps = Key::of_stamps(SYSTEM_STAMPS.iter().map(Path::new).chain(commands));
        let linker_identity = linker.as_ref().map(|linker| linker.identity);
        let mut for_running =
            runner.as_ref().map_or_else(|| installed.libraries(), Installed::to_run);
        for_running.extend(language.readable.iter().map(PathBuf::from));
        let for_linking = linker.iter().flat_map(|linker| linker.for_building.readable.clone());
        let for_building =
            installed.to_build().into_iter().chain(for_linking).chain(for_running.clone());
        let runner = runner.map(|runner| runner.path.to_string_lossy().into_owned());
        Ok(Self {
            language: language.clone(),
            path: path.to_string_lossy().into_owned(),
            version: version.clone(),
            identity: Key::of(
                "compiler",
                (language, path, &runner, version, stamps, linker_identity),
            ),
            runner,
            speedups: Vec::new(),
            usual_refusal: None,
            for_building: Policy::compiler(for_building),
            for_running: Policy::program(for_running),
            linker,
            sandbox: sandbox.clone(),
            cache: cache.clone(),
        })
    }

    /// A job that writes [`OUTPUT`]. Its messages are in English, since hints are read from them.
    pub(crate) fn job(&self, limits: &Limits, arguments: Vec<String>) -> Job<'_> {
        let tools = [self].into_iter().chain(self.linker.as_deref());
        let folders: String =
            tools.filter_map(|tool| Some(format!("{}:", tool.path.rsplit_once('/')?.0))).collect();
        let mut job = Job::new(&self.for_building, Budget::for_build(limits), arguments);
        let path = format!("{folders}/usr/bin:/bin");
        job.environment = command::environment(&self.language, &[("PATH", &path), ("LC_ALL", "C")]);
        job.collect = &[OUTPUT, HEADER_LIST];
        job
    }

    /// The description's `build`, with `first` ahead of its arguments.
    pub(crate) fn job_for<'a>(&'a self, plan: BuildPlan<'a>, first: Vec<String>) -> Job<'a> {
        let mut job = self.job(plan.limits, command::line(&self.path, &self.language.build, plan));
        job.arguments.splice(1..1, first);
        job.files.extend(plan.files().map(SourceFile::named_bytes));
        if !self.language.is_compiled() {
            job.collect = &[HEADER_LIST];
        }
        job
    }

    /// Builds a source of ours, which gets none of a problem's flags. A failure is the machine's.
    pub(crate) fn build_ours(
        &self,
        source: (&str, &[u8]),
        line: Vec<String>,
        collect: &'static [&'static str],
    ) -> Result<Vec<u8>, BuildError> {
        let (key, limits) = (Key::of("ours", (self.identity, &line)), Limits::default());
        if let Some(output) = self.cache.get(key) {
            return Ok(output);
        }
        let job = Job { files: vec![source], collect, ..self.job(&limits, line) };
        let Compiled { output, messages, .. } = self.run(job, &limits)?;
        let output =
            output.ok_or_else(|| BuildError::TrialBuild(complaint(self.language.id, &messages)))?;
        self.cache.put(key, &output);
        Ok(output)
    }

    pub(crate) fn run(&self, job: Job, limits: &Limits) -> Result<Compiled, BuildError> {
        Compiled::of(&self.path, limits, self.sandbox.run(&job, b"")?)
    }
}

/// Code of ours that builds are given, made by the first build that needs it. A failure is not
/// kept, since it may pass.
#[derive(Default)]
pub struct Ours(OnceLock<Vec<u8>>);

impl Ours {
    pub fn get(
        &self,
        build: impl FnOnce() -> Result<Vec<u8>, BuildError>,
    ) -> Result<&[u8], BuildError> {
        match self.0.get() {
            Some(built) => Ok(built),
            None => build().map(|built| &self.0.get_or_init(|| built)[..]),
        }
    }
}
