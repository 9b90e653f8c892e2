//! The names in Moodle's "Download all submissions".

use super::hand_in::Label;

/// Reads `Ana Silva_70123_assignsubmission_file/main.c`, where `/` may also be `_/` or `_`.
pub fn label(path: &str) -> Option<Label<'_>> {
    let (who, rest) = path.split_once("_assignsubmission_")?;
    // Those who are in no team hand in together, under a name without a number.
    let (name, id) = who.rsplit_once('_').unwrap_or((who, who));
    let is_id = id == who || id.bytes().all(|byte| byte.is_ascii_digit());
    if id.is_empty() || !is_id || name.contains('/') {
        return None;
    }
    let after_plugin = rest.find(['_', '/']).map_or("", |end| &rest[end + 1..]);
    Some(Label { id, name, late: false, path: after_plugin.trim_start_matches('/') })
}
