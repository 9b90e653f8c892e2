use super::*;
use crate::model::SourceText;
use proptest::prelude::*;
use serde_json::json;

fn saved(cells: &[&str]) -> Vec<u8> {
    let cell = |text: &&str| {
        let source: Vec<_> = text.split_inclusive('\n').collect();
        json!({"cell_type": "code", "source": source, "outputs": [{"text": "stored"}]})
    };
    json!({"cells": Vec::from_iter(cells.iter().map(cell))}).to_string().into_bytes()
}

#[test]
fn what_only_ipython_knows_is_set_aside_and_python_is_kept() {
    for (cell, plain) in [
        ("!echo it's\n%matplotlib inline\nlen?", "# !echo it's\n# %matplotlib inline\n# len?"),
        (
            "if a:\n  !ls \\\n  -l\nb = !ls",
            "if a:\n  pass  # !ls \\\n#   -l\n# b = !ls  # sets nothing outside Jupyter",
        ),
        ("%%time\na = %time f()", "# %%time\na = f()"),
        ("%%capture\n!pip list\nimport os", "# %%capture\n# !pip list\nimport os"),
        (">>> if a:\n...     b\nls", "if a:\n    b\n# ls"),
        ("from IPython.display import HTML, display", "HTML = display = ''.format"),
        ("async def f():\n\n  await g()\n'await'", "async def f():\n\n  await g()\n'await'"),
        ("%%bash\nls -l", "# %%bash\n# ls -l"),
        ("  a = 1\n  b = 2", "a = 1\nb = 2"),
        ("a = (7\n% 2\n!= 1)  # why?", "a = (7\n% 2\n!= 1)  # why?"),
        ("a = '''\n%run\n'''\n%ls", "a = '''\n%run\n'''\n# %ls"),
    ] {
        assert_eq!(magics::plain_lines(cell).unwrap().join("\n"), plain);
    }
}

#[test]
fn format_3_gives_the_same_script() {
    let old = json!({"worksheets": [{"cells": [{"cell_type": "code", "input": ["a\n", "b"]}]}]});
    assert_eq!(script(old.to_string().as_bytes()).unwrap(), script(&saved(&["a\nb"])).unwrap());
}

#[test]
fn what_cannot_be_run_is_refused_with_its_cause() {
    let cause = |bytes: &[u8]| script(bytes).unwrap_err().to_string();
    assert!(cause(br#"{"metadata": {"kernelspec": {"language": "R"}}}"#).contains("for R"));
    assert!(cause(b"<html>").contains("cannot be read"));
    assert!(cause(&saved(&[" "])).contains("no code cell"));
    assert!(cause(&saved(&["a", "%run b.py"])).contains("`%run` in cell 2"));
    for (cell, needed) in [
        ("%%capture\nprint(1)", "%%capture"),
        ("async def f(): pass\nfor a in b:\n  print(await f())", "await"),
        ("%env K=2", "%env"),
        ("%prun f()", "%prun"),
        ("%%python\nprint(1)", "%%python"),
        ("get_ipython().system('ls')", "get_ipython()"),
        ("from IPython import embed", "from IPython"),
        ("sent = files.upload()", "files.upload()"),
    ] {
        assert_eq!(magics::plain_lines(cell).unwrap_err(), needed);
    }
}

#[test]
fn only_the_notebooks_own_lines_are_renamed() {
    let text = script(&saved(&["a", "b\nc"])).unwrap();
    let mut said = "File \"/w/lab.py\", line 6; line 3 of lab.py; line 3 of my_lab.py".to_owned();
    name_cells(&[SourceText { path: "lab.py".into(), text }], [&mut said].into_iter());
    let named = "File \"/w/lab.ipynb\", line 2 of cell 2; line 1 of cell 1 of lab.ipynb; line 3 of my_lab.py";
    assert_eq!(said, named);
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn each_line_keeps_its_cell_whatever_comes_before(
        cells in prop::collection::vec(r#"(%%|%time |[%!?='"\\(#é \n\r]|a){0,12}"#, 0..4),
    ) {
        let cells: Vec<_> = cells.iter().map(String::as_str).chain(["first\nlast"]).collect();
        let text = script(&saved(&cells)).unwrap();
        prop_assert_eq!(&text, &script(&without_outputs(saved(&cells))).unwrap());
        prop_assert!(text.ends_with("\nfirst\nlast\n"));
        let number = Cells::of(&text).number(text.lines().count());
        prop_assert_eq!(number, format!("{}:2", cells.len()));
    }

    #[test]
    fn a_notebook_that_is_cut_short_is_refused(length in 0..60_usize) {
        prop_assert!(script(&without_outputs(saved(&["a = 1"])[..length].to_vec())).is_err());
    }
}
