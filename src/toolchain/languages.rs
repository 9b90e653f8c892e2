//! Each language as data.

use crate::model::Language;

/// How a compiler's command line is put together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Gcc,
    Rustc,
    /// Checked for syntax, then run from source.
    Python,
}

pub struct Definition {
    pub family: Family,
    /// Looked for on `PATH`, in this order.
    pub commands: &'static [&'static str],
    /// Arguments that make a version manager's stand-in print a path, and what to add to that
    /// path to reach the real program.
    pub locate: Option<(&'static [&'static str], &'static str)>,
    pub default_flags: &'static [&'static str],
    /// Flags that only make a build faster, the best set first. The first set that works is used.
    pub speedups: &'static [&'static [&'static str]],
    /// A program that prints `ok`, to prove the whole toolchain inside the sandbox.
    pub trial: &'static str,
    /// A program that no set of warnings objects to, to prove a problem's flags.
    pub blameless: &'static str,
    pub how_to_install: &'static str,
}

const GCC_SPEEDUPS: &[&[&str]] = &[
    &["-pipe", "-fuse-ld=gold", "-fno-use-linker-plugin"],
    &["-pipe", "-fuse-ld=lld"],
    &["-pipe"],
];

pub fn definition(language: Language) -> &'static Definition {
    match language {
        Language::C => &Definition {
            family: Family::Gcc,
            commands: &["gcc", "cc"],
            locate: None,
            default_flags: &["-std=gnu17", "-O2"],
            speedups: GCC_SPEEDUPS,
            trial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }",
            blameless: "int main(void) { return 0; }\n",
            how_to_install: "install gcc",
        },
        Language::Cpp => &Definition {
            family: Family::Gcc,
            commands: &["g++", "c++"],
            locate: None,
            default_flags: &["-std=gnu++17", "-O2"],
            speedups: GCC_SPEEDUPS,
            trial: "#include <cstdio>\nint main() { try { throw \"ok\"; } catch (const char *s) { std::puts(s); } }",
            blameless: "int main() { return 0; }\n",
            how_to_install: "install g++",
        },
        Language::Rust => &Definition {
            family: Family::Rustc,
            commands: &["rustc"],
            locate: Some((&["--print", "sysroot"], "/bin/rustc")),
            default_flags: &["-O"],
            // Naming a linker turns off the bundled lld, so that is only for a host without `cc`.
            speedups: &[
                &["-Ccodegen-units=1", "-Cstrip=symbols"],
                &["-Ccodegen-units=1", "-Cstrip=symbols", "-Clinker=gcc"],
            ],
            trial: "fn main() { println!(\"ok\"); }",
            blameless: "//! A trial.\nfn main() {}\n",
            how_to_install: "install Rust from rustup.rs",
        },
        Language::Python => &Definition {
            family: Family::Python,
            commands: &["python3"],
            locate: Some((&["-Ic", "import os, sys; print(os.path.realpath(sys.executable))"], "")),
            default_flags: &[],
            speedups: &[&[]],
            trial: "import math\nprint('ok')",
            blameless: "",
            how_to_install: "install python3",
        },
    }
}

pub fn default_flags(language: Language) -> Vec<String> {
    words(definition(language).default_flags)
}

pub fn words(list: &[&str]) -> Vec<String> {
    list.iter().map(|&word| word.to_owned()).collect()
}
