//! Hand-ins that would take long or much memory to read, at a size that harms nothing if they did.

use super::*;

fn refusal(name: &str, archive: &[u8]) -> String {
    let class = summary(&of_zip(&[(name, archive), ("bo.c", MAIN)]));
    assert_eq!(class[1], "bo: bo.c");
    class[0].clone()
}

/// A deflate stream of stored blocks that hold nothing.
fn empty_blocks(count: usize) -> Vec<u8> {
    [b"\0\0\0\xff\xff".repeat(count), b"\x01\0\0\xff\xff".to_vec()].concat()
}

#[test]
fn blocks_that_unpack_to_nothing_are_not_read_to_their_end() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    writer.start_file("main.c", stored).unwrap();
    writer.write_all(&empty_blocks(100_000)).unwrap();
    let mut padded = writer.finish().unwrap().into_inner();
    let directory = memchr::memmem::find(&padded, b"PK\x01\x02").unwrap();
    (padded[8], padded[directory + 10]) = (8, 8);
    assert_eq!(
        refusal("ada.zip", &padded),
        "ada! ada/main.c is padded with data that unpacks to nothing"
    );

    let gzip = [b"\x1f\x8b\x08\0\0\0\0\0\0\x03".to_vec(), empty_blocks(100_000), vec![0; 8]];
    assert_eq!(
        refusal("ada.tgz", &gzip.concat()),
        "ada! ada.tgz is padded with data that unpacks to nothing"
    );
}

#[test]
fn members_that_share_their_data_are_refused() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("0.c", SimpleFileOptions::default()).unwrap();
    writer.write_all(MAIN).unwrap();
    for copy in 1..20 {
        writer.shallow_copy_file("0.c", &format!("{copy}.c")).unwrap();
    }
    let shared = writer.finish().unwrap().into_inner();
    assert_eq!(refusal("ada.zip", &shared), "ada! ada.zip has files that share their packed data");
}

#[test]
fn a_tar_name_is_not_read_past_what_a_name_can_be() {
    let refused = |length| refusal("ada.tgz", &tar_gz(&[(&"a".repeat(length), MAIN)]));
    assert_eq!(refused(2 << 20), "ada! ada.tgz holds a name or a header that no file can have");
    assert!(refused(5000).ends_with("has a name that no file can have"));
}

#[test]
fn data_that_does_not_pack_is_no_padding() {
    let mut noise = vec![0; 600_000];
    blake3::Hasher::new().finalize_xof().fill(&mut noise);
    for archive in [zip(&[("main.c", &noise)]), tar_gz(&[("main.c", &noise)])] {
        let class = of_zip(&[("ada.zip", &archive), ("bo.c", MAIN)]);
        assert!(class.submissions[0].files[0].bytes == noise);
    }
}

#[test]
fn a_folder_of_too_many_files_costs_only_its_own_student() {
    let files = ["ada/a/1.c", "ada/a/2.c", "ada/a/3.c", "ada/b/4.c", "ada/c.c", "bo/main.c"];
    let root = folder(&files.map(|path| (path, MAIN)));
    let walk = Walk { most_members: 6, most_in_subfolder: 2, ..WALK };
    let class = Folder::list(root.path(), &walk, None).unwrap();
    let division = layout::divide(class.members(), true, Reading::default());
    let submissions = collect(&class, division.hand_ins, Reading::default());
    assert_eq!(
        summary(&Class { submissions, notes: division.notes, layout: division.layout }),
        ["ada! ada holds more than the limit of 2 files", "bo: main.c"]
    );
}
