//! Languages as the package format names them.

use seedjudge_core::model::{KNOWN, Language, SourceFile};

/// The endings of the format's other languages, which tell a program from a stray file.
pub const OTHER_ENDINGS: &str = "adb apl bash cob cr cs ctd d dart erl ex f90 fs hs jl kt \
    lisp lua m ml nim pas php pl pm py2 r rb rkt scala sh swift ts vb viva zig";

/// Files under `include/` for any other language only take that language out of the package.
pub const NEVER_LEFT_OUT: [&str; 6] = ["default", "c", "cpp", "rust", "python", "python3"];

/// The language that the format calls `code`.
pub fn with_code(code: &str) -> Option<Language> {
    let id = match code {
        "python3" => "python",
        "javascript" => "js",
        code => code,
    };
    KNOWN.all().map(|language| language.id).find(|language| language.id() == id)
}

/// In a package, a capital `.C` is C++.
pub fn with_usual_ending(path: String) -> String {
    path.strip_suffix(".C").map(|stem| format!("{stem}.cpp")).unwrap_or(path)
}

/// The name of a language that has a supported one's ending.
pub fn in_disguise(file: &SourceFile) -> Option<&'static str> {
    let first_line = file.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_old =
        first_line.starts_with(b"#!") && memchr::memmem::find(first_line, b"python2").is_some();
    is_old.then_some("Python 2")
}
