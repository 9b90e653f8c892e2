//! One word of a rule, and what it stands for.

use super::constructs;
use super::usage::What;
use serde::Serialize;
use strsim::damerau_levenshtein;

/// GCC's header that includes the whole C++ library.
pub const EVERY_HEADER: &str = "bits/stdc++.h";
/// Only for noticing typos: a rule may name anything.
const WELL_KNOWN: &str = include_str!("well_known.txt");
const ABOUT_THE_BUILD: [&str; 2] = ["builds", "no-warnings"];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Term {
    text: String,
    #[serde(skip)]
    pub(super) meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Builds,
    NoWarnings,
    Construct(&'static str),
    Header(String),
    /// A function, a type, a module, a keyword or a header such as `vector`, part by part. An empty
    /// first part stands for any object, as in `.sort`.
    Name(Vec<String>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistyped {
    #[error("did you mean `{0}`? For a function of that name, add `()`")]
    Near(&'static str),
    #[error(
        "a rule names a construct (`goto`), a call (`qsort`), a header (`string.h`) or an import (`java.util`), each as a string of its own"
    )]
    Malformed,
}

impl Term {
    pub fn parse(text: &str) -> Result<Self, Mistyped> {
        let header = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let header = header.or((text.ends_with(".h") || text.ends_with(".hpp")).then_some(text));
        let meaning = match (text, header, constructs::named(text)) {
            ("builds", ..) => Meaning::Builds,
            ("no-warnings", ..) => Meaning::NoWarnings,
            (_, Some(header), _) if header.is_empty() || header.contains([' ', ',', '<']) => {
                return Err(Mistyped::Malformed);
            }
            (_, Some(header), _) => Meaning::Header(header.to_owned()),
            (_, _, Some(construct)) => Meaning::Construct(construct),
            _ => Meaning::Name(name_parts(text)?),
        };
        Ok(Self { text: text.to_owned(), meaning })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the compiler decides it, and not the source.
    pub fn is_about_the_build(&self) -> bool {
        matches!(self.meaning, Meaning::Builds | Meaning::NoWarnings)
    }

    pub fn needs_warnings(&self) -> bool {
        self.meaning == Meaning::NoWarnings
    }

    /// Why it may be mistyped, though it could be meant. `()` or `<>` says that it is.
    pub fn doubt(&self) -> Option<String> {
        let (word, sure) = match &self.meaning {
            Meaning::Name(parts) => (parts.last()?, format!("{}()", self.text)),
            Meaning::Header(header) => (header, format!("<{header}>")),
            _ => return None,
        };
        if self.text.ends_with([')', '>']) || is_well_known(word) {
            return None;
        }
        let nearest = WELL_KNOWN.split_whitespace().min_by_key(|it| damerau_levenshtein(it, word));
        let nearest = nearest.filter(|it| damerau_levenshtein(it, word) <= 1 + word.len() / 8);
        let guess = nearest.map(|it| format!("did you mean `{it}`? ")).unwrap_or_default();
        Some(format!(
            "a rule names `{}`, which is not a well-known name; {guess}write `{sure}` if it is right",
            self.text
        ))
    }

    pub(super) fn matches(&self, what: &What) -> bool {
        match (&self.meaning, what) {
            (Meaning::Construct(wanted), What::Construct(found)) => wanted == found,
            (Meaning::Header(wanted), What::Header(found)) => brings_in(found, wanted),
            // `vector` is rather the type, which that header does not make anyone use.
            (Meaning::Name(parts), What::Header(found)) => {
                parts.len() == 1
                    && (found != EVERY_HEADER || parts[0] == "algorithm")
                    && brings_in(found, &parts[0])
            }
            (Meaning::Name(_), What::Construct(keyword)) => self.text == *keyword,
            (Meaning::Name(parts), What::Call(path) | What::Mention(path) | What::Import(path)) => {
                let mut found = path.iter().rev();
                parts
                    .iter()
                    .rev()
                    .all(|part| found.next().is_some_and(|it| it == part || part.is_empty()))
            }
            _ => false,
        }
    }
}

fn is_well_known(word: &str) -> bool {
    WELL_KNOWN.split_whitespace().any(|known| known == word)
}

fn name_parts(text: &str) -> Result<Vec<String>, Mistyped> {
    let is_near = |word: &&str| {
        let slips = damerau_levenshtein(&text.to_lowercase(), word);
        slips == 0 || (text.len() > 3 && word.len() > 3 && slips <= 1 + word.len() / 8)
    };
    if !text.ends_with("()")
        && !is_well_known(text)
        && let Some(near) = constructs::words().chain(ABOUT_THE_BUILD).find(is_near)
    {
        return Err(Mistyped::Near(near));
    }
    let name =
        text.trim_end_matches("()").trim_end_matches('!').trim_end_matches(".*").replace("::", ".");
    let mut parts: Vec<_> = name.split('.').map(str::to_owned).collect();
    // A source does not say that `items` is a list, so `list.sort` can only mean `.sort`.
    if let [owner, _] = &mut parts[..]
        && ["list", "str", "dict", "set"].contains(&owner.as_str())
        && !text.contains("::")
    {
        owner.clear();
    }
    let is_word = |part: &String| {
        part.starts_with(|c: char| !c.is_numeric())
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let words = if parts.len() == 2 && parts[0].is_empty() { &parts[1..] } else { &parts[..] };
    if words.iter().all(is_word) { Ok(parts) } else { Err(Mistyped::Malformed) }
}

/// `cstring` and `string.h` are one header.
fn brings_in(included: &str, wanted: &str) -> bool {
    let in_cpp = |header: &str| header.strip_suffix(".h").map(|stem| format!("c{stem}"));
    let is_standard = !wanted.contains('.') || in_cpp(wanted).is_some_and(|it| is_well_known(&it));
    included == wanted
        || in_cpp(included).as_deref() == Some(wanted)
        || in_cpp(wanted).as_deref() == Some(included)
        || (included == EVERY_HEADER && is_standard)
}
