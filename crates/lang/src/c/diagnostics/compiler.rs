//! The messages of gcc and clang, and of their linkers.

use crate::diagnose::diagnostic::{Wordings, is_quotation, of_linker};
use crate::diagnose::{Diagnostic, Kind};

const MISSING_HEADER: &str = ": No such file or directory";

const WORDINGS: &Wordings = &[
    (MISSING_HEADER, Kind::MissingHeader),
    ("' file not found", Kind::MissingHeader),
    ("not declared", Kind::UnknownName),
    ("undeclared", Kind::UnknownName),
    ("implicit declaration", Kind::UnknownName),
    ("unknown type", Kind::UnknownName),
    ("not name a type", Kind::UnknownName),
    ("not name a template type", Kind::UnknownName),
    ("is not a member of 'std'", Kind::UnknownName),
    ("ld returned", Kind::LinkFailed),
    ("linker command failed", Kind::LinkFailed),
    ("end of input", Kind::UnclosedBlock),
    ("else", Kind::StraySemicolon),
    ("expected identifier", Kind::StraySemicolon),
];

pub fn read(line: &str) -> Option<Diagnostic> {
    if is_quotation(line) {
        return None;
    }
    of_linker(line).or_else(|| of_huge_data(line)).or_else(|| of_compiler(line))
}

fn of_compiler(line: &str) -> Option<Diagnostic> {
    let mut found = Diagnostic::of_line(line, "", WORDINGS)?;
    if let Some((text, option)) = found.text.rsplit_once(" [-") {
        // gcc writes `[-Werror=format=]`, and clang `[-Werror,-Wformat]`.
        found.is_promoted = option.starts_with("Werror");
        let option = option.trim_start_matches("Werror,-").trim_start_matches('W');
        found.option = option.trim_start_matches("error=").trim_end_matches([']', '=']).to_owned();
        found.text = text.to_owned();
    }
    if let Some(header) = found.text.strip_suffix(MISSING_HEADER) {
        found.name = Some(header.to_owned());
    } else if found.option == "format" {
        found.kind = Kind::FormatMismatch;
    } else if found.kind == Kind::Other && matches!(found.name.as_deref(), Some("main" | "::main"))
    {
        found.kind = Kind::BadMain;
    }
    Some(found)
}

/// Code reaches a global variable by a 32-bit distance, and each linker has its words for that.
fn of_huge_data(line: &str) -> Option<Diagnostic> {
    let wordings = ["relocation truncated to fit", "relocation overflow", " out of range: "];
    let is_overflow = line.contains("relocation") && wordings.iter().any(|it| line.contains(it));
    is_overflow
        .then(|| Diagnostic { kind: Kind::DataTooLarge, ..Diagnostic::error(line, line, &[]) })
}
