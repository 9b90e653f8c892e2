//! The kinds of hint.

/// Declares each cause with its code and, if a case can be its evidence, its withheld wording.
macro_rules! causes {
    ($($name:ident $code:literal $($withheld:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cause { $($name),* }

        impl Cause {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The stable name in JSON.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code),* }
            }

            /// What a student reads when the evidence is a hidden case.
            pub fn withheld_text(self) -> &'static str {
                match self {
                    $($(Self::$name => concat!("On a hidden case, ", $withheld),)?)*
                    _ => "The program fails on a hidden case.",
                }
            }
        }
    };
}

causes! {
    NoOutput "no-output" "the program prints nothing. Does every path through it reach the printing?",
    Spacing "spacing" "the values are right, and only spaces or line breaks differ.",
    InvisibleByte "invisible-byte" "the output holds a byte that a screen does not show, such as a string's closing \\0.",
    LetterCase "letter-case" "only capital and small letters differ.",
    NumberFormat "number-format" "the numbers are right but written differently. Check the decimals and leading zeros.",
    Overflow "overflow" "a value is too large for its integer type. Work out how large it can get.",
    Prompt "prompt" "the answer is there, with a prompt or a label that the statement does not ask for.",
    ExtraOutput "extra-output" "the program prints the whole answer and then more.",
    CutShort "cut-short" "the output is right as far as it goes, but stops early.",
    LineOrder "line-order" "the right lines come in another order.",
    Punctuation "punctuation" "the words and numbers are right, and only punctuation differs.",
    ExitStatus "exit-status" "the output is right, but the exit status is not 0.",
    EndlessOutput "endless-output" "the program prints the same thing over and over. Look for a loop that never ends.",
    TooSlow "too-slow" "the program runs out of time on a larger input than those it gets right. Look for a method that does less work.",
    Exception "exception" "the program stops with a panic, a failed assertion or an uncaught exception. Try the smallest and the largest inputs allowed.",
    UnstableOutput "unstable-output" "the output changes from run to run. Look for a variable that is read before it is set.",
    SeedIgnored "seed-ignored" "different seeds give the same output. Call `srand(seed)` once, after reading the seed.",
    OtherGenerator "other-generator" "the numbers come from another generator than the problem's `rand()`.",
    PrintedBy "printed-by" "the output is wrong.",
    EndedAt "ended-at" "the program ends too soon.",
    InLoop "in-loop" "the program is still in a loop when it is stopped.",
    KnownMistake "known-mistake",
    OutOfBounds "out-of-bounds" "the program reads or writes outside an array. Check each array's size against the largest input allowed.",
    BadPointer "bad-pointer" "the program uses a null, freed or invalid pointer.",
    StackOverflow "stack-overflow" "the program runs out of stack. Look for deep recursion or a huge local array.",
    DivisionByZero "division-by-zero" "the program divides by zero.",
    UndefinedBehaviour "undefined-behaviour" "the program does something that the language leaves undefined. Build it with -fsanitize=undefined and try extreme inputs.",
    Uninitialised "uninitialised",
    FormatMismatch "format-mismatch",
    MissingReturn "missing-return" "a function ends without returning a value.",
    LikelyTypo "likely-typo",
    EndOfInput "end-of-input",
    OpensFile "opens-file",
    VoidMain "void-main" "`void main` leaves the exit status to chance. Write `int main` and end it with `return 0;`.",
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
