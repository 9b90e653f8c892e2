//! Where a command's results go.

use seedjudge_core::model::{InputError, text::visible};
use std::io::{self, Write};
use std::path::Path;

/// Prints styled text. Its colours are dropped in a pipe and under `NO_COLOR`.
pub fn print(text: &str) -> Result<(), InputError> {
    write_to_stdout(anstream::stdout(), text.as_bytes())
}

/// Prints a line on standard error, where it cannot spoil a result that is piped on.
pub fn remark(text: &str) {
    // If standard error is gone, the exit status is all that we can say.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note_on(path: &Path, note: &str) {
    remark(&visible(format!("note: {}: {note}", path.display())));
}

/// The remark on a file that was written.
pub fn wrote(path: &Path, what: &str) -> String {
    visible(format!("Wrote {}: {what}.", path.display()))
}

pub fn is_stdout(file: &Path) -> bool {
    file == Path::new("-")
}

/// Writes exact bytes to a `FILE` argument, which is standard output when it is `-`.
pub fn write(file: &Path, bytes: &[u8]) -> Result<(), InputError> {
    if is_stdout(file) {
        return write_to_stdout(io::stdout().lock(), bytes);
    }
    seedjudge_core::disk::replace(file, bytes)
        .map_err(|error| InputError::io("write", file, &error))
}

fn write_to_stdout(mut stdout: impl Write, bytes: &[u8]) -> Result<(), InputError> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough. The files that we still owe get written.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => {
            written.map_err(|error| InputError::io("write", "standard output".as_ref(), &error))
        }
    }
}

/// The terminal's width, or `None` in a pipe.
pub fn width() -> Option<usize> {
    let size = rustix::termios::tcgetwinsize(io::stdout()).ok()?;
    (size.ws_col > 0).then_some(size.ws_col.into())
}
