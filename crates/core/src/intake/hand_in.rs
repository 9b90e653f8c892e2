//! The part of a class that is one student's, before any of it is read.

#[derive(Debug, Default)]
pub struct HandIn {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub has_canvas_names: bool,
    pub notes: Vec<String>,
    /// Each member's index in the class, and its path in the submission.
    pub members: Vec<(usize, String)>,
    /// The one file or folder of the class that holds all of the work, if there is one.
    pub place: Option<String>,
}

impl HandIn {
    pub fn named(id: &str, name: &str) -> Self {
        Self { id: id.to_owned(), name: name.to_owned(), ..Self::default() }
    }
}

/// What an LMS wrote into the name of a member.
#[derive(Debug, PartialEq, Eq)]
pub struct Label<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub late: bool,
    pub path: &'a str,
}
