//! Finding a command on this machine, and what it needs to read.

use super::error::BuildError;
use crate::model::KNOWN;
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

pub struct Installed {
    pub path: PathBuf,
    /// With no link left in it.
    pub real: PathBuf,
    pub version: String,
    /// Where it says that its settings and installed packages are.
    pub packages: Vec<PathBuf>,
}

/// Everything on `PATH` that may be this command, in order of preference. At least one.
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
        let (mut path, mut packages) = (candidate.to_owned(), Vec::new());
        if let Some(known) = KNOWN.commands.get(name).filter(|known| !known.locate.is_empty()) {
            let located = output_of(candidate, &known.locate)?;
            path = (first_line(&located) + &known.located_at).into();
            packages = located.lines().skip(1).map(PathBuf::from).collect();
        }
        let version = first_line(&output_of(&path, &["--version"])?);
        Ok(Self { real: path.canonicalize()?, path, version, packages })
    }

    /// What a program that it built must read.
    pub fn libraries(&self) -> Vec<PathBuf> {
        self.under_prefixes(&["lib", "lib64"])
    }

    /// What it reads itself as it runs a program.
    pub fn to_run(&self) -> Vec<PathBuf> {
        [self.libraries(), self.packages.clone(), vec![self.path.clone(), self.real.clone()]]
            .concat()
    }

    pub fn to_build(&self) -> Vec<PathBuf> {
        let mut readable =
            [self.to_run(), self.under_prefixes(&["bin", "include", "libexec"])].concat();
        readable.extend(self.prefixes().into_iter().flat_map(target_folders));
        readable.extend(SYSTEM_TOOLS.map(PathBuf::from));
        readable
    }

    fn prefixes(&self) -> [&Path; 2] {
        [&self.path, &self.real].map(|path| path.ancestors().nth(2).unwrap_or(path))
    }

    fn under_prefixes(&self, names: &[&str]) -> Vec<PathBuf> {
        let under = |prefix: &Path| names.iter().map(|name| prefix.join(name)).collect::<Vec<_>>();
        self.prefixes().into_iter().flat_map(under).collect()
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
