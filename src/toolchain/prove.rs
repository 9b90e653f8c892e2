//! Proving a toolchain inside the sandbox, so that a broken one is `JE` and not a class's `CE`.

use super::compiler::{self, Compiler};
use super::languages::{Family, default_flags, definition, words};
use super::{Build, BuildError, Recipe, Toolchains, compile, shim};
use crate::cache::Key;
use crate::model::{Execution, Language, Limits, Program, Rand};

impl Toolchains {
    pub(super) fn find(&self, language: Language) -> Result<Compiler, BuildError> {
        let definition = definition(language);
        let linker = match definition.family {
            Family::Rustc => Some(
                self.compiler(Language::C)
                    .map_err(|error| BuildError(format!("Rust needs a linker, and {error}")))?,
            ),
            Family::Gcc | Family::Python => None,
        };
        let mut first_failure = None;
        for command in compiler::candidates(language) {
            match Compiler::inspect(language, &command, linker)
                .map_err(BuildError)
                .and_then(|found| self.prove(found))
            {
                Ok(compiler) => return Ok(compiler),
                Err(error) => {
                    first_failure = first_failure
                        .or(Some(format!("{} does not work: {error}", command.display())))
                }
            }
        }
        let missing = || {
            format!("there is no {} on PATH: {}", definition.commands[0], definition.how_to_install)
        };
        Err(BuildError(first_failure.unwrap_or_else(missing)))
    }

    /// Builds and runs the trial program, and settles on the fastest flags that can.
    fn prove(&self, mut compiler: Compiler) -> Result<Compiler, BuildError> {
        let user = rustix::process::geteuid().as_raw();
        let key = Key::of("proof", (compiler.identity, self.sandbox.isolation(), user));
        if let Some(speedups) = self.cache.get(key) {
            return Ok(Compiler { speedups, ..compiler });
        }
        let mut outcome = Ok(());
        for speedups in definition(compiler.language).speedups {
            compiler.speedups = words(speedups);
            outcome = self.trial(&compiler);
            if outcome.is_ok() {
                self.cache.put(key, &compiler.speedups);
                break;
            }
        }
        outcome.map(|()| compiler)
    }

    fn trial(&self, compiler: &Compiler) -> Result<(), BuildError> {
        let (language, limits) =
            (compiler.language, Limits { time_ms: 10_000, ..Limits::default() });
        let program = one_file(language, definition(language).trial);
        let recipe = Recipe {
            program: &program,
            flags: &default_flags(language),
            rand: Rand::Glibc,
            limits: &limits,
        };
        let finished = self.run_compiler(compiler, &recipe, &compiler.speedups, None, None)?;
        let failure = failure_of("a trial build", &finished.execution);
        let executable =
            compile::interpret(compiler, &limits, finished)?.executable.ok_or(failure)?;
        let build = Build::new(compiler, &recipe, &executable)?;
        let execution = self.sandbox.run(&build.job(&limits, &[]), b"")?.execution;
        if execution.stdout == b"ok\n" {
            Ok(())
        } else {
            Err(failure_of("a trial program", &execution))
        }
    }

    /// What the compiler has against these flags. A slip in them must not become a class's `CE`.
    pub fn objection_to(&self, language: Language, flags: &[String]) -> Option<String> {
        let (program, limits) =
            (one_file(language, definition(language).blameless), Limits::default());
        // A compiler that is missing is reported with each submission that needs it.
        let built = self
            .build(&Recipe { program: &program, flags, rand: Rand::Glibc, limits: &limits }, &[])
            .ok()?;
        built.build.is_none().then(|| first_error(&built.messages).unwrap_or_default().to_owned())
    }

    /// The object file that holds `rand`. Whichever toolchain asks first compiles it for all.
    pub(super) fn shim(&self, compiler: &Compiler, rand: Rand) -> Result<&[u8], BuildError> {
        let shim = &self.shims[rand as usize];
        if let Some(object) = shim.get() {
            return Ok(object);
        }
        let key = Key::of("shim", (compiler.identity, rand));
        let object = match self.cache.get(key) {
            Some(object) => object,
            None => {
                self.compile_shim(compiler, rand).inspect(|object| self.cache.put(key, object))?
            }
        };
        Ok(shim.get_or_init(|| object))
    }

    fn compile_shim(&self, compiler: &Compiler, rand: Rand) -> Result<Vec<u8>, BuildError> {
        let driver = compiler.linker.as_ref().unwrap_or(&compiler.path);
        let line = words(&[
            driver,
            "-xc",
            "-std=gnu17",
            "-O1",
            "-fPIC",
            "-c",
            shim::SOURCE.0,
            "-o",
            shim::OBJECT,
        ]);
        let mut job = compiler.job(&Limits::default(), [line, shim::flags(rand)].concat());
        job.files.push(shim::SOURCE);
        job.collect = &[shim::OBJECT];
        let mut finished = self.sandbox.run(&job, b"")?;
        let object = finished.collected.pop().flatten().filter(|_| finished.execution.succeeded());
        Ok(compile::read(object.ok_or_else(|| failure_of("a trial build", &finished.execution))?)?)
    }
}

fn one_file(language: Language, source: &str) -> Program {
    Program::of_one_file(language, &format!("trial.{}", language.extensions()[0]), source)
}

fn failure_of(what: &str, execution: &Execution) -> BuildError {
    let messages = String::from_utf8_lossy(&execution.stderr);
    let cause =
        first_error(&messages).map_or_else(|| format!("{:?}", execution.end), str::to_owned);
    BuildError(format!("{what} failed in the sandbox: {cause}"))
}

fn first_error(messages: &str) -> Option<&str> {
    messages.lines().find(|line| line.contains("error")).or(messages.lines().next())
}
