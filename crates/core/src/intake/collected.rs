//! What was taken of one hand-in, and how that becomes a submission.

use super::hand_in::HandIn;
use super::mentions::Mentions;
use super::purpose::{Purpose, Reading};
use super::{copies, limits, renamed};
use crate::container::Unreadable;
use crate::model::text::{decode, listed, shown};
use crate::model::{KNOWN, Size, SourceFile, Submission};
use crate::notebook;
use std::collections::{BTreeMap, BTreeSet};

const MOST_DOUBTS: usize = 8;

/// Why a file was not taken, worded to follow its name.
#[derive(Debug, thiserror::Error)]
pub enum NotTaken {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("is a link, and links are not followed")]
    Link,
    #[error("takes the sources past {} files or {}", limits::SOURCES.members, Size(limits::SOURCES.bytes))]
    TooMuchSource,
    #[error("is named in a source, but takes the data past {} files or {}", limits::NAMED_DATA.members, Size(limits::NAMED_DATA.bytes))]
    TooMuchData,
    #[error("takes the notebooks past {}; clear their outputs", Size(limits::NOTEBOOKS.bytes))]
    TooMuchOutput,
    #[error("was handed in twice under one name")]
    Twice,
    #[error("is named in a source, and could be any of {}", listed(.0))]
    SeveralUploads(Vec<String>),
    #[error("cannot be opened: only zip, tar and tar.gz archives can")]
    OtherArchive,
    #[error("is nested more than {} archives deep", limits::NESTING)]
    NestedTooDeep,
    #[error("is over the limit of {}", Size(*.0))]
    ArchiveTooLarge(u64),
}

#[derive(Default)]
pub struct Collected<'a> {
    pub reading: Reading<'a>,
    pub files: BTreeMap<String, Vec<u8>>,
    /// The sources that came out of the student's own archives.
    pub from_archives: BTreeSet<String>,
    pub left_out: BTreeSet<String>,
    /// The sources that `mentions` has yet to see. Most hand-ins never need it.
    pub unscanned: Vec<String>,
    mentions: Mentions,
    /// Why files were left out that might have mattered.
    doubts: Vec<String>,
    /// The first thing that would make any grade a guess.
    fault: Option<String>,
}

