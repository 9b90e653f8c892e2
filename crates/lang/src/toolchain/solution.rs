//! The builds of one solution: with its own `main`, with a harness for each set of probes, and
//! either of those with memory checks. Each is made once, when a case first needs it.

use super::Toolchains;
use super::build::{Build, Built, Origin, Sibling};
use super::error::BuildError;
use super::plan::{BuildPlan, Variant};
use crate::harness::{Assembly, Probe, ProbeSet, blame};
use crate::unit_tests::TestSuite;
use seedjudge_core::model::{Language, Limits, SourceFile};
use seedjudge_sandbox::AUTOGRADER;
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

const FRAMEWORK_OBJECT: &str = "seedjudge_framework.o";
/// Catch2 alone takes about 20 s on a laptop.
const FRAMEWORK_TIME_MS: u64 = 300_000;

impl Toolchains {
    /// Rejected only for a fault of the solution's own, and its messages quote no probe.
    /// Where there are `probes`, a solution need not have a `main`.
    pub fn build_solution(
        &self,
        plan: BuildPlan,
        probes: &[Probe],
        needs_main: bool,
    ) -> Result<Built, BuildError> {
        let mut origin = Origin::new(plan);
        let (language, mut built) = (crate::of(plan.program.language), None);
        let runs_probes = !probes.is_empty() && language.has_harness();
        if needs_main || !runs_probes {
            let with_main = self.with_main(plan)?;
            let first_error = || blame::first_error(plan.program.language, &with_main.messages);
            origin.main_error = with_main.build.is_none().then(first_error);
            built = Some(with_main).filter(|it| it.build.is_some() || !runs_probes);
        } else if plan.variant == Variant::Plain && language.harness_checks_own_code(plan.flags) {
            // Most solutions build with their first harness and no warning, and need no other build.
            let members = members(probes, probes[0].set, plan.program.language);
            let whole = match members.first().and_then(|probe| probe.suite()) {
                Some(suite) => self.build_with_tests(&self.runner(plan, suite)?, suite, plan)?,
                None => self.with_harness(plan, &members)?.1,
            };
            if whole.build.is_some() && whole.messages.is_empty() {
                (origin.harness, built) = (Some(probes[0].set), Some(whole));
            }
        }
        let mut built = match built {
            Some(built) => built,
            None => self.with_harness(plan, &[])?.1,
        };
        if let Some(build) = built.build.as_mut().and_then(Arc::get_mut) {
            build.origin = Some(origin);
        }
        Ok(built)
    }

    /// The build of `solution` that runs this set of probes, or with no set its `main`.
    /// `plan` is for the solution's own program.
    pub fn sibling(
        &self,
        solution: &Arc<Build>,
        plan: BuildPlan,
        probes: &[Probe],
        set: Option<ProbeSet>,
    ) -> Result<Sibling, BuildError> {
        let itself = || Ok(Sibling { build: Ok(solution.clone()), left_out: Arc::default() });
        let Some(origin) = &solution.origin else { return itself() };
        if let (None, Some(error)) = (set, &origin.main_error) {
            return Ok(Sibling { build: Err(error.clone()), left_out: Arc::default() });
        }
        if plan.variant == origin.variant && set == origin.harness {
            return itself();
        }
        let slot = {
            let mut siblings = origin.siblings.lock().unwrap_or_else(PoisonError::into_inner);
            siblings.entry((set, plan.variant)).or_default().clone()
        };
        let plan = BuildPlan { flags: &origin.flags, ..plan };
        let members = set.map(|set| members(probes, set, plan.program.language));
        let make = || {
            let Built { build, messages, .. } = match members {
                Some(members) => match members.first().and_then(|probe| probe.suite()) {
                    Some(suite) => self.build_runner(plan, suite)?,
                    None => return self.with_all_that_build(plan, members),
                },
                None => self.with_main(plan)?,
            };
            let build = build.ok_or_else(|| blame::first_error(plan.program.language, &messages));
            Ok(Sibling { build, left_out: Arc::default() })
        };
        slot.get_or_init(make).clone()
    }

    /// The program as a runner of these tests. One that does not build with it fails when it runs.
    pub fn build_runner(&self, plan: BuildPlan, suite: &TestSuite) -> Result<Built, BuildError> {
        let (language, mut runner) = (crate::of(plan.program.language), self.runner(plan, suite)?);
        loop {
            let built = self.build_with_tests(&runner, suite, plan)?;
            if built.build.is_some()
                || !language.leave_out_unbuilt(&mut runner, suite, &built.messages)
            {
                return Ok(built);
            }
        }
    }

    fn build_with_tests(
        &self,
        runner: &Assembly,
        suite: &TestSuite,
        plan: BuildPlan,
    ) -> Result<Built, BuildError> {
        let mut built = self.build_assembly(runner, plan)?;
        let names_it =
            |file: &SourceFile| memchr::memmem::find(&file.bytes, AUTOGRADER.as_bytes()).is_some();
        if suite.files.iter().chain(plan.provided).any(names_it)
            && let Some(build) = built.build.as_mut().and_then(Arc::get_mut)
        {
            build.add_autograder(plan.program);
        }
        Ok(built)
    }

