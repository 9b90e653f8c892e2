//! Running a compiler in the sandbox, and telling the program's faults from the machine's.

use super::compiler::Compiler;
use super::languages::{Family, default_flags, definition, words};
use super::precompiled::{Precompiled, SharedHeaders};
use super::{BuildError, Recipe, Toolchains, command, permissive, shim};
use crate::model::{End, Execution, Language, Limit, Limits, Program, Seconds, Size, SourceFile};
use crate::sandbox::{Budget, Finished, Job};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};

/// gcc appends to this file the name of each header that it reads, the system's included.
pub const HEADER_LIST: &str = ".seedjudge-headers";

/// How a tool's complaint ends when the machine, not the program, is at fault.
const MACHINE_FAULTS: [&str; 6] = [
    ": No space left on device",
    ": Disk quota exceeded",
    ": Resource temporarily unavailable",
    ": Cannot allocate memory",
    ": Killed signal terminated program cc1",
    ": Killed signal terminated program cc1plus",
];

pub struct Compiled {
    /// Absent when the program was rejected, and empty for one that runs from source.
    pub executable: Option<Vec<u8>>,
    pub messages: String,
    pub system_headers: Vec<String>,
}

impl Toolchains {
    pub(super) fn compile(
        &self,
        compiler: &Compiler,
        recipe: &Recipe,
        shared: &[SharedHeaders],
    ) -> Result<Compiled, BuildError> {
        if let Some(compiled) = self.compile_c_apart(compiler, recipe)? {
            return Ok(compiled);
        }
        let header = self.precompiled_for(recipe, shared);
        let finished = self.run_compiler(compiler, recipe, &compiler.speedups, header, None)?;
        let rejected = matches!(finished.execution.end, End::Exited(1..));
        if rejected
            && let Some(flags) = permissive::flags_for_retry(recipe, &finished.execution.stderr)
        {
            return self.compile(compiler, &Recipe { flags: &flags, ..*recipe }, shared);
        }
        // A speed-up must not change what compiles. Only gcc's can: another linker, a ready header.
        let is_gcc = definition(compiler.language).family == Family::Gcc;
        let linker_failed = || {
            ["ld returned", "linker command failed"].iter().any(|words| {
                memchr::memmem::find(&finished.execution.stderr, words.as_bytes()).is_some()
            })
        };
        if is_gcc && rejected && (header.is_some() || linker_failed()) {
            return interpret(
                compiler,
                recipe.limits,
                self.run_compiler(compiler, recipe, &[], None, None)?,
            );
        }
        let mut compiled = interpret(compiler, recipe.limits, finished)?;
        compiled
            .system_headers
            .extend(header.iter().flat_map(|header| header.system_headers.clone()));
        Ok(compiled)
    }

    /// `extern "C"` says that the C files of a C++ program are meant to be built as C.
    fn compile_c_apart(
        &self,
        compiler: &Compiler,
        recipe: &Recipe,
    ) -> Result<Option<Compiled>, BuildError> {
        const OBJECT: &str = ".seedjudge-c.o";
        let program = recipe.program;
        let (in_c, mut units): (Vec<_>, Vec<_>) =
            program.units.iter().cloned().partition(|unit| unit.ends_with(".c"));
        let is_bridge =
            |file: &SourceFile| memchr::memmem::find(&file.bytes, b"extern \"C\"").is_some();
        if in_c.is_empty() || units.is_empty() || !program.files.iter().any(is_bridge) {
            return Ok(None);
        }
        let c = self.compiler(Language::C)?;
        let line = [
            words(&[&c.path, "-r", "-nostdlib", "-fcommon", "-o", OBJECT]),
            command::preprocessor_flags(recipe),
            default_flags(Language::C),
            in_c.iter().map(|unit| command::never_an_option(unit)).collect(),
        ];
        let mut job = c.job(recipe.limits, line.concat());
        job.files.extend(
            program
                .files
                .iter()
                .map(SourceFile::named_bytes)
                .filter(|(path, _)| !path.starts_with(".seedjudge")),
        );
        job.collect = &[OBJECT, HEADER_LIST];
        let Some(object) = interpret(c, recipe.limits, self.sandbox.run(&job, b"")?)?.executable
        else {
            return Ok(None);
        };
        units.push(OBJECT.to_owned());
        let rest = Recipe { program: &Program { units, ..program.clone() }, ..*recipe };
        let finished = self.run_compiler(compiler, &rest, &[], None, Some((OBJECT, &object)))?;
        Ok(Some(interpret(compiler, recipe.limits, finished)?).filter(|it| it.executable.is_some()))
    }

