//! A package's files, the same from a folder and from a zip, with links kept inside it.

use super::nodes::{self, DEPTH_LIMIT, LIMIT, Node, Nodes};
use seedjudge_core::container::{Container, Unreadable};
use seedjudge_core::model::{InputError, Size};
use std::cell::Cell;
use std::path::{Path, PathBuf};

/// Names in it are relative, with `/` between their parts.
pub struct Tree {
    root: PathBuf,
    nodes: Nodes,
    container: Box<dyn Container>,
    listed: Cell<usize>,
    bytes_read: Cell<u64>,
}

impl Tree {
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let (container, nodes) =
            if path.is_dir() { nodes::of_folder(path)? } else { nodes::of_archive(path)? };
        let (listed, bytes_read) = Default::default();
        Ok(Self { root: path.to_owned(), nodes, container, listed, bytes_read })
    }

    /// For messages.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// True of a bad link too, so that reading it says what is wrong.
    pub fn has(&self, name: &str) -> bool {
        self.resolve(name).map_or(true, |real| self.nodes.contains_key(&real))
    }

    pub fn is_folder(&self, name: &str) -> bool {
        self.resolve(name).is_ok_and(|real| {
            real.is_empty() || matches!(self.nodes.get(&real), Some(Node::Folder))
        })
    }

    /// The last parts of the names in a folder, sorted. A missing folder is an empty one.
    pub fn list(&self, folder: &str) -> Result<Vec<&str>, InputError> {
        let real = self.resolve(folder)?;
        let prefix = if real.is_empty() { real } else { real + "/" };
        let under = self.nodes.range(prefix.clone()..);
        let under = under.map_while(|(name, _)| name.strip_prefix(&prefix));
        let names: Vec<_> = under.filter(|name| !name.contains('/')).collect();
        self.listed.set(self.listed.get() + names.len());
        if self.listed.get() > 2 * LIMIT.members || folder.split('/').count() > DEPTH_LIMIT {
            return Err(InputError::in_file(&self.path(folder), "the folders here never end")
                .with_hint("look for a link that leads back to its own folder"));
        }
        Ok(names)
    }

    /// The whole names of the files in a folder, at any depth.
    pub fn files_under(&self, folder: &str) -> Result<Vec<String>, InputError> {
        let mut files = Vec::new();
        for name in self.list(folder)? {
            let name = format!("{folder}/{name}");
            files.extend(if self.is_folder(&name) { self.files_under(&name)? } else { vec![name] });
        }
        Ok(files)
    }

    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>, InputError> {
        let (real, path) = (self.resolve(name)?, self.path(name));
        let Some(&Node::File(index)) = self.nodes.get(&real) else {
            return Err(InputError::in_file(&path, "there is no such file"));
        };
        let size = self.container.members()[index].size;
        if size > limit {
            return Err(InputError::in_file(&path, format_args!("it is over {}", Size(limit))));
        }
        self.bytes_read.set(self.bytes_read.get() + size);
        if self.bytes_read.get() > LIMIT.bytes {
            return Err(InputError::in_file(&self.root, Unreadable::UnpacksPast(LIMIT.bytes)));
        }
        self.container.read(index).map_err(|cause| cause.at(&path))
    }

    /// The name with every link in it followed.
    fn resolve(&self, name: &str) -> Result<String, InputError> {
        let bad_link = |cause| {
            InputError::in_file(&self.path(name), cause)
                .with_hint("put a copy of the file in the package, in place of the link")
        };
        let leads_out = || bad_link("this link leads out of the package");
        let (mut real, mut ahead) = (Vec::new(), name.rsplit('/').collect::<Vec<_>>());
        let mut links = 0;
        while let Some(part) = ahead.pop() {
            match part {
                "" | "." => continue,
                ".." => drop(real.pop().ok_or_else(leads_out)?),
                _ => real.push(part),
            }
            let Some(Node::Link(target)) = self.nodes.get(&real.join("/")) else { continue };
            links += 1;
            if target.starts_with('/') {
                return Err(leads_out());
            } else if links > DEPTH_LIMIT {
                return Err(bad_link("this link leads back to itself"));
            }
            real.pop();
            ahead.extend(target.rsplit('/'));
        }
        Ok(real.join("/"))
    }
}
