use super::*;

#[test]
fn bad_input_is_refused_before_anything_is_built_or_replaced() {
    let course = class();
    let sheet = "id,grade\nada,\n";
    course
        .write("sheet.csv", sheet)
        .write("other.csv", "id,grade\nzed,\n")
        .write("book.xlsx", zip(&[("xl/workbook.xml", b"<a/>")]))
        .write("open.csv", "id,name\nada,\"Ada\n")
        .write("late.csv", "id\nadda\n")
        .write("typo.toml", "[[override]]\nid = 'adda'\nscore = 1\nreason = 'r'\n")
        .write("cut.zip", &zip(&[("ada.c", RIGHT.as_bytes())])[..40])
        .write("broken/gradebook.json", "{");
    let refusals = [
        ("cut.zip", "is damaged or incomplete"),
        ("submissions/sum/ada.c", "`seedjudge diff` takes a single source"),
        ("nowhere", "No such file"),
        ("--only adda", "the closest id is ada"),
        ("--roster gone.csv", "cannot read gone.csv"),
        ("--roster book.xlsx", "save it as CSV"),
        ("--roster open.csv", "open.csv:2: a quotation mark"),
        ("--roster other.csv", "nobody on it has handed in work"),
        ("--sheet other.csv", "no row has a submission's id"),
        ("--sheet sheet.csv --sheet-out ./sheet.csv", "already reads or writes"),
        ("--sheet sheet.csv --sheet-out new.xlsx", "the filled sheet is a CSV"),
        ("--roster sheet.csv --csv sheet.csv", "already reads or writes"),
        ("--sheet sheet.csv --sheet-out - --json -", "standard output"),
        ("--gradescope results.json", "is for one student"),
        ("--csv problems", "is a folder"),
        ("--csv sheet.csv/grades.csv", "Not a directory"),
        ("--out sheet.csv", "--out takes a folder"),
        ("--out submissions/sum/out", "would take this for a submission"),
        ("--out broken", "not a gradebook"),
        ("--overrides typo.toml", "typo.toml:1: no student of sum has the id `adda`"),
        ("--marks marks.csv", "nothing to mark by hand"),
        ("--late late.csv", "--late-penalty"),
        ("--late-penalty 110", "from 0 to 100"),
        ("--late-penalty 10 --late late.csv", "late.csv:2: no student has the id `adda`"),
    ];
    for (arguments, cause) in refusals {
        let ran = course.run(&format!("grade --problem sum {arguments}")).exits(2).says(cause);
        assert!(!ran.stderr.contains("Graded"), "{arguments}: {}", ran.stderr);
    }
    assert_eq!(
        (course.read("sheet.csv"), course.read("broken/gradebook.json")),
        (sheet.into(), "{".into())
    );
}

#[test]
fn a_second_run_into_a_folder_in_use_is_refused() {
    let course = class();
    course.write("out/.lock", "");
    let lock = std::fs::File::open(course.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    course.run("grade --out out").exits(2).says("another seedjudge is grading into this folder");
    lock.unlock().unwrap();
    course.run("grade --out out").exits(0);
}

#[test]
fn a_bare_grade_says_which_folders_it_passed_over() {
    let course = class();
    course.write("problems/next.toml", "cases = 'cases'\n").write("submissions/next/.gitkeep", "");
    course.write("submissions/smu/cy.c", RIGHT);
    let ran = course.run("grade").exits(0);
    ran.says("submissions/next: nothing was handed in").says("submissions/smu: not graded");
}

#[test]
fn a_sheet_with_one_id_for_two_students_is_refused() {
    let course = class();
    course.write("sheet.csv", "id,name,grade\nada,Ada Ng,\nada,Bo Li,\n");
    course
        .run("grade --sheet sheet.csv")
        .exits(2)
        .says("sheet.csv:3: the id ada is also on line 2");
}
