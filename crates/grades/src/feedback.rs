//! The zip that Moodle takes under "Upload feedback files in a zip".

use super::report::feedback_html;
use super::student::is_absence;
use seedjudge_core::container::zipped;
use seedjudge_core::model::{Gradebook, ProblemGrades};
use std::io;

/// One page for each participant. Every version of Moodle reads the flat layout.
pub fn moodle_feedback(
    gradebook: &Gradebook,
    problem: &ProblemGrades,
    reveal: bool,
) -> io::Result<Vec<u8>> {
    // The zip goes to one assignment, and a page shows every problem of its gradebook.
    let alone = Gradebook {
        format: gradebook.format,
        sandbox: gradebook.sandbox.clone(),
        compilers: gradebook.compilers.clone(),
        problems: vec![problem.clone()],
    };
    let participants = problem
        .submissions
        .iter()
        .filter(|grade| !is_absence(grade) && grade.id.bytes().all(|byte| byte.is_ascii_digit()));
    zipped(participants.map(|grade| {
        // Moodle finds the number after the first underscore.
        let name = grade.name.replace(|c: char| "_/\\".contains(c) || c.is_control(), " ");
        let file = format!("{name}_{}_assignsubmission_file_feedback.html", grade.id);
        (file, feedback_html(&alone, &grade.id, reveal))
    }))
}
