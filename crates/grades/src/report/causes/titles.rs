//! What to call a kind of hint when a whole class is told about it.

/// Absent for a code whose hints have a cause for each message, as exceptions do.
pub fn of(code: &str) -> Option<&'static str> {
    Some(match code {
        "no-output" => "The program prints nothing.",
        "spacing" => "The values are right, but spaces or line breaks differ.",
        "invisible-byte" => "The output holds a byte that a screen does not show.",
        "letter-case" => "Capital and small letters differ from the statement's.",
        "number-format" => "The numbers are right, but written in another format.",
        "overflow" => "A value is too large for its integer type.",
        "prompt" => "The program prints a prompt or a label that was not asked for.",
        "extra-output" => "The program prints more after the answer.",
        "cut-short" => "The output stops early.",
        "line-order" => "The right lines come in another order.",
        "punctuation" => "The punctuation differs from the statement's.",
        "exit-status" => "The output is right, but the exit status is not 0.",
        "endless-output" => "A loop that prints never ends.",
        "too-slow" => "The method is too slow for large inputs.",
        "unstable-output" => "The output changes each time the program is run.",
        "seed-ignored" => "The program does not use the seed that it is given.",
        "other-generator" => "The random numbers come from another generator.",
        "out-of-bounds" => "The program reads or writes outside an array.",
        "bad-pointer" => "The program uses a null, freed or invalid pointer.",
        "stack-overflow" => "The program runs out of stack.",
        "division-by-zero" => "The program divides by zero.",
        "uninitialised" => "A variable is read before it is set.",
        "format-mismatch" => "A `printf` or `scanf` conversion does not fit its argument.",
        "missing-return" => "A function ends without returning its value.",
        "end-of-input" => "The reading loop does not stop at the end of the input.",
        "opens-file" => "The program opens a file, and does not read standard input.",
        "void-main" => "`main` is declared `void`.",
        "windows-habit" => "The program uses something that only Windows compilers have.",
        "stray-character" => "The code holds a smart quote or another typographic character.",
        "cpp-in-c" => "A file that ends in `.c` holds C++.",
        "strict-flags" => "The program does not build with the course's flags.",
        _ => return None,
    })
}
