//! What systems, editors, build tools and environments leave beside a student's work.

use std::collections::HashSet;

/// In lower case.
const GENERATED_FOLDERS: [&str; 23] = [
    "__macosx",
    // Build output
    "build",
    "target",
    "cmakefiles",
    "_deps",
    // Visual Studio, Eclipse and Code::Blocks
    "debug",
    "release",
    "relwithdebinfo",
    "minsizerel",
    "x64",
    "ipch",
    "vcpkg_installed",
    // Xcode and NetBeans
    "deriveddata",
    "xcuserdata",
    "nbproject",
    // Packages that were installed, not written
    "venv",
    "site-packages",
    "dist-packages",
    "__pypackages__",
    "conda-meta",
    "node_modules",
    "__pycache__",
    "htmlcov",
];
const GENERATED_ENDINGS: [&str; 6] =
    [".egg-info", ".dist-info", ".dsym", ".xcodeproj", ".tlog", "_autogen"];
/// What Python and conda put in an environment, in lower case.
const ENVIRONMENT_PARTS: [&str; 11] = [
    "bin", "scripts", "lib", "lib64", "libs", "library", "include", "share", "etc", "dlls", "tools",
];

/// Not even worth a note.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with("._")
            || matches!(part, "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini")
    })
}

pub fn is_generated_folder(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_qt_build =
        name.starts_with("build-") && ["-debug", "-release"].iter().any(|it| name.ends_with(it));
    GENERATED_FOLDERS.contains(&name.as_str())
        || GENERATED_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.starts_with("cmake-build-")
        || is_qt_build
}

/// The folders of one submission that a tool's own file gives away, whatever they are called.
/// Each is kept with its last `/`, and the submission's own folder is empty.
#[derive(Default)]
pub struct Clutter {
    environments: HashSet<String>,
    build_trees: HashSet<String>,
}

impl Clutter {
    pub fn learn_from<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        let mut projects = Vec::new();
        for path in paths {
            let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
            match name {
                "pyvenv.cfg" | "conda-meta" => drop(self.environments.insert(folder.to_owned())),
                "CMakeCache.txt" | "CACHEDIR.TAG" => {
                    self.build_trees.insert(folder.to_owned());
                }
                "CMakeLists.txt" => projects.push(folder),
                _ => self.environments.extend(folder.strip_suffix("conda-meta/").map(Into::into)),
            }
        }
        // `cmake .` and `python -m venv .` leave their files among the student's own.
        self.build_trees.retain(|tree| !self.environments.contains(tree));
        for project in projects {
            self.build_trees.remove(project);
        }
    }

    /// The hidden file, or the hidden or generated folder, that a path is or lies in.
    pub fn part_of(&self, path: &str, is_folder: bool) -> Option<String> {
        let path = if is_folder { &format!("{path}/") } else { path };
        let mut end = 0;
        for part in path.split_inclusive('/') {
            let parent = &path[..end];
            end += part.len();
            let is_generated = part.strip_suffix('/').is_some_and(|name| {
                let is_installed = ENVIRONMENT_PARTS.iter().any(|it| it.eq_ignore_ascii_case(name))
                    && self.environments.contains(parent);
                is_installed || is_generated_folder(name) || self.build_trees.contains(&path[..end])
            });
            if is_generated || part.starts_with('.') {
                return Some(path[..end].to_owned());
            }
        }
        None
    }
}
