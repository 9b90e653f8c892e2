//! Folders and archives in, submissions out. Every file is accounted for, no link is followed,
//! and nothing is unpacked to disk.

mod archive;
mod basket;
mod canvas;
mod copies;
mod encoding;
mod folder;
mod layout;
mod limits;
mod moodle;
mod role;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use layout::Layout;
pub use table::{Row, Table, fold, read_table, read_text};

use crate::model::{InputError, Submission};
use basket::Basket;
use encoding_rs::Encoding;
use layout::Owner;
use std::path::Path;
use tree::Tree;

/// Everything in a class's folder or download.
#[derive(Debug)]
pub struct Class {
    /// Sorted by id.
    pub submissions: Vec<Submission>,
    /// On the files that belong to nobody.
    pub notes: Vec<String>,
    pub layout: Layout,
}

/// Takes in a folder or an archive of submissions. `code_page` is for names that are not UTF-8.
pub fn class(path: &Path, code_page: Option<&'static Encoding>) -> Result<Class, InputError> {
    let class = take_in(path, code_page, |_| true)?;
    if let [only] = class.submissions.as_slice()
        && role::is_archive(&only.origin)
        && let Ok(download) = take_in(only.origin.as_ref(), code_page, |_| true)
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
    folder::open(path, None).is_ok_and(|tree| layout::divide(&tree.entries, true).owners.is_empty())
}

/// Takes in one file, folder or archive, or one id of a class: `download.zip/70123`.
pub fn submission(path: &Path) -> Result<Submission, InputError> {
    let metadata = match path.metadata() {
        Ok(metadata) => metadata,
        Err(error) => return member(path)?.ok_or_else(|| InputError::io("read", path, &error)),
    };
    let named = if path.file_name().is_some() { Ok(path.into()) } else { path.canonicalize() };
    let name = named.unwrap_or_default().file_name().unwrap_or_default().to_owned();
    let name = encoding::decode_name(name.as_encoded_bytes());
    let (tree, id) = match metadata.is_dir() {
        true => (folder::open(path, None)?, name.as_str()),
        false => (folder::single_file(path, &name, &metadata), role::stem(&name)),
    };
    let paths = tree.entries.iter().map(|entry| entry.path.clone());
    let owner = Owner { entries: paths.enumerate().collect(), ..Owner::named(id, id) };
    let mut submission = fill(path, tree, vec![owner], None)?.remove(0);
    submission.origin = path.to_string_lossy().into_owned();
    Ok(submission)
}

/// The submission that `CLASS/ID` stands for, if there is one.
fn member(path: &Path) -> Result<Option<Submission>, InputError> {
    let id = path.file_name().and_then(|id| id.to_str());
    let class = path.parent().filter(|class| class.exists());
    let Some((class, id)) = class.zip(id) else { return Ok(None) };
    let find = |code_page| {
        take_in(class, code_page, |owner| owner.id == id).map(|mut all| all.submissions.pop())
    };
    // The id may have been decoded with a problem's code page, where a guess gives another.
    let mut others = encoding::USUAL_CODE_PAGES.iter().filter(|_| !id.is_ascii());
    let found = match find(None) {
        Ok(None) => Ok(others.find_map(|&page| find(Some(page)).ok().flatten())),
        found => found,
    };
    match found {
        Ok(None) if class.is_file() => {
            Err(InputError::in_file(class, format!("no submission has the id `{id}`"))
                .with_hint("`seedjudge grade` lists the ids"))
        }
        Err(_) if class.is_dir() => Ok(None),
        found => found,
    }
}

fn take_in(
    path: &Path,
    code_page: Option<&'static Encoding>,
    wanted: impl Fn(&Owner) -> bool,
) -> Result<Class, InputError> {
    let is_folder = path.metadata().map_err(|error| InputError::io("read", path, &error))?.is_dir();
    let tree =
        if is_folder { folder::open(path, code_page)? } else { archive::open(path, code_page)? };
    let mut division = layout::divide(&tree.entries, is_folder);
    division.owners.retain(wanted);
    let places: Vec<_> = division.owners.iter().map(|owner| owner.place.clone()).collect();
    let mut submissions = fill(path, tree, division.owners, code_page)?;
    for (submission, place) in submissions.iter_mut().zip(places) {
        if division.layout == Layout::Canvas {
            canvas::restore_names(submission);
        }
        // A name that had to be decoded cannot be typed, so the id stands in for it.
        let place = place.map(|place| path.join(place)).filter(|at| at.symlink_metadata().is_ok());
        let origin = place.unwrap_or_else(|| path.join(&submission.id));
        submission.origin = origin.to_string_lossy().into_owned();
    }
    submissions.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Class { submissions, notes: division.notes, layout: division.layout })
}

/// Reads the tree once, in its own order, handing each entry to its owner.
fn fill(
    path: &Path,
    mut tree: Tree,
    owners: Vec<Owner>,
    code_page: Option<&'static Encoding>,
) -> Result<Vec<Submission>, InputError> {
    let mut claims = vec![None; tree.entries.len()];
    for (number, owner) in owners.iter().enumerate() {
        for (index, path) in &owner.entries {
            claims[*index] = Some((number, path));
        }
    }
    let mut baskets: Vec<_> = owners.iter().map(|_| Basket::new(code_page)).collect();
    tree.visit(&mut |index, entry, read| {
        if let Some((number, path)) = claims[index] {
            baskets[number].add(path, entry, read);
        }
    })
    .map_err(|cause| InputError::in_file(path, cause))?;
    Ok(baskets.into_iter().zip(owners).map(|(basket, owner)| basket.hand_in(owner)).collect())
}
