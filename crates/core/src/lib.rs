//! Plain data, comparing, the cache, and reading TOML, folders, archives and tables.

pub mod cache;
pub mod compare;
pub mod container;
pub mod disk;
pub mod intake;
pub mod model;
pub mod monster;
pub mod notebook;
pub mod stored_gradebook;
pub mod toml_file;
