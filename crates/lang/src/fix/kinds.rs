//! Each kind of edit, and how soon it is tried.
//!
//! A cost runs from 0 to about 100. Below 10 the evidence points at the edit. Up to 19 it is a slip
//! that every class makes, and up to 39 one that some do. The rest are long shots, or are so many
//! that they would crowd out the others.

use std::ops::Add;

macro_rules! kinds {
    ($($(#[$reason:meta])+ $name:ident = $cost:literal,)+) => {
        /// Named for what the edit does, or for the slip that it corrects.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum EditKind {
            $($(#[$reason])+ $name,)+
        }

        impl EditKind {
            pub const fn cost(self) -> i32 {
                match self {
                    $(Self::$name => $cost,)+
                }
            }
        }
    };
}

kinds! {
    // Printed text and formats.
    /// The answer itself says what the text should be.
    Reworded = 4,
    /// The same, wherever that text stands. The edit in one place is smaller, so it goes first.
    RewordedEverywhere = 7,
    /// Missing text joins a blank literal. The answer gives the text, but not its place.
    TextAppended = 9,
    /// Missing text gets a statement, which is a larger edit than a longer literal.
    TextPrinted = 11,
    /// A line break or a blank too many or too few: the commonest slip in layout.
    LineEnd = 13,
    /// A blank goes between a loop's items, and not after each. Most exact comparisons ask for it.
    Separator = 17,
    /// `end=` or `sep=`. Each `print` has three of these.
    PrintOption = 18,
    /// A debugging line is often left in.
    PrintRemoved = 15,
    /// Whoever prompts does so before every read.
    PromptsRemoved = 16,
    /// A value that nobody asked for goes, with its label. Rarer than a whole line too many.
    ValueDropped = 21,
    /// The argument's type says which letters are right.
    FittedConversion = 6,
    /// Every task with fractions asks for some number of decimals.
    Decimals = 17,
    /// A field has a width, so the writer knew that it needs one.
    OtherWidth = 19,
    /// Few tasks ask for a width, and every conversion could take one.
    NewWidth = 52,
    /// `%c` for `%d` or the reverse, which only tasks about characters invite.
    CharacterOrNumber = 36,

    // Reading.
    /// A missing `&`, or a `scanf` whose -1 is taken for true, is never right.
    MisusedRead = 5,
    /// A prompt in `input(...)` is printed, and few answers have it.
    PromptInRead = 8,
    /// An input seldom has the commas that a format asks for.
    TextInReadFormat = 12,
    /// `%s` stops at a blank, which surprises most beginners.
    WholeLineRead = 14,
    /// `%c` takes a line break, and `%i` reads `08` as octal. Only some inputs show it.
    ReadConversion = 18,
    /// A loop over characters minds the end of the line or of the input, and often not both.
    EndOfInput = 19,
    /// What `input()` gives is text. That mostly crashes, so it is seldom handed in.
    ReadAsNumber = 20,
    /// Blanks around an input seldom matter.
    ReadStripped = 30,

    // Operators.
    /// `=` in a condition and `a < b < c` are hardly ever meant.
    MisreadCondition = 8,
    /// `^` looks like a power, and beginners have little other use for it.
    Power = 9,
    /// `<` for `<=`: the commonest slip in logic.
    Strictness = 10,
    /// Whoever forgets ties forgets them in the whole condition, and often in all.
    StrictnessThroughout = 12,
    /// Python's `/` for `//` prints a `.0` that any test shows.
    WholeDivision = 12,
    /// The reverse, which shows only where there is a remainder.
    TrueDivision = 15,
    /// Two integers divide without a remainder, which every course has to teach.
    DivisionCast = 20,
    /// `a + b / 2` is common in averages, and rare elsewhere.
    Brackets = 24,
    /// `&&` for `||`, `true` for `false` or `min` for `max`: there is only one other to try.
    OppositeWord = 26,
    /// `>` for `<`, or `-` for `+`. A writer's own first test mostly shows it.
    OppositeOperator = 28,
    /// `>=` for `==`, or `=` for `+=`: right for some inputs, so it can go unnoticed.
    RelatedOperator = 32,
    /// `+=` for `=`. Most assignments are no totals.
    Accumulation = 38,
    /// `*` for `+`, or `==` for `<`, is a misunderstanding and no slip.
    UnrelatedOperator = 46,
    /// A product overflows before it is stored. Only large inputs show it.
    WideProduct = 30,
    /// A remainder is negative only in tasks with negative inputs.
    AbsoluteValue = 40,
    /// One side of `&&` or `||` goes. Conditions are often too careful, and have few sides.
    ConjunctDropped = 27,
    /// `a <= b && b <= c` is also, or instead, meant the other way round. Tasks on order invite it.
    Mirrored = 29,
    /// Neighbouring arguments in another order. Their types seldom let a compiler object.
    ArgumentsSwapped = 25,
    /// `b - a` for `a - b`. A writer's own first test mostly shows it.
    OperandsSwapped = 39,

    // Constants, bounds and variables.
    /// `range` leaves out its end, which surprises every beginner.
    RangeByOne = 12,
    /// An array that holds the sample is often too small for the tests.
    LargerArray = 18,
    /// Tried once ten times the size has not been enough.
    HugeArray = 36,
    /// A number one too large or too small, or a needless `+ 1`: common, but numbers are many.
    ConstantByOne = 20,
    /// A loop's start or end. `Strictness` covers half of these with a smaller edit.
    BoundByOne = 24,
    /// An index. There are more of them than of bounds.
    IndexByOne = 30,
    /// Any argument could be one off, and few are.
    ArgumentByOne = 58,
    /// -1 for 0, where 0 is nearly always right.
    BelowZero = 34,
    /// Nothing suggests 0 for another number but that it is common.
    Zeroed = 44,
    /// A total without a value passes on the writer's machine, so it is often handed in.
    StartsAtZero = 16,
    /// Several totals are seldom declared together.
    AllStartAtZero = 30,
    /// Products are rarer than sums.
    StartsAtOne = 40,
    /// The tests have larger numbers than the samples.
    WiderType = 22,
    /// A fraction for an integer, or a wider result, mostly needs other edits too.
    OtherType = 41,
    /// `j` for `i` in a statement. It is common, but each name has many stand-ins.
    OtherVariable = 32,
    /// The same in a condition or a head, where it mostly makes a loop endless.
    OtherVariableInHead = 42,
    /// Reading into the wrong variable fails the writer's own first test.
    OtherVariableRead = 70,

    // Statements.
    /// `void main` leaves the exit status to chance.
    MainType = 0,
    /// `if (a);` is never meant.
    EmptyBody = 6,
    /// Only the exit status is at stake, and 0 is nearly always wanted.
    ExitStatus = 12,
    /// The indentation shows what was meant.
    Braces = 14,
    /// A `case` seldom falls through on purpose.
    MissingBreak = 14,
    /// A chain's last condition often leaves out the ties.
    PlainElse = 21,
    /// Each `if` in a row fires on a tie.
    Chained = 22,
    /// The reverse, which is seldom wrong.
    Unchained = 46,
    /// A total or a flag keeps its value from the last round. One round never shows it.
    Reset = 23,
    /// The reverse: it starts anew in each round. That fails the writer's own test.
    Hoisted = 31,
    /// It matters only where leaks are checked.
    Release = 24,
    /// Any statement could be one too many, and there is one edit for each.
    StatementRemoved = 25,
    /// `do` for `while` matters only for an input such as 0.
    RoundOnce = 25,
    /// A brace in the wrong place leaves the last statement in the loop.
    MovedOutOfLoop = 28,
    /// The reverse, which mostly fails the writer's own test.
    MovedIntoLoop = 42,
    /// `break` for `continue`. There are few to try.
    OtherJump = 30,
    /// Nothing in a loop changes its condition, so it cannot end.
    MissingStep = 15,
    /// Another `i++`, or another way to count, where the loop may end as it is.
    OtherStep = 33,
    /// Most neighbours do the same in either order.
    StatementsSwapped = 44,
    /// `while` for `if` is rare, and often endless.
    Repeated = 50,

    // Slips that Python lets through until the line runs.
    /// `true`, or a variable that is never set, fails whenever it is reached.
    UnknownName = 6,
    /// `count == 0` as a statement does nothing.
    ComparesForAssigning = 6,
    /// A printed value looks like a returned one in a console.
    PrintsForReturning = 9,
    /// `text.upper()` alone on its line, and `items = items.sort()`, are hardly ever meant.
    ResultMislaid = 9,
    /// `items == []` misses an empty tuple, and `x == 1 or 2` is always true.
    NarrowTest = 13,
    /// A function that reaches its end is common, but what it should return is a guess.
    NoLastReturn = 13,
    /// A `return` in a loop ends its first round, which an input of one item never shows.
    ReturnsEarly = 18,
    /// `items[0] > x or not items` fails only for an empty list.
    TestsTooLate = 18,
    /// An empty argument is often forgotten. Each parameter has several of these.
    NoEmptyCase = 23,
    /// `append` for `extend`, or `is` for `==`. There are few others to try.
    WrongWord = 23,
    /// A list is changed where a copy should be, which only some inputs show.
    NoCopy = 27,
    /// A statement is one block too deep or too shallow.
    WrongIndentation = 27,
    /// `reverse=True` is missing, which the writer's own first test mostly shows.
    WrongOrder = 27,
    /// Each `return` could give any of many values.
    WrongReturnValue = 31,
    /// A `not` too many or too few fails the writer's own first test.
    WrongNegation = 40,
    /// A list for a tuple, or an item for a list of one, mostly crashes at once.
    WrongType = 40,

    // Pieces of passing programs. Each costs more the less alike the two programs are.
    /// A whole function in one line, for one that is a stub. Nothing smaller can do.
    BorrowedFunction = 15,
    /// A piece takes the place of the one that it is aligned with, which does the same job.
    BorrowedInPlace = 24,
    /// One more arm for a chain: a forgotten special case.
    BorrowedArm = 30,
    /// A new statement, whose place is a guess.
    BorrowedStatement = 34,
    /// It only looks like the piece that it replaces.
    BorrowedLookalike = 38,
    /// Any number of theirs could stand for any of ours.
    BorrowedConstant = 46,

    // Answers to a compiler's error, in the order of how exactly it names the cause.
    /// The character itself is the error.
    StrayCharacter = 0,
    /// The error names what to remove or to write in another way.
    NamedByCompiler = 2,
    /// A known name, whose header or namespace is missing.
    MissingImport = 3,
    /// The name is one letter from a known one.
    Respelled = 5,
    /// The name is like no other, and is first set here.
    Declared = 6,
    /// The indentation shows where the block ends.
    ClosingBrace = 6,
    /// The parser had to supply this mark.
    SuppliedMark = 8,
    /// The line's brackets do not pair.
    PairedBracket = 9,
    /// The line ends without its mark, as a continued line does too.
    LineMark = 10,
    /// Any indentation that the file uses could be the right one.
    Indentation = 10,
    /// A mark on the line that could be wrong, where nothing says that it is.
    DoubtfulMark = 12,
}

impl EditKind {
    /// Whether a writer who makes this slip once is likely to make it wherever it can be made.
    pub(super) fn is_habit(self) -> bool {
        use EditKind::*;
        let in_text = [Reworded, TextAppended, LineEnd, PrintOption, Decimals, OtherWidth];
        let in_formats = [NewWidth, FittedConversion, CharacterOrNumber, ReadConversion];
        let in_code = [MisusedRead, MisreadCondition, Power, Strictness, WholeDivision];
        let others = [DivisionCast, RangeByOne, IndexByOne, MissingBreak, MissingStep, LargerArray];
        [&in_text[..], &in_formats, &in_code, &others].iter().any(|it| it.contains(&self))
    }
}

/// What one edit costs. `kind + doubt` makes it less likely than others of its kind.
#[derive(Clone, Copy)]
pub struct Cost {
    pub kind: EditKind,
    pub total: i32,
}

impl From<EditKind> for Cost {
    fn from(kind: EditKind) -> Self {
        Self { kind, total: kind.cost() }
    }
}

impl Add<i32> for EditKind {
    type Output = Cost;

    fn add(self, doubt: i32) -> Cost {
        Cost { kind: self, total: self.cost() + doubt }
    }
}
