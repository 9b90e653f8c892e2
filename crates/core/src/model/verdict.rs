use serde::{Deserialize, Serialize};
use std::fmt;

/// Declares each verdict with its code and its meaning.
macro_rules! verdicts {
    ($($(#[$doc:meta])* $name:ident $code:literal $meaning:literal,)*) => {
        /// The outcome of one case, or of a whole submission.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub enum Verdict {
            $(
                #[doc = concat!("`", $code, "`: ", $meaning, ".")]
                $(#[$doc])*
                #[serde(rename = $code)]
                $name,
            )*
        }

        impl Verdict {
            #[doc(hidden)]
            pub const ALL: [Self; 9] = [$(Self::$name),*];

            /// The abbreviation, such as `AC`.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }

            /// What the abbreviation stands for, such as `accepted`.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning,)* }
            }

            #[doc(hidden)]
            pub fn from_code(code: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(code))
            }
        }
    };
}

verdicts! {
    Accepted "AC" "accepted",
    WrongAnswer "WA" "wrong answer",
    /// The tokens are right.
    Presentation "PE" "wrong layout",
    TimeLimit "TLE" "time limit exceeded",
    MemoryLimit "MLE" "memory limit exceeded",
    OutputLimit "OLE" "output limit exceeded",
    /// A crash or a non-zero exit.
    RuntimeError "RE" "run-time error",
    CompileError "CE" "does not build",
    /// There is no score. It is the default, so that no missing verdict passes for a grade.
    #[default]
    JudgeError "JE" "could not be judged",
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
