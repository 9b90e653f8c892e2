//! What a running job is using, read from `/proc`. Where there is none, only its files are seen.

use super::super::Budget;
use super::super::confine::Family;
use super::super::places::Places;
use super::super::working_folder::Contents;
use rustix::process::Pid;
use seedjudge_core::model::Limit;
use std::collections::HashMap;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{fs, time::Duration};

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// A thread is running, or waits only for a core.
    pub is_ready: bool,
    /// The longest that a living thread has waited for a core in all.
    pub longest_wait: Duration,
    pub memory: u64,
    pub threads: u64,
    pub disk: u64,
    pub files: u64,
}

impl Usage {
    pub fn of_files(places: &Places, budget: &Budget) -> Self {
        let Contents { files, bytes } = Contents::of(places, budget.files);
        Self { files, disk: bytes, ..Self::default() }
    }

    pub fn exceeds(&self, budget: &Budget) -> Option<Limit> {
        let passed = [
            (Limit::Memory, self.memory > budget.memory),
            (Limit::Disk, self.disk > budget.disk || self.files > budget.files),
            (Limit::Threads, self.threads > budget.threads),
            (Limit::Cpu, self.cpu > budget.cpu),
        ];
        passed.into_iter().find_map(|(limit, passed)| passed.then_some(limit))
    }

    /// Adds one process, and returns its children. It may vanish meanwhile, and then adds nothing.
    fn add_process(&mut self, pid: &str, unlinked: &mut Unlinked) -> Vec<String> {
        let folder = Path::new("/proc").join(pid);
        let threads = listing(&folder.join("task"));
        self.add_times(Stat::read(&folder).map_or(0, |stat| stat.cpu_ticks), &threads);
        self.threads += threads.len() as u64;
        self.is_ready = self.is_ready || threads.iter().any(|thread| is_ready(thread));
        // Ask a live thread: once the first has exited, the process reads as having no memory.
        let live = threads.iter().find_map(|thread| {
            Stat::read(thread).filter(|stat| stat.resident_pages > 0).map(|stat| (thread, stat))
        });
        if let Some((thread, stat)) = live {
            self.memory += stat.resident_pages * rustix::param::page_size() as u64;
            unlinked.extend(unlinked_files(thread));
        }
        threads.iter().flat_map(|thread| words(thread, "children")).collect()
    }

    fn add_times(&mut self, ticks: u64, threads: &[PathBuf]) {
        let coarse_cpu =
            Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32;
        let mut fine_cpu = Duration::ZERO;
        for thread in threads {
            let times = words(thread, "schedstat");
            let time = |index: usize| {
                Duration::from_nanos(
                    times.get(index).and_then(|time| time.parse().ok()).unwrap_or(0),
                )
            };
            fine_cpu += time(0);
            self.longest_wait = self.longest_wait.max(time(1));
        }
        // One is rounded down to ticks, and the other lacks the threads that have ended.
        self.cpu += coarse_cpu.max(fine_cpu);
    }
}

fn words(thread: &Path, file: &str) -> Vec<String> {
    let text = fs::read_to_string(thread.join(file)).unwrap_or_default();
    text.split_whitespace().map(str::to_owned).collect()
}

/// Only the time and memory of a job of one process, since a full sample costs more than a small test.
pub fn glance(job: Pid) -> Usage {
    let folder = Path::new("/proc").join(job.as_raw_nonzero().to_string());
    let (ticks, pages) = Stat::read(&folder).map_or((0, 0), |it| (it.cpu_ticks, it.resident_pages));
    let mut usage = Usage { memory: pages * rustix::param::page_size() as u64, ..Usage::default() };
    usage.add_times(ticks, &listing(&folder.join("task")));
    usage
}

/// The job and all its descendants together.
pub fn sample(job: Pid, places: &Places, budget: &Budget) -> Usage {
    let (mut usage, mut unlinked) = (before_processes(places, budget), Unlinked::new());
    let mut unvisited = vec![job.as_raw_nonzero().to_string()];
    while let Some(pid) = unvisited.pop() {
        unvisited.extend(usage.add_process(&pid, &mut unlinked));
    }
    Usage { disk: usage.disk + unlinked.values().sum::<u64>(), ..usage }
}

