//! Java: one jar for each program, and an archive of classes that shortens each start of a JVM.

use super::Java;
use super::sources::names;
use super::unit_tests::RESOURCES;
use crate::source::file_name;
use crate::syntax::Tree;
use crate::toolchain::command::{OUTPUT, words};
use crate::toolchain::trial::one_file;
use crate::toolchain::{
    Build, BuildError, BuildPlan, Building, Compiled, Compiler, Driver, HEADER_LIST, Ours,
};
use seedjudge_core::cache::Key;
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Language, Limits, SourceFile};
use seedjudge_sandbox::{Job, Sealed};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

const PACKER_SOURCE: (&str, &[u8]) = ("SeedjudgePack.java", include_bytes!("SeedjudgePack.java"));
const PACKER_CLASS: &str = ".seedjudge/SeedjudgePack.class";
const CLASS_LIST: &str = ".seedjudge-classes";
const ARCHIVE: &str = ".seedjudge.jsa";

/// For a JVM that compiles, and so is over before the optimiser could pay its way.
const SHORT_LIVED: [&str; 7] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-Xss64m",
    "-Duser.language=en",
];
/// The archive is sealed, so it needs no checksum. Moving it would touch each of its pages.
const WITH_ARCHIVE: [&str; 5] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:SharedArchiveFile=.seedjudge.jsa",
    "-XX:-VerifySharedSpaces",
    "-XX:ArchiveRelocationMode=0",
];
/// Making the archive costs about as much as it saves this many submissions.
const BREAK_EVEN: usize = 6;

impl Building for Java {
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(Javac::default())
    }
}

#[derive(Default)]
struct Javac {
    packer: Ours,
    stored_archive: OnceLock<Option<Arc<Sealed>>>,
    new_archive: OnceLock<Option<Arc<Sealed>>>,
    is_archive_wanted: AtomicBool,
}

impl Driver for Javac {
    fn attempt(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        let mut job = self.job(compiler, plan)?;
        if let Some(archive) = self.archive(compiler) {
            job.arguments.splice(1..1, words(&WITH_ARCHIVE));
            job.lent = Some((ARCHIVE, archive));
        }
        let mut compiled = compiler.run(job, plan.limits)?;
        if compiled.is_rejected() && main_class(plan)?.is_empty() {
            for file in plan.program.files.iter().filter(|file| plan.replaces(&file.path)) {
                if main_class_in(file)?.is_some() {
                    let name = file_name(&file.path);
                    let cause = format!(
                        "error: the teacher's {name} replaces the class that holds your `main`: give yours another name\n"
                    );
                    compiled.messages.insert_str(0, &cause);
                }
            }
        }
        Ok(compiled)
    }

    fn adapt(&self, compiler: &Compiler, _: BuildPlan, build: &mut Build) {
        // java.nio tries out a socket as it loads, even to read a file.
        build.network_error = Some("java.net.");
        if let Some(archive) = self.archive(compiler) {
            build.command.splice(1..1, words(&WITH_ARCHIVE));
            build.lent = Some((ARCHIVE, archive.clone()));
        }
    }

    fn expect(&self, plans: &[BuildPlan], is_cached: &dyn Fn(BuildPlan) -> bool) -> Vec<isize> {
        let unbuilt = plans.iter().filter(|&&plan| !is_cached(plan));
        self.is_archive_wanted.fetch_or(unbuilt.count() >= BREAK_EVEN, Relaxed);
        vec![0; plans.len()]
    }
}

