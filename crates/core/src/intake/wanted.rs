//! A problem's `hand_in`: which of a submission's files count, and where they go.

use super::file_name;
use crate::compare::glob_matches;
use crate::model::SourceFile;
use crate::model::text::{extension, listed, shown};
use crate::notebook::{Cells, is_notebook, script_path};
use std::collections::{BTreeMap, BTreeSet};

/// Paths and globs. Without any, every file counts.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a>(pub &'a [String]);

/// Each file that counts, by its place.
pub type Places<'f> = BTreeMap<String, &'f SourceFile>;

#[derive(Debug, thiserror::Error)]
pub enum Unplaced {
    #[error("{} must be handed in, and {} missing", listed(.0), if .0.len() == 1 { "is" } else { "are" })]
    Missing(Vec<String>),
    #[error("{} could be any of {}; keep only the one to grade", shown(.wanted), listed(.found))]
    Several { wanted: String, found: Vec<String> },
}

impl<'a> Wanted<'a> {
    /// Whether a file may turn out to count, going by its name.
    pub fn may_take(self, path: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|it| has_name(it, path))
    }

    /// The name for a file whose own says nothing but its kind, if just one of that kind is wanted.
    pub fn name_for(self, path: &str) -> Option<String> {
        let kind = |path: &str| extension(&script_path(path)).to_lowercase();
        let fitting: Vec<_> = self.paths().filter(|it| kind(it) == kind(path)).collect();
        let [only] = fitting[..] else { return None };
        Some(in_form_of(only, path))
    }

    /// The files that lie beside the `chosen` one, are another form of it, and differ from it.
    pub fn passed_over<'f>(
        chosen: &SourceFile,
        files: &'f [SourceFile],
        places: &Places,
    ) -> Vec<&'f SourceFile> {
        let is_rival = |file: &&SourceFile| {
            plain(&file.path) == plain(&chosen.path)
                && file.bytes != chosen.bytes
                && places.values().all(|it| it.path != file.path)
        };
        files.iter().filter(is_rival).collect()
    }

    /// Why a file that has a wanted name in another folder may not be the work: the wanted folder
    /// is there too, with a file that may be misnamed.
    pub(super) fn misnamed(self, taken: &[&String], left_out: &BTreeSet<String>) -> Option<String> {
        self.paths().filter(|it| it.contains('/')).find_map(|wanted| {
            let meant = plain(wanted);
            let namesake = taken.iter().find(|it| has_name(wanted, it))?;
            if taken.iter().any(|it| root_of(&plain(it), &meant).is_some()) {
                return None;
            }
            let stem = |path: &str| file_name(path).split('.').next().map(str::to_owned);
            let may_be_it = |path: &&String| {
                let path = plain(path);
                root_of(folder(&path), folder(&meant)).is_some()
                    && (extension(&path) == extension(&meant) || stem(&path) == stem(&meant))
            };
            let there: Vec<_> = left_out.iter().filter(may_be_it).collect();
            (!there.is_empty()).then(|| {
                let (wanted, there, namesake) = (shown(wanted), listed(there), shown(namesake));
                format!("{wanted} must be handed in, and its folder has {there}; {namesake} is in another folder")
            })
        })
    }

    pub(super) fn has_no_glob(self) -> bool {
        self.paths().count() == self.0.len()
    }

    fn paths(self) -> impl Iterator<Item = &'a String> {
        self.0.iter().filter(|it| !is_glob(it))
    }

    pub fn places(self, files: &[SourceFile]) -> Result<Places<'_>, Unplaced> {
        if self.0.is_empty() {
            return Ok(files.iter().map(|file| (file.path.clone(), file)).collect());
        }
        let (mut places, mut missing, tops) = (Places::new(), Vec::new(), top_folders(files));
        for wanted in self.paths() {
            match self.find(wanted, files, &tops)? {
                Some(file) => drop(places.insert(in_form_of(wanted, &file.path), file)),
                None => missing.push(wanted.clone()),
            }
        }
        if !missing.is_empty() {
            return Err(Unplaced::Missing(missing));
        }
        let named = places.clone();
        for glob in self.0.iter().filter(|it| is_glob(it)) {
            for (place, file) in matching(glob, files, &tops, &named)? {
                if named.values().all(|it| it.path != file.path) {
                    places.entry(place).or_insert(file);
                }
            }
        }
        if places.is_empty() { Err(Unplaced::Missing(self.0.to_vec())) } else { Ok(places) }
    }

    fn find<'f>(
        self,
        wanted: &str,
        files: &'f [SourceFile],
        tops: &[&str],
    ) -> Result<Option<&'f SourceFile>, Unplaced> {
        let is_anothers = |path: &str| {
            self.paths().any(|it| it != wanted && root_of(path, it).is_some())
                && root_of(path, wanted).is_none_or(|_| !wanted.contains('/'))
                && path != wanted
        };
        // The lower, the surer. At one place, the very name comes before another form of it.
        let rank = |path: &str| {
            let root = root_of(&plain(path), &plain(wanted)).map(str::to_lowercase);
            let is_top = |root: &String| tops.iter().any(|top| top.to_lowercase() == *root);
            let place = root.map_or(2, |root| usize::from(!is_top(&root)));
            (place, file_name(path) != file_name(wanted))
        };
        let mut found: Vec<_> = files
            .iter()
            .filter(|it| has_name(wanted, &it.path) && !is_anothers(&it.path))
            .collect();
        found.retain(|it| !is_another_week(&it.path, wanted));
        let Some(best) = found.iter().map(|it| rank(&it.path)).min() else { return Ok(None) };
        found.retain(|it| rank(&it.path) == best);
        if found.iter().any(|it| it.bytes != found[0].bytes) {
            return Err(several(wanted, found));
        }
        Ok(Some(found[0]))
    }
}

