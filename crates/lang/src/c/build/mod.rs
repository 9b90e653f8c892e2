//! What only C and C++ need: the `rand()` shim, second tries, and precompiled headers.

pub mod channel;
mod flags;
mod includes;
mod leaks;
pub mod left_out;
mod permissive;
mod precompiled;
pub mod shim;

use super::CFamily;
use crate::diagnose::Kind;
use crate::toolchain::command::{OUTPUT, never_an_option, words};
use crate::toolchain::{
    Build, BuildError, BuildPlan, Building, Compiled, Compiler, Driver, Ours, Variant,
};
use precompiled::SharedHeaders;
use seedjudge_core::model::{Language, SourceFile};
use seedjudge_sandbox::{AddressSpace, Job};
use shim::Shim;
use std::sync::Arc;

/// The first stands for the newest standard of C++ that the compiler has.
const NEWEST: [&str; 2] = ["-std=newest", "-O2"];
/// Newest first. Before gcc 10, C++20 had only its working name.
const STANDARDS: [&str; 4] = ["gnu++26", "gnu++23", "gnu++20", "gnu++2a"];
const C_OBJECT: &str = ".seedjudge-c.o";

impl Building for CFamily {
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(Gcc::default())
    }

    /// For the shim.
    fn variable_when_typed(&self) -> Option<&'static str> {
        Some("SEEDJUDGE_TYPED=1")
    }

    fn package_flags(&self) -> Option<Vec<String>> {
        (*self == Self::Cpp).then(|| words(&NEWEST))
    }

    fn meanings_of(&self, flags: &[String]) -> Vec<Vec<String>> {
        let meaning = |standard| words(&[&format!("-std={standard}"), NEWEST[1]]);
        if flags == NEWEST { STANDARDS.map(meaning).into() } else { Vec::new() }
    }
}

#[derive(Default)]
struct Gcc {
    shim: Shim,
    leak_finder: Ours,
    channel: Ours,
    headers: SharedHeaders,
}

impl Driver for Gcc {
    fn speedups(&self) -> &'static [&'static [&'static str]] {
        &[
            &["-pipe", "-fuse-ld=gold", "-fno-use-linker-plugin"],
            &["-pipe", "-fuse-ld=lld"],
            &["-pipe"],
        ]
    }

    fn attempt(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        compiler.run(self.job(compiler, plan, &compiler.speedups)?, plan.limits)
    }

    fn compile(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        let shared = self.headers.take(plan);
        let flags = flags::of_variant(plan);
        let plan = BuildPlan { flags: &flags, ..plan };
        if let Some(compiled) = self.compile_c_apart(compiler, plan)? {
            return Ok(compiled);
        }
        let header = shared.as_ref().and_then(|shared| shared.precompiled(compiler, plan));
        let mut job = self.job(compiler, plan, &compiler.speedups)?;
        if let Some(header) = header {
            header.lend_to(&mut job);
        }
        let mut compiled = compiler.run(job, plan.limits)?;
        compiled.system_headers.extend(header.iter().flat_map(|it| it.system_headers.clone()));
        if !compiled.is_rejected() {
            let wanted = left_out::wanted_by_harness(plan.program);
            let fuller = self.compile_with_left_out(compiler, plan, &wanted)?;
            return Ok(fuller.filter(|it| !it.is_rejected()).unwrap_or(compiled));
        }
        let said = crate::of(plan.language.id).diagnostics(&compiled.messages);
        if let Some(flags) = permissive::flags_for_retry(plan, &said) {
            return self
                .compile(compiler, BuildPlan { flags: &flags, variant: Variant::Plain, ..plan });
        }
        // A speed-up must not change what compiles, and another linker or a ready header could.
        if header.is_some() || said.iter().any(|it| it.kind == Kind::LinkFailed) {
            compiled = compiler.run(self.job(compiler, plan, &[])?, plan.limits)?;
        }
        if compiled.is_rejected() && said.iter().any(|it| it.kind == Kind::UndefinedSymbol) {
            let sources = left_out::of(plan.program);
            return Ok(self.compile_with_left_out(compiler, plan, &sources)?.unwrap_or(compiled));
        }
        Ok(compiled)
    }

    fn adapt(&self, _: &Compiler, plan: BuildPlan, build: &mut Build) {
        if flags::of_variant(plan).iter().any(|flag| flag.starts_with("-fsanitize=")) {
            build.policy.address_space = AddressSpace::Sanitized;
            // Its own leak checker needs ptrace. Catching an abort gives a failed check its line.
            let more = if plan.variant == Variant::LeakChecked { leaks::OPTIONS } else { "" };
            build.environment.push(format!("ASAN_OPTIONS=detect_leaks=0:handle_abort=1{more}"));
        }
    }

