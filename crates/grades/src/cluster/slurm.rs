//! Runs shards as a Slurm job array, through `sbatch`, `squeue` and `scancel`.

use super::Share;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

const ATTEMPTS: usize = 3;
const GLANCE: Duration = Duration::from_millis(100);
/// Asking is a load on the cluster's controller, so the pause grows to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(20);
const SILENCE_LIMIT: Duration = Duration::from_secs(600);
const LOG_LINES: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum SlurmError {
    #[error("`{0}` was not found: --slurm needs a cluster's login node")]
    NotInstalled(&'static str),
    #[error("{program} failed: {message}")]
    Refused { program: &'static str, message: String },
    #[error("shard {share} failed {ATTEMPTS} times. The end of {}:\n{tail}", log.display())]
    ShardFailed { share: Share, log: PathBuf, tail: String },
    #[error("interrupted: the Slurm job is cancelled, and the same command resumes it")]
    Interrupted,
}

pub struct JobArray<'a> {
    pub count: usize,
    /// On a file system that the nodes share. Shards and logs appear in it.
    pub folder: &'a Path,
    /// The shell command of one task, which finds its number in `SLURM_ARRAY_TASK_ID`.
    pub command: String,
    pub sbatch_options: Vec<OsString>,
    pub interrupted: &'a AtomicBool,
    /// Called with the number of finished shards.
    pub on_progress: &'a dyn Fn(usize),
    pub on_remark: &'a dyn Fn(String),
}

/// The job that each unfinished shard is in. Whatever ends the wait cancels those still queued.
#[derive(Default)]
struct Queued(BTreeMap<usize, Attempt>);

struct Attempt {
    job: String,
    /// Where `sbatch` sent the job, if it says. `squeue` and `scancel` would ask the local one.
    cluster: Option<String>,
    tries: usize,
    /// Seen gone once. A shared file system may show its shard a little later.
    has_left: bool,
}

impl Queued {
    fn jobs_by_cluster(&self) -> BTreeMap<Option<&str>, BTreeSet<&str>> {
        let mut jobs: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for Attempt { job, cluster, .. } in self.0.values() {
            jobs.entry(cluster.as_deref()).or_default().insert(job.as_str());
        }
        jobs
    }
}

impl Drop for Queued {
    fn drop(&mut self) {
        for (cluster, jobs) in self.jobs_by_cluster() {
            // If Slurm cannot be reached, the jobs end by themselves and leave shards to resume from.
            let _ = slurm("scancel", |command| command.args(cluster_option(cluster)).args(jobs));
        }
    }
}

impl JobArray<'_> {
    /// Returns when every shard's file is there. Those that are there already are not made again.
    pub fn run(&self) -> Result<(), SlurmError> {
        let mut queued = Queued::default();
        let wanted: Vec<_> = (1..=self.count).filter(|&number| !self.is_done(number)).collect();
        self.submit(&wanted, &mut queued)?;
        let (mut pause, mut asked, mut answered) = (GLANCE * 10, Instant::now(), Instant::now());
        loop {
            queued.0.retain(|&number, _| !self.is_done(number));
            (self.on_progress)(self.count - queued.0.len());
            if queued.0.is_empty() {
                return Ok(());
            } else if self.interrupted.load(Relaxed) {
                return Err(SlurmError::Interrupted);
            } else if asked.elapsed() >= pause {
                match active_tasks(&queued) {
                    Ok(active) => {
                        answered = Instant::now();
                        self.resubmit_lost(&active, &mut queued)?;
                    }
                    Err(error) if answered.elapsed() > SILENCE_LIMIT => return Err(error),
                    Err(_) => {}
                }
                (pause, asked) = (pause.mul_f64(1.1).min(LONGEST_PAUSE), Instant::now());
            }
            thread::sleep(GLANCE.max(pause / 20));
        }
    }

    fn share(&self, number: usize) -> Share {
        Share { number, count: self.count }
    }

    fn is_done(&self, number: usize) -> bool {
        self.folder.join(self.share(number).file_name()).exists()
    }

    fn submit(&self, numbers: &[usize], queued: &mut Queued) -> Result<(), SlurmError> {
        if numbers.is_empty() {
            return Ok(());
        }
        let list: Vec<_> = numbers.iter().map(usize::to_string).collect();
        let log = self.folder.to_string_lossy().replace('%', "%%") + "/shard-%a.log";
        let reply = slurm("sbatch", |command| {
            command.args(["--parsable", "--job-name=seedjudge", "--output", &log]);
            command.args(&self.sbatch_options).arg(format!("--array={}", list.join(",")));
            command.arg("--wrap").arg(&self.command)
        })?;
        // A site's filter may print first, and `--clusters` adds `;cluster`.
        let mut fields = reply.lines().last().unwrap_or_default().split(';');
        let (job, cluster) = (fields.next().unwrap_or_default(), fields.next());
        if job.parse::<u64>().is_err() {
            let message = format!("it printed no job id, but `{}`", reply.trim());
            return Err(SlurmError::Refused { program: "sbatch", message });
        }
        for &number in numbers {
            let tries = queued.0.get(&number).map_or(0, |earlier| earlier.tries) + 1;
            let (job, cluster) = (job.to_owned(), cluster.map(str::to_owned));
            queued.0.insert(number, Attempt { job, cluster, tries, has_left: false });
        }
        (self.on_remark)(format!("Slurm job {job} has {} of {} shards.", list.len(), self.count));
        Ok(())
    }

    fn resubmit_lost(&self, active: &Tasks, queued: &mut Queued) -> Result<(), SlurmError> {
        let mut lost = Vec::new();
        for (&number, attempt) in &mut queued.0 {
            let has_left =
                !active.contains(&(attempt.cluster.clone(), format!("{}_{number}", attempt.job)));
            if std::mem::replace(&mut attempt.has_left, has_left)
                && has_left
                && !self.is_done(number)
            {
                if attempt.tries == ATTEMPTS {
                    return Err(self.failure(number));
                }
                (self.on_remark)(format!("Shard {} ended unfinished.", self.share(number)));
                lost.push(number);
            }
        }
        self.submit(&lost, queued)
    }

    fn failure(&self, number: usize) -> SlurmError {
        let log = self.folder.join(format!("shard-{number}.log"));
        let tail = match fs::read(&log) {
            Ok(bytes) => {
                let text = String::from_utf8_lossy(&bytes);
                let lines: Vec<_> = text.lines().collect();
                lines[lines.len().saturating_sub(LOG_LINES)..].join("\n")
            }
            Err(_) => "(There is no such log. Do the nodes share this folder?)".to_owned(),
        };
        SlurmError::ShardFailed { share: self.share(number), log, tail }
    }
}

