//! The kinds of hint.

/// Declares each cause with its code.
macro_rules! causes {
    ($($name:ident $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cause { $($name),* }

        impl Cause {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The stable name in JSON.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code),* }
            }
        }
    };
}

causes! {
    NoOutput "no-output",
    Spacing "spacing",
    InvisibleByte "invisible-byte",
    LetterCase "letter-case",
    NumberFormat "number-format",
    Overflow "overflow",
    Prompt "prompt",
    ExtraOutput "extra-output",
    CutShort "cut-short",
    LineOrder "line-order",
    Punctuation "punctuation",
    ExitStatus "exit-status",
    EndlessOutput "endless-output",
    TooSlow "too-slow",
    Exception "exception",
    UnstableOutput "unstable-output",
    SeedIgnored "seed-ignored",
    OtherGenerator "other-generator",
    PrintedBy "printed-by",
    EndedAt "ended-at",
    InLoop "in-loop",
    KnownMistake "known-mistake",
    OutOfBounds "out-of-bounds",
    BadPointer "bad-pointer",
    StackOverflow "stack-overflow",
    DivisionByZero "division-by-zero",
    UndefinedBehaviour "undefined-behaviour",
    Uninitialised "uninitialised",
    FormatMismatch "format-mismatch",
    MissingReturn "missing-return",
    LikelyTypo "likely-typo",
    EndOfInput "end-of-input",
    OpensFile "opens-file",
    VoidMain "void-main",
    WindowsHabit "windows-habit",
    StrayCharacter "stray-character",
    CppInC "cpp-in-c",
    StrictFlags "strict-flags",
    CompileError "compile-error",
}

impl Cause {
    /// Whether it means that the program worked out the right answer, which ends the search.
    pub fn is_cosmetic(self) -> bool {
        use Cause::*;
        matches!(self, Spacing | LetterCase | NumberFormat | Prompt | Punctuation | ExitStatus)
    }
}
