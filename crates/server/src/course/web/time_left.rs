//! How long a student has left on an assignment.

use crate::course::assignment::Window;
use jiff::Timestamp;
use minijinja::{Value, context};

/// Until it is due, and after that until it closes. Absent when neither is to come.
pub fn time_left(window: Window, now: Timestamp) -> Option<Value> {
    let end = [window.due, window.closes].into_iter().flatten().find(|&end| end > now)?;
    let seconds = end.duration_since(now).as_secs();
    let is_late = window.due.is_some_and(|due| due <= now);
    Some(context! { seconds, words => in_words(seconds), is_late })
}

/// Rounded down, so that it never promises time that is not there.
fn in_words(seconds: i64) -> String {
    let units = [(86_400, "days"), (3600, "hours"), (60, "minutes")];
    match units.into_iter().find(|(length, _)| seconds >= 2 * length) {
        Some((length, unit)) => format!("{} {unit}", seconds / length),
        None => "under 2 minutes".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_time_left_is_rounded_down_in_a_unit_of_which_there_are_two() {
        assert_eq!(
            [259_199, 172_799, 7200, 7199, 120, 119].map(super::in_words),
            ["2 days", "47 hours", "2 hours", "119 minutes", "2 minutes", "under 2 minutes"]
        );
    }
}
