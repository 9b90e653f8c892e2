//! `grade --slurm N`: the same command as N tasks of a job array, and then their merge.

use super::{Plan, Publisher};
use crate::cli::{Failure, Status, output, progress};
use seedjudge_core::model::text::shell_word;
use seedjudge_core::model::{Gradebook, InputError};
use seedjudge_grades::cluster::{self, JobArray, SHARD_FOLDER, Shard, Share, SlurmError};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{env, fs};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Cluster")]
pub struct Args {
    /// Grade in N shards on a Slurm cluster whose nodes share this folder, and merge them
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..=Share::MOST as i64))]
    slurm: Option<u16>,
    /// An option for sbatch, such as --sbatch=--partition=short. May be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<OsString>,
    #[arg(long, hide = true, requires = "slurm")]
    slurm_task: Option<usize>,
}

impl Args {
    pub fn count(&self) -> Option<usize> {
        self.slurm.map(usize::from)
    }

    /// The share to grade, when this process is one of the array's tasks.
    pub fn task(&self) -> Option<Share> {
        Some(Share { number: self.slurm_task?, count: self.count()? })
    }
}

pub fn run(
    args: &super::Args,
    plan: &Plan,
    count: usize,
    publisher: Publisher,
) -> Result<Status, Failure> {
    let folder = args.publish.out.clone().unwrap_or_default().join(SHARD_FOLDER);
    fs::create_dir_all(&folder).map_err(|error| InputError::io("make", &folder, &error))?;
    let shards = (1..=count).map(|number| folder.join(Share { number, count }.file_name()));
    let (shards, inputs): (Vec<_>, _) = (shards.collect(), plan.digest());
    let is_current = |file: &Path| Shard::read(file).is_ok_and(|shard| shard.inputs == inputs);
    for file in
        shards.iter().filter(|file| file.exists() && (args.judge.fresh || !is_current(file)))
    {
        fs::remove_file(file).map_err(|error| InputError::io("remove", file, &error))?;
    }
    wait_for_shards(args, count, &folder)?;
    let status = publisher.publish(merged(&shards, &inputs)?)?;
    // Left here, they would stand in for the next grading's, whatever has become of the compilers.
    shards.iter().for_each(|file| drop(fs::remove_file(file)));
    Ok(status)
}

fn merged(shards: &[PathBuf], inputs: &str) -> Result<Gradebook, InputError> {
    let merged = cluster::merge(shards).map_err(|error| {
        error.with_hint("ask for like nodes with --sbatch, and start afresh with --fresh")
    })?;
    if merged.inputs != inputs {
        return Err(InputError::new("the nodes saw other submissions or another problem")
            .with_hint("if the files changed meanwhile, run this again"));
    }
    Ok(merged.gradebook)
}

fn wait_for_shards(args: &super::Args, count: usize, folder: &Path) -> Result<(), Failure> {
    let (interrupted, is_over) =
        (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, is_over.clone())
            .and_then(|_| signal_hook::flag::register(signal, interrupted.clone()))
            .map_err(Failure::fault)?;
    }
    let bar = progress::bar("shards [{bar:30}] {pos}/{len}  {elapsed}", count);
    let cores = args.judge.jobs.map(|jobs| format!("--cpus-per-task={jobs}").into());
    let outcome = JobArray {
        count,
        folder,
        command: task_command(args)?,
        sbatch_options: cores.into_iter().chain(args.slurm.sbatch.clone()).collect(),
        interrupted: &interrupted,
        on_progress: &|done| {
            if bar.is_hidden() && bar.position() != done as u64 {
                output::remark(&format!("{done} of {count} shards are done."));
            }
            bar.set_position(done as u64);
        },
        on_remark: &|text| bar.suspend(|| output::remark(&text)),
    }
    .run();
    is_over.store(true, Relaxed);
    bar.finish_and_clear();
    outcome.map_err(|error| match error {
        SlurmError::NotInstalled(_) | SlurmError::Refused { program: "sbatch", .. } => {
            InputError::new(error)
                .with_hint("--sbatch passes on what your site asks for; --shard needs no Slurm")
                .into()
        }
        _ => Failure::fault(error),
    })
}

/// This very command, with the task's number, and no more jobs than the cores that Slurm gave.
fn task_command(args: &super::Args) -> Result<String, Failure> {
    let program = env::current_exe().map_err(Failure::fault)?.into_os_string();
    let word = |word: OsString| match word.to_str() {
        Some(word) => Ok(shell_word(word)),
        None => Err(InputError::in_file(word.as_ref(), "--slurm needs names that are UTF-8")),
    };
    let given = env::args_os().skip_while(|word| word != "grade").skip(1).map(word);
    let given = given.collect::<Result<Vec<_>, _>>()?.join(" ");
    let jobs =
        if args.judge.jobs.is_none() { r#" --jobs "${SLURM_CPUS_PER_TASK:-1}""# } else { "" };
    Ok(format!(
        r#"exec {} grade --slurm-task "$SLURM_ARRAY_TASK_ID"{jobs} {given}"#,
        word(program)?
    ))
}
