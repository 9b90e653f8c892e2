//! How much intake takes, well above real classes. docs/grading.md states the same figures.

use crate::model::Size;

/// Entries in a class's folder or archive.
pub const CLASS_ENTRIES: usize = 250_000;
/// A tar has no index, so finding its entries means unpacking this much at most.
pub const CLASS_TAR_BYTES: u64 = 4 << 30;

/// Entries in one student's own archives, build folders included.
pub const NESTED_ENTRIES: usize = 20_000;
/// One student's own archive, as packed.
pub const NESTED_ARCHIVE_BYTES: u64 = 64 << 20;
/// All that is unpacked for one student.
pub const NESTED_BYTES: u64 = 256 << 20;
/// Archives inside one another, below the class's own.
pub const NESTING: usize = 3;

/// The sources of one submission.
pub const SOURCE_FILES: usize = 500;
pub const SOURCE_BYTES: u64 = 4 << 20;
/// The other text files of one submission, which a source might include.
pub const TEXT_FILES: usize = 50;
pub const TEXT_BYTES: u64 = 256 << 10;

/// The bytes of a roster or a sheet.
pub const TABLE_BYTES: u64 = 64 << 20;

pub fn unpacks_past(limit: u64) -> String {
    format!("unpacks to more than the limit of {}", Size(limit))
}

pub fn entries_past(limit: usize) -> String {
    format!("holds more than the limit of {limit} files")
}
