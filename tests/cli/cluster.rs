//! Shards and their merge. `.ci/slurm` tests `--slurm` against Slurm itself.

use crate::course::{HALF_RIGHT, class, gradebook, standings};
use crate::harness::{Course, Ran};
use serde_json::Value;

fn without_measurements(mut gradebook: Value) -> Value {
    let problems = gradebook["problems"].as_array_mut().unwrap().iter_mut();
    let grades = problems.flat_map(|problem| problem["submissions"].as_array_mut().unwrap());
    for case in grades.flat_map(|grade| grade["cases"].as_array_mut().unwrap()) {
        ["cpu_ms", "wall_ms", "memory_kib"].iter().for_each(|key| case[key] = Value::Null);
    }
    gradebook
}

/// With the shards `1.json` and `2.json`.
fn sharded() -> Course {
    let course = class();
    course.run("grade --shard 1/2 --json 1.json").exits(0).says("Graded 1 submission ");
    course.run("grade --shard 2/2 --json 2.json").exits(0);
    course
}

#[test]
fn merged_shards_are_the_gradebook_of_a_local_run() {
    let course = class();
    course.write("submissions/sum/cy.pdf", "").write("submissions/two/ada.c", HALF_RIGHT);
    course.write("problems/two.toml", course.read("problems/sum.toml"));
    course.write("roster.csv", "id\nada\nbo\ncy\ndi\n");
    course.run("grade --out local --roster roster.csv").exits(3);
    // More shards than submissions, out of order, and one of them twice.
    for (number, status) in [(5, 0), (3, 3), (1, 0), (2, 0), (4, 0), (1, 0)] {
        course.run(&format!("grade --shard {number}/5 --out merged")).exits(status);
    }
    course.run("merge merged --out merged --roster roster.csv").exits(3);
    let [local, merged] =
        ["local", "merged"].map(|out| without_measurements(gradebook(&course, out)));
    assert_eq!(standings(&merged), "ada AC 100.0, bo WA 50.0, cy JE null, di JE null");
    assert_eq!(merged, local);
}

#[test]
fn a_missing_repeated_or_damaged_shard_is_refused() {
    let course = sharded();
    let second = course.read("2.json");
    course.write("cut.json", &second[..second.len() / 2]);
    course.write("newer.json", second.replace("\"shard_format\":1", "\"shard_format\":2"));
    course.run("merge 1.json").exits(2).says("these shards are missing: 2/2");
    course.run("merge 1.json 2.json ./2.json").exits(2).says("this is shard 2/2, and so is 2.json");
    course.run("merge 1.json cut.json").exits(2).says("cut.json: this is not a whole shard");
    course.run("merge 1.json newer.json").exits(2).says("a newer seedjudge");
    course.run("merge problems").exits(2).says("there are no shards here");
    course.run("merge 2.json 1.json").exits(0);
}

#[test]
fn shards_made_from_other_inputs_are_refused() {
    // The first change is to a submission that the remade shard does not even hold.
    for (file, text) in [("submissions/sum/ada.c", HALF_RIGHT), ("problems/cases/2.out", "6\n")] {
        let course = sharded();
        course.write(file, text).run("grade --shard 2/2 --json 2.json").exits(0);
        course.run("merge 1.json 2.json").exits(2).says("from other submissions, another problem");
    }
    let course = sharded();
    course.run("grade --shard 2/3").exits(0);
    course.run("merge 1.json shard-2-of-3.json").exits(2).says("another number of shards");
    course.write(
        "2.json",
        course.read("2.json").replace("\"compilers\":{\"c\":\"", "\"compilers\":{\"c\":\"x"),
    );
    course.run("merge 1.json 2.json").exits(2).says("with another compiler");
}

#[test]
fn cluster_flags_that_cannot_work_are_refused() {
    let course = class();
    course.run("grade --shard 0/2").exits(2).says("with I from 1 to N");
    course.run("grade --shard 1/2 --csv grades.csv").exits(2).says("cannot be used with");
    course.run("grade --slurm 2").exits(2).says("--out");
    let mut without_slurm = course.command("grade --slurm 2 --out out");
    let ran = without_slurm.env("PATH", course.path("empty")).output().unwrap();
    Ran::from(ran).exits(2).says("`sbatch` was not found");
}

/// The stand-ins answer as Slurm does for a job on another cluster, and end by themselves.
#[test]
fn squeue_and_scancel_follow_a_job_to_its_cluster() {
    use std::os::unix::fs::PermissionsExt;
    let course = class();
    let scripts = [
        ("sbatch", "echo '77;far'"),
        ("squeue", "echo 'CLUSTER: far'; echo 77_1; kill -TERM $PPID"),
        ("scancel", ""),
    ];
    for (name, reply) in scripts {
        let path = format!("bin/{name}");
        course.write(&path, format!("#!/bin/sh\necho \"$@\" >>{name}.log\n{reply}\n"));
        std::fs::set_permissions(course.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = course.command("grade --slurm 1 --out out --sbatch=--clusters=near,far");
    Ran::from(command.env("PATH", course.path("bin")).output().unwrap()).says("interrupted");
    assert_eq!(course.read("sbatch.log").lines().count(), 1);
    assert!(course.read("squeue.log").contains("--jobs 77 --clusters=far"));
    assert_eq!(course.read("scancel.log"), "--clusters=far 77\n");
}
