//! Changes that may fix a program, and trying many in one build.

use super::Rust;
use crate::fix::Edits;

impl Edits for Rust {}
