//! Rust: the edition, and the `rand()` of the C library that it links with.

use super::Rust;
use crate::c::build::shim::{self, Shim};
use crate::toolchain::{BuildError, BuildPlan, Building, Compiled, Compiler, Driver};
use std::sync::Arc;

const DEFAULT_EDITION: &str = "2021";

impl Building for Rust {
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(Rustc::default())
    }
}

#[derive(Default)]
struct Rustc(Shim);

impl Driver for Rustc {
    fn speedups(&self) -> &'static [&'static [&'static str]] {
        // Naming a linker turns off the bundled lld, so that is only for a host without `cc`.
        &[
            &["-Ccodegen-units=1", "-Cstrip=symbols"],
            &["-Ccodegen-units=1", "-Cstrip=symbols", "-Clinker=gcc"],
        ]
    }

    fn attempt(&self, compiler: &Compiler, plan: BuildPlan) -> Result<Compiled, BuildError> {
        let mut first = compiler.speedups.clone();
        if !plan.flags.iter().any(|flag| flag.starts_with("--edition")) {
            let edition = plan.program.edition.as_deref().unwrap_or(DEFAULT_EDITION);
            first.push(format!("--edition={edition}"));
        }
        // As an object: from an archive, the shim would lose to the C library.
        first.push(format!("-Clink-arg={}", shim::OBJECT));
        let mut job = compiler.job_for(plan, first);
        let linker = compiler.linker.as_deref().unwrap_or(compiler);
        job.files.push((shim::OBJECT, self.0.object(linker, plan.rand)?));
        compiler.run(job, plan.limits)
    }
}
