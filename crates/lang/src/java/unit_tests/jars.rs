//! The jars that tests need: the teacher's, or else the machine's.

use super::source::Uses;
use crate::source::file_name;
use crate::unit_tests::{SuiteFault, TestFolder};
use seedjudge_core::model::SourceFile;
use std::path::Path;

/// Where Debian and its relatives keep these jars.
const SYSTEM_JARS: &str = "/usr/share/java";

/// Jars whose versions must agree, and classes that show that the teacher has given them all.
struct JarSet {
    classes: &'static [&'static str],
    jars: &'static [&'static str],
}

const JUNIT_4: JarSet =
    JarSet { classes: &["org/junit/runner/JUnitCore.class"], jars: &["junit4"] };
const HAMCREST: JarSet = JarSet { classes: &["org/hamcrest/Matcher.class"], jars: &["hamcrest"] };
const JUNIT_5: JarSet = JarSet {
    classes: &[
        "org/junit/jupiter/api/Test.class",
        "org/junit/jupiter/engine/JupiterTestEngine.class",
        "org/junit/platform/launcher/Launcher.class",
    ],
    jars: &[
        "junit-jupiter-api",
        "junit-jupiter-engine",
        "junit-jupiter-params",
        "junit-platform-commons",
        "junit-platform-engine",
        "junit-platform-launcher",
        "opentest4j",
        "apiguardian-api",
        "univocity-parsers",
    ],
};
const SUITES: JarSet = JarSet {
    classes: &["org/junit/platform/suite/api/"],
    jars: &[
        "junit-platform-suite-api",
        "junit-platform-suite-commons",
        "junit-platform-suite-engine",
    ],
};

/// In the order of the class path, each under its bare name.
pub fn gather(folder: &TestFolder, uses: Uses) -> Result<Vec<SourceFile>, SuiteFault> {
    let own = || folder.provided_framework.iter().chain(&folder.files).filter(|it| is_jar(it));
    // Truth reports a failure with JUnit 4's classes, also under JUnit 5.
    let has_truth = own().chain(folder.provided).any(|jar| holds(jar, "com/google/common/truth/"));
    let needs = [
        (uses.junit_5, JUNIT_5),
        (uses.suites, SUITES),
        (uses.junit_4 || has_truth, JUNIT_4),
        (uses.junit_4 || uses.hamcrest, HAMCREST),
    ];
    let mut jars = Vec::new();
    for (is_needed, set) in needs {
        let is_given = |class: &&str| own().chain(folder.provided).any(|jar| holds(jar, class));
        if is_needed && !set.classes.iter().all(is_given) {
            for name in set.jars {
                jars.push(system_jar(name)?);
            }
        }
    }
    for jar in own() {
        let path = file_name(&jar.path).to_owned();
        if jars.iter().all(|it| it.path != path) {
            jars.push(SourceFile { path, bytes: jar.bytes.clone() });
        }
    }
    Ok(jars)
}

fn is_jar(file: &SourceFile) -> bool {
    file.path.ends_with(".jar")
}

/// A jar has the paths of its entries uncompressed.
pub fn holds(file: &SourceFile, entry: &str) -> bool {
    is_jar(file) && memchr::memmem::rfind(&file.bytes, entry.as_bytes()).is_some()
}

fn system_jar(name: &str) -> Result<SourceFile, SuiteFault> {
    let path = format!("{name}.jar");
    match std::fs::read(Path::new(SYSTEM_JARS).join(&path)) {
        Ok(bytes) => Ok(SourceFile { path, bytes }),
        Err(_) => Err(SuiteFault::lacking(
            format!("it uses JUnit, and there is no {SYSTEM_JARS}/{path}"),
            "install the package junit4 or junit5, or list JUnit's jars in `provide`",
        )),
    }
}
