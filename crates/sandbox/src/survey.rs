//! Trying each layer for real, and saying what the ones that work add up to.

use super::{Budget, Job, Layers, Policy, Sandbox, SandboxError, USUAL_FOLDERS, confine};
use seedjudge_core::model::{Execution, Limits};
use serde::Serialize;
use std::{fs::Permissions, io::Write, os::unix::fs::PermissionsExt};

#[derive(Debug, Serialize)]
pub struct Survey {
    pub layers: Vec<LayerTrial>,
    pub guarantees: Vec<Guarantee>,
}

#[derive(Debug, Serialize)]
pub struct LayerTrial {
    pub name: &'static str,
    pub works: bool,
    pub detail: String,
}

#[derive(Debug, Serialize)]
pub struct Guarantee {
    pub name: &'static str,
    pub strength: Strength,
    /// What is missing, and what to do about it.
    pub advice: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Enforced,
    Approximate,
    Absent,
}

const READ_THE_FILE: &str = r#"read -r line < "$0""#;
const WRITE_OUTSIDE: &str = ": >> /proc/none";
const SIGNAL_THE_LAUNCHER: &str = "kill -0 $PPID";

impl Survey {
    pub fn take() -> Self {
        let offered = confine::offered(Layers::wanted());
        let only = Layers::NONE;
        let trials = [
            ("landlock", Layers { landlock: offered.landlock, ..only }, READ_THE_FILE),
            ("namespaces", Layers { namespaces: offered.namespaces, ..only }, READ_THE_FILE),
            ("seccomp", Layers { seccomp: offered.seccomp, ..only }, SIGNAL_THE_LAUNCHER),
        ];
        let layers = trials.map(|(name, alone, script)| LayerTrial::run(name, alone, script));
        let working = Layers {
            landlock: if layers[0].works { offered.landlock } else { 0 },
            namespaces: layers[1].works,
            seccomp: layers[2].works,
            broker: false,
            ptrace: offered.ptrace,
        };
        let broker = offered.broker && notes_a_refusal(Layers { broker: true, ..working });
        let mut guarantees = guarantees(Layers { broker, ..working });
        guarantees.push(family_guarantee(working));
        guarantees.push(command_guarantee(Layers { broker, ..working }));
        guarantees.push(Guarantee::all_or_nothing(
            "has its own /tmp and /autograder",
            working.protect_files() && working.namespaces,
            "a problem that names either is refused; allow user namespaces to grade it",
        ));
        Self { layers: layers.into(), guarantees }
    }
}

/// A child must start, and a signal to the launcher must not arrive.
pub fn try_family(sandbox: &Sandbox) -> Result<(), String> {
    let policy = Policy::program(["/bin/sh".into()]).allowing(2, Vec::new());
    let script = format!("(exit 0) && ! {SIGNAL_THE_LAUNCHER}");
    try_script(sandbox, &policy, &script, "a trial program could not be traced")
}

/// A linker must be able to make its output executable, which takes the broker.
pub fn try_command(sandbox: &Sandbox) -> Result<(), String> {
    let policy = Policy::command(USUAL_FOLDERS.map(Into::into), 1);
    let script = format!(": > it && chmod +x it && test -x it && ! {SIGNAL_THE_LAUNCHER}");
    try_script(sandbox, &policy, &script, "a trial command could not set a file's mode")
}

fn try_script(
    sandbox: &Sandbox,
    policy: &Policy,
    script: &str,
    failure: &str,
) -> Result<(), String> {
    let arguments = ["/bin/sh", "-c", script];
    let budget = Budget::for_program(&Limits::default());
    match sandbox.run(&Job::new(policy, budget, arguments.map(str::to_owned).into()), b"") {
        Ok(finished) if finished.execution.succeeded() => Ok(()),
        Ok(_) => Err(failure.to_owned()),
        Err(SandboxError::Failed(cause)) => Err(cause.to_string()),
        Err(error) => Err(error.to_string()),
    }
}

fn family_guarantee(layers: Layers) -> Guarantee {
    let works = layers.protect_files()
        && Sandbox::start(layers, 1).is_ok_and(|sandbox| try_family(&sandbox).is_ok());
    let advice = "a problem with `processes` is refused: it needs the layers above, and ptrace, which kernel.yama.ptrace_scope above 1 or a container can forbid";
    Guarantee::all_or_nothing("is held to all this with several processes too", works, advice)
}

