mod aside;
mod choice;
mod java;
mod saved;

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn files<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<SourceFile> {
    let file = |(path, bytes): &(&str, B)| SourceFile {
        path: (*path).into(),
        bytes: bytes.as_ref().into(),
    };
    files.iter().map(file).collect()
}

fn prepared<B: AsRef<[u8]>>(named: &[(&str, B)]) -> Result<Program, String> {
    prepare(Shape::Program, &files(named), &KNOWN.built_in, &Repair::default())
        .map_err(|error| error.to_string())
}

fn text_of<'a>(program: &'a Program, path: &str) -> &'a str {
    str::from_utf8(&program.files.iter().find(|file| file.path == path).unwrap().bytes).unwrap()
}

/// Bytes made of what the lexer and the decoder react to.
fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let fragments = "\"|'|\\|/*|*/|//|#|R\"|r#|(|)|{|}|\n|\r\n|王|\u{a0}|1|a|main|void main(|public class |package |\"\"\"| |'''|#include \"|A.H\"|# coding: gbk";
    let fragments: Vec<Vec<u8>> = fragments.split('|').map(Vec::from).collect();
    let fragment = prop_oneof![6 => prop::sample::select(fragments), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(fragment, 0..30).prop_map(|fragments| fragments.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_files_give_a_program_or_a_reason(
        named in prop::collection::btree_map("(src/)?(a\\.h|src|test\\.(c|py)|main\\.c\\.txt|main\\.(c|C|cpp|rs|py|java)|Cargo\\.toml)", awkward_bytes(), 0..4)
    ) {
        let named: Vec<_> = named.iter().map(|(path, bytes)| (path.as_str(), bytes)).collect();
        match prepared(&named) {
            Ok(program) => {
                prop_assert!(!program.units.is_empty());
                prop_assert!(program.units.iter().all(|unit| !text_of(&program, unit).is_empty()));
                prop_assert!(!program.notes.concat().contains(char::is_control));
            }
            Err(reason) => prop_assert!(!reason.is_empty() && !reason.contains(char::is_control)),
        }
    }

    #[test]
    fn no_repair_moves_a_line(mut bytes in awkward_bytes(), path in "a\\.(c|rs|py)") {
        bytes.retain(|byte| !b"\0\x1a".contains(byte));
        bytes.splice(..0, *b"x\ny");
        let lines = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').count();
        if let Ok(program) = prepared(&[(&path, &bytes)]) {
            prop_assert_eq!(lines(&program.files[0].bytes), lines(&bytes));
        }
    }
}
