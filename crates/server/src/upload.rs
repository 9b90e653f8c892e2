//! A form with files in it, read within limits on its size, its time and how many an account has open.

use super::guard::{TIME_LIMIT, too_slow};
use super::secrets::SessionToken;
use super::{Refusal, Service, Visit, Visitor};
use axum::body::HttpBody;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::StatusCode;
use minijinja::{Value, context};
use seedjudge_core::cache::Key;
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_core::model::{Description, Size, SourceFile};
use std::collections::HashMap;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// For all of a form's files and text.
pub const SIZE_LIMIT: Size = Size(4 << 20);
pub const MOST_FILES: usize = 200;
const MOST_OPEN: usize = 4;

/// In bytes: the limit, and room for the names and boundaries of the fields.
const KEPT: usize = SIZE_LIMIT.0 as usize + (1 << 20);

pub type Body = Request;

/// For a route that takes an upload.
pub fn room() -> DefaultBodyLimit {
    DefaultBodyLimit::max(KEPT)
}

/// A name for a form as it is drawn now, by which a second sending of it is known.
pub fn new_sending() -> String {
    SessionToken::random().0
}

/// How many each visitor has open.
#[derive(Default)]
pub struct Uploads(Mutex<HashMap<Visitor, usize>>);

struct Open<'a>(&'a Uploads, Visitor);

#[derive(Default)]
pub struct Upload {
    texts: HashMap<String, String>,
    /// Under the names that they had on the sender's computer.
    pub files: Vec<SourceFile>,
    /// The files are the editor's tabs, whose names may have folders.
    pub is_from_editor: bool,
}

impl Uploads {
    fn open(&self, visitor: Visitor) -> Result<Open<'_>, Refusal> {
        let mut counts = self.lock();
        let count = counts.entry(visitor).or_default();
        if *count == MOST_OPEN {
            let message =
                format!("{MOST_OPEN} uploads of yours are still open. Try again shortly.");
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        *count += 1;
        Ok(Open(self, visitor))
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<Visitor, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.0.lock().entry(self.1).and_modify(|count| *count -= 1);
    }
}

impl Upload {
    pub fn text(&self, name: &str) -> &str {
        self.texts.get(name).map_or("", String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.texts.contains_key(name)
    }

    /// Absent when files were sent instead.
    pub fn pasted(&self) -> Result<Option<Vec<u8>>, Refusal> {
        let text = self.text("source");
        match (self.files.first(), text.trim().is_empty()) {
            (None, true) => Err(Refusal::bad("Paste a source, or choose a file.")),
            // A browser sends every pasted line with CRLF, whatever it had.
            (None, false) => Ok(Some(text.replace("\r\n", "\n").into_bytes())),
            (Some(_), true) => Ok(None),
            (Some(file), false) => Err(Refusal::bad(format_args!(
                "There is both pasted text and {}. Send just one of them.",
                shown(&file.path)
            ))),
        }
    }

    pub fn language<'a>(&self, languages: &'a [Description]) -> Option<&'a Description> {
        languages.iter().find(|language| language.id.id() == self.text("language"))
    }

    /// For the form, when it is shown again.
    pub fn typed(&self) -> Value {
        context! {
            pasted => self.text("source"),
            chosen => self.text("language"),
            input => self.text("input"),
            had_files => !self.files.is_empty(),
        }
    }

    /// Equal for the same form sent twice with the same content.
    pub fn key(&self) -> Option<String> {
        let files = Key::of_files(self.files.iter().map(SourceFile::named_bytes));
        let texts = ["sending", "language", "source"].map(|name| self.text(name));
        (!texts[0].is_empty()).then(|| Key::of("sending", (texts, files)).hex())
    }

    /// `is_cut` when the form was longer than what was kept of it.
    async fn parse(
        &mut self,
        mut body: Multipart,
        limit: Size,
        is_cut: bool,
    ) -> Result<(), Refusal> {
        let mut room = SIZE_LIMIT.0 as usize;
        let broken = || Refusal::bad("The form did not arrive whole. Send it again.");
        while let Some(mut field) = body.next_field().await.map_err(|_| broken())? {
            let name = field.name().unwrap_or_default().to_owned();
            let is_tab = name == "tab";
            self.is_from_editor |= is_tab;
            let file = field.file_name().map(|path| match is_tab {
                true => path,
                false => path.rsplit(['/', '\\']).next().unwrap_or(path),
            });
            let file = file.map(str::to_owned);
            let mut bytes = Vec::new();
            let too_large = || self.too_large(file.as_deref(), limit);
            let ended_early = |_| if is_cut { too_large() } else { broken() };
            while let Some(chunk) = field.chunk().await.map_err(ended_early)? {
                room = room.checked_sub(chunk.len()).ok_or_else(too_large)?;
                bytes.extend_from_slice(&chunk);
            }
            match file {
                Some(_) if self.files.len() == MOST_FILES => {
                    let message = format!("The limit is {MOST_FILES} files. Send them as one zip.");
                    return Err(Refusal::bad(message));
                }
                Some(path) if path.is_empty() => {}
                Some(path) => self.files.push(SourceFile { path, bytes }),
                None if self.texts.len() > MOST_FILES => {}
                None => drop(self.texts.insert(name, String::from_utf8_lossy(&bytes).into())),
            }
        }
        Ok(())
    }

    /// `file` is the one that passed the limit.
    fn too_large(&self, file: Option<&str>, limit: Size) -> Refusal {
        let what = match (file, self.files.len()) {
            (None, _) => "The text".to_owned(),
            (Some(file), 0) => shown(file),
            (Some(file), _) => format!("With {}, the upload", shown(file)),
        };
        Refusal::bad(format!(
            "{what} is over the limit of {limit}. Send sources, and nothing that was built from them."
        ))
    }
}

/// Reads a body to its end, however long, since a browser that is cut off shows its own error
/// instead of ours. Only its start is kept.
async fn read_to_end(mut body: axum::body::Body, start: &mut Vec<u8>) {
    while let Some(Ok(frame)) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let bytes = frame.into_data().unwrap_or_default();
        start.extend_from_slice(&bytes[..bytes.len().min(KEPT - start.len())]);
    }
}

/// A file's name, for a refusal.
pub fn shown(name: &str) -> String {
    format!("`{}`", visible(shortened(name, 80)))
}

impl<S: Service> Visit<S> {
    /// Gives the visit as of the last byte, or a slow upload would stop the clock. What arrived is
    /// given even with a refusal, so that the form can show it again. `limit` is the one to name.
    pub async fn receive(self, body: Body, limit: Size) -> (Self, Upload, Result<(), Refusal>) {
        let mut upload = Upload::default();
        let read = async {
            let _open = self.site.uploads.open(self.visitor)?;
            let ((head, body), mut start) = (body.into_parts(), Vec::new());
            let timely = tokio::time::timeout(TIME_LIMIT, read_to_end(body, &mut start)).await;
            let is_cut = start.len() == KEPT;
            let form = Multipart::from_request(Request::from_parts(head, start.into()), &()).await;
            let parsed =
                upload.parse(form.map_err(|_| Refusal::unreadable())?, limit, is_cut).await;
            if timely.is_err() && !is_cut { Err(too_slow()) } else { parsed }
        };
        let read = read.await;
        let visit = self.renewed();
        let read =
            read.and(visit.require_own_form(upload.text("token"))).and(visit.require_access());
        (visit, upload, read)
    }
}
