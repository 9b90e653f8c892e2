//! The system calls that are allowed whatever their arguments. Any call not listed here or in
//! `seccomp.rs` fails with `ENOSYS`, future ones included.
//!
//! Missing on purpose: making or connecting a socket; changing a mode, owner, time or attribute;
//! truncating by path; locks and watches; ptrace, namespaces, keyrings, System V IPC, io_uring,
//! memfd and fallocate; scheduling; `clone3` and `openat2`, whose arguments a filter cannot read.

use libc::*;

#[rustfmt::skip]
pub const FOR_EVERYONE: &[c_long] = &[
    // Descriptors that are open already.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_getdents64, SYS_ppoll, SYS_pselect6, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg,
    // Paths, which Landlock or the private root guards.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_unlinkat, SYS_renameat2,
    SYS_execve, SYS_execveat,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Threads and signals.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall,
    // Time, and facts about itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_times, SYS_getrusage, SYS_getrandom, SYS_getpid, SYS_getppid,
    SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getcpu, SYS_uname, SYS_sysinfo,
    // The launcher needs these. The filter on each job narrows the first four.
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_setpgid,
    SYS_seccomp, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

pub const FOR_COMPILERS: &[c_long] = &[SYS_mkdirat, SYS_linkat, SYS_copy_file_range];

/// Older twins of the calls above, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub const OLD_FOR_EVERYONE: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_creat, SYS_dup2, SYS_epoll_wait, SYS_getrlimit,
    SYS_lstat, SYS_pause, SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_renameat, SYS_select,
    SYS_stat, SYS_time, SYS_unlink,
];
#[cfg(target_arch = "x86_64")]
pub const OLD_FOR_COMPILERS: &[c_long] = &[SYS_fork, SYS_vfork, SYS_mkdir, SYS_rmdir];

/// `renameat`, which the C library uses on Arm although the `libc` crate has no name for it there.
#[cfg(not(target_arch = "x86_64"))]
pub const OLD_FOR_EVERYONE: &[c_long] = &[38];
#[cfg(not(target_arch = "x86_64"))]
pub const OLD_FOR_COMPILERS: &[c_long] = &[];