    fn expect(&self, plans: &[BuildPlan], is_cached: &dyn Fn(BuildPlan) -> bool) -> Vec<isize> {
        self.headers.choose_for(plans, is_cached)
    }
}

impl Gcc {
    /// `speedups` come before the plan's flags, so that the problem's author has the last word.
    fn job<'a>(
        &'a self,
        compiler: &'a Compiler,
        plan: BuildPlan<'a>,
        speedups: &[String],
    ) -> Result<Job<'a>, BuildError> {
        // Ahead of the sources, or a huge global array would push the shim's state out of reach.
        let mut first = [speedups, &flags::of_sources(plan), &words(&[shim::OBJECT])].concat();
        let has_channel = plan.flags.iter().any(|flag| flag == channel::FLAG);
        first.extend(has_channel.then(|| channel::OBJECT.to_owned()));
        let mut job = compiler.job_for(plan, first);
        // Reading libm takes a fifth of a link. A tuned build that fails to link is made again plainly.
        if speedups.is_empty() || plan.mentions("math") {
            job.arguments.push("-lm".to_owned());
        }
        shim::add_headers(&mut job);
        job.files.push((shim::OBJECT, self.shim.object(compiler, plan.rand)?));
        if has_channel {
            job.files.push((channel::OBJECT, self.channel.get(|| channel::compile(compiler))?));
        }
        if plan.flags.iter().any(|flag| flag == leaks::OBJECT) {
            job.files.push((leaks::OBJECT, self.leak_finder.get(|| leaks::compile(compiler))?));
        }
        Ok(job)
    }

    /// An `#include "add.c"` under `#if 0` leaves `add.c` to be built as a unit. Nothing if there is
    /// no such source, or if it brings errors of its own, as one for another system would.
    fn compile_with_left_out(
        &self,
        compiler: &Compiler,
        plan: BuildPlan,
        sources: &[&SourceFile],
    ) -> Result<Option<Compiled>, BuildError> {
        if sources.is_empty() {
            return Ok(None);
        }
        let marked = left_out::marked(plan.program, sources);
        let job = self.job(compiler, BuildPlan { program: &marked, ..plan }, &[])?;
        let unread = left_out::unread(sources, &compiler.run(job, plan.limits)?.messages);
        if unread.is_empty() {
            return Ok(None);
        }
        let mut program = plan.program.clone();
        program.units.extend(unread);
        let compiled = self
            .compile(compiler, BuildPlan { program: &program, variant: Variant::Plain, ..plan })?;
        let said = crate::of(plan.language.id).diagnostics(&compiled.messages);
        let has_other_errors =
            said.iter().any(|it| it.is_error() && it.kind != Kind::UndefinedSymbol);
        Ok(if compiled.is_rejected() && has_other_errors { None } else { Some(compiled) })
    }

    /// `extern "C"` says that the C files of a C++ program are meant to be built as C. Nothing if
    /// that does not apply or does not work, and they are then built as C++.
    fn compile_c_apart(
        &self,
        compiler: &Compiler,
        plan: BuildPlan,
    ) -> Result<Option<Compiled>, BuildError> {
        let is_c = |unit: &&str| unit.ends_with(".c");
        let in_c: Vec<_> = plan.units().filter(is_c).map(never_an_option).collect();
        if plan.language.id != Language::Cpp || in_c.is_empty() || !plan.mentions("extern \"C\"") {
            return Ok(None);
        }
        let start = words(&[&compiler.path, "-r", "-nostdlib", "-fcommon", "-o", OUTPUT, "-xc"]);
        let line = [start, flags::of_sources(plan), words(&["-std=gnu17", "-O2"]), in_c];
        let mut job = compiler.job(plan.limits, line.concat());
        job.files.extend(plan.files().map(SourceFile::named_bytes));
        shim::add_headers(&mut job);
        let Some(object) = compiler.run(job, plan.limits)?.output else { return Ok(None) };

        let mut rest = plan.program.clone();
        rest.units.retain(|unit| !is_c(&unit.as_str()));
        rest.units.push(C_OBJECT.to_owned());
        let mut job = self.job(compiler, BuildPlan { program: &rest, ..plan }, &[])?;
        job.files.push((C_OBJECT, &object));
        let compiled = compiler.run(job, plan.limits)?;
        Ok(if compiled.is_rejected() { None } else { Some(compiled) })
    }
}
