//! What a package holds that has no effect, or that its page would show raw.

use super::{NEWER, package, program};

/// The warnings of `check`, for a package with these files and no solution to wait for.
fn warnings(settings: &str, files: &[(&str, &str)]) -> String {
    let course = package(files);
    course.write("double/problem.yaml", settings);
    std::fs::remove_dir_all(course.path("double/submissions/accepted")).unwrap();
    let ran = course.run("check double").exits(1);
    ran.stdout.lines().filter(|line| line.starts_with("  warning")).collect::<Vec<_>>().join("\n")
}

#[test]
fn check_names_each_key_that_has_no_effect() {
    let settings = format!(
        "{NEWER}allow_file_writing: false\nembargo_until: 2999-01-01\n\
         limits: {{time_multipliers: {{time_limit_to_tle: 2}}, validation_passes: 3}}"
    );
    let files = [
        ("data/secret/test_group.yaml", "full_feedback: true\noutput_visualizer_args: [a]"),
        ("data/secret/testdata.yaml", ""),
        ("data/secret/a/1.yaml", "hint: Small\nmax_score: 5"),
        ("data/secret/a/2.yaml", "hint: Large"),
        ("submissions/submissions.yaml", "accepted:\n  permited: [AC]\n  secret/c: {required: AC}"),
        ("attachments/tool.py", ""),
    ];
    let said = warnings(&settings, &files);
    for wanted in [
        "`allow_file_writing` in problem.yaml has no effect",
        "`embargo_until`",
        "`limits.time_multipliers.time_limit_to_tle`",
        "`limits.validation_passes`",
        "`full_feedback` in data/secret/test_group.yaml",
        "`output_visualizer_args`",
        "data/secret/testdata.yaml has no effect beside",
        "`hint` in data/secret/a/1.yaml and 1 other file",
        "`max_score` in data/secret/a/1.yaml",
        "`permited` under `accepted`",
        "`secret/c` under `accepted`",
        "attachments/",
    ] {
        assert!(said.contains(wanted), "no {wanted} in\n{said}");
    }
    let said = warnings("libraries: gmp\ngrading: {on_reject: continue, show_groups: true}", &[]);
    for wanted in ["`libraries`", "`grading.on_reject`", "`grading.show_groups`"] {
        assert!(said.contains(wanted), "no {wanted} in\n{said}");
    }
}

#[test]
fn a_package_that_allows_file_writing_gets_it_and_no_warning() {
    let writes = r#"FILE *file = fopen("kept", "w+"); fprintf(file, "%d", 2 * n); rewind(file);
        fscanf(file, "%d", &n); printf("%d\n", n); return remove("kept");"#;
    let settings =
        format!("{NEWER}allow_file_writing: true\nembargo_until: 2001-01-01\nlicense: cc0");
    let course = package(&[
        ("problem.yaml", &settings),
        ("submissions/accepted/right.c", &program(writes)),
        ("data/sample/test_group.yaml", "full_feedback: true"),
        ("data/secret/a/1.yaml", "full_feedback: false\ndescription: Small"),
        ("statement/problem.en.md", "${n \\choose 2} \\over 2$[^1]\n\n[^1]: A note."),
    ]);
    let ran = course.run("check double").exits(0).says("right.c gets AC");
    assert!(!ran.stdout.contains("no effect") && !ran.stdout.contains("as written"), "{ran:?}");
}

#[test]
fn check_warns_of_tex_that_the_page_shows_raw() {
    let said = warnings(NEWER, &[("statement/problem.en.md", r"$\nosuch n$ or \textbf{none}")]);
    assert!(
        said.contains(r"`\nosuch n` as written") && said.contains(r"`\textbf{none}`"),
        "{said}"
    );
    let latex =
        ("statement/problem.en.tex", r"\textbf{Add} up to \constant{most}, \constant{gone}");
    assert!(warnings(NEWER, &[latex]).contains("problem.en.tex is shown as LaTeX source"));
    assert!(!warnings(NEWER, &[latex, ("statement/problem.en.pdf", "%PDF")]).contains("LaTeX"));

    let course = package(&[latex, ("problem.yaml", &format!("{NEWER}constants: {{most: 99}}"))]);
    course.run("bundle double --out handout").exits(0);
    let statement = course.read("handout/problems/double/statement.md");
    assert!(statement.contains(r"up to 99, \constant{gone}"), "{statement}");
}