/// The cluster and `JOB_TASK` of each task that waits or runs.
type Tasks = BTreeSet<(Option<String>, String)>;

fn active_tasks(queued: &Queued) -> Result<Tasks, SlurmError> {
    let mut tasks = Tasks::new();
    for (cluster, jobs) in queued.jobs_by_cluster() {
        let jobs = Vec::from_iter(jobs).join(",");
        let reply = slurm("squeue", |command| {
            command.args(["--noheader", "--array", "--format=%F_%K", "--jobs", &jobs]);
            command.args(cluster_option(cluster)).env_remove("SQUEUE_STATES")
        });
        let reply = match reply {
            // Slurm forgets a job some minutes after its end.
            Err(SlurmError::Refused { message, .. }) if message.contains("Invalid job id") => {
                continue;
            }
            reply => reply?,
        };
        tasks.extend(reply.split_whitespace().map(|task| (cluster.map(Into::into), task.into())));
    }
    Ok(tasks)
}

fn cluster_option(cluster: Option<&str>) -> Option<String> {
    cluster.map(|cluster| format!("--clusters={cluster}"))
}

fn slurm(
    program: &'static str,
    add_arguments: impl FnOnce(&mut Command) -> &mut Command,
) -> Result<String, SlurmError> {
    let mut command = Command::new(program);
    // Out of Ctrl-C's reach: an `sbatch` killed before it answers leaves a job that we cannot cancel.
    command.process_group(0).stdin(Stdio::null());
    let refused = |message: String| SlurmError::Refused { program, message };
    match add_arguments(&mut command).output() {
        Ok(ran) if ran.status.success() => Ok(String::from_utf8_lossy(&ran.stdout).into_owned()),
        Ok(ran) => Err(refused(String::from_utf8_lossy(&ran.stderr).trim().to_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(SlurmError::NotInstalled(program))
        }
        Err(error) => Err(refused(error.to_string())),
    }
}