    pub(super) fn run_compiler(
        &self,
        compiler: &Compiler,
        recipe: &Recipe,
        speedups: &[String],
        header: Option<&Precompiled>,
        object: Option<(&str, &[u8])>,
    ) -> Result<Finished, BuildError> {
        let mut job = compiler.job(recipe.limits, command::arguments(compiler, recipe, speedups));
        // Ours are hidden files, and a submission's own must not take their place.
        let sources =
            recipe.program.files.iter().filter(|file| !file.path.starts_with(".seedjudge"));
        job.files.extend(sources.map(SourceFile::named_bytes));
        if definition(compiler.language).family != Family::Python {
            job.files.push((shim::OBJECT, self.shim(compiler, recipe.rand)?));
        }
        job.files.extend(object);
        if let Some(header) = header {
            header.lend_to(&mut job);
        }
        job.collect = &[command::EXECUTABLE, HEADER_LIST];
        Ok(self.sandbox.run(&job, b"")?)
    }
}

impl Compiler {
    pub(super) fn job(&self, limits: &Limits, arguments: Vec<String>) -> Job<'_> {
        let mut job = Job::new(&self.for_building, Budget::for_build(limits), arguments);
        job.environment = self.environment();
        if definition(self.language).family == Family::Gcc {
            job.environment.push(format!("SUNPRO_DEPENDENCIES={HEADER_LIST}"));
            job.files.extend(shim::HEADERS);
        }
        job
    }
}

pub fn interpret(
    compiler: &Compiler,
    limits: &Limits,
    finished: Finished,
) -> Result<Compiled, BuildError> {
    let Finished { execution, collected } = finished;
    let [executable, header_list] = <[_; 2]>::try_from(collected).unwrap_or_default();
    let mut messages =
        String::from_utf8_lossy(&[&execution.stderr[..], &execution.stdout].concat()).into_owned();
    let fault = |cause: &str| Err(BuildError(format!("{} {cause}", compiler.path)));
    let executable = match execution.end {
        End::Exited(0) if definition(compiler.language).family == Family::Python => {
            Some(Vec::new())
        }
        End::Exited(0) if executable.is_none() => {
            return fault("wrote no program: check the problem's flags");
        }
        End::Exited(0) => executable.map(read).transpose()?,
        End::Exited(_) => match machine_fault(&execution) {
            Some(cause) => return fault(&format!("failed: {cause}")),
            None => None,
        },
        End::Signalled(signal) => return fault(&format!("crashed with signal {signal}")),
        End::Exceeded(Limit::Wall) => return fault("hung"),
        End::Exceeded(limit) => {
            messages.insert_str(0, &format!("error: the compiler {}\n", excess(limit, limits)));
            None
        }
    };
    Ok(Compiled { executable, messages, system_headers: system_headers(header_list)? })
}

/// A line that points into a source or quotes one is the student's text, and proves nothing.
fn machine_fault(execution: &Execution) -> Option<String> {
    let from_a_source = |line: &str| {
        let has_line_number = line.split(':').any(|part| part.parse::<u32>().is_ok());
        (has_line_number && !line.contains("fatal error: error writing")) || line.contains(" | ")
    };
    let messages = String::from_utf8_lossy(&execution.stderr);
    let mut lines =
        messages.lines().filter(|line| !from_a_source(line) && !line.starts_with("error"));
    lines
        .find(|line| MACHINE_FAULTS.iter().any(|fault| line.ends_with(fault)))
        .map(|line| line.trim().to_owned())
}

fn excess(limit: Limit, limits: &Limits) -> String {
    let budget = Budget::for_build(limits);
    match limit {
        Limit::Cpu | Limit::Wall => format!("took more than {}", Seconds(budget.cpu)),
        Limit::Memory => format!("needed more than {} of memory", Size(budget.memory)),
        Limit::Stdout | Limit::Stderr => {
            format!("printed more than {} of messages", Size(budget.output))
        }
        Limit::Disk => format!("wrote more than {} of files", Size(budget.disk)),
        Limit::Threads => format!("started more than {} threads", Budget::MAX_THREADS),
    }
}

pub fn system_headers(header_list: Option<File>) -> io::Result<Vec<String>> {
    let list = header_list.map(read).transpose()?.unwrap_or_default();
    let list = String::from_utf8_lossy(&list);
    // A name under `/dev` or `/proc` means something else to us than it did to the compiler.
    let is_system = |name: &&str| {
        name.starts_with('/') && !name.starts_with("/dev/") && !name.starts_with("/proc/")
    };
    let headers: BTreeSet<_> = list.split_whitespace().filter(is_system).collect();
    Ok(headers.into_iter().map(str::to_owned).collect())
}

pub fn read(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| bytes)
}
