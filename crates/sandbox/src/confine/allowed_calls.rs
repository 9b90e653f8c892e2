//! The system calls that are allowed whatever their arguments. Any call not listed here or in
//! `seccomp.rs` goes to the broker, which refuses those that it does not know, future ones included.
//!
//! Missing on purpose: making or connecting a socket; changing an owner or an attribute; watches;
//! ptrace, namespaces, keyrings, System V IPC, io_uring, memfd and fallocate; scheduling.

use libc::*;

pub const LOCK_COMMANDS: [i32; 4] = [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW];

#[rustfmt::skip]
pub const ALLOWED: &[c_long] = &[
    // Descriptors that are open already.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_fadvise64, SYS_sendfile, SYS_splice,
    SYS_copy_file_range, SYS_getdents64, SYS_ppoll, SYS_pselect6, SYS_eventfd2, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    // Its own pair of sockets.
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername,
    SYS_getsockopt,
    // Paths, which Landlock or the private root guards.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_symlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_execveat,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Threads and signals.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_exit,
    SYS_exit_group, SYS_wait4, SYS_waitid, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4,
    SYS_restart_syscall,
    // Time, and facts about itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_times, SYS_getrusage, SYS_getrandom, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid,
    SYS_geteuid, SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_getcpu,
    SYS_uname, SYS_sysinfo,
    // The launcher needs these. The filter on each job narrows the first five.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_setpgid, SYS_sendmsg,
    SYS_seccomp, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// What `make`, `timeout` and their like need. Without capabilities, no id can change to another.
#[rustfmt::skip]
pub const FOR_COMMANDS: &[c_long] = &[
    SYS_setuid, SYS_setgid, SYS_setreuid, SYS_setregid, SYS_setresuid, SYS_setresgid, SYS_capget,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    SYS_getpriority, SYS_sched_getparam, SYS_sched_getscheduler, SYS_mincore,
];

/// As safe as those above, but the broker wants to know where they lead.
pub const WATCHED: &[c_long] =
    &[SYS_mkdirat, SYS_unlinkat, SYS_linkat, SYS_renameat2, RENAMEAT, SYS_execve];

/// Safe only on the job's own files. Without a broker they seem to work, and do nothing.
pub const ON_OWN_FILES: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_flock];

/// Libraries try these and do without, so their failure is not worth a note. A filter cannot read
/// the arguments of the first two.
#[rustfmt::skip]
pub const OPTIONAL: &[c_long] = &[
    SYS_clone3, SYS_openat2, FCHMODAT2, SYS_pidfd_open, SYS_membarrier, SYS_mbind,
    SYS_get_mempolicy, SYS_set_mempolicy, SYS_sched_setaffinity, SYS_personality, SYS_setsockopt,
];

const FCHMODAT2: c_long = 452;

/// The C library uses it on Arm, although the `libc` crate has no name for it there.
pub const RENAMEAT: c_long = if cfg!(target_arch = "x86_64") { 264 } else { 38 };

/// Older twins of the calls above, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
pub mod old {
    use libc::*;

    #[rustfmt::skip]
    pub const ALLOWED: &[c_long] = &[
        SYS_access, SYS_alarm, SYS_arch_prctl, SYS_dup2, SYS_epoll_create, SYS_epoll_wait,
        SYS_getpgrp, SYS_getrlimit, SYS_lstat, SYS_pause, SYS_pipe, SYS_poll, SYS_readlink,
        SYS_rmdir, SYS_select, SYS_stat, SYS_symlink, SYS_time,
    ];
    pub const WATCHED: &[c_long] = &[SYS_creat, SYS_mkdir, SYS_unlink, SYS_link, SYS_rename];
    pub const ON_OWN_FILES: &[c_long] = &[SYS_chmod];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
}

#[cfg(not(target_arch = "x86_64"))]
pub mod old {
    pub const ALLOWED: &[libc::c_long] = &[];
    pub const WATCHED: &[libc::c_long] = &[];
    pub const ON_OWN_FILES: &[libc::c_long] = &[];
    pub const FORKS: &[libc::c_long] = &[];
}
