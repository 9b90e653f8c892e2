//! Reads one hand-in: what a build or a program could want, within limits.

use super::clutter::{self, Clutter};
use super::collected::{Collected, NotTaken};
use super::hand_in::HandIn;
use super::purpose::{self, Purpose, Reading};
use super::{limits, renamed};
use crate::container::{self, Allowance, Container, Kind, Source, Unreadable};
use crate::model::Submission;
use crate::notebook::{is_notebook, without_outputs};

/// Reads a class in its own order, which is the only fast way through a tar. The sources come
/// first, since they tell which of the other files matter.
pub fn collect(
    class: &dyn Container,
    mut hand_ins: Vec<HandIn>,
    reading: Reading,
) -> Vec<Submission> {
    for hand_in in &mut hand_ins {
        // `ada.c` is named for its student, so it stands for the file that is wanted.
        if let [(_, path)] = &mut hand_in.members[..]
            && purpose::stem(path) == hand_in.id
            && !reading.may_take(path)
            && let Some(name) = reading.wanted.name_for(path)
        {
            *path = name;
        }
    }
    let (mut claims, mut collectors) = (Vec::new(), Vec::new());
    for (owner, hand_in) in hand_ins.iter().enumerate() {
        claims.extend(hand_in.members.iter().map(|(index, path)| (*index, owner, path)));
        let mut collector = Collector::default();
        collector.collected.reading = reading;
        collector.clutter.learn_from(hand_in.members.iter().map(|(_, path)| path.as_str()));
        collectors.push(collector);
    }
    claims.sort_unstable();
    for pass in [Pass::Sources, Pass::Data] {
        for &(index, owner, path) in &claims {
            collectors[owner].offer(pass, path, class, index);
        }
    }
    collectors.into_iter().zip(hand_ins).map(|(it, hand_in)| it.collected.finish(hand_in)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Sources,
    Data,
}

#[derive(Default)]
struct Collector<'a> {
    collected: Collected<'a>,
    clutter: Clutter,
    sources: Tally,
    notebooks: Tally,
    named_data: Tally,
    other_data: Tally,
    unpacked: Tally,
    /// The packed sizes of the archives that are being read, the outermost first.
    open_archives: Vec<u64>,
}

#[derive(Default)]
struct Tally {
    members: usize,
    bytes: u64,
}

impl Tally {
    /// Counts them, unless that would go past the limit.
    fn add(&mut self, members: usize, bytes: u64, most: Allowance) -> Result<(), Unreadable> {
        if members > most.members - self.members {
            return Err(Unreadable::TooManyMembers(most.members));
        }
        if bytes > most.bytes - self.bytes {
            return Err(Unreadable::UnpacksPast(most.bytes));
        }
        *self = Self { members: self.members + members, bytes: self.bytes + bytes };
        Ok(())
    }
}

