use serde::{Deserialize, Serialize};

/// What the variables of one line held, a few of the times that it ran on a public case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values {
    /// The name of the case.
    pub case: String,
    /// How often the line ran. Absent where it ran on and on, and the rows are then the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<usize>,
    /// Such as `i`, `a[i]` or `sum after`. Not yet safe for a terminal.
    pub columns: Vec<String>,
    /// The earliest first.
    pub rows: Vec<ValuesRow>,
}

/// One of the times that a line ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ValuesRow {
    /// Which time, counted from 1.
    pub time: usize,
    /// One for each column, and empty where it is not known. Not yet safe for a terminal.
    pub values: Vec<String>,
}
