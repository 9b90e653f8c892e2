//! What happens where layers are missing, and what `doctor` says about it.

use super::*;

fn without_layers(mut command: Command, layers: &[&str]) -> Ran {
    command.envs(layers.iter().map(|layer| (format!("SEEDJUDGE_{layer}"), "off")));
    command.output().unwrap().into()
}

#[test]
fn grading_is_refused_where_files_or_the_network_would_be_open() {
    let course = Course::with_own_cache();
    trial(&course, GREEDY, &["exit 0"], "done", "");
    for missing in [&["LANDLOCK", "NAMESPACES"][..], &["SECCOMP"]] {
        without_layers(grading(&course, ""), missing).exits(3).says("--no-sandbox");
        let gradebook = without_layers(grading(&course, "--no-sandbox"), missing).exits(0).json();
        assert_eq!(gradebook["sandbox"]["level"], "none");
        assert_eq!(grade_of(&gradebook, "it")["verdict"], "AC");
    }
    course.run("grade class --problem problem.toml --no-sandbox").says("without a sandbox");
    assert_eq!(gradebook(grading(&course, ""))["sandbox"]["level"], "full");
}

#[test]
fn doctor_reports_what_it_tried() {
    let course = Course::with_own_cache();
    let doctor = |missing| {
        let mut command = course.command("doctor --json -");
        // Rust and Python are then missing, or at least quick to try.
        command.env("PATH", "/usr/bin:/bin");
        without_layers(command, missing)
    };
    let (healthy, open) =
        (doctor(&[]).exits(0).json(), doctor(&["LANDLOCK", "NAMESPACES"]).exits(3).json());
    assert_eq!(healthy["guarantees"][0]["strength"], "enforced");
    assert_eq!(healthy["compilers"][0]["works"], true);
    assert_eq!(healthy["guarantees"][11]["strength"], "enforced");
    assert_eq!(doctor(&["BROKER"]).exits(0).json()["guarantees"][11]["strength"], "absent");
    assert_eq!(healthy["guarantees"][14]["strength"], "enforced");
    assert_eq!(doctor(&["BROKER"]).json()["guarantees"][14]["strength"], "absent");
    assert_eq!(healthy["guarantees"][15]["strength"] == "enforced", healthy["layers"][1]["works"]);
    assert_eq!(open["guarantees"][0]["strength"], "absent");
    assert!(open["guarantees"][0]["advice"].as_str().unwrap().contains("Landlock"));
    let works: Vec<_> =
        open["layers"].as_array().unwrap().iter().map(|layer| &layer["works"]).collect();
    assert_eq!(works, [false, false, true]);
}