/// What a glob takes, all from one folder of the submission. The `named` files say which.
fn matching<'f>(
    glob: &str,
    files: &'f [SourceFile],
    tops: &[&str],
    named: &Places,
) -> Result<Places<'f>, Unplaced> {
    let under = |root: &str, glob: &str, to: &str| -> Places<'f> {
        let placed = |file: &'f SourceFile| {
            let rest = file.path.strip_prefix(root)?;
            // A fix is tried on the notebook's script.
            let own = Cells::of(&file.bytes).path(rest);
            let fits = [rest, &script_path(rest), &own].iter().any(|it| glob_matches(glob, it));
            fits.then(|| (format!("{to}{rest}"), file))
        };
        files.iter().filter_map(placed).collect()
    };
    let by_path = |root: &&str| under(root, glob, "");
    let to = if is_glob(folder(glob)) { "" } else { folder(glob) };
    let by_name = |root: &&str| match is_another_week(root, glob) {
        true => Places::new(),
        false => under(root, file_name(glob), to),
    };
    let mut tries: Vec<Vec<Places>> = Vec::new();
    if named.is_empty() {
        let starts = |file: &'f SourceFile| {
            file.path.match_indices('/').map(|(slash, _)| &file.path[..=slash]).chain([""])
        };
        let folders: BTreeSet<_> = files.iter().flat_map(starts).collect();
        tries.extend(tops.iter().map(|top| vec![by_path(top)]));
        tries.push(folders.iter().map(by_path).collect());
        tries.push(folders.iter().map(by_name).collect());
    } else {
        let roots = named.iter().filter_map(|(place, file)| root_of(&file.path, place));
        tries.push(BTreeSet::from_iter(roots).iter().map(by_path).collect());
        let beside = named.iter().filter(|(place, _)| folder(place) == to);
        let beside: BTreeSet<_> = beside.map(|(_, file)| folder(&file.path)).collect();
        tries.push(beside.iter().map(by_name).collect());
    }
    for mut found in tries {
        found.retain(|places| !places.is_empty());
        if found.len() > 1 {
            return Err(several(glob, found.into_iter().flat_map(Places::into_values)));
        }
        if let Some(only) = found.pop() {
            return Ok(only);
        }
    }
    Ok(Places::new())
}

fn several<'f>(wanted: &str, found: impl IntoIterator<Item = &'f SourceFile>) -> Unplaced {
    let found = found.into_iter().map(|file| file.path.clone()).collect();
    Unplaced::Several { wanted: wanted.to_owned(), found }
}

/// The submission's own folder, and each that wraps all of it.
fn top_folders(files: &[SourceFile]) -> Vec<&str> {
    let first = files.first().map_or("", |file| &file.path);
    let inner = first.match_indices('/').map(|(slash, _)| &first[..=slash]);
    let wraps_all = |top: &&str| files.iter().all(|file| file.path.starts_with(top));
    [""].into_iter().chain(inner).filter(wraps_all).collect()
}

/// The folder from which `path` is at `place`.
fn root_of<'p>(path: &'p str, place: &str) -> Option<&'p str> {
    path.strip_suffix(place).filter(|root| root.is_empty() || root.ends_with('/'))
}

/// As `week2/lab.c` or `Week 02 loops/lab.c` is for `week3/lab.c`: a folder has the same name with another number.
fn is_another_week(path: &str, wanted: &str) -> bool {
    let numbered = |folder: &str| {
        let (name, rest) = folder.split_at(folder.find(|it: char| it.is_ascii_digit())?);
        let number = rest.split(|it: char| !it.is_ascii_digit()).next()?.parse::<u32>().ok()?;
        Some((name.trim_end_matches([' ', '_', '-', '.']).to_lowercase(), number))
    };
    let own: Vec<_> = folder(path).split('/').filter_map(numbered).collect();
    let mut meant = folder(wanted).split('/').filter_map(numbered);
    meant.any(|it| !own.contains(&it) && own.iter().any(|(name, _)| *name == it.0))
}

fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

fn is_glob(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

fn has_name(wanted: &str, path: &str) -> bool {
    let (wanted, name) = (plain(file_name(wanted)), plain(file_name(path)));
    wanted == name || is_glob(&wanted) && glob_matches(&wanted, &name)
}

/// Without what saving a file can change: its capitals, Notepad's `.txt`, a download's number,
/// and being a notebook.
fn plain(path: &str) -> String {
    let path = path.to_lowercase();
    let meant = path.strip_suffix(".txt").filter(|meant| file_name(meant).contains('.'));
    let path = script_path(meant.unwrap_or(&path));
    without_number(&path).unwrap_or(path)
}

/// `lab.py` for `lab (1).py` and `lab(1).py`.
fn without_number(path: &str) -> Option<String> {
    let (start, ending) = file_name(path).rsplit_once(").")?;
    let (stem, number) = start.rsplit_once('(')?;
    number.parse::<u16>().ok().map(|_| format!("{}{}.{ending}", folder(path), stem.trim_end()))
}

/// A notebook that stands for `lab.py` is still one, and a script is none.
fn in_form_of(wanted: &str, path: &str) -> String {
    let script = script_path(wanted);
    match script.strip_suffix(".py") {
        Some(stem) if is_notebook(path) => format!("{stem}.ipynb"),
        _ => script,
    }
}
