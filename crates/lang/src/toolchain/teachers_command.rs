//! A teacher's own command, such as `make test`, and the tools that it may use.

use super::command::{self, words};
use super::installed::{self, Installed, with_any_version};
use super::{Build, BuildError, Toolchains};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{Description, KNOWN, Limits, SourceFile};
use seedjudge_sandbox::{Policy, USUAL_FOLDERS, locate_programs};
use std::collections::BTreeSet;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};
use std::thread;

/// What the ordinary tools and the test frameworks keep outside `bin` and `lib`.
const TOOLS_DATA: [&str; 14] = [
    "/etc/perl",
    "/etc/python*",
    "/usr/local/share/perl*",
    "/usr/share/awk",
    "/usr/share/cmake*",
    "/usr/share/java",
    "/usr/share/misc",
    "/usr/share/nodejs",
    "/usr/share/perl*",
    "/usr/share/pkgconfig",
    "/usr/share/python*",
    "/usr/share/terminfo",
    "/usr/src/googletest",
    "/usr/src/gtest",
];

/// The shell searches `PATH`, and runs a script that has no `#!` line.
const THROUGH_THE_SHELL: [&str; 4] = ["/bin/sh", "-c", r#"exec "$@""#, "sh"];

/// What a command finds on this machine.
pub struct Tools {
    policy: Policy,
    path: Vec<PathBuf>,
    environment: Vec<String>,
    /// Changes when one of them is installed or upgraded.
    identity: Key,
}

impl Toolchains {
    /// Runs `command` in a working folder with these files, which are all executable. It may use the
    /// built-in languages, the system's tools and `programs`.
    pub fn command_build(
        &self,
        command: &[String],
        files: Vec<SourceFile>,
        limits: &Limits,
        programs: &[String],
    ) -> Result<Arc<Build>, BuildError> {
        let slot = {
            let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
            tools.entry((programs.to_vec(), limits.processes)).or_default().clone()
        };
        let find = || self.find_tools(programs, limits.processes).map(Arc::new);
        let tools = slot.get_or_init(find).clone()?;
        let mut command = command.to_vec();
        if let Some(name) = command.first_mut()
            && !name.contains('/')
            && !tools.path.iter().any(|folder| folder.join(&name).is_file())
        {
            if !files.iter().any(|file| file.path == *name) {
                return Err(BuildError::UnknownCommand(name.clone()));
            }
            name.insert_str(0, "./");
        }
        Ok(Arc::new(Build::of_command(
            tools.identity,
            tools.policy.clone(),
            tools.environment.clone(),
            [words(&THROUGH_THE_SHELL), command].concat(),
            files,
        )))
    }

    /// The interpreter must be the one that cases get, for its packages. Trying each compiler too
    /// would cost seconds, and most commands use one.
    fn installed_for_commands(&self, language: &Description) -> Option<Installed> {
        let name = language.first_command();
        let candidates = match language.is_compiled() {
            true => installed::candidates(name),
            false => self.compiler(language).map(|it| vec![PathBuf::from(&it.path)]),
        };
        candidates.into_iter().flatten().find_map(|it| Installed::locate(name, &it).ok())
    }

    fn find_tools(&self, programs: &[String], processes: u32) -> Result<Tools, BuildError> {
        self.sandbox.check_commands()?;
        let mut readable = installed::system_tools();
        readable.extend(TOOLS_DATA.into_iter().flat_map(|it| with_any_version(it.into())));
        let (mut commands, mut stamped) = (Vec::new(), Vec::new());
        let mut variables = BTreeSet::new();
        // Side by side, since every worker waits for this.
        let installed: Vec<_> = thread::scope(|scope| {
            let start = |language| scope.spawn(move || self.installed_for_commands(language));
            let searches: Vec<_> = KNOWN.built_in.iter().map(start).collect();
            searches
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|cause| resume_unwind(cause)))
                .collect()
        });
        for (language, found) in KNOWN.built_in.iter().zip(installed) {
            let (name, Some(found)) = (language.first_command(), found) else { continue };
            let runner = &language.run[0];
            if !language.is_native() && runner != name {
                let beside = Installed::locate(runner, &found.real.with_file_name(runner));
                readable.extend(beside.iter().flat_map(Installed::to_run));
            }
            readable.extend(found.to_build());
            variables.extend(command::environment(language, &[("LANG", "C.UTF-8")]));
            stamped.extend(found.packages);
            // A compiler's folder may hold another interpreter.
            let place = if language.is_compiled() { commands.len() } else { 0 };
            commands.insert(place, found.path);
        }
        for program in locate_programs(programs)? {
            let name = program.file_name().unwrap_or_default().to_string_lossy();
            let found = Installed::locate(&name, &program)?;
            readable.extend(found.to_run());
            commands.push(found.path);
        }
        let path = search_path(&commands);
        let joined: Vec<_> = path.iter().map(|folder| folder.to_string_lossy()).collect();
        // The sandbox gives a command a temporary folder of its own.
        variables.retain(|variable| !variable.starts_with("TMPDIR="));
        variables.extend([format!("PATH={}", joined.join(":")), "SHELL=/bin/sh".to_owned()]);
        // The sandbox refuses the pipes that Valgrind makes for a debugger.
        variables.insert("VALGRIND_OPTS=--vgdb=no".to_owned());
        let stamps = Key::of_stamps([&readable[..], &commands, &stamped].concat());
        let identity = Key::of("tools", (&variables, stamps));
        let policy = Policy::command(readable, processes);
        Ok(Tools { policy, path, environment: variables.into_iter().collect(), identity })
    }
}

/// The folders of these commands, ahead of the system's.
fn search_path(commands: &[PathBuf]) -> Vec<PathBuf> {
    let usual = USUAL_FOLDERS.map(Path::new);
    let own = commands.iter().filter_map(|it| it.parent()).filter(|it| !usual.contains(it));
    let mut seen = BTreeSet::new();
    own.chain(usual).filter(|folder| seen.insert(*folder)).map(Path::to_owned).collect()
}