impl Collector<'_> {
    /// A member's `path` in the submission is empty for the submission's own folder.
    fn offer(&mut self, pass: Pass, path: &str, container: &dyn Container, index: usize) {
        if self.collected.is_refused() || clutter::is_litter(path) {
            return;
        }
        let member = &container.members()[index];
        let climbs = path.split('/').any(|part| part == "..");
        // An environment has links to folders, such as `lib64`.
        let clutter = self.clutter.part_of(path, matches!(member.kind, Kind::Folder | Kind::Link));
        if !climbs && let Some(clutter) = clutter {
            self.collected.left_out.insert(clutter);
        } else if let Err(cause) = self.take(pass, path, container, index) {
            self.collected.refuse(if path.is_empty() { &member.path } else { path }, cause);
        }
    }

    fn take(
        &mut self,
        pass: Pass,
        path: &str,
        container: &dyn Container,
        index: usize,
    ) -> Result<(), NotTaken> {
        match (pass, &container.members()[index].kind, self.collected.reading.purpose(path)) {
            (Pass::Data, Kind::File, Purpose::Data | Purpose::Other) => {
                self.take_data(path, container, index)?
            }
            (Pass::Data, ..) => {}
            (_, Kind::Refused(cause), _) => return Err(cause.clone().into()),
            (_, Kind::Link, Purpose::Source | Purpose::Archive) => return Err(NotTaken::Link),
            (_, Kind::Link, _) => self.collected.doubt(path, NotTaken::Link),
            (_, Kind::File, Purpose::Source) => self.take_source(path, container, index)?,
            (_, Kind::File, Purpose::Archive) => match self.open(path, container, index) {
                Err(cause) if self.collected.can_do_without(path) => {
                    self.collected.doubt(path, cause)
                }
                opened => opened?,
            },
            (_, Kind::File, Purpose::Unwanted) => {
                self.collected.left_out.insert(path.to_owned());
            }
            (_, Kind::File, Purpose::OtherArchive) => {
                self.collected.doubt(path, NotTaken::OtherArchive)
            }
            (_, Kind::File | Kind::Folder, _) => {}
        }
        Ok(())
    }

    fn take_source(
        &mut self,
        path: &str,
        container: &dyn Container,
        index: usize,
    ) -> Result<(), NotTaken> {
        let size = container.members()[index].size;
        let too_much = |_| NotTaken::TooMuchSource;
        let bytes = if is_notebook(path) {
            self.notebooks.add(1, size, limits::NOTEBOOKS).map_err(|_| NotTaken::TooMuchOutput)?;
            let bytes = without_outputs(container.read(index)?);
            self.sources.add(1, bytes.len() as u64, limits::SOURCES).map_err(too_much)?;
            bytes
        } else {
            self.sources.add(1, size, limits::SOURCES).map_err(too_much)?;
            container.read(index)?
        };
        let collected = &mut self.collected;
        let earlier = collected.files.insert(path.to_owned(), bytes);
        if earlier.is_some_and(|earlier| earlier != collected.files[path]) {
            return Err(NotTaken::Twice);
        }
        collected.unscanned.push(path.to_owned());
        if !self.open_archives.is_empty() {
            collected.from_archives.insert(path.to_owned());
        }
        Ok(())
    }

    /// Files that a source names have a limit of their own, so that no other can crowd them out.
    fn take_data(
        &mut self,
        path: &str,
        container: &dyn Container,
        index: usize,
    ) -> Result<(), NotTaken> {
        let (size, mentions) = (container.members()[index].size, self.collected.mentions());
        let is_data_format = purpose::is_data_format(path);
        let is_named = mentions.has_file(path)
            || renamed::earlier_names(path).any(|name| mentions.has_file(&name));
        let may_be_named = is_named || is_data_format && mentions.has_extension_of(path);
        let is_taken = may_be_named && self.named_data.add(1, size, limits::NAMED_DATA).is_ok()
            || purpose::of(path) == Purpose::Data
                && self.other_data.add(1, size, limits::OTHER_DATA).is_ok();
        let is_needed = is_named && is_data_format;
        match is_taken.then(|| container.read(index)) {
            Some(Ok(bytes)) if !purpose::is_executable(&bytes) => {
                self.collected.files.insert(path.to_owned(), bytes);
            }
            Some(Err(cause)) if is_needed => return Err(cause.into()),
            Some(Err(cause)) => self.collected.doubt(path, cause.into()),
            None if is_needed => return Err(NotTaken::TooMuchData),
            Some(Ok(_)) | None => drop(self.collected.left_out.insert(path.to_owned())),
        }
        Ok(())
    }

    /// Adds what a student's own archive holds, as if it had been unpacked to a folder of its name.
    fn open(&mut self, path: &str, outer: &dyn Container, index: usize) -> Result<(), NotTaken> {
        if self.open_archives.len() == limits::NESTING {
            return Err(NotTaken::NestedTooDeep);
        }
        let size = outer.members()[index].size;
        let room = limits::OPEN_ARCHIVE_BYTES - self.open_archives.iter().sum::<u64>();
        if size > room.min(limits::NESTED_ARCHIVE_BYTES) {
            return Err(NotTaken::ArchiveTooLarge(room.min(limits::NESTED_ARCHIVE_BYTES)));
        }
        self.unpacked.add(0, size, limits::NESTED)?;
        let source = Source::bytes(outer.read(index)?);
        let archive = container::archive(source, limits::NESTED, self.collected.reading.encoding)?;
        self.unpacked.add(archive.members().len(), archive.unpacked_bytes(), limits::NESTED)?;

        let name = purpose::file_name(path);
        let stem = purpose::stem(name).trim_start_matches('.');
        // The folder takes the name's ending too where `build.zip` would pass for a build folder.
        let stem = if stem.is_empty() || clutter::is_generated_folder(stem) { name } else { stem };
        let folder = format!("{}{stem}", &path[..path.len() - name.len()]);
        let inside = |path: &str| format!("{folder}/{path}").trim_end_matches('/').to_owned();
        let paths: Vec<_> = archive.members().iter().map(|member| inside(&member.path)).collect();
        self.clutter.learn_from(paths.iter().map(String::as_str));
        self.open_archives.push(size);
        for pass in [Pass::Sources, Pass::Data] {
            for (index, path) in paths.iter().enumerate() {
                self.offer(pass, path, &*archive, index);
            }
        }
        self.open_archives.pop();
        Ok(())
    }
}
