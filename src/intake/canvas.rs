//! The names in Canvas's "Download Submissions".

use super::hand_in::Label;
use super::purpose;
use crate::model::{SourceFile, Submission};
use std::collections::{BTreeMap, BTreeSet};

/// Reads `silvaana_LATE_40211_9911223_main.c`.
pub fn label(path: &str) -> Option<Label<'_>> {
    parse(path).map(|(label, _)| label)
}

/// Whether these names came from Canvas. `lab_1_2_ada.c` and `lab_1_2_bo.c` have the same shape,
/// but Canvas never gives two files one attachment id, nor one user two names.
pub fn is_download(names: &BTreeSet<&str>) -> bool {
    let labels: Vec<_> = names.iter().filter_map(|name| parse(name)).collect();
    let (mut users, mut attachments) = (BTreeMap::new(), BTreeSet::new());
    labels.len() * 2 > names.len()
        && labels.iter().all(|(label, attachment)| {
            *users.entry(label.id).or_insert(label.name) == label.name
                && attachment.is_none_or(|attachment| attachments.insert(attachment))
        })
}

/// The label and the attachment id, which a typed text or a link does not have.
fn parse(path: &str) -> Option<(Label<'_>, Option<&str>)> {
    let top = path.split('/').next()?;
    let parts: Vec<_> = top.split('_').collect();
    let digits = |index: usize| {
        let part = parts.get(index).filter(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        part.map_or(0, |part| part.len())
    };
    let is_typed =
        |index: usize| matches!(parts.get(index + 1..), Some(["text.html" | "link.html"]));
    let user = (0..parts.len()).find(|&index| {
        // In `team_2_40211_9911223_main.c` the 2 is the end of the name.
        let ends_name = digits(index) <= 2 && digits(index + 1) > 2 && digits(index + 2) > 2;
        let has_file = digits(index + 1) > 0 && index + 2 < parts.len();
        digits(index) > 0 && (has_file && !ends_name || is_typed(index))
    })?;
    let start_of = |index: usize| parts[..index].iter().map(|part| part.len() + 1).sum::<usize>();
    let late = user > 0 && (parts[user - 1] == "LATE" || user > 1 && parts[user - 1] == "late");
    let name = &top[..start_of(user - usize::from(late)).saturating_sub(1)];
    let attachment = (!is_typed(user)).then(|| parts[user + 1]);
    let path =
        path[start_of(user + 1 + usize::from(attachment.is_some()))..].trim_start_matches('/');
    let name = if name.is_empty() { parts[user] } else { name };
    Some((Label { id: parts[user], name, late, path }, attachment))
}

/// Canvas renames a second upload of `util.h` to `util-1.h`, but `lab-1.c` may be a real name.
/// So a name is restored only where a source asks for the plain one and none for the numbered one.
pub fn restore_names(submission: &mut Submission) {
    for index in 0..submission.files.len() {
        let files = &submission.files;
        let numbered = &files[index].path;
        let Some(plain) = without_number(numbered) else { continue };
        let rivals = files.iter().filter(|file| {
            file.path == plain || without_number(&file.path).is_some_and(|other| other == plain)
        });
        if rivals.count() == 1 && is_asked_for(&plain, files) && !mention(files, numbered) {
            submission
                .notes
                .push(format!("Canvas renamed {plain} to {numbered}; it was renamed back"));
            submission.files[index].path = plain;
        }
    }
}

fn without_number(path: &str) -> Option<String> {
    let (stem, extension) = path.rsplit_once('.')?;
    let (plain, number) = stem.rsplit_once('-')?;
    number.parse::<u16>().ok().map(|_| format!("{plain}.{extension}"))
}

fn is_asked_for(name: &str, files: &[SourceFile]) -> bool {
    let stem = purpose::stem(name);
    let requests = match &name[stem.len()..] {
        ".rs" => vec![format!("mod {stem};")],
        ".py" => vec![format!("import {stem}"), format!("from {stem} ")],
        _ => vec![format!("\"{name}\""), format!("<{name}>")],
    };
    name == "Cargo.toml" || requests.iter().any(|request| mention(files, request))
}

fn mention(files: &[SourceFile], text: &str) -> bool {
    files.iter().any(|file| memchr::memmem::find(&file.bytes, text.as_bytes()).is_some())
}
