//! The files that sources ask for by name, in any language and any letter case.

use std::collections::HashSet;

#[derive(Default)]
pub struct Mentions {
    /// What stands before a closing quote or `>`, back to the last blank or slash.
    names: HashSet<String>,
    extensions: HashSet<String>,
}

impl Mentions {
    pub fn add(&mut self, source: &str) {
        for name in source.split_terminator(['"', '\'', '>']).map(last_word) {
            if let Some((_, extension)) = name.rsplit_once('.') {
                self.extensions.insert(extension.to_owned());
            }
            self.names.insert(name);
        }
        self.names.remove("");
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.names.contains(&last_word(path))
    }

    /// As in `"level%d.json"`, where the rest of the name is made while the program runs.
    pub fn has_extension_of(&self, path: &str) -> bool {
        last_word(path).rsplit_once('.').is_some_and(|(_, it)| self.extensions.contains(it))
    }
}

fn last_word(text: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    text[text.trim_end_matches(is_in_name).len()..].to_lowercase()
}
