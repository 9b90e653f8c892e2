//! A source as people save it becomes the clean one.

use super::*;
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

const CLEAN: &str = "int main() {\n    puts(\"王 é\"); // 王\n}\n";

#[track_caller]
fn assert_repaired(path: &str, saved: impl AsRef<[u8]>, clean: &str, note: &str) {
    let program = prepared(&[(path, saved)]).unwrap();
    assert_eq!(text_of(&program, path), clean, "{:?}", program.notes);
    assert!(program.notes.concat().contains(note), "{:?}", program.notes);
}

/// In a problem that names the encoding.
fn saved_as(encoding: &'static encoding_rs::Encoding, text: &str) -> Program {
    let saved = files(&[("a.c", encoding.encode(text).0)]);
    prepare(
        Shape::Program,
        &saved,
        &KNOWN.built_in,
        &Repair { enabled: true, encoding: Some(encoding) },
    )
    .unwrap()
}

fn printing(text: &str) -> String {
    format!("int main() {{\n    printf(\"{text}\");\n}}\n")
}

#[test]
fn a_clean_source_is_untouched_and_gets_no_note() {
    // The second is also valid GBK, and the third valid Big5.
    for clean in [CLEAN, &printing("é"), &printing("你好"), &printing("a\u{a0}b\x1a")] {
        let program = prepare(
            Shape::Program,
            &files(&[("a.c", clean)]),
            &KNOWN.built_in,
            &Repair { enabled: true, encoding: Some(GBK) },
        )
        .unwrap();
        assert_eq!((text_of(&program, "a.c"), &program.notes[..]), (clean, &[][..]));
    }
}

#[test]
fn marks_line_ends_and_ctrl_z_are_undone() {
    assert_repaired("a.c", format!("\u{feff}{CLEAN}"), CLEAN, "byte order mark");
    assert_repaired("a.c", CLEAN.replace('\n', "\r\n"), CLEAN, "CRLF");
    assert_repaired("a.c", CLEAN.replace('\n', "\r\r\n"), CLEAN, "CRLF");
    assert_repaired("a.rs", CLEAN.replace('\n', "\r"), CLEAN, "CR line ends");
    assert_repaired("a.c", format!("{CLEAN}\x1a"), CLEAN, "Ctrl-Z");
}

#[test]
fn utf_16_is_read_in_either_order() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
        assert_repaired("a.c", &saved, CLEAN, "UTF-16");
        assert!(prepared(&[("a.c", &saved[2..])]).unwrap_err().contains("not source text"));
    }
}

#[test]
fn non_breaking_spaces_are_replaced_outside_literals_only() {
    let clean = "int main() {\n    puts(\"\u{a0}\"); // it's\n    return 0;\n}\n";
    let saved = clean.replace("    ", &"\u{a0}".repeat(4));
    assert_repaired("a.cpp", &saved, clean, "8 non-breaking spaces in its code, from line 2");
    assert_repaired("a.cpp", WINDOWS_1252.encode(&saved).0, clean, "windows-1252");
}

#[test]
fn a_wide_space_in_a_string_inside_an_f_string_is_kept() {
    let source = "print(f\"{\"\u{3000}\".join('ab')}\")\n";
    assert_eq!(text_of(&prepared(&[("a.py", source)]).unwrap(), "a.py"), source);
}

#[test]
fn a_comment_that_ends_in_a_backslash_byte_swallows_no_line() {
    for (encoding, comment) in [
        (BIG5, "功"),
        (BIG5, "成功"),
        (BIG5, "不允許"),
        (GBK, "計算結果錦"),
        (SHIFT_JIS, "結果を出力する機能"),
    ] {
        let clean = format!("int main() {{ // {comment}\n    return 0;\n}}\n");
        let saved = encoding.encode(&clean).0;
        assert!(saved.windows(2).any(|pair| pair == b"\\\n"), "{comment}");
        let program = saved_as(encoding, &clean);
        assert!(!text_of(&program, "a.c").contains('\\'), "{comment}: {:?}", program.notes);
    }
}

#[test]
fn a_sentence_is_read_in_its_own_encoding_and_the_note_names_the_key() {
    for (encoding, sentence) in [
        (BIG5, "請輸入兩個整數，程式會計算它們的總和與平均"),
        (GBK, "请输入两个整数，程序会计算它们的总和与平均"),
        (SHIFT_JIS, "数を入力してください"),
        (EUC_KR, "숫자를 입력하세요"),
        (WINDOWS_1250, "Błąd: średnia wartość i długość"),
        (WINDOWS_1251, "Введите число"),
        (WINDOWS_1252, "¿Cuántos años? Größe, média"),
    ] {
        let (clean, name) = (printing(sentence), encoding.name());
        let note = format!("{name}, a guess; if that is wrong, set `encoding`");
        assert_repaired("a.c", encoding.encode(&clean).0, &clean, &note);
    }
}

#[test]
fn a_backslash_that_guards_a_big5_character_is_dropped() {
    let quoted = "\\\"成功\\\"";
    for (guarded, clean) in [("成功\\", "成功"), ("許\\功\\蓋\\\\n", "許功蓋\\n"), (quoted, quoted)]
    {
        let program = saved_as(BIG5, &printing(guarded));
        assert_eq!(text_of(&program, "a.c"), printing(clean));
        assert_eq!(program.notes.concat().contains("guard"), guarded != clean);
    }
}

#[test]
fn a_named_encoding_is_not_second_guessed() {
    let program = saved_as(BIG5, &printing("斕疑"));
    assert_eq!(text_of(&program, "a.c"), printing("斕疑"));
    assert_eq!(
        program.notes,
        ["a.c is not UTF-8 and is read as Big5, as the problem's `encoding` says"]
    );
}

#[test]
fn a_python_coding_line_is_obeyed_and_then_updated() {
    let source = |label| format!("#!/usr/bin/python3\n# -*- coding: {label} -*-\nprint('斕疑')\n");
    assert_repaired("a.py", BIG5.encode(&source("cp950")).0, &source("utf-8"), "coding line");
    assert_repaired("a.py", source("gbk"), &source("utf-8"), "whatever its coding line says");
}

#[test]
fn with_repair_off_the_bytes_stay_as_they_are() {
    let saved = files(&[("a.c", b"\xef\xbb\xbfint\xc2\xa0main() {} // \xa5\\\r\n")]);
    let program = prepare(
        Shape::Program,
        &saved,
        &KNOWN.built_in,
        &Repair { enabled: false, encoding: None },
    )
    .unwrap();
    assert_eq!((program.files, program.notes), (saved, Vec::new()));
}
