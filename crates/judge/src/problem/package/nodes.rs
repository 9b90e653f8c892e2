//! What a package's folder or zip holds, within limits. Nothing is ever unpacked to disk.

use crate::problem::saved;
use seedjudge_core::container::{
    self, Allowance, Container, Folder, Kind, Source, Unreadable, Walk,
};
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::decode;
use std::collections::BTreeMap;
use std::path::Path;

/// The bytes are those read from one package, which a zip bomb or a mesh of links would multiply.
pub const LIMIT: Allowance = Allowance { members: 200_000, bytes: 4 << 30 };
/// On the links in one path, and on the depth of folders.
pub const DEPTH_LIMIT: usize = 32;
const LONGEST_LINK: u64 = 4096;

pub enum Node {
    Folder,
    /// With its index in the container.
    File(usize),
    Link(String),
}

pub type Nodes = BTreeMap<String, Node>;

pub fn of_folder(root: &Path) -> Result<(Box<dyn Container>, Nodes), InputError> {
    let real_root = root.canonicalize().map_err(|error| InputError::io("read", root, &error))?;
    let enters = |name: &str, _| !is_litter(name);
    let walk = Walk::up_to(LIMIT.members, enters);
    let folder = Folder::list(root, &walk, None).map_err(|it| it.at(root))?;
    let mut nodes = nodes(root, &folder)?;
    for (name, node) in &mut nodes {
        // A link that names the package from outside may still end inside it.
        if let Node::Link(target) = node
            && let Ok(real) = root.join(name).canonicalize()
            && let Ok(inside) = real.strip_prefix(&real_root)
        {
            *target = "../".repeat(name.matches('/').count()) + &inside.to_string_lossy();
        }
    }
    Ok((Box::new(folder), nodes))
}

pub fn of_archive(path: &Path) -> Result<(Box<dyn Container>, Nodes), InputError> {
    let archive = Source::file(path).and_then(|source| container::archive(source, LIMIT, None));
    let archive = archive.map_err(|cause| {
        cause.at(path).with_hint("download it again, or unpack it and name the folder")
    })?;
    let nodes = without_wrapper(path, nodes(path, &*archive)?)?;
    Ok((archive, nodes))
}

fn nodes(root: &Path, container: &dyn Container) -> Result<Nodes, InputError> {
    let mut nodes = Nodes::new();
    for (index, member) in container.members().iter().enumerate() {
        let name = &member.path;
        // `..` counts as litter, so a member that climbs out is never seen.
        if name.is_empty()
            || name.split('/').count() > DEPTH_LIMIT
            || name.split('/').any(is_litter)
        {
            continue;
        }
        for (end, _) in name.match_indices('/') {
            nodes.entry(name[..end].to_owned()).or_insert(Node::Folder);
        }
        let failed = |cause: Unreadable| cause.at(&root.join(name));
        let node = match &member.kind {
            Kind::Folder => Node::Folder,
            Kind::Link if member.size <= LONGEST_LINK => {
                Node::Link(decode(&container.read(index).map_err(failed)?, None).text.into_owned())
            }
            Kind::File | Kind::Link => Node::File(index),
            Kind::Refused(cause) => return Err(failed(cause.clone())),
        };
        nodes.insert(name.clone(), node);
    }
    Ok(nodes)
}

fn is_litter(name: &str) -> bool {
    saved::is_litter(name) && name != super::limits::TIME_FILE
}

/// A zip holds a package's files, or the folder that holds them.
fn without_wrapper(path: &Path, nodes: Nodes) -> Result<Nodes, InputError> {
    if nodes.contains_key("problem.yaml") {
        return Ok(nodes);
    }
    let wrappers = nodes.keys().filter_map(|name| name.strip_suffix("/problem.yaml"));
    let wrapper = match wrappers.collect::<Vec<_>>()[..] {
        [only] => format!("{only}/"),
        [] => {
            return Err(InputError::in_file(path, "there is no problem.yaml in this zip")
                .with_hint("a package has problem.yaml beside its data/ folder"));
        }
        _ => {
            return Err(InputError::in_file(path, "this zip holds several packages")
                .with_hint("unpack it, and name one package's folder"));
        }
    };
    let inside = |(name, node): (String, _)| Some((name.strip_prefix(&wrapper)?.into(), node));
    Ok(nodes.into_iter().filter_map(inside).collect())
}
