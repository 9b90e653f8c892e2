//! One message of a compiler or a linker, and the form that most of them print it in.

use super::Place;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostic {
    /// As the compiler names it.
    pub file: Option<String>,
    pub line: Option<usize>,
    /// The same line, if [`Code::diagnostics`](super::Code::diagnostics) found it in the program.
    pub place: Option<Place>,
    pub severity: Severity,
    pub text: String,
    /// The warning option that asks for it, such as `unused-variable`, or else empty.
    pub option: String,
    /// A flag made an error of this warning.
    pub is_promoted: bool,
    pub kind: Kind,
    /// What it is about: a variable, a function or a header.
    pub name: Option<String>,
    /// Its first line, as printed.
    pub printed: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Severity {
    #[default]
    Error,
    Warning,
    /// It says more about the error or the warning before it.
    Note,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    UnknownName,
    MissingHeader,
    UndefinedSymbol,
    DuplicateSymbol,
    /// The global variables are too large to link.
    DataTooLarge,
    /// The closing remark after a linker's errors.
    LinkFailed,
    /// `main` is not declared as the language wants.
    BadMain,
    UnclosedBlock,
    /// What a `;` too many leads to, such as an `else` without its `if`.
    StraySemicolon,
    CallWithoutParentheses,
    Indentation,
    Immutable,
    /// A conversion does not fit its argument.
    FormatMismatch,
    #[default]
    Other,
}

/// Words in a compiler's message, and the kind that they show. The first that fits counts.
pub type Wordings = [(&'static str, Kind)];

/// GNU ld's and gold's, then lld's. A name follows each.
const SYMBOL_WORDINGS: &Wordings = &[
    ("undefined reference to ", Kind::UndefinedSymbol),
    ("multiple definition of ", Kind::DuplicateSymbol),
    ("undefined symbol: ", Kind::UndefinedSymbol),
    ("duplicate symbol: ", Kind::DuplicateSymbol),
];

impl Diagnostic {
    /// Each message of the form `main.c:3:5: error: text`.
    pub fn all_in(messages: &str, wordings: &Wordings) -> Vec<Self> {
        let following = messages.lines().skip(1).chain([""]);
        let pairs = messages.lines().zip(following);
        pairs.filter_map(|(line, next)| Self::of_line(line, next, wordings)).collect()
    }

    /// The location may also be absent, or stand on the `next` line after an arrow.
    pub fn of_line(line: &str, next: &str, wordings: &Wordings) -> Option<Self> {
        if line.starts_with(' ') || is_quotation(line) {
            return None;
        }
        let parts: Vec<_> = line.split(": ").collect();
        let mut labels = parts[..parts.len() - 1].iter().enumerate();
        let (at, severity) = labels.find_map(|(at, label)| Some((at, severity(label)?)))?;
        let arrow = next.trim_start().strip_prefix("--> ");
        let location = arrow.map_or_else(|| parts[..at].join(": "), str::to_owned);
        let found = Self::error(line, &parts[at + 1..].join(": "), wordings);
        Some(Self { severity, ..found.at(&location) })
    }

    pub fn error(printed: &str, text: &str, wordings: &Wordings) -> Self {
        let wording = wordings.iter().find(|(words, _)| text.contains(words));
        Self {
            text: text.to_owned(),
            kind: wording.map_or(Kind::Other, |&(_, kind)| kind),
            name: quoted_names(text).next().map(str::to_owned),
            printed: printed.to_owned(),
            ..Self::default()
        }
    }

    /// A linker gives a section in place of a line, as in `main.c:(.text+0x1)`.
    pub fn at(self, location: &str) -> Self {
        let (file, line) = match path_and_line(location) {
            Some((file, line)) => (Some(file), Some(line)),
            None => (location.split_once(":(").map(|(file, _)| file), None),
        };
        Self { file: file.map(str::to_owned), line, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error && self.kind != Kind::LinkFailed
    }

    /// The name, or the header, that it says does not exist. A missing `main` is no slip in a use.
    pub fn unknown_name(&self) -> Option<&str> {
        match (self.kind, self.name.as_deref()?) {
            (Kind::UndefinedSymbol, "main") => None,
            (Kind::UnknownName | Kind::MissingHeader | Kind::UndefinedSymbol, name) => Some(name),
            _ => None,
        }
    }

    /// What all who make this error share: not the token after it, nor a guess at a remedy.
    pub fn gist(&self) -> String {
        let ends = [" before ", "; did you mean", " (first use"];
        let end = ends.iter().filter_map(|words| self.text.find(words)).min();
        format!("The build fails: {}", super::cited(&self.text[..end.unwrap_or(self.text.len())]))
    }
}

/// What a linker says of a name, in plainer words.
pub fn of_linker(line: &str) -> Option<Diagnostic> {
    let (rest, kind) = SYMBOL_WORDINGS
        .iter()
        .find_map(|&(words, kind)| Some((line.split_once(words)?.1, kind)))?;
    let name = rest.trim_start_matches(['`', '\'', '‘']).split(['\'', '’']).next()?;
    let text = match (kind, name) {
        (Kind::DuplicateSymbol, _) => format!("'{name}' is defined more than once"),
        (_, "main") => "there is no function called 'main'".to_owned(),
        _ => format!("'{name}' is used but never defined"),
    };
    Some(Diagnostic { kind, ..Diagnostic::error(line, &text, &[]) })
}

fn severity(label: &str) -> Option<Severity> {
    match label.split('[').next()? {
        "error" | "fatal error" => Some(Severity::Error),
        "note" => Some(Severity::Note),
        word if word == "warning" || word.ends_with("Warning") => Some(Severity::Warning),
        _ => None,
    }
}

/// A line of source that a message shows, such as `12 | x = 1;`.
pub fn is_quotation(line: &str) -> bool {
    line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
}

/// Reads `main.c:12` and `main.c:12:5`.
pub fn path_and_line(location: &str) -> Option<(&str, usize)> {
    let split =
        |text| str::rsplit_once(text, ':').and_then(|(path, n)| Some((path, n.parse().ok()?)));
    let last = split(location.trim())?;
    Some(split(last.0).unwrap_or(last))
}

/// What stands between single quotes, plain or curly, or backticks.
pub fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\'', '‘', '’', '`']).skip(1).step_by(2)
}
