//! Folders and archives in, submissions out. Every file is accounted for, no link is followed,
//! and nothing is unpacked to disk.

mod canvas;
mod clutter;
mod collected;
mod collector;
mod copies;
mod hand_in;
mod layout;
mod limits;
mod mentions;
mod moodle;
mod purpose;
mod renamed;
mod table;
#[cfg(test)]
mod tests;
mod wanted;

pub use layout::Layout;
pub use purpose::{Reading, file_name, is_archive, stem};
pub use table::{Row, Table, fold, is_workbook, read_table, read_text};
pub use wanted::{Unplaced, Wanted};

use crate::container::{self, Container, Folder, Sent, Source, Unreadable, Walk};
use crate::model::text::decode;
use crate::model::{InputError, SourceFile, Submission};
use collector::collect;
use hand_in::HandIn;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const WALK: Walk = Walk {
    most_members: limits::CLASS.members,
    follows_links: false,
    most_in_subfolder: limits::STUDENT_FOLDER_MEMBERS,
    enters: |name, depth| match name.starts_with('.') {
        true => moodle::label(name).is_some(),
        // At the top of a class, `build` is somebody's id.
        false => depth == 1 || !clutter::is_generated_folder(name),
    },
};

/// Everything in a class's folder or download.
#[derive(Debug)]
pub struct Class {
    /// Sorted by id.
    pub submissions: Vec<Submission>,
    /// On the files that belong to nobody.
    pub notes: Vec<String>,
    pub layout: Layout,
}

/// Takes in a folder or an archive of submissions.
pub fn class(path: &Path, reading: Reading) -> Result<Class, InputError> {
    let class = take_in(path, reading, |_| true)?;
    if let [only] = class.submissions.as_slice()
        && purpose::is_archive(&only.origin)
        && let Ok(download) = take_in(only.origin.as_ref(), reading, |_| true)
        && download.layout != Layout::Plain
    {
        return Ok(Class { notes: [class.notes, download.notes].concat(), ..download });
    }
    if class.submissions.is_empty() {
        return Err(InputError::in_file(path, "there are no submissions here").with_hint(
            "give each student one source file (ada.c) or one folder (bo/main.c), \
             or name a Moodle or Canvas download",
        ));
    }
    Ok(class)
}

/// Whether a folder holds nobody's work, as it does before the deadline.
pub fn is_vacant(path: &Path) -> bool {
    open(path, Reading::default()).is_ok_and(|class| {
        layout::divide(class.members(), true, Reading::default()).hand_ins.is_empty()
    })
}

/// Takes in one file, folder or archive, or one id of a class: `download.zip/70123`.
pub fn submission(path: &Path, reading: Reading) -> Result<Submission, InputError> {
    let encoding = reading.encoding;
    if let Err(error) = path.metadata() {
        return one_of_class(path, reading)?.ok_or_else(|| InputError::io("read", path, &error));
    }
    let named = if path.file_name().is_some() { Ok(path.into()) } else { path.canonicalize() };
    let name = named.unwrap_or_default().file_name().unwrap_or_default().to_owned();
    let name: String = decode(name.as_encoded_bytes(), encoding).text.nfc().collect();
    let files = Folder::list(path, &WALK, encoding).map_err(|cause| cause.at(path))?;
    let hand_in = if path.is_dir() {
        let paths = files.members().iter().map(|member| member.path.clone());
        HandIn { members: paths.enumerate().collect(), ..HandIn::named(&name, &name) }
    } else {
        let id = purpose::stem(&name);
        HandIn { members: vec![(0, name.clone())], ..HandIn::named(id, id) }
    };
    let submission = collect(&files, vec![hand_in], reading).remove(0);
    Ok(Submission { origin: path.to_string_lossy().into_owned(), ..submission })
}

/// Takes in loose files as it would a folder that holds them.
pub fn sent(id: &str, files: &[SourceFile], reading: Reading) -> Submission {
    let paths = files.iter().map(|file| file.path.clone());
    let hand_in = HandIn { members: paths.enumerate().collect(), ..HandIn::named(id, id) };
    collect(&Sent::list(files), vec![hand_in], reading).remove(0)
}

/// The submission that `CLASS/ID` stands for, if there is one.
fn one_of_class(path: &Path, reading: Reading) -> Result<Option<Submission>, InputError> {
    let id = path.file_name().and_then(|id| id.to_str());
    let class = path.parent().filter(|class| class.exists());
    let Some((class, id)) = class.zip(id) else { return Ok(None) };
    match take_in(class, reading, |it| it.id == id).map(|mut all| all.submissions.pop()) {
        Ok(None) if class.is_file() => {
            Err(InputError::in_file(class, format!("no submission has the id `{id}`"))
                .with_hint("`seedjudge grade` lists the ids"))
        }
        Err(_) if class.is_dir() => Ok(None),
        found => found,
    }
}

fn open(path: &Path, Reading { encoding, .. }: Reading) -> Result<Box<dyn Container>, InputError> {
    let opened: Result<Box<dyn Container>, _> = match path.is_dir() {
        true => Folder::list(path, &WALK, encoding).map(|folder| Box::new(folder) as _),
        false => Source::file(path).and_then(|it| container::archive(it, limits::CLASS, encoding)),
    };
    opened.map_err(|cause| {
        cause.at(path).with_hint(match cause {
            Unreadable::System(_) => "name a folder, a zip or a tar.gz that you can read",
            _ if path.is_dir() => "name the folder that holds just the submissions",
            _ if purpose::is_archive(&path.to_string_lossy()) => {
                "download it again, or unpack it and name the folder"
            }
            _ => "name a folder, a zip or a tar.gz; `seedjudge diff` takes a single source",
        })
    })
}

fn take_in(
    path: &Path,
    reading: Reading,
    wanted: impl Fn(&HandIn) -> bool,
) -> Result<Class, InputError> {
    let class = open(path, reading)?;
    let mut division = layout::divide(class.members(), path.is_dir(), reading);
    division.hand_ins.retain(wanted);
    let places: Vec<_> = division.hand_ins.iter().map(|it| it.place.clone()).collect();
    let mut submissions = collect(&*class, division.hand_ins, reading);
    for (submission, place) in submissions.iter_mut().zip(places) {
        // A name that had to be decoded cannot be typed, so the id stands in for it.
        let place = place.map(|place| path.join(place)).filter(|at| at.symlink_metadata().is_ok());
        let origin = place.unwrap_or_else(|| path.join(&submission.id));
        submission.origin = origin.to_string_lossy().into_owned();
    }
    submissions.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Class { submissions, notes: division.notes, layout: division.layout })
}
