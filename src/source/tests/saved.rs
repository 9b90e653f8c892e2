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

fn printing(text: &str) -> String {
    format!("int main() {{\n    printf(\"{text}\");\n}}\n")
}

#[test]
fn a_clean_source_is_untouched_and_gets_no_note() {
    // The second is also valid GBK, and the third valid Big5.
    for clean in [CLEAN, &printing("é"), &printing("你好"), &printing("a\u{a0}b\x1a")] {
        let program =
            prepare(&files(&[("a.c", clean)]), &Repair { enabled: true, encoding: Some(GBK) })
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
fn utf_16_is_read_in_either_order_with_or_without_its_mark() {
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let saved: Vec<u8> = format!("{mark}{CLEAN}").encode_utf16().flat_map(order).collect();
            assert_repaired("a.c", saved, CLEAN, "UTF-16");
        }
    }
}

#[test]
fn non_breaking_spaces_are_replaced_outside_literals_only() {
    let clean = "int main() {\n    puts(\"\u{a0}\"); // it's\n    return 0;\n}\n";
    let saved = clean.replace("    ", &"\u{a0}".repeat(4));
    assert_repaired("a.cpp", &saved, clean, "8 non-breaking spaces in its code, from line 2");
    assert_repaired("a.cpp", WINDOWS_1252.encode(&saved).0, clean, "Latin-1");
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
        let program = prepared(&[("a.c", saved)]).unwrap();
        assert!(!text_of(&program, "a.c").contains('\\'), "{comment}: {:?}", program.notes);
    }
}

#[test]
fn short_strings_are_read_in_their_own_encoding() {
    let samples = [
        (
            BIG5,
            "是|否|功|成功|成功\\n|你好|答案|請輸入|質數|不是質數|總和：|閏年|平年|錯誤|怪獸對戰|許功蓋|平均=%d|第%d名",
        ),
        (
            GBK,
            "是|否|成功|你好|答案|请输入|素数|不是素数|总和：|闰年|平年|错误|怪兽对战|平均=%d|第%d名",
        ),
        (
            WINDOWS_1252,
            "é|café\\n|café\\\"|%d°\\n|25°C|1º\\n|m²\\n|año|¿Cuántos?|¡Hola!|não é|AÇÃO|ação|Größe|Requête|«Papelera»|créée|£%d|5 €|sí\\t|média|È",
        ),
        (WINDOWS_1251, "Введите число"),
        (SHIFT_JIS, "数を入力してください"),
        (EUC_KR, "숫자를 입력하세요|합계|평균|결과|짝수|홀수|정답|예|아니오|최대값"),
        (WINDOWS_1250, "Błąd|średnia|wartość|długość"),
    ];
    let mut misread = Vec::new();
    for (encoding, texts) in samples {
        for clean in texts.split('|').map(printing) {
            let program = prepared(&[("a.c", encoding.encode(&clean).0)]).unwrap();
            if text_of(&program, "a.c") != clean {
                misread.push((clean, program.notes));
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn a_guess_says_what_hangs_on_it() {
    let clean = printing("答案");
    assert_repaired(
        "a.c",
        BIG5.encode(&clean).0,
        &clean,
        "Big5 (a guess, by which line 2 holds \"答案\"",
    );
    // These bytes are Polish and French alike, so the note must show the reading that was taken.
    let saved = WINDOWS_1250.encode(&printing("liczbę")).0.into_owned();
    assert_repaired("a.c", saved, &printing("liczbê"), "holds \"liczbê\"; if it is not Latin-1");
    let clean = "int main() {} // 答案\n";
    assert_repaired("a.c", BIG5.encode(clean).0, clean, "no string depends on it");
}

#[test]
fn a_backslash_that_guards_a_big5_character_is_dropped() {
    for (guarded, clean) in [("成功\\", "成功"), ("許\\功\\蓋\\\\n", "許功蓋\\n")] {
        assert_repaired("a.c", BIG5.encode(&printing(guarded)).0, &printing(clean), "guard");
    }
    let clean = printing("\\\"成功\\\"");
    assert_repaired("a.c", BIG5.encode(&clean).0, &clean, "Big5");
}

#[test]
fn a_stray_legacy_comment_leaves_utf_8_strings_alone() {
    for (string, encoding, comment) in [("你好", BIG5, "輸出答案"), ("café", WINDOWS_1252, "año")]
    {
        let code = printing(string) + "// ";
        let saved = [code.as_bytes(), &encoding.encode(comment).0].concat();
        assert_repaired("a.c", saved, &(code + comment), "not UTF-8");
    }
}

#[test]
fn a_named_encoding_is_not_second_guessed() {
    let saved = files(&[("a.c", BIG5.encode(&printing("斕疑")).0)]);
    let program = prepare(&saved, &Repair { enabled: true, encoding: Some(BIG5) }).unwrap();
    assert_eq!(text_of(&program, "a.c"), printing("斕疑"));
    assert_eq!(program.notes, ["a.c is not UTF-8 and is read as Big5, as the problem says"]);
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
    let program = prepare(&saved, &Repair { enabled: false, encoding: None }).unwrap();
    assert_eq!((program.files, program.notes), (saved, Vec::new()));
}
