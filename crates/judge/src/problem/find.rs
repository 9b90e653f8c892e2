//! From what the user typed to a problem's file or package.

use super::{Problem, file, package, saved};
use seedjudge_core::model::InputError;
use std::fs;
use std::path::{Path, PathBuf};

/// Where problems are looked for by name.
pub const LIBRARY: &str = "problems";
const NAME_OR_WRITE_ONE: &str =
    "give the path of a problem file or package, or write one with `seedjudge new NAME`";
const ENDINGS: [&str; 3] = ["toml", "zip", "kpp"];

impl Problem {
    /// Reads a TOML problem file, or an ICPC package's folder or zip. Nothing is built or run.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        if let Some(folder) = path.parent()
            && path.ends_with("problem.yaml")
        {
            return Self::load(if folder == Path::new("") { ".".as_ref() } else { folder });
        }
        let is_package = path.is_dir() || ending(path).is_some_and(|ending| ending != "toml");
        let load = if is_package { package::load } else { file::load };
        load(path, name_of(path))
    }
}

#[doc(hidden)]
impl Problem {
    /// Loads a path, with or without its ending, or a name in `problems/`.
    pub fn find(wanted: &Path) -> Result<Self, InputError> {
        let path = locate(wanted).ok_or_else(|| not_found(wanted))?;
        let mut problem = Self::load(&path)?;
        let by_name = locate(problem.name.as_ref()).filter(|other| other.starts_with(LIBRARY));
        if by_name.is_some_and(|other| other.canonicalize().ok() == path.canonicalize().ok()) {
            problem.origin.clone_from(&problem.name);
        }
        Ok(problem)
    }

    /// The name of the one that `written` stands for, with or without its ending.
    pub fn name_in(written: &Path) -> String {
        let name =
            if ending(written).is_some() { written.file_stem() } else { written.file_name() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether there is one at `path`, with or without its ending.
    pub fn is_at(path: &Path) -> bool {
        at(path, &ENDINGS).is_some()
    }

    /// What the user named, or else every problem in `problems/`.
    pub fn named_or_all(named: Vec<PathBuf>) -> Result<Vec<PathBuf>, InputError> {
        let paths = if named.is_empty() { Self::library() } else { named };
        if paths.is_empty() {
            let cause = format_args!("no problem was named, and there are none in ./{LIBRARY}/");
            return Err(InputError::new(cause).with_hint(NAME_OR_WRITE_ONE));
        }
        Ok(paths)
    }

    /// The path of every problem in `problems/`, in natural order.
    pub fn library() -> Vec<PathBuf> {
        let entries = fs::read_dir(LIBRARY).into_iter().flatten().flatten();
        let listed = entries.filter(|it| !saved::is_litter(&it.file_name().to_string_lossy()));
        let mut paths: Vec<_> = listed.map(|it| it.path()).filter(|it| is_problem(it)).collect();
        paths.sort_by(|a, b| natord::compare(&name_of(a), &name_of(b)).then_with(|| a.cmp(b)));
        paths
    }
}

/// The library goes before a guessed ending: beside it, `monster.zip` is likely a class's download
/// and `monster` a compiled program.
fn locate(wanted: &Path) -> Option<PathBuf> {
    at(wanted, &["toml"])
        .or_else(|| at(&Path::new(LIBRARY).join(wanted), &ENDINGS))
        .or_else(|| at(wanted, &ENDINGS))
        .or_else(|| wanted.is_file().then(|| wanted.to_owned()))
}

/// The problem at `path`, once one of the endings is added if it needs one.
fn at(path: &Path, endings: &[&str]) -> Option<PathBuf> {
    // This drops the slash that a shell's completion leaves after a folder.
    let path: PathBuf = path.components().collect();
    let with_endings = endings.iter().map(|ending| {
        let mut name = path.clone().into_os_string();
        name.push(format!(".{ending}"));
        PathBuf::from(name)
    });
    [path.clone()].into_iter().chain(with_endings).find(|path| is_problem(path))
}

fn is_problem(path: &Path) -> bool {
    (path.is_file() && ending(path).is_some()) || path.join("problem.yaml").exists()
}

fn ending(path: &Path) -> Option<&'static str> {
    let found = path.extension()?;
    ENDINGS.into_iter().find(|ending| found.eq_ignore_ascii_case(ending))
}

fn name_of(path: &Path) -> String {
    // `.` has a name only once it is resolved.
    let resolved = path.file_name().is_none().then(|| path.canonicalize().ok()).flatten();
    let path = resolved.as_deref().unwrap_or(path);
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn not_found(wanted: &Path) -> InputError {
    let names: Vec<_> = Problem::library().iter().map(|path| name_of(path)).collect();
    let hint = if wanted.is_dir() {
        "that folder has no problem.yaml, so it is not a package; name a .toml file".to_owned()
    } else if names.is_empty() {
        format!("there are none in ./{LIBRARY}/: {NAME_OR_WRITE_ONE}")
    } else {
        format!("the problems in ./{LIBRARY}/ are {}", names.join(", "))
    };
    InputError::new(format_args!("there is no problem `{}`", wanted.display())).with_hint(hint)
}
