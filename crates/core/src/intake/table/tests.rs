use super::*;
use proptest::prelude::*;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Table, InputError> {
    Table::parse("t.csv".as_ref(), bytes.as_ref())
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    let saved = [
        "id,name\n1,\"Silva, José\"\n".into(),
        "\u{feff}ID;Name\r\n1;Silva, José\r\n;\r\n".into(),
        "```csv\nid,name\n1,\"Silva, José\"\n```\n".into(),
        "id;name\n---;----\n1;Silva, José\n======\n".into(),
        "sep=;\nid;name\n1;Silva, José".into(),
        "Roster, spring;\n\n Id ; NAME \n\n=\"1\"; \"Silva, Jose\u{301}\"\n".into(),
        b"id,name\r1,\"Silva, Jos\xe9\"\r".to_vec(),
        utf16("\u{feff}id\tname\r\n1\tSilva, José\r\n"),
    ];
    for bytes in saved {
        let table = parse(&bytes).unwrap();
        let (header, rows) = table.under_header(&["id"]).unwrap();
        assert_eq!(table.require(header, &["full name", "name"]), Ok(1));
        assert_eq!(rows.iter().map(|row| &row.cells).collect::<Vec<_>>(), [&["1", "Silva, José"]]);
        assert_eq!(table.with_cells(&[]).unwrap(), bytes);
    }
}

#[test]
fn errors_name_the_line() {
    let open = parse("id,name\n\n1,\"a\nb\"\n2,\"Bo\n").unwrap_err();
    assert_eq!(open.to_string(), "t.csv:5: a quotation mark opens a cell and is never closed");
    let shifted = parse("id,name\r\n\r\n1, \"Silva, Ana\"\r\n").unwrap_err();
    assert!(shifted.to_string().starts_with("t.csv:3: a blank stands before"), "{shifted}");
    let workbook = parse(b"PK\x03\x04\x14\0\0\0\x08\0").unwrap_err();
    assert_eq!(workbook.hint(), Some("in your spreadsheet, save it as CSV in UTF-8"));
}

#[test]
fn a_change_quotes_and_pads_only_where_it_must() {
    let table = parse("id,a,b\r\n1,\"\",x\r\n2\r\n3, 7 ,\"y\"").unwrap();
    let changes = [(1, 1, "5"), (2, 2, "6,5"), (3, 1, "8")];
    let changes = changes.map(|(row, column, value)| (&table.rows[row], column, value.to_owned()));
    assert_eq!(
        table.with_cells(&changes).unwrap(),
        b"id,a,b\r\n1,\"5\",x\r\n2,,\"6,5\"\r\n3,8,\"y\""
    );
}

#[test]
fn separators_and_line_ends_inside_quotes_do_not_count() {
    let text = "id;note;grade\n1;\"a,b\nc,d\ne;f,g\";\"1;2\"\n";
    let table = parse(text).unwrap();
    assert_eq!(table.rows[1].cells, ["1", "a,b\nc,d\ne;f,g", "1;2"]);
    let written = table.with_cells(&[(&table.rows[1], 2, "7".to_owned())]).unwrap();
    assert_eq!(written, text.replace("1;2", "7").as_bytes());
}

#[test]
fn a_page_of_big5_or_gbk_is_read_and_written_back() {
    let pages = [
        (encoding_rs::BIG5, "學號,姓名,成績\n1,許功蓋,\n2,陳小明,\n3,林美玲,\n"),
        (encoding_rs::GBK, "学号,姓名,成绩\n1,王芳,\n2,陈小明,\n3,刘美玲,\n"),
    ];
    for (encoding, text) in pages {
        let table = parse(encoding.encode(text).0).unwrap();
        assert_eq!(table.rows[0].cell(1), "姓名");
        let written = table.with_cells(&[(&table.rows[1], 2, "7".to_owned())]).unwrap();
        assert_eq!(written, *encoding.encode(&text.replacen(",\n", ",7\n", 1)).0);
    }
}