impl Javac {
    /// The description's `build`, run by the packer in place of the `javac` command.
    fn job<'a>(
        &'a self,
        compiler: &'a Compiler,
        plan: BuildPlan<'a>,
    ) -> Result<Job<'a>, BuildError> {
        let libraries: Vec<_> =
            plan.provided.iter().map(|it| &*it.path).filter(|it| it.ends_with(".jar")).collect();
        // Never empty, or javac would look for classes among the student's files.
        let class_path = [&[".seedjudge"], &libraries[..]].concat().join(":");
        let mut as_urls: Vec<_> =
            libraries.iter().map(|it| it.replace('%', "%25").replace(' ', "%20")).collect();
        if plan.provided.iter().any(|file| file.path.starts_with(RESOURCES)) {
            as_urls.push(RESOURCES.to_owned());
        }
        let packer = [
            &format!("-Xmx{}m", (plan.limits.build_memory_bytes >> 20).max(64)),
            "-cp",
            ".seedjudge",
            "SeedjudgePack",
            OUTPUT,
            &main_class(plan)?,
            &as_urls.join(" "),
            "-cp",
            &class_path,
        ];
        let mut job = compiler.job_for(plan, [words(&SHORT_LIVED), words(&packer)].concat());
        job.arguments[0] = java_of(compiler).to_owned();
        job.files.push((PACKER_CLASS, self.packer.get(|| packer_class(compiler))?));
        Ok(job)
    }

    /// Without one, everything works and only starts more slowly.
    fn archive(&self, compiler: &Compiler) -> Option<&Arc<Sealed>> {
        let key = Key::of("class archive", compiler.identity);
        let seal = |bytes: Vec<u8>| Sealed::new(&bytes[..]).ok().map(Arc::new);
        let stored = || seal(compiler.cache.get_blob(compiler.cache.get(key)?)?);
        let new = || {
            let bytes = self.make_archive(compiler)?;
            compiler.cache.put(key, &compiler.cache.put_blob(&bytes));
            seal(bytes)
        };
        let is_wanted = cfg!(target_os = "linux") && self.is_archive_wanted.load(Relaxed);
        match self.stored_archive.get_or_init(stored) {
            None if is_wanted => self.new_archive.get_or_init(new).as_ref(),
            stored => stored.as_ref(),
        }
    }

    /// Lists the classes that javac and a typical program load, and has the JVM store them parsed.
    fn make_archive(&self, compiler: &Compiler) -> Option<Vec<u8>> {
        let (language, limits) = (&compiler.language, Limits::default());
        let program = one_file(language, language.trial.as_ref()?);
        let mut job = self.job(compiler, BuildPlan::new(language, &program, &limits)).ok()?;
        let listing = format!("-XX:DumpLoadedClassList={CLASS_LIST}");
        job.arguments.splice(1..1, words(&[&listing, "-Xshare:off", "-Drehearse=true"]));
        job.collect = &[CLASS_LIST, HEADER_LIST];
        let list = compiler.run(job, &limits).ok()?.output?;

        let (from, to) = (
            format!("-XX:SharedClassListFile={CLASS_LIST}"),
            format!("-XX:SharedArchiveFile={OUTPUT}"),
        );
        let line = [
            java_of(compiler),
            "-Xshare:dump",
            "-Xmx256m",
            "-XX:+UseG1GC",
            "-XX:ParallelGCThreads=1",
            "-XX:-UsePerfData",
            &from,
            &to,
        ];
        let mut job = compiler.job(&limits, words(&line));
        job.files.push((CLASS_LIST, &list));
        compiler.run(job, &limits).ok()?.output
    }
}

fn java_of(compiler: &Compiler) -> &str {
    compiler.runner.as_deref().unwrap_or(&compiler.path)
}

fn packer_class(compiler: &Compiler) -> Result<Vec<u8>, BuildError> {
    let mut line =
        words(&[&compiler.path, "-XDstringConcat=inline", "-d", ".seedjudge", PACKER_SOURCE.0]);
    line.extend(SHORT_LIVED.map(|flag| format!("-J{flag}")));
    compiler.build_ours(PACKER_SOURCE, line, &[PACKER_CLASS, HEADER_LIST])
}

/// The teacher's, if there is one, and else that of the student's entry.
fn main_class(plan: BuildPlan) -> Result<String, BuildError> {
    let entry = plan.units().next().and_then(|unit| plan.files().find(|file| file.path == unit));
    let found = plan.provided.iter().chain(entry).find_map(|it| main_class_in(it).transpose());
    found.unwrap_or(Ok(String::new()))
}

fn main_class_in(file: &SourceFile) -> Result<Option<String>, BuildError> {
    let Some(stem) = file_name(&file.path).strip_suffix(".java") else { return Ok(None) };
    let text = String::from_utf8_lossy(&file.bytes);
    let unparsed = |cause| BuildError::Unparsed { path: visible(&file.path), cause };
    Ok(names::main_class(&Tree::parse(&text, Language::Java).map_err(unparsed)?, stem))
}
