//! One source or header of a submission, read as text.

use super::lexer::Lexed;
use super::repair::{Repair, repair};
use super::text;
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Description, Language, SourceFile, is_header};

pub struct File<'a> {
    pub original: &'a SourceFile,
    /// Without the `.txt` that Notepad adds.
    path: &'a str,
    /// A header counts as C.
    pub language: Language,
    pub is_header: bool,
    /// Repaired, even where the problem builds the original, since the choice of units reads it.
    pub text: String,
    /// Each goes on from the file's name.
    pub notes: Vec<String>,
}

impl<'a> File<'a> {
    /// Nothing when its name is not that of a source or a header.
    pub fn read(
        original: &'a SourceFile,
        languages: &[Description],
        options: &Repair,
    ) -> Option<Self> {
        let (stem, ending) = original.path.rsplit_once('.')?;
        let is_disguised = options.enabled && ending.eq_ignore_ascii_case("txt");
        let path = if is_disguised { stem } else { &original.path };
        let extension = path.rsplit_once('.')?.1;
        let own = Description::of_file(languages, path).map(|language| language.id);
        let is_header = own.is_none() && is_header(path);
        let mut language = own.or(is_header.then_some(Language::C))?;
        let mut decoded = text::read(&original.bytes, language, options.encoding);
        repair(&mut decoded, language);
        // To gcc `.C` means C++, but it mostly comes from a system that writes names in capitals.
        if language == Language::C
            && extension == "C"
            && cpp_feature(&Lexed::new(&decoded.text, language)).is_some()
        {
            language = Language::Cpp;
        }
        if is_disguised {
            let note = format!("is read as {}: Notepad adds .txt", visible(file_name(path)));
            decoded.notes.insert(0, note);
        }
        Some(Self { original, path, language, is_header, text: decoded.text, notes: decoded.notes })
    }

    pub fn path(&self) -> &'a str {
        self.path
    }

    pub fn is_disguised(&self) -> bool {
        self.path != self.original.path
    }

    /// The path as it was handed in, safe to show.
    pub fn shown(&self) -> String {
        visible(&self.original.path)
    }

    pub fn lexed(&self) -> Lexed<'_> {
        Lexed::new(&self.text, self.language)
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.language, Language::C | Language::Cpp)
    }

    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// What it is instead, when it is not plain text.
    pub fn other_format(&self) -> Option<&'static str> {
        let text = self.text.trim_end_matches('\0');
        let is_binary = |c: &char| c.is_ascii_control() && !c.is_whitespace() && *c != '\x1b';
        match self.original.bytes[..] {
            [b'{', b'\\', b'r', b't', b'f', ..] => Some("a rich-text document"),
            [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF document"),
            [b'P', b'K', 3, 4, ..] => Some("a zip archive or a word processor's document"),
            [0x7f, b'E', b'L', b'F', ..] => Some("a compiled binary"),
            _ if text.is_empty() && !self.text.is_empty() => Some("a binary file"),
            _ => (20 * text.chars().filter(is_binary).count() > text.chars().count())
                .then_some("a binary file"),
        }
    }
}

/// The offset and the wording of something that C++ has and C has not.
pub fn cpp_feature(lexed: &Lexed) -> Option<(usize, String)> {
    const HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint cstdio \
        cstdlib cstring ctime deque fstream functional iomanip iostream list map memory numeric \
        queue random set sstream stack string unordered_map unordered_set utility vector";
    let is_header = |name| HEADERS.split(' ').any(|header| header == name);
    if lexed.find(&["__cplusplus"]).is_some() {
        return None;
    }
    let words = lexed.words();
    words.windows(4).find_map(|window| {
        let feature = match [window[0].1, window[1].1, window[2].1, window[3].1] {
            ["include", "<", name, ">"] if is_header(name) => format!("<{name}>"),
            ["include", "<", "bits", "/"] => "<bits/stdc++.h>".to_owned(),
            ["using", "namespace", ..] => "using namespace".to_owned(),
            ["std", ":", ":", _] => "std::".to_owned(),
            ["template", "<", "class" | "typename", _] => "template".to_owned(),
            ["{", "public" | "private", ":", _] => format!("{}:", window[1].1),
            ["=", "new", "int" | "char" | "long" | "double", _] => "new".to_owned(),
            _ => return None,
        };
        Some((window[0].0, feature))
    })
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With its last `/`, so empty at the top.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}