/// With a hidden worksheet before the one that holds `rows`.
fn workbook(rows: &str) -> Vec<u8> {
    let link = |id, kind, target| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let sheet = |rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let links =
        [link("a", "worksheet", "worksheets/1.xml"), link("b", "worksheet", "worksheets/2.xml")];
    let sheets = r#"<sheet name="Old" state="hidden" r:id="a"/><sheet name="Class" r:id="b"/>"#;
    let parts = [
        (
            "_rels/.rels",
            format!(
                "<Relationships>{}</Relationships>",
                link("w", "officeDocument", "xl/workbook.xml")
            ),
        ),
        ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>")),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{}</Relationships>", links.concat()),
        ),
        ("xl/styles.xml", STYLES.into()),
        ("xl/worksheets/1.xml", sheet(r#"<row r="1"><c r="A1"><v>9</v></c></row>"#)),
        ("xl/worksheets/2.xml", sheet(rows)),
    ];
    crate::intake::tests::zip(&parts.each_ref().map(|(name, text)| (*name, text.as_bytes())))
}

const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0\ %"/>
<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/><numFmt numFmtId="166" formatCode="[$-th-TH]d\ mmm\ yyyy"/>
</numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/>
<xf numFmtId="14"/><xf numFmtId="166"/><xf numFmtId="22"/><xf numFmtId="20"/></cellXfs></styleSheet>"#;

#[test]
fn a_workbooks_percentages_and_dates_are_read_as_they_were_typed() {
    let cells = [
        (0, "0.25", "0.25"),
        (1, "0.25", "25%"),
        (1, "0.07", "7%"),
        (1, "1", "100%"),
        (2, "0.125", "12.5%"),
        (3, "25", "25"),
        (4, "46474", "2027-03-28"),
        (5, "46474", "2027-03-28"),
        (4, "46474.5", "2027-03-28 12:00:00"),
        (6, "46474", "2027-03-28 00:00:00"),
        (6, "46474.00208333333", "2027-03-28 00:03:00"),
        (7, "0.75", "18:00:00"),
    ];
    for (style, stored, typed) in cells {
        let row = format!(r#"<row r="1"><c r="A1" s="{style}"><v>{stored}</v></c></row>"#);
        assert_eq!(parse(workbook(&row)).unwrap().rows[0].cells, [typed], "{style} {stored}");
    }
}

const ROWS: &str = r#"<row r="2"><c r="A2" t="str"><v>id</v></c><c r="B2" t="str"><v>name</v></c>
<c r="C2" t="str"><v>grade</v></c></row>
<row r="3"><c r="A3"><v>40211</v></c><c r="B3" t="str"><v>Silva, José</v></c></row>
<row r="5"><c r="A5"><v>7</v></c><c r="C5"><v>2.5</v></c></row>"#;

#[test]
fn a_workbook_is_read_and_filled_as_a_csv() {
    let table = parse(workbook(ROWS)).unwrap();
    assert_eq!(table.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 3, 5]);
    let written = table.with_cells(&[(&table.rows[2], 2, "8".to_owned())]).unwrap();
    let expected = "\u{feff}\nid,name,grade\n40211,\"Silva, José\",\n\n7,,8\n";
    assert_eq!(String::from_utf8(written).unwrap(), expected);
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn no_damage_to_a_workbook_panics(rows in test_support::mangled(ROWS.as_bytes())) {
        let table = parse(workbook(&String::from_utf8_lossy(&rows)));
        prop_assert!(table.is_err() || table.is_ok_and(|table| table.with_cells(&[]).is_ok()));
    }

    #[test]
    fn any_table_is_written_back_as_it_was_or_refused(
        bytes in prop::collection::vec(prop::sample::select(&b"a1,;\t\"=\r\n \0\xe9\xff\xfe"[..]), 0..40),
    ) {
        let written = parse(&bytes).and_then(|table| table.with_cells(&[]));
        prop_assert!(written.is_err() || written == Ok(bytes));
    }
}
