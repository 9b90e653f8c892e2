//! A throwaway course folder, and the binary run inside it.

use serde_json::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_seedjudge");
pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// `.ci/hosts` runs a copy, since an ordinary user may not be able to enter the checkout.
pub fn binary() -> PathBuf {
    std::env::var_os("SEEDJUDGE_TEST_BINARY").map_or(BINARY.into(), PathBuf::from)
}

pub fn on_path(command: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).map(|folder| folder.join(command)).find(|path| path.is_file())
}

pub struct Course {
    folder: TempDir,
    cache: PathBuf,
}

impl Course {
    /// An empty course. It shares one cache with other tests, which spares the trial builds.
    pub fn new() -> Self {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        Self { folder: TempDir::new().unwrap(), cache }
    }

    /// For tests that count builds and executions, or damage the cache.
    pub fn with_own_cache() -> Self {
        let folder = TempDir::new().unwrap();
        Self { cache: folder.path().join("cache"), folder }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    /// A page whose source reads as one text, without the tags that colour it.
    pub fn read_uncoloured(&self, relative: &str) -> String {
        let colour = regex_lite::Regex::new("</?span[^>]*>").unwrap();
        colour.replace_all(&self.read(relative), "").into_owned()
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative))
            .unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    /// Copies a file or folder of the checkout, such as `problems`, to the same place here.
    pub fn copy(&self, relative: &str) -> &Self {
        for entry in walkdir::WalkDir::new(Path::new(CHECKOUT).join(relative)) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = path.strip_prefix(CHECKOUT).unwrap().to_str().unwrap();
                self.write(name, fs::read(&path).unwrap());
            }
        }
        self
    }

    /// Writes a `gcc` that runs `script` and then the system's, which is `$gcc`.
    /// Returns a `PATH` that finds it.
    pub fn wrap_gcc(&self, script: &str) -> PathBuf {
        let gcc = on_path("gcc").expect("gcc is installed");
        let start = format!("#!/bin/sh\ngcc={}", shlex::try_quote(gcc.to_str().unwrap()).unwrap());
        self.write("tools/bin/gcc", format!("{start}\n{script}\nexec \"$gcc\" \"$@\"\n"));
        fs::set_permissions(self.path("tools/bin/gcc"), fs::Permissions::from_mode(0o755)).unwrap();
        self.path("tools/bin")
    }

    /// Any program, with this course as its folder and its cache.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("SEEDJUDGE_CACHE", &self.cache);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// `seedjudge` with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(binary());
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Ran {
        self.command(arguments).current_dir(self.path(folder)).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(said, "no {text:?} in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// One submission of a gradebook's first problem.
#[track_caller]
pub fn grade_of<'a>(gradebook: &'a Value, id: &str) -> &'a Value {
    let submissions = gradebook["problems"][0]["submissions"].as_array().unwrap();
    submissions
        .iter()
        .find(|grade| grade["id"] == id)
        .unwrap_or_else(|| panic!("no grade for {id}"))
}

/// Each submission of the first problem as `id:verdict`, in the gradebook's order.
pub fn verdicts(gradebook: &Value) -> String {
    let submissions = gradebook["problems"][0]["submissions"].as_array().unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let each = submissions.iter().map(|grade| text(&grade["id"]) + ":" + &text(&grade["verdict"]));
    each.collect::<Vec<_>>().join(" ")
}

/// Each case's verdict, with `-` for one that was not run.
pub fn case_verdicts(grade: &Value) -> Vec<&str> {
    let cases = grade["cases"].as_array().unwrap();
    cases.iter().map(|case| case["verdict"].as_str().unwrap_or("-")).collect()
}

/// Asks the machine's own compilers, since a product that had lost its sanitizers would say the same
/// as one on a machine without them.
pub fn has_sanitizers() -> bool {
    let course = Course::new();
    course.write("empty.c", "int main(void) { return 0; }");
    let found = ["gcc", "g++"].into_iter().all(|compiler| {
        let built =
            course.program(compiler).args(["-fsanitize=address,undefined", "empty.c"]).output();
        built.is_ok_and(|built| built.status.success())
    });
    is_installed("the sanitizer runtime", found)
}

pub fn has(command: &str) -> bool {
    is_installed(command, on_path(command).is_some())
}

/// For a tool that is optional. `.ci/tests` installs it, and there a skip is a failure.
pub fn is_installed(tool: &str, is_there: bool) -> bool {
    assert!(
        is_there || std::env::var_os("SEEDJUDGE_TEST_ALL").is_none(),
        "{tool} is not installed"
    );
    if !is_there {
        // Past the test harness, which shows nothing that a passing test prints.
        let said = format!("skipped: {tool} is not installed\n");
        std::io::Write::write_all(&mut std::io::stderr(), said.as_bytes()).unwrap();
    }
    is_there
}
