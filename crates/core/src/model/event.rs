/// What the judge tells a progress display while it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The compiler ran for one submission.
    Built,
    /// A submission ran on one case. An execution found in the cache is not announced.
    Executed,
    /// One submission has its grade.
    Graded,
}
