//! The names in Moodle's "Download all submissions".

use super::hand_in::Label;

/// Reads `Ana Silva_70123_assignsubmission_file/main.c`, where `/` may also be `_/` or `_`.
pub fn label(path: &str) -> Option<Label<'_>> {
    let (who, rest) = path.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_')?;
    if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_digit()) || name.contains('/') {
        return None;
    }
    let after_plugin = rest.find(['_', '/']).map_or("", |end| &rest[end + 1..]);
    Some(Label { id, name, late: false, path: after_plugin.trim_start_matches('/') })
}
