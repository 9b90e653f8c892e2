use super::*;
use proptest::prelude::*;

#[test]
fn a_class_reads_the_same_from_a_zip_and_a_tar_wrapped_or_not() {
    for wrapper in ["", "lab3/", "./"] {
        let paths = ["ada.c", "bo/main.c", "bo/.DS_Store"].map(|path| format!("{wrapper}{path}"));
        let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), MAIN)).collect();
        files.push(("__MACOSX/._ada.c", MAIN));
        for archive in [zip(&files), tar_gz(&files)] {
            assert_eq!(summary(&try_archive(&archive).unwrap()), ["ada: ada.c", "bo: main.c"]);
        }
    }
    let one_student = of_zip(&[("ada/main.c", MAIN), ("ada/army.c", MAIN)]);
    assert_eq!(summary(&one_student), ["ada: army.c main.c"]);
    assert_eq!(summary(&of_zip(&[("ada/lab.c", MAIN)])), ["ada: lab.c"]);
}

#[test]
fn students_own_archives_are_opened_to_a_stated_depth() {
    let mut archive = tar_gz(&[("lab/main.c", MAIN), ("lab/build/x.c", MAIN)]);
    archive = zip(&[("lab.tar.gz", &archive)]);
    archive = zip(&[("final\\lab.zip", &archive)]);
    let deeper = zip(&[("again.zip", &archive)]);
    let lines = summary(&of_zip(&[("ada/build.zip", &archive), ("bo.zip", &deeper)]));
    assert_eq!(lines[0], "ada: main.c");
    assert!(lines[1].ends_with("lab.tar.gz is nested more than 3 archives deep"), "{lines:?}");
}

#[test]
fn names_are_decoded_before_a_backslash_counts_as_a_separator() {
    let names = ["許功蓋", "陳小明", "林美玲"];
    let mut archive =
        zip(&["AAAAAA\\main.c", "BBBBBB\\main.c", "CCCCCC\\main.c"].map(|p| (p, MAIN)));
    for (name, stand_in) in names.iter().zip([b"AAAAAA", b"BBBBBB", b"CCCCCC"]) {
        archive = patched(archive, stand_in, &encoding_rs::BIG5.encode(name).0);
    }
    let class = try_archive(&archive).unwrap();
    assert_eq!(summary(&class), ["林美玲: main.c", "許功蓋: main.c", "陳小明: main.c"]);
}

#[test]
fn decomposed_names_become_the_usual_ones() {
    assert_eq!(summary(&of_zip(&[("Zoe\u{308}.c", MAIN)])), ["Zo\u{eb}: Zo\u{eb}.c"]);
}

#[test]
fn the_courses_code_page_beats_a_guess() {
    let archive = patched(zip(&[("AAAA.c", MAIN)]), b"AAAA", &encoding_rs::GBK.encode("王芳").0);
    let folder = folder(&[("class.zip", &archive)]);
    let id = |code_page| {
        class(
            &folder.path().join("class.zip"),
            Reading { encoding: Some(code_page), ..Reading::default() },
        )
        .unwrap()
        .submissions
        .remove(0)
        .id
    };
    assert_eq!(id(encoding_rs::GBK), "王芳");
    assert_ne!(id(encoding_rs::BIG5), "王芳");
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5] {
        let path = folder.path().join("class.zip").join(id(encoding));
        assert_eq!(
            submission(&path, Reading { encoding: Some(encoding), ..Reading::default() })
                .unwrap()
                .id,
            id(encoding)
        );
    }
}

