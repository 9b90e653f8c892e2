//! What we ask the LMS to allow.

pub const COLUMNS: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem";
pub const READ_COLUMNS: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly";
pub const SCORES: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
pub const ROSTER: &str =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";
pub const ALL: [&str; 4] = [COLUMNS, READ_COLUMNS, SCORES, ROSTER];
