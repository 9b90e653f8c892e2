//! monster