/// A family knows its own members, orphans included, and the time of those that have ended.
pub fn sample_family(family: &Family, places: &Places, budget: &Budget) -> Usage {
    let (mut usage, mut unlinked) = (before_processes(places, budget), Unlinked::new());
    for pid in family.processes() {
        usage.add_process(&pid.to_string(), &mut unlinked);
    }
    // Processes have their own cap.
    usage.threads = (usage.threads + 1).saturating_sub(family.processes().count() as u64);
    usage.cpu = family.cpu();
    // The plain sum counts a page once for each process that inherited it, and the true one is slow
    // to take. Twice, since a process that ends meanwhile hands its share to those not yet asked.
    for _ in 0..2 {
        if usage.memory > budget.memory {
            usage.memory = family.processes().map(|pid| share_of_memory(family, pid)).sum();
        }
    }
    Usage { disk: usage.disk + unlinked.values().sum::<u64>(), ..usage }
}

pub fn of_ended_family(family: &Family) -> Usage {
    Usage { cpu: family.cpu(), memory: family.largest_process(), ..Usage::default() }
}

/// Its resident memory, with each page divided among the processes that have it.
fn share_of_memory(family: &Family, pid: i32) -> u64 {
    let threads = listing(format!("/proc/{pid}/task").as_ref());
    let id = |thread: &PathBuf| thread.file_name()?.to_str()?.parse().ok();
    if threads.iter().filter_map(id).any(|thread| family.lends_memory(thread)) {
        return 0;
    }
    let proportional = |thread: &PathBuf| {
        let totals = fs::read_to_string(thread.join("smaps_rollup")).ok()?;
        let kib = totals.split_once("\nPss:")?.1.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? << 10)
    };
    // A process can close that file to us, by running a program that it may not read.
    let whole = || {
        let pages = threads.iter().filter_map(|it| Some(Stat::read(it)?.resident_pages)).max();
        pages.unwrap_or(0) * rustix::param::page_size() as u64
    };
    threads.iter().find_map(proportional).unwrap_or_else(whole)
}

/// A job sleeps while the broker, which is our other thread, answers it. That is looked at first,
/// since our own reads may wake the broker too.
fn before_processes(places: &Places, budget: &Budget) -> Usage {
    let own_id = std::process::id().to_string();
    let mut brokers =
        listing("/proc/self/task".as_ref()).into_iter().filter(|it| !it.ends_with(&own_id));
    Usage { is_ready: brokers.any(|thread| is_ready(&thread)), ..Usage::of_files(places, budget) }
}

/// A thread that has ended since it was listed has just run.
fn is_ready(thread: &Path) -> bool {
    Stat::read(thread).is_none_or(|stat| stat.is_ready)
}

struct Stat {
    is_ready: bool,
    cpu_ticks: u64,
    resident_pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        // Not with `read`, which may pause for the broker.
        let mut buffer = [0; 2048];
        let length = fs::File::open(folder.join("stat")).ok()?.read_at(&mut buffer, 0).ok()?;
        let line = &buffer[..length];
        // A program chooses its own name, which may hold brackets and bytes that are not UTF-8.
        let after_name = str::from_utf8(&line[memchr::memrchr(b')', line)? + 1..]).ok()?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_ready: fields.first() == Some(&"R"),
            cpu_ticks: (14..=17).filter_map(field).sum(),
            resident_pages: field(24)?,
        })
    }
}

/// The size of each deleted file, by its inode: processes that share one must not count it twice.
type Unlinked = HashMap<u64, u64>;

/// Files that were deleted but are still open take disk space that no folder shows.
fn unlinked_files(thread: &Path) -> Unlinked {
    let working_device = fs::metadata(".").map(|folder| folder.dev()).ok();
    let open = listing(&thread.join("fd")).into_iter().filter_map(|link| fs::metadata(link).ok());
    open.filter(|file| file.nlink() == 0 && Some(file.dev()) == working_device)
        .map(|file| (file.ino(), file.len()))
        .collect()
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
