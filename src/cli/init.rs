use super::{Failure, Status, output};
use include_dir::{Dir, DirEntry, include_dir};
use seedjudge_core::model::{InputError, text};
use std::path::{Path, PathBuf};

static EXAMPLE_COURSE: [(&str, Dir); 3] = [
    ("problems", include_dir!("$CARGO_MANIFEST_DIR/problems")),
    ("submissions", include_dir!("$CARGO_MANIFEST_DIR/submissions")),
    ("contests", include_dir!("$CARGO_MANIFEST_DIR/contests")),
];

const SERVED: [(&str, &[u8]); 2] = [
    ("course.toml", include_bytes!("../../course.toml")),
    ("roster.csv", include_bytes!("../../roster.csv")),
];

/// Write the example course: problems, submissions, a course to serve and a contest
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  seedjudge init demo && cd demo && seedjudge grade submissions/monster"
)]
pub struct Args {
    /// The folder to write it in. Nothing that is there is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> Result<Status, Failure> {
    let mut files = Vec::from(SERVED.map(|(name, bytes)| (folder.join(name), bytes)));
    for (name, part) in &EXAMPLE_COURSE {
        collect(part, &folder.join(name), &mut files);
    }
    let total = files.len();
    files.retain(|(path, _)| path.symlink_metadata().is_err());
    for (path, bytes) in &files {
        seedjudge_core::disk::create(path, bytes)
            .map_err(|error| InputError::io("write", path, &error))?;
    }
    let kept = match total - files.len() {
        0 => String::new(),
        kept => format!(", and kept the {kept} that it had"),
    };
    let (written, folder) =
        (text::counted(files.len(), "file"), text::shell_word(&folder.to_string_lossy()));
    output::print(&format!(
        "Wrote {written} to {folder}{kept}. Next:\n  cd {folder}\n  seedjudge grade submissions/monster\n  seedjudge serve . --practice\n"
    ))?;
    Ok(Status::Done)
}

fn collect(part: &'static Dir, root: &Path, files: &mut Vec<(PathBuf, &'static [u8])>) {
    for entry in part.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(inner, root, files),
            // A contest that was tried in the checkout before this was built is not part of it.
            DirEntry::File(file) if file.path().to_string_lossy().contains("contest.db") => {}
            DirEntry::File(file) => files.push((root.join(file.path()), file.contents())),
        }
    }
}
