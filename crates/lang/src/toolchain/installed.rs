//! Finding a command on this machine, and what it needs to read.

use super::error::BuildError;
use seedjudge_core::model::KNOWN;
use std::ffi::OsStr;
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

#[derive(Clone)]
pub struct Installed {
    pub path: PathBuf,
    /// With no link left in it.
    pub real: PathBuf,
    pub version: String,
    /// Where it says that its settings and installed packages are.
    pub packages: Vec<PathBuf>,
    reads: Vec<String>,
}

pub fn system_tools() -> Vec<PathBuf> {
    SYSTEM_TOOLS.map(PathBuf::from).into()
}

/// Everything on `PATH` that may be this command, in order of preference. At least one.
/// A name that is a whole path stands for itself.
pub fn candidates(name: &str) -> Result<Vec<PathBuf>, BuildError> {
    let known = KNOWN.commands.get(name);
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        // A relative entry could find a "compiler" among the submissions.
        .filter(|folder| folder.is_absolute())
        .filter_map(|folder| folder.canonicalize().ok())
        .collect();
    let other_names = known.iter().flat_map(|known| &known.other_names).map(String::as_str);
    let mut found = Vec::new();
    for name in [name].into_iter().chain(other_names) {
        for path in folders.iter().map(|folder| folder.join(name)) {
            if path.is_file() && !found.contains(&path) {
                found.push(path);
            }
        }
    }
    if found.is_empty() {
        let package = known.and_then(|known| known.install.as_deref()).unwrap_or(name);
        return Err(BuildError::Missing { command: name.to_owned(), package: package.to_owned() });
    }
    Ok(found)
}

impl Installed {
    /// Asks a candidate what it is. This runs outside the sandbox, and on no student's file.
    pub fn inspect(name: &str, candidate: &Path) -> Result<Self, BuildError> {
        let mut found = Self::locate(name, candidate)?;
        if let Some(known) = KNOWN.commands.get(name) {
            let asking = [known.version.as_deref().unwrap_or("--version")];
            found.version = first_line(&output_of(&found.path, &asking)?);
        }
        Ok(found)
    }

    /// Asks only where it is. Its real path stands in for its version.
    pub fn locate(name: &str, candidate: &Path) -> Result<Self, BuildError> {
        let Some(known) = KNOWN.commands.get(name) else {
            // A problem file may name any command, and so it is not trusted to run out here.
            let name = candidate.file_name().unwrap_or_default().display();
            let reads = vec![format!("share/{name}*"), format!("/etc/{name}*")];
            let (path, real) = (candidate.to_owned(), candidate.canonicalize()?);
            return Ok(Self {
                version: real.display().to_string(),
                path,
                real,
                reads,
                packages: Vec::new(),
            });
        };
        let (mut path, mut packages) = (candidate.to_owned(), Vec::new());
        if !known.locate.is_empty() {
            let located = output_of(candidate, &known.locate)?;
            path = (first_line(&located) + &known.located_at).into();
            packages = located.lines().skip(1).map(PathBuf::from).collect();
        }
        let real = path.canonicalize()?;
        let version = real.display().to_string();
        Ok(Self { real, path, version, packages, reads: known.reads.clone() })
    }

    /// The command that goes with this one, as `java` does with `javac`.
    pub fn companion(&self, name: &str) -> Result<Self, BuildError> {
        match self.real.with_file_name(name) {
            beside if beside.is_file() => Self::inspect(name, &beside),
            _ => Self::inspect(name, &candidates(name)?[0]),
        }
    }

    /// What a program that it built must read.
    pub fn libraries(&self) -> Vec<PathBuf> {
        self.under_prefixes(&["lib", "lib64"])
    }

    /// What it reads itself as it runs a program.
    pub fn to_run(&self) -> Vec<PathBuf> {
        let own = self.under_prefixes(&self.reads).into_iter().flat_map(with_any_version).collect();
        [self.libraries(), own, self.packages.clone(), vec![self.path.clone(), self.real.clone()]]
            .concat()
    }

    pub fn to_build(&self) -> Vec<PathBuf> {
        let mut readable =
            [self.to_run(), self.under_prefixes(&["bin", "include", "libexec"])].concat();
        readable.extend(self.prefixes().into_iter().flat_map(target_folders));
        readable.extend(system_tools());
        readable
    }

    fn prefixes(&self) -> [&Path; 2] {
        [&self.path, &self.real].map(|path| path.ancestors().nth(2).unwrap_or(path))
    }

    fn under_prefixes(&self, names: &[impl AsRef<Path>]) -> Vec<PathBuf> {
        let under = |prefix: &Path| names.iter().map(|name| prefix.join(name)).collect::<Vec<_>>();
        self.prefixes().into_iter().flat_map(under).collect()
    }
}

/// `/etc/java*` is `/etc/java` and `/etc/java-17`, and `/etc/sh*` is not `/etc/shadow`.
pub fn with_any_version(path: PathBuf) -> Vec<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (Some(start), Some(folder)) = (name.strip_suffix('*'), path.parent()) else {
        return vec![path];
    };
    let fits = |name: &str| {
        let version = name.strip_prefix(start).map(|rest| rest.strip_prefix('-').unwrap_or(rest));
        name == start || version.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    };
    entries_named(folder, fits).filter(|it| it.is_dir()).collect()
}

/// Folders such as `x86_64-conda-linux-gnu`, in which a toolchain keeps its own C library.
fn target_folders(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    entries_named(prefix, |name| name.starts_with(env::consts::ARCH) && name.contains("-linux"))
}

fn entries_named(folder: &Path, fits: impl Fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(move |it| fits(&it.file_name().to_string_lossy())).map(|it| it.path())
}

fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().to_owned()
}

fn output_of(command: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<String, BuildError> {
    // Not from the current folder, where a student's `rust-toolchain.toml` could name a program.
    let ran = Command::new(command).args(arguments).current_dir("/").stdin(Stdio::null()).output();
    let output = ran.map_err(|error| BuildError::Unidentified(error.to_string()))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(BuildError::Unidentified(format!(
            "{} {}",
            output.status,
            first_line(&text(&output.stderr))
        )))
    }
}
