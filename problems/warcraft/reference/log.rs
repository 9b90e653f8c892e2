//! The output: one line for each event, stamped with the time.

use std::fmt::Display;

#[derive(Default)]
pub struct Log {
    /// Minutes since the start of the war.
    pub now: u32,
    pub text: String,
}

impl Log {
    pub fn record(&mut self, event: impl Display) {
        self.text += &format!("{:03}:{:02} {event}\n", self.now / 60, self.now % 60);
    }
}
