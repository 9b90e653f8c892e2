//! A stored case in the forms that it is tried in, so that no repair of ours fails a program.

use super::saved::Saved;
use super::suite::{Case, Form, Retry};
use seedjudge_core::compare::Matcher;
use seedjudge_core::model::{Invocation, Mode};

impl Case {
    /// Sets the input and its other forms. The rest of the case must be there already.
    ///
    /// The first form is the clean text, with no newline added. Where every byte counts, it is
    /// the stored bytes, unless a byte-order mark says that they are text in another encoding.
    pub fn set_input(&mut self, input: &Saved, mode: Mode) {
        let with_input = |input| Invocation { input, ..self.invocation.clone() };
        let (stored, clean) = (with_input(input.stored.clone()), with_input(input.clean.clone()));
        let is_exact = mode == Mode::Exact;
        if input.is_clean() {
            self.invocation = clean;
        } else if is_exact && !input.has_mark() {
            self.invocation = stored;
            self.retries.push(Retry { form: Form::Cleaned, invocation: clean });
        } else {
            self.invocation = clean;
            // A reference that cannot read the stored bytes could make any nonsense the answer.
            if !self.expected.needs_reference() {
                self.retries.push(Retry { form: Form::AsStored, invocation: stored });
            }
        }
    }

    /// Adds the forms in which a teacher's editor is forgiven: a final newline, and clean files.
    pub fn forgive_editors(&mut self, input: &Saved, mode: Mode) {
        let mut tidy = Invocation { input: input.clean.clone(), ..self.invocation.clone() };
        if input.lacks_final_newline() {
            tidy.input = [&input.clean[..], b"\n"].concat().into();
        }
        self.input_to_validate = Some(tidy.input.clone());
        if mode == Mode::Exact {
            return;
        }
        if input.lacks_final_newline() {
            self.retries.push(Retry { form: Form::FinalNewline, invocation: tidy.clone() });
        }
        tidy.files.iter_mut().for_each(|(_, bytes)| *bytes = Saved::new(bytes.to_vec()).clean);
        if tidy.files != self.invocation.files {
            self.retries.push(Retry { form: Form::Cleaned, invocation: tidy });
        }
    }
}

impl From<Saved> for Matcher {
    fn from(answer: Saved) -> Self {
        let as_stored = (!answer.is_clean()).then_some(answer.stored);
        Self::Text { clean: answer.clean, as_stored }
    }
}
