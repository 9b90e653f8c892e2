//! The digests that the first release gave. A stored grade is kept only while they match.

use crate::problem::Problem;
use crate::problem::scratch::{folder, load};

const PROGRAM: &str = "int main(void) { return 42; }\n";

fn digest(name: &str, files: &[(&str, &str)]) -> String {
    load(&folder(files), name).unwrap().digest()
}

#[test]
fn problem_files_keep_the_digests_of_format_1() {
    let frozen =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/formats/problem-1.toml");
    let of = |settings| {
        let files = [("p.toml", settings), ("a.c", PROGRAM), ("c/é\"1.in", "1\n")];
        digest("p.toml", &files)
    };
    let digests = [
        Problem::load(frozen).unwrap().digest(),
        of("reference = 'builtin:monster'\nseeds = [1]"),
        of("cases = 'c'\ninteractor = 'a.c'\nallow = ['rust', 'cpp']"),
        of("cases = 'c'\nreference = 'a.c'\n[compare]\nchecker = 'a.c'\nargs = ['x']"),
        of("cases = 'c'\nreference = 'a.c'\n[compare]\nchecker = 'a.c'\nprotocol = 'testlib'"),
        of("cases = 'c'\nreference = 'a.c'\n[compare]\nmode = 'exact'\n\
                [languages.rust]\nflags = []\n[languages.cpp]\nflags = ['-O1', '-w']"),
    ];
    assert_eq!(digests, FILES);
}

#[test]
fn processes_and_programs_count_only_when_they_allow_more() {
    let of = |more: &str| {
        digest(
            "p.toml",
            &[("p.toml", &format!("reference = 'builtin:monster'\nseeds = [1]\n{more}"))],
        )
    };
    assert_eq!(of("limits.processes = 1\nsandbox.programs = []"), of(""));
    assert_ne!(of("limits.processes = 2"), of(""));
    assert_ne!(of("sandbox.programs = ['ls']"), of(""));
    assert_eq!(of("sandbox.programs = ['ls', 'cat']"), of("sandbox.programs = ['cat', 'ls']"));
}

#[test]
fn packages_keep_the_digests_of_format_1() {
    let of = |more: &[(&str, &str)]| {
        let cases = [
            ("p/data/sample/1.in", "1\n"),
            ("p/data/sample/1.ans", "1\n"),
            ("p/data/secret/a/1.in", "2\n"),
            ("p/data/secret/a/1.ans", "2\n"),
            ("p/data/secret/b/1.in", "3\n"),
            ("p/data/secret/b/1.ans", "3\n"),
        ];
        digest("p", &[&cases, more].concat())
    };
    let digests = [
        of(&[("p/problem.yaml", "name: A\n"), ("p/submissions/accepted/a.c", PROGRAM)]),
        of(&[
            ("p/problem.yaml", "type: scoring\nvalidation: custom\n"),
            ("p/output_validators/v.c", PROGRAM),
            ("p/data/secret/testdata.yaml", "on_reject: continue\nrange: 0 100\n"),
            ("p/data/secret/a/testdata.yaml", "accept_score: 40\ngrader_flags: min\n"),
            ("p/data/secret/b/testdata.yaml", "grader_flags: avg accept_if_any_accepted\n"),
        ]),
        of(&[
            ("p/problem.yaml", "problem_format_version: 2025-09\nname: A\ntype: scoring\n"),
            ("p/output_validator/v.c", PROGRAM),
            ("p/input_validators/v.c", PROGRAM),
            ("p/data/secret/a/test_group.yaml", "max_score: 30\ninput_validator_args: {v: [x]}\n"),
            (
                "p/data/secret/b/test_group.yaml",
                "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a\n",
            ),
        ]),
    ];
    assert_eq!(digests, PACKAGES);
}

const FILES: [&str; 6] = [
    "88397a1d77337af507136eaa5f8afc0abe879400ebafd03569bbd38c75ff692d",
    "33842954a9bcc3d3ca9982b59c249081cfdc61f8f28acf260b1e7d85a109f6ea",
    "5ec7dd223955cf61eb4a2f3467f4818bb248e6a2b2143efa18639ae188310496",
    "8e97435554d40f0e9b39fb0c74868ed10a1d9bc5b49448086830946409a64b57",
    "255fbfce73b360448abbdc119dfd996d4c42a822a2829c40db653508e82307de",
    "76c85839a25040dae243344dc0a72b03d647791a1bb44718264f7e3f38fe932e",
];
const PACKAGES: [&str; 3] = [
    "bb226b7c862ac26a7427a5a5510bf2016e22e54ceaeb8edbe2f9cfc2ebdcc3db",
    "82776524c7fad59899efc0a7341a53ac50da9fd1eeb650d2a1339eeb2cac60be",
    "604c97891e59ecbe0c7ad56afc2125415b920e08b33985760e5ba20f3bf0dd46",
];
