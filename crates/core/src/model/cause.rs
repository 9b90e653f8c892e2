//! The kinds of hint.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Declares each cause with its code, and with its title if it means one thing whatever it quotes.
macro_rules! causes {
    ($($name:ident $code:literal $($title:literal)?,)*) => {
        /// The kind of a hint. In JSON it is its [code](Self::as_str), and it compares equal to that.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Cause {
            $(#[doc = concat!("`", $code, "`")] #[serde(rename = $code)] $name,)*
            /// A code that this version does not know.
            #[serde(untagged)]
            Other(String),
        }

        impl Cause {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The stable code, such as `known-mistake`.
            pub fn as_str(&self) -> &str {
                match self { $(Self::$name => $code,)* Self::Other(code) => code }
            }

            /// What to call it when a whole class is told about it.
            #[doc(hidden)]
            pub fn title(&self) -> Option<&'static str> {
                match self { $($(Self::$name => Some($title),)?)* _ => None }
            }
        }
    };
}

causes! {
    NoOutput "no-output" "The program prints nothing.",
    Spacing "spacing" "The values are right, but spaces or line breaks differ.",
    InvisibleByte "invisible-byte" "The output holds a byte that a screen does not show.",
    LetterCase "letter-case" "Capital and small letters differ from the statement's.",
    NumberFormat "number-format" "The numbers are right, but written in another format.",
    Overflow "overflow" "A value is too large for its integer type.",
    Prompt "prompt" "The program prints a prompt or a label that was not asked for.",
    ExtraOutput "extra-output" "The program prints more after the answer.",
    CutShort "cut-short" "The output stops early.",
    LineOrder "line-order" "The right lines come in another order.",
    Punctuation "punctuation" "The punctuation differs from the statement's.",
    ExitStatus "exit-status" "The output is right, but the exit status is not 0.",
    EndlessOutput "endless-output" "A loop that prints never ends.",
    TooSlow "too-slow" "The method is too slow for large inputs.",
    Exception "exception",
    UnstableOutput "unstable-output" "The output changes each time the program is run.",
    SeedIgnored "seed-ignored" "The program does not use the seed that it is given.",
    OtherGenerator "other-generator" "The random numbers come from another generator.",
    LikelyLine "likely-line",
    PrintedBy "printed-by",
    EndedAt "ended-at",
    InLoop "in-loop",
    KnownMistake "known-mistake",
    OutOfBounds "out-of-bounds" "The program reads or writes outside an array.",
    BadPointer "bad-pointer" "The program uses a null, freed or invalid pointer.",
    StackOverflow "stack-overflow" "The program runs out of stack.",
    DivisionByZero "division-by-zero" "The program divides by zero.",
    UndefinedBehaviour "undefined-behaviour",
    Uninitialised "uninitialised" "A variable is read before it is set.",
    FormatMismatch "format-mismatch" "A `printf` or `scanf` conversion does not fit its argument.",
    MissingReturn "missing-return" "A function ends without returning its value.",
    LikelyTypo "likely-typo",
    EndOfInput "end-of-input" "The reading loop does not stop at the end of the input.",
    OpensFile "opens-file" "The program opens a file, and does not read standard input.",
    VoidMain "void-main" "`main` is declared `void`.",
    WindowsHabit "windows-habit" "The program uses something that only Windows compilers have.",
    StrayCharacter "stray-character" "The code holds a smart quote or another typographic character.",
    CppInC "cpp-in-c" "A file that ends in `.c` holds C++.",
    StrictFlags "strict-flags" "The program does not build with the course's flags.",
    CompileError "compile-error",
    ProvenFix "proven-fix",
}

#[doc(hidden)]
impl Cause {
    /// It means that the program worked out the right answer, which ends the search.
    pub fn is_cosmetic(&self) -> bool {
        use Cause::*;
        matches!(self, Spacing | LetterCase | NumberFormat | Prompt | Punctuation | ExitStatus)
    }

    /// It is the author's own words or a compiler's first error, and no guess of ours.
    pub fn is_certain(&self) -> bool {
        matches!(self, Self::KnownMistake | Self::CompileError)
    }

    /// It names a line, and does not say why.
    pub fn is_observation(&self) -> bool {
        matches!(self, Self::LikelyLine | Self::PrintedBy | Self::EndedAt | Self::InLoop)
    }
}

impl PartialEq<&str> for Cause {
    fn eq(&self, code: &&str) -> bool {
        self.as_str() == *code
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
