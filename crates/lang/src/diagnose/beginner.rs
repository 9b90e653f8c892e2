//! What a beginner should change, for the errors that beginners meet most.

use super::quoted;

/// A header's name in C, or else in C++, and what it declares.
const HEADERS: [(&str, &str); 22] = [
    (
        "stdio.h",
        "printf scanf puts getchar putchar fgets sprintf sscanf snprintf fprintf stdin stdout EOF FILE",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free exit atoi rand srand qsort NULL RAND_MAX EXIT_SUCCESS",
    ),
    ("string.h", "strlen strcmp strncmp strcpy strncpy strcat strchr strstr strtok memset memcpy"),
    ("math.h", "sqrt pow floor ceil fabs round log log10 sin cos M_PI"),
    ("ctype.h", "isdigit isalpha isupper islower isspace toupper tolower"),
    ("limits.h", "INT_MAX INT_MIN LONG_MAX LLONG_MAX LLONG_MIN UINT_MAX"),
    ("stdint.h", "int64_t uint64_t int32_t uint32_t uint8_t"),
    ("stdbool.h", "bool true false"),
    ("time.h", "time clock"),
    ("assert.h", "assert"),
    ("iostream", "cin cout cerr endl"),
    ("iomanip", "setw setprecision setfill"),
    (
        "algorithm",
        "sort reverse max_element min_element lower_bound upper_bound unique next_permutation",
    ),
    ("numeric", "accumulate iota"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("string", "string getline stoi to_string"),
    ("vector", "vector"),
    ("map", "map"),
    ("set", "set"),
    ("queue", "queue priority_queue"),
    ("stack", "stack"),
    ("unordered_map", "unordered_map"),
];
const KEYWORDS: &str =
    "main return while else break continue double float char int void if for print input range len";

pub fn header_of(name: &str, is_cpp: bool) -> Option<String> {
    let (header, _) = HEADERS.iter().find(|(_, names)| names.split(' ').any(|it| it == name))?;
    match header.strip_suffix(".h") {
        Some(stem) if is_cpp => Some(format!("c{stem}")),
        Some(_) => Some((*header).to_owned()),
        None => is_cpp.then(|| (*header).to_owned()),
    }
}

pub fn common_names<'a>() -> impl Iterator<Item = &'a str> {
    let headers = HEADERS.iter().flat_map(|(header, names)| names.split(' ').chain([*header]));
    headers.chain(KEYWORDS.split(' '))
}

/// The name that `name` misspells: by its capitals, or else by one letter.
pub fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let slips =
        |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let others =
        known.filter(|&other| other != name && slips(other) <= usize::from(name.len() > 2));
    others.min_by_key(|other| slips(other))
}

/// For a C or C++ compiler's error about `name`. `is_included` says whether a header is.
pub fn about_unknown_name(
    name: &str,
    is_cpp: bool,
    is_included: impl Fn(&str) -> bool,
) -> Option<String> {
    if let Some(header) = header_of(name, is_cpp) {
        let is_in_std = is_cpp
            && !HEADERS.iter().any(|(c, _)| {
                c.ends_with(".h") && header == format!("c{}", c.trim_end_matches(".h"))
            });
        return match is_included(&header) {
            false => Some(format!("Add `#include <{header}>`, which declares it.")),
            true => is_in_std.then(|| format!("Write `std::{name}`.")),
        };
    }
    let mut library = HEADERS.iter().flat_map(|(_, names)| names.split(' '));
    let meant = library.find(|known| known.len() > 3 && known.eq_ignore_ascii_case(name))?;
    Some(format!("Capital and small letters differ in a name: write `{meant}`."))
}

/// For the last line of a Python traceback.
pub fn about_exception(message: &str, is_output_right: bool) -> Option<String> {
    if message.starts_with("EOFError: EOF when reading") {
        return Some(match is_output_right {
            true => "The output is complete by then. Remove this `input()`: nobody is there to press Enter.",
            false => "The input has no more lines. Each `input()` reads a whole line, however many values it holds.",
        }.to_owned());
    }
    let about_number = [
        "ValueError: invalid literal for int() with base 10: ",
        "ValueError: could not convert string to float: ",
    ];
    let text =
        about_number.iter().find_map(|start| message.strip_prefix(start))?.trim_matches('\'');
    let values: Vec<_> = text.split_whitespace().map(|it| it.trim_end_matches(r"\n")).collect();
    if values.is_empty() || values.iter().any(|value| value.parse::<f64>().is_err()) {
        return None;
    }
    let kind =
        if values.iter().all(|value| value.parse::<i128>().is_ok()) { "int" } else { "float" };
    match values[..] {
        [only] => (kind == "float")
            .then(|| format!("{} is not a whole number: use `float`.", quoted(only))),
        _ => Some(format!(
            "The line holds several numbers: split it first, as in `map({kind}, input().split())`."
        )),
    }
}

/// The offset of the `{` that lacks its `}`, in code whose comments and literals are blanked, and
/// the offset at which the indentation says that its block has ended.
pub fn unclosed_brace(code: &str) -> Option<(usize, usize)> {
    if code.matches('{').count() != code.matches('}').count() + 1 {
        return None;
    }
    let (mut open, mut start) = (Vec::new(), 0);
    for line in code.split_inclusive('\n') {
        let text = line.trim_start();
        let indent = line[..line.len() - text.len()].replace('\t', "    ").len();
        let is_label = text.starts_with("case") || text.trim_end().ends_with(':');
        if let Some(&(brace, outer)) = open.last()
            && !(text.is_empty() || text.starts_with('#') || is_label)
            && indent + usize::from(text.starts_with('}')) <= outer
        {
            // Code that is not indented at all shows nothing.
            let is_indented =
                code[brace..start].contains("\n ") || code[brace..start].contains("\n\t");
            return is_indented.then_some((brace, start));
        }
        for (at, mark) in line.match_indices(['{', '}']) {
            match mark {
                "{" => open.push((start + at, indent)),
                _ => open.truncate(open.len().saturating_sub(1)),
            }
        }
        start += line.len();
    }
    Some((open.last()?.0, code.len()))
}