fn command_guarantee(layers: Layers) -> Guarantee {
    let works = layers.protect_files()
        && Sandbox::start(layers, 1).is_ok_and(|sandbox| try_command(&sandbox).is_ok());
    let advice = "a problem with `run` is refused: it needs several processes, and modes to be set";
    Guarantee::all_or_nothing("is held to all this inside a test command too", works, advice)
}

impl Guarantee {
    fn all_or_nothing(name: &'static str, works: bool, advice: &'static str) -> Self {
        let strength = if works { Strength::Enforced } else { Strength::Absent };
        Self { name, strength, advice: (!works).then_some(advice) }
    }
}

impl LayerTrial {
    /// A layer works when `script` succeeds without it and fails with it.
    fn run(name: &'static str, alone: Layers, script: &str) -> Self {
        let outcome = if alone == Layers::NONE {
            Err("not offered by this system, or turned off".to_owned())
        } else {
            match succeeds(Layers::NONE, script)
                .and_then(|open| Ok((open, succeeds(alone, script)?)))
            {
                Ok((true, false)) => {
                    Ok(format!("{} stopped a trial program", alone.isolation().layers.concat()))
                }
                Ok((true, true)) => Err("did not stop a trial program".to_owned()),
                Ok((false, _)) => Err("the trial program does not run here".to_owned()),
                Err(error) => Err(error.to_string()),
            }
        };
        Self { name, works: outcome.is_ok(), detail: outcome.unwrap_or_else(|why| why) }
    }
}

fn succeeds(layers: Layers, script: &str) -> Result<bool, SandboxError> {
    Ok(run(layers, script)?.succeeded())
}

fn notes_a_refusal(layers: Layers) -> bool {
    run(layers, WRITE_OUTSIDE).is_ok_and(|execution| execution.forbidden.is_some())
}

fn run(layers: Layers, script: &str) -> Result<Execution, SandboxError> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(b"secret\n")?;
    file.as_file().set_permissions(Permissions::from_mode(0o644))?;
    let policy = Policy::program(["/bin".into(), "/usr/bin".into()]);
    let arguments = ["/bin/sh", "-c", script, &file.path().to_string_lossy()].map(str::to_owned);
    let job = Job::new(&policy, Budget::for_program(&Limits::default()), arguments.into());
    Ok(Sandbox::start(layers, 1)?.run(&job, b"")?.execution)
}

fn guarantees(layers: Layers) -> Vec<Guarantee> {
    use Strength::{Absent, Approximate, Enforced};
    let enforced = (Enforced, None);
    let unless_open = |when_protected| match (layers.protect_files(), layers.seccomp) {
        (true, _) => when_protected,
        (false, true) => {
            (Absent, Some("use Linux 5.13 or later with Landlock on, or allow user namespaces"))
        }
        (false, false) => (Absent, Some("grade on Linux with seccomp, on x86-64, ARM64 or RISC-V")),
    };
    let unless_shared = |advice| {
        unless_open(if layers.namespaces { enforced } else { (Approximate, Some(advice)) })
    };
    let sampled = (
        Approximate,
        Some(
            "looked at every 10 ms, and blind to a file that is deleted but still mapped; nothing to do",
        ),
    );
    let room = match super::cramping_ulimit(&Budget::for_program(&Limits::default())) {
        Some(_) => (
            Approximate,
            Some("a hard limit in `ulimit -aH` is lower, so a crash is JE until you raise it"),
        ),
        None => enforced,
    };
    let brokered = if layers.broker || !layers.protect_files() {
        enforced
    } else {
        (Absent, Some("use Linux 5.9 or later, outside a container that intercepts system calls"))
    };
    let table = [
        ("reads no other file's content", unless_open(enforced)),
        (
            "learns no other file's size",
            unless_shared(
                "it can ask about a path that it guesses; allow user namespaces to stop that",
            ),
        ),
        ("changes nothing outside its folder", unless_open(enforced)),
        ("uses no socket", unless_open(enforced)),
        ("disturbs no other process", unless_open(enforced)),
        (
            "leaves no process behind",
            unless_shared(
                "a compiler can outlive a launcher that is itself killed; allow user namespaces to stop that",
            ),
        ),
        ("is bounded in time and output", enforced),
        ("is bounded in memory, disk and threads", sampled),
        ("gets all that its limits allow", room),
        ("carries nothing between cases", unless_open(enforced)),
        ("cannot forge a verdict", unless_open(enforced)),
        ("sets modes, times and locks, and has its refusals noted", brokered),
        ("is seen to wait for input, so that prompts can be ignored", brokered),
    ];
    table
        .into_iter()
        .map(|(name, (strength, advice))| Guarantee { name, strength, advice })
        .collect()
}
