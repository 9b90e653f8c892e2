//! How much intake takes, well above real classes. docs/grading.md states the same figures.

use crate::container::Allowance;

/// A class's folder or archive. A tar has no index, so listing it means unpacking it.
pub const CLASS: Allowance = Allowance { members: 250_000, bytes: 4 << 30 };

/// All of one student's own archives, build folders included.
pub const NESTED: Allowance = Allowance { members: 20_000, bytes: 256 << 20 };
/// One student's own archive, as packed.
pub const NESTED_ARCHIVE_BYTES: u64 = 64 << 20;
/// Archives inside one another, below the class's own.
pub const NESTING: usize = 3;

/// The sources of one submission.
pub const SOURCE_FILES: usize = 500;
pub const SOURCE_BYTES: u64 = 4 << 20;
/// The data files of one submission.
pub const DATA_FILES: usize = 50;
pub const DATA_BYTES: u64 = 256 << 10;

/// The bytes of a roster or a sheet.
pub const TABLE_BYTES: u64 = 64 << 20;
