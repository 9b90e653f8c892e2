//! How much intake takes, well above real classes. docs/grading.md states the same figures.

use crate::container::Allowance;

/// A class's folder or archive. A tar has no index, so listing it means unpacking it.
pub const CLASS: Allowance = Allowance { members: 250_000, bytes: 4 << 30 };

/// One folder of a class, without what build folders and environments hold.
pub const STUDENT_FOLDER_MEMBERS: usize = 50_000;

/// All of one student's own archives, build folders included.
pub const NESTED: Allowance = Allowance { members: 20_000, bytes: 256 << 20 };
/// One student's own archive, as packed.
pub const NESTED_ARCHIVE_BYTES: u64 = 64 << 20;
/// An archive together with those that it lies in, since all of them are in memory.
pub const OPEN_ARCHIVE_BYTES: u64 = 96 << 20;
/// Archives inside one another, below the class's own.
pub const NESTING: usize = 3;

/// The sources of one submission.
pub const SOURCES: Allowance = Allowance { members: 500, bytes: 4 << 20 };
/// Its notebooks as they were saved. Without their outputs, they count as sources too.
pub const NOTEBOOKS: Allowance = Allowance { members: 500, bytes: 64 << 20 };
/// The other files that those sources name.
pub const NAMED_DATA: Allowance = Allowance { members: 200, bytes: 8 << 20 };
/// The text files that no source names.
pub const OTHER_DATA: Allowance = Allowance { members: 50, bytes: 256 << 10 };

/// The bytes of a roster or a sheet.
pub const TABLE_BYTES: u64 = 64 << 20;
