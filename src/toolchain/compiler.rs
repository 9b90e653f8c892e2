//! Finding the compilers on this machine, and what each needs to read.

use super::languages::{Family, definition};
use crate::cache::Key;
use crate::model::Language;
use crate::sandbox::Policy;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// Where the assembler, the linker and the system's headers are, whichever compiler calls them.
const SYSTEM_TOOLS: [&str; 8] = [
    "/bin",
    "/etc/alternatives",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/usr/bin",
    "/usr/include",
    "/usr/libexec",
    "/usr/local/include",
];

/// These change when a library or a header is installed or upgraded.
const SYSTEM_STAMPS: [&str; 3] = ["/etc/ld.so.cache", "/usr/include", "/usr/local/include"];

#[derive(Clone, Debug)]
pub struct Compiler {
    pub language: Language,
    pub path: String,
    pub version: String,
    /// Changes whenever the same source might build differently.
    pub identity: Key,
    /// The C compiler, which builds the shim and which `rustc` links with.
    pub linker: Option<String>,
    pub speedups: Vec<String>,
    pub for_building: Policy,
    pub for_running: Policy,
}

/// Every command on `PATH` that may be this language's compiler, in order of preference.
pub fn candidates(language: Language) -> Vec<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        // A relative entry could find a "compiler" among the submissions.
        .filter(|folder| folder.is_absolute())
        .filter_map(|folder| folder.canonicalize().ok())
        .collect();
    let mut found = Vec::new();
    for command in definition(language).commands {
        for path in folders.iter().map(|folder| folder.join(command)) {
            if path.is_file() && !found.contains(&path) {
                found.push(path);
            }
        }
    }
    found
}

impl Compiler {
    /// Asks a command what it is. This runs outside the sandbox, and on no student's file.
    pub fn inspect(
        language: Language,
        command: &Path,
        linker: Option<&Self>,
    ) -> Result<Self, String> {
        let definition = definition(language);
        let path = match definition.locate {
            Some((arguments, rest)) => PathBuf::from(first_line(command, arguments)? + rest),
            None => command.to_owned(),
        };
        let version = first_line(&path, &["--version"])?;
        let real = path.canonicalize().map_err(|error| error.to_string())?;
        let prefixes = [&path, &real].map(|path| path.ancestors().nth(2).unwrap_or(path));
        let under_prefixes = |names: &'static [&str]| {
            prefixes
                .into_iter()
                .flat_map(move |prefix| names.iter().map(move |name| prefix.join(name)))
        };

        let libraries = under_prefixes(&["lib", "lib64"]);
        let for_running: Vec<_> = match definition.family {
            Family::Gcc => libraries.clone().collect(),
            Family::Rustc => Vec::new(),
            Family::Python => libraries.clone().chain([path.clone()]).collect(),
        };
        let for_building = (libraries.chain(under_prefixes(&["bin", "include", "libexec"])))
            .chain(prefixes.into_iter().flat_map(target_folders))
            .chain(SYSTEM_TOOLS.map(PathBuf::from))
            .chain([path.clone(), real.clone()])
            .chain(linker.into_iter().flat_map(|linker| linker.for_building.readable.clone()));
        let stamps = Key::of_stamps(SYSTEM_STAMPS.iter().map(Path::new).chain([real.as_path()]));
        Ok(Self {
            language,
            identity: Key::of(
                "compiler",
                (language, &path, &version, stamps, linker.map(|linker| linker.identity)),
            ),
            linker: linker.map(|linker| linker.path.clone()),
            speedups: Vec::new(),
            for_building: Policy::compiler(for_building),
            for_running: Policy::program(for_running),
            path: path.to_string_lossy().into_owned(),
            version,
        })
    }

    /// The environment of a build. Messages are in English, since hints are read from them.
    pub fn environment(&self) -> Vec<String> {
        let tools = [Some(&self.path), self.linker.as_ref()].into_iter().flatten();
        let folders: String =
            tools.filter_map(|tool| Some(format!("{}:", tool.rsplit_once('/')?.0))).collect();
        vec![format!("PATH={folders}/usr/bin:/bin"), "LC_ALL=C".to_owned(), "TMPDIR=.".to_owned()]
    }
}

/// Folders such as `x86_64-conda-linux-gnu`, in which a toolchain keeps its own C library.
fn target_folders(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
    let for_this_machine =
        |name: &str| name.starts_with(env::consts::ARCH) && name.contains("-linux");
    entries
        .filter(move |entry| for_this_machine(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
}

fn first_line(command: &Path, arguments: &[&str]) -> Result<String, String> {
    // Not from the current folder, where a student's `rust-toolchain.toml` could name a program.
    let ran = Command::new(command).args(arguments).current_dir("/").stdin(Stdio::null()).output();
    let output = ran.map_err(|error| error.to_string())?;
    let line = |bytes| String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned();
    if output.status.success() {
        Ok(line(&output.stdout))
    } else {
        Err(format!("{} {}", output.status, line(&output.stderr)))
    }
}
