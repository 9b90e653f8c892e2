//! Changes that may fix a program, and trying many in one build.

use super::Java;
use crate::fix::Edits;

impl Edits for Java {}
