//! A group's command, which must give a student the same cases without a reference.

use seedjudge_judge::problem::keys::GroupTable;
use seedjudge_judge::problem::values::{Amount, Words};
use seedjudge_judge::problem::{Command, Group};
use std::collections::{BTreeMap, BTreeSet};

/// Adds the files under `folder`, and the keys that name them to `table`.
pub fn add_command(
    (command, group): (&Command, &Group),
    table: &mut GroupTable,
    folder: &str,
    add: &mut impl FnMut(String, &[u8]),
) {
    command.files.iter().for_each(|file| add(format!("{folder}/{}", file.path), &file.bytes));
    let names: BTreeSet<_> =
        command.files.iter().filter_map(|it| it.path.split('/').next()).collect();
    let list = format!("{folder}.json");
    add(list.clone(), &serde_json::to_vec_pretty(&command.listing).expect("it is plain data"));
    let weights: BTreeMap<_, _> =
        group.weights.iter().map(|(names, it)| (names.clone(), Amount(*it))).collect();
    table.run = Some(Words(command.words.clone()).into());
    table.files = Some(names.iter().map(|name| format!("{folder}/{name}").into()).collect());
    table.results = command.results.as_written().map(|it| it.to_owned().into());
    table.weights = (!weights.is_empty()).then(|| weights.into());
    table.test_list = Some(list.into());
}