#[test]
fn a_bad_archive_costs_only_its_own_student() {
    let good = zip(&[("main.c", MAIN)]);
    let mut linked = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("main.c", "../other/main.c", SimpleFileOptions::default()).unwrap();
    let mut encrypted = good.clone();
    let directory = memchr::memmem::find(&good, b"PK\x01\x02").unwrap();
    encrypted[6] |= 1;
    encrypted[directory + 8] |= 1;
    let bomb = zip(&[("main.c", &vec![b' '; 5 << 20])]);
    let liar = patched(bomb.clone(), &(5_u32 << 20).to_le_bytes(), &100_u32.to_le_bytes());
    let twice = patched(zip(&[("main.c", MAIN), ("niam.c", b"")]), b"niam.c", b"main.c");
    let expected: [(&str, &[u8], &str); 9] = [
        ("bomb.zip", &bomb, "takes the sources past"),
        ("climb.zip", &zip(&[("main.c", MAIN), ("../../x.sh", MAIN)]), "climbs out"),
        ("cut.zip", &good[..good.len() - 30], "is damaged or incomplete"),
        ("direct/../../x.c", MAIN, "climbs out"),
        ("encrypted.zip", &encrypted, "is encrypted with a password"),
        ("liar.zip", &liar, "main.c "),
        ("link.zip", &linked.finish().unwrap().into_inner(), "is a link"),
        ("text.zip", MAIN, "is not a zip"),
        ("twice.zip", &twice, "twice under one name"),
    ];
    let mut files: Vec<_> = expected.iter().map(|&(name, bytes, _)| (name, bytes)).collect();
    files.extend([("well.zip", &*good), ("../stray.c", MAIN)]);
    let class = of_zip(&files);
    for (submission, (name, _, cause)) in class.submissions.iter().zip(expected) {
        let found = submission.unusable.as_deref().unwrap_or_default();
        assert!(found.contains(cause), "{name}: {found}");
    }
    assert_eq!(summary(&class)[9..], ["well: main.c"]);
    assert_eq!(class.notes, ["../stray.c climbs out of its archive"]);
}

#[test]
fn a_tar_that_declares_too_much_is_refused_before_it_is_unpacked() {
    let mut header = tar::Header::new_gnu();
    header.set_path("zeros.bin").unwrap();
    header.set_size(limits::NESTED.bytes + 1);
    header.set_cksum();
    let class = of_zip(&[("ada.tar", header.as_bytes()), ("bo.c", MAIN)]);
    assert_eq!(
        summary(&class),
        ["ada! ada.tar unpacks to more than the limit of 256 MiB", "bo: bo.c"]
    );
}

#[test]
fn an_archive_with_too_many_entries_is_refused() {
    let files = ["a.c", "b.c", "c.c"].map(|path| (path, MAIN));
    for bytes in [zip(&files), tar_gz(&files)] {
        let listed = |members| {
            let allowance = container::Allowance { members, bytes: 1 << 20 };
            let opened = container::archive(Source::bytes(bytes.clone()), allowance, None);
            opened.err().map(|cause| cause.to_string())
        };
        assert_eq!(listed(3), None);
        assert_eq!(listed(2).unwrap(), "holds more than the limit of 2 files");
    }
}

fn is_safe(class: &Class) -> bool {
    let paths = class.submissions.iter().flat_map(|submission| &submission.files);
    let mut parts = paths.flat_map(|file| file.path.split('/'));
    class.submissions.windows(2).all(|pair| pair[0].id < pair[1].id)
        && parts.all(|part| !matches!(part, "" | "." | ".."))
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn no_damage_to_an_archive_panics(is_tar: bool, damage: [(prop::sample::Index, u8); 3]) {
        let own = zip(&[("main.c", MAIN)]);
        let files = [("ada/main.c", MAIN), ("bo.zip", &own)];
        let mut bytes = if is_tar { tar_gz(&files) } else { zip(&files) };
        for (index, byte) in damage {
            *index.get_mut(&mut bytes) = byte;
        }
        prop_assert!(try_archive(&bytes).as_ref().map_or(true, is_safe));
    }

    #[test]
    fn any_names_give_distinct_ids_and_paths_that_stay_inside(
        names in prop::collection::btree_set(
            r"(a|é|_1|_22|_|/|\\|\.|\.\.|\.c|\.h|\.zip|-1|_LATE|_assignsubmission_file| ){1,8}",
            1..6,
        ),
    ) {
        let own = zip(&[("main.c", MAIN)]);
        let files: Vec<_> = names.iter().map(|name| (name.as_str(), &*own)).collect();
        prop_assert!(try_archive(&zip(&files)).as_ref().map_or(true, is_safe));
    }
}
