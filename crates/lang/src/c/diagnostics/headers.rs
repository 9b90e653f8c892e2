//! Which standard header declares each name that beginners use.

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
const KEYWORDS: &str = "main return while else break continue double float char int void if for";

pub fn header_of(name: &str, is_cpp: bool) -> Option<String> {
    let (header, _) = HEADERS.iter().find(|(_, names)| names.split(' ').any(|it| it == name))?;
    match header.strip_suffix(".h") {
        Some(stem) if is_cpp => Some(format!("c{stem}")),
        Some(_) => Some((*header).to_owned()),
        None => is_cpp.then(|| (*header).to_owned()),
    }
}

pub fn common_names() -> Vec<&'static str> {
    let headers = HEADERS.iter().flat_map(|(header, names)| names.split(' ').chain([*header]));
    headers.chain(KEYWORDS.split(' ')).collect()
}

/// For a compiler's error about `name`. `is_included` says whether a header is.
pub fn about_unknown_name(
    name: &str,
    is_cpp: bool,
    is_included: impl Fn(&str) -> bool,
) -> Option<String> {
    if let Some(header) = header_of(name, is_cpp) {
        // Only the C++ library's own headers put their names in `std` alone.
        let is_in_std = is_cpp && header_of(name, false).is_none();
        return match is_included(&header) {
            false => Some(format!("Add `#include <{header}>`, which declares it.")),
            true => is_in_std.then(|| format!("Write `std::{name}`.")),
        };
    }
    let mut library = HEADERS.iter().flat_map(|(_, names)| names.split(' '));
    let meant = library.find(|known| known.len() > 3 && known.eq_ignore_ascii_case(name))?;
    Some(format!("Capital and small letters differ in a name: write `{meant}`."))
}
