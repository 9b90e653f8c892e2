//! Which of a submission's files make up the program.

use super::file::{File, Files, paths};
use super::{HandIn, SourceError};
use seedjudge_core::model::Language;

/// The entry, and then the other sources that are akin to it. `sources` holds at least one file,
/// and no header or empty one.
pub fn choose<'f>(mut sources: Files<'f>, hand_in: HandIn) -> Result<Files<'f>, SourceError> {
    for family in families(&sources) {
        family[0].support().narrow(&mut sources, hand_in)?;
    }
    let entry = if let [only] = sources[..] { only } else { entry(&sources, hand_in)? };
    sources.retain(|file| file.is_akin(entry.language));
    sources.sort_by_key(|file| file.path != entry.path);
    Ok(sources)
}

fn entry<'f>(sources: &[&'f File<'f>], hand_in: HandIn) -> Result<&'f File<'f>, SourceError> {
    let families = families(sources);
    let entries_of = |own: &Files<'f>| own[0].support().entries(own, families.len() == 1, hand_in);
    let entries: Files = families.iter().flat_map(entries_of).collect();
    let built_whole: Vec<_> =
        families.iter().filter(|own| !own[0].facts().builds_from_entry).collect();
    // A script beside them has been passed over, but another compiled language may be the program.
    let is_compiled =
        |own: &&Files| own[0].language.description().is_none_or(|it| it.is_compiled());
    match (&entries[..], &built_whole[..]) {
        ([entry], _) => Ok(entry),
        // The compiler says what is missing, and knows about a `main` that a macro makes.
        ([], [own]) if families.iter().filter(is_compiled).count() == 1 => Ok(own[0]),
        ([], _) => Err(SourceError::NoMain(paths(sources))),
        ([first, ..], _) if entries.iter().all(|entry| entry.language == first.language) => {
            Err(SourceError::SeveralMains(paths(&entries)))
        }
        _ => Err(SourceError::SeveralLanguages(paths(&entries))),
    }
}

/// The sources that are akin to one another. Described languages count as one, since only the
/// names of their files tell a program from a tool.
fn families<'f>(sources: &[&'f File<'f>]) -> Vec<Files<'f>> {
    let is_described = |file: &File| matches!(file.language, Language::Other(_));
    let mut families: Vec<Files> = Vec::new();
    for &file in sources {
        let fits =
            |it: &File| it.is_akin(file.language) || (is_described(it) && is_described(file));
        match families.iter_mut().find(|family| fits(family[0])) {
            Some(family) => family.push(file),
            None => families.push(vec![file]),
        }
    }
    families
}