    fn runner(&self, plan: BuildPlan, suite: &TestSuite) -> Result<Assembly, BuildError> {
        let mut assembly = Assembly::of(plan);
        crate::of(plan.program.language).add_runner(&mut assembly, suite);
        if let Some(program) = &assembly.framework {
            let bytes =
                self.object_of(BuildPlan { program, flags: &assembly.problem_flags, ..plan })?;
            assembly.program.files.push(SourceFile { path: FRAMEWORK_OBJECT.into(), bytes });
            assembly.program.units.push(FRAMEWORK_OBJECT.into());
        }
        Ok(assembly)
    }

    fn with_main(&self, plan: BuildPlan) -> Result<Built, BuildError> {
        if !plan.provided.is_empty() {
            let mut assembly = Assembly::of(plan);
            if crate::of(plan.program.language).fit_provided(&mut assembly) {
                return self.build_assembly(&assembly, plan);
            }
        }
        self.build(plan)
    }

    fn build_assembly(&self, assembly: &Assembly, plan: BuildPlan) -> Result<Built, BuildError> {
        let Assembly { program, libraries, problem_flags, flags, .. } = assembly;
        let flags = &[&problem_flags[..], flags].concat();
        self.build(BuildPlan { program, provided: libraries, flags, ..plan })
    }

    /// Before a student loses every case: the simplest call must build with any program that does.
    fn prove_harness(&self, plan: BuildPlan) -> Result<(), BuildError> {
        let probe = Probe::simplest();
        let (_, built) =
            self.with_harness(BuildPlan { variant: Variant::Plain, ..plan }, &[&probe])?;
        match built.build {
            Some(_) => Ok(()),
            None => {
                Err(BuildError::Harness(blame::first_error(plan.program.language, &built.messages)))
            }
        }
    }

    /// Leaves out the probes that the compiler objects to, so that they cost no other its verdict.
    fn with_all_that_build(
        &self,
        plan: BuildPlan,
        mut probes: Vec<&Probe>,
    ) -> Result<Sibling, BuildError> {
        let mut left_out = BTreeMap::new();
        loop {
            let (assembly, built) = self.with_harness(plan, &probes)?;
            if let Some(build) = built.build {
                return Ok(Sibling { build: Ok(build), left_out: left_out.into() });
            }
            let mut blamed = blame::of_errors(&assembly, &probes, &built.messages);
            if blamed.is_empty() && probes.len() > 1 {
                for probe in &probes {
                    let (_, alone) = self.with_harness(plan, &[probe])?;
                    blamed.extend(alone.build.is_none().then(|| {
                        (probe.number, blame::first_error(plan.program.language, &alone.messages))
                    }));
                }
            }
            probes.retain(|probe| !blamed.contains_key(&probe.number));
            let is_stuck = blamed.is_empty() || probes.is_empty();
            left_out.extend(blamed);
            if is_stuck {
                self.prove_harness(plan)?;
                return Ok(Sibling {
                    build: Err(blame::first_error(plan.program.language, &built.messages)),
                    left_out: left_out.into(),
                });
            }
        }
    }

    fn with_harness(
        &self,
        plan: BuildPlan,
        probes: &[&Probe],
    ) -> Result<(Assembly, Built), BuildError> {
        let mut assembly = Assembly::of(plan);
        crate::of(plan.program.language).add_harness(&mut assembly, probes);
        let built = self.build_assembly(&assembly, plan)?;
        Ok((assembly, built))
    }

    /// A test framework, compiled once however many ask for it at the same time.
    fn object_of(&self, plan: BuildPlan) -> Result<Vec<u8>, BuildError> {
        let flags = [plan.flags, &["-O0", "-w", "-c"].map(String::from)].concat();
        let limits = Limits { build_time_ms: FRAMEWORK_TIME_MS, ..Limits::default() };
        let plan = BuildPlan {
            provided: &[],
            variant: Variant::Plain,
            flags: &flags,
            limits: &limits,
            ..plan
        };
        let slot = {
            let mut objects = self.objects.lock().unwrap_or_else(PoisonError::into_inner);
            objects.entry(plan.key()).or_default().clone()
        };
        let compile = || {
            let (compiled, _) = self.compile(plan)?;
            compiled.output.ok_or_else(|| {
                BuildError::Framework(blame::first_error(plan.program.language, &compiled.messages))
            })
        };
        slot.get_or_init(compile).clone()
    }
}

fn members(probes: &[Probe], set: ProbeSet, language: Language) -> Vec<&Probe> {
    probes.iter().filter(|probe| probe.set == set && probe.text(language).is_some()).collect()
}