impl Collected<'_> {
    pub fn mentions(&mut self) -> &Mentions {
        for path in self.unscanned.drain(..) {
            let bytes = &self.files[&path];
            match notebook::is_notebook(&path) {
                true => self.mentions.add(&notebook::script(bytes).unwrap_or_default()),
                false => self.mentions.add(&decode(bytes, self.reading.encoding).text),
            }
        }
        &self.mentions
    }

    pub fn doubt(&mut self, path: &str, cause: NotTaken) {
        if self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(format!("{} {cause}", shown(path)));
        }
    }

    pub fn refuse(&mut self, path: &str, cause: NotTaken) {
        self.fault.get_or_insert_with(|| format!("{} {cause}", shown(path)));
    }

    pub fn is_refused(&self) -> bool {
        self.fault.is_some()
    }

    /// A repository may hold any archive. One at the top may be the work itself, though, and under
    /// a glob nothing would show that its files are missing.
    pub fn can_do_without(&self, archive: &str) -> bool {
        let wanted = self.reading.wanted;
        !wanted.0.is_empty() && (wanted.has_no_glob() || archive.contains('/'))
    }

    /// Undoes Canvas's renaming of the files that the problem names.
    fn restore_wanted_names(&mut self) {
        let reading = self.reading;
        let renamed: Vec<_> =
            self.files.keys().filter(|it| !reading.may_take(it)).cloned().collect();
        for path in renamed {
            if let Some(name) = renamed::earlier_names(&path).find(|it| reading.may_take(it))
                && let Some(bytes) = self.files.remove(&path)
                && self.files.insert(name.clone(), bytes).is_some()
            {
                self.refuse(&name, NotTaken::Twice);
            }
        }
    }

    fn sources(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.files.iter().filter(|(path, _)| self.reading.purpose(path) == Purpose::Source)
    }

    /// Undoes Canvas's renaming, and gives a note on each file.
    fn restore_names(&mut self) -> Vec<String> {
        if self.files.keys().all(|name| renamed::earlier_names(name).next().is_none()) {
            return Vec::new();
        }
        self.mentions();
        let texts: Vec<_> =
            self.sources().map(|(_, it)| decode(it, self.reading.encoding).text).collect();
        let mut notes = Vec::new();
        for (plain, claimants) in
            renamed::claims(self.files.keys(), &texts.join("\n"), &self.mentions)
        {
            match claimants.as_slice() {
                _ if self.files.contains_key(&plain) => {}
                [only] => {
                    let (old, new) = (shown(&plain), shown(only));
                    notes.push(format!("Canvas renamed {old} to {new}; it was renamed back"));
                    let bytes = self.files.remove(only).unwrap_or_default();
                    self.files.insert(plain, bytes);
                }
                _ if self.mentions.has_file(&plain)
                    && self.reading.purpose(&plain) == Purpose::Source =>
                {
                    self.refuse(&plain, NotTaken::SeveralUploads(claimants));
                }
                _ => {}
            }
        }
        notes
    }

    fn without_source(&mut self) -> String {
        if !self.doubts.is_empty() {
            return self.doubts.remove(0);
        }
        let mut all = std::mem::take(&mut self.left_out);
        all.extend(self.files.keys().cloned());
        if let Some(lacked) = all.iter().find_map(|path| KNOWN.lacking(path)) {
            return lacked.to_string();
        }
        match all.is_empty() {
            true => "nothing was handed in".to_owned(),
            false => format!("there is no source file, only {}", listed(&all)),
        }
    }

    pub fn finish(mut self, hand_in: HandIn) -> Submission {
        let HandIn { id, name, late, mut notes, has_canvas_names, .. } = hand_in;
        let restored = if has_canvas_names { self.restore_names() } else { Vec::new() };
        let is_named = !self.reading.wanted.0.is_empty();
        if has_canvas_names && is_named {
            self.restore_wanted_names();
        }
        let copies = copies::repeated(&self.files, &self.from_archives);
        self.files.retain(|path, _| !copies.contains(path));
        // The judge names a file that is wanted and missing.
        let is_left_to_judge = is_named && self.doubts.is_empty() && !self.left_out.is_empty();
        let has_source = self.sources().next().is_some() || is_left_to_judge;
        let taken: Vec<_> = self.files.keys().collect();
        let misnamed = self.reading.wanted.misnamed(&taken, &self.left_out);
        let unusable =
            self.fault.take().or(misnamed).or_else(|| (!has_source).then(|| self.without_source()));
        notes.append(&mut self.doubts);
        let lists = [
            ("handed in both loose and in an archive, and graded once", copies),
            ("left out of the build", self.left_out),
        ];
        for (what, paths) in lists.iter().filter(|(_, paths)| !paths.is_empty()) {
            notes.push(format!("{what}: {}", listed(paths)));
        }
        notes.extend(restored);
        // A wanted path may start with the folder that all files share.
        let files = match is_named {
            true => {
                self.files.into_iter().map(|(path, bytes)| SourceFile { path, bytes }).collect()
            }
            false => without_common_folder(self.files),
        };
        Submission { id, name, origin: String::new(), files, notes, late, unusable }
    }
}

/// The same work gives the same paths, however many folders it was wrapped in.
fn without_common_folder(files: BTreeMap<String, Vec<u8>>) -> Vec<SourceFile> {
    let (first, last) = (files.keys().next().cloned(), files.keys().next_back().cloned());
    let (first, last) = (first.unwrap_or_default(), last.unwrap_or_default());
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr(b'/', &first.as_bytes()[..shared]).map_or(0, |slash| slash + 1);
    files
        .into_iter()
        .map(|(path, bytes)| SourceFile { path: path[start..].into(), bytes })
        .collect()
}
