mod archives;
mod contents;
mod folders;
mod lms;
mod stalls;

use super::*;
use std::fs;
use std::io::{Cursor, Write};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

const MAIN: &[u8] = b"int main(void) { return 0; }\n";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    test_support::folder(files)
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// Swaps bytes for others of the same length, to make what no honest writer would.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<_> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty() && old.len() == new.len());
    places.into_iter().for_each(|at| bytes[at..at + new.len()].copy_from_slice(new));
    bytes
}

fn try_archive(bytes: &[u8]) -> Result<Class, InputError> {
    class(&folder(&[("class.zip", bytes)]).path().join("class.zip"), Reading::default())
}

fn of_zip(files: &[(&str, &[u8])]) -> Class {
    try_archive(&zip(files)).unwrap()
}

fn of_folder(folder: &TempDir) -> Class {
    class(folder.path(), Reading::default()).unwrap()
}

/// `id: file file` for each usable submission, and `id! cause` for the others.
fn summary(class: &Class) -> Vec<String> {
    let line = |submission: &Submission| match &submission.unusable {
        Some(cause) => format!("{}! {cause}", submission.id),
        None => {
            let paths: Vec<_> = submission.files.iter().map(|file| file.path.as_str()).collect();
            format!("{}: {}", submission.id, paths.join(" "))
        }
    };
    class.submissions.iter().map(line).collect()
}
