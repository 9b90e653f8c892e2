//! The names in Canvas's "Download Submissions": `NAME_[LATE_]USER_ATTACHMENT_FILE`.

use super::hand_in::Label;
use std::collections::{BTreeMap, BTreeSet};

const TYPED: [&str; 2] = ["text.html", "link.html"];

/// How the names of one download are read.
#[derive(Default)]
pub struct Download {
    /// The length of the user and attachment ids, in a name that can be read in one way only.
    usual_digits: Option<(usize, usize)>,
}

struct SplitName<'a> {
    label: Label<'a>,
    /// A typed text or a link has none.
    attachment: Option<&'a str>,
}

impl SplitName<'_> {
    fn digits(&self) -> Option<(usize, usize)> {
        Some((self.label.id.len(), self.attachment?.len()))
    }
}

impl Download {
    /// `lab_1_2_ada.c` and `lab_1_2_bo.c` have the same shape, but Canvas never gives one
    /// attachment or one user two names. The members of a group do share their attachments.
    pub fn recognise(names: &BTreeSet<&str>) -> Option<Self> {
        let mut clear = names.iter().map(|name| readings(name)).filter(|all| all.len() == 1);
        let download = Self { usual_digits: clear.find_map(|all| all[0].digits()) };
        let read: Vec<_> = names.iter().filter_map(|name| download.read(name)).collect();
        let (mut users, mut files) = (BTreeMap::new(), BTreeMap::new());
        let is_consistent = read.iter().all(|SplitName { label, attachment }| {
            *users.entry(label.id).or_insert(label.name) == label.name
                && attachment.is_none_or(|id| *files.entry(id).or_insert(label.path) == label.path)
        });
        (is_consistent && read.len() * 2 > names.len()).then_some(download)
    }

    pub fn label<'a>(&self, path: &'a str) -> Option<Label<'a>> {
        self.read(path).map(|reading| reading.label)
    }

    /// A group's name may end in a number and a file's may start with one, so that
    /// `team_2_40211_9911223_main.c` and `ana_40211_9911223_3_lab.c` each have two readings.
    fn read<'a>(&self, path: &'a str) -> Option<SplitName<'a>> {
        readings(path).into_iter().min_by_key(|reading| {
            match (reading.digits(), self.usual_digits) {
                (None, _) => 0,
                (Some((user, file)), Some(usual)) => {
                    user.abs_diff(usual.0) + file.abs_diff(usual.1)
                }
                (Some((user, file)), None) => usize::from(user <= 2) + usize::from(file <= 2),
            }
        })
    }
}

/// The first two. Canvas leaves no other number between underscores in a user's name.
fn readings(path: &str) -> Vec<SplitName<'_>> {
    let top = path.split('/').next().unwrap_or_default();
    let parts: Vec<_> = top.split('_').collect();
    let start_of = |index: usize| parts[..index].iter().map(|part| part.len() + 1).sum::<usize>();
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let reading = |user: usize| {
        // With anonymous grading there is no name, and `anon_` and five characters stand for the id.
        let is_anonymous = matches!(parts[..user], [] | ["LATE"]) && parts[user] == "anon";
        let after = match parts[user..] {
            [_, code, ..] if is_anonymous && code.len() == 5 => user + 2,
            [id, ..] if is_number(id) => user + 1,
            _ => return None,
        };
        let attachment = match parts[after..] {
            [typed] if TYPED.contains(&typed) => None,
            [id, _, ..] if is_number(id) => Some(id),
            _ => return None,
        };
        let id = &top[start_of(user)..start_of(after) - 1];
        let late = matches!(parts[..user], [.., "LATE"] | [_, .., "late"]);
        let name = &top[..start_of(user - usize::from(late)).saturating_sub(1)];
        let name = if name.is_empty() { id } else { name };
        let path =
            path[start_of(after + usize::from(attachment.is_some()))..].trim_start_matches('/');
        Some(SplitName { label: Label { id, name, late, path }, attachment })
    };
    (0..parts.len()).filter_map(reading).take(2).collect()
}
