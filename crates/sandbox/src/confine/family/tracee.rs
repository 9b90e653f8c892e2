//! One traced thread, and the ptrace requests that we make of it.
//!
//! A request fails when the thread has been killed meanwhile. Its end is then the next thing to be
//! reported, so most failures need no handling.

use libc::{c_int, c_long, c_void};
use rustix::io::Errno;
use std::{io, ptr, time::Duration};

/// Where a system call's result and number are, in the kernel's list of registers.
const RESULT: usize = if cfg!(target_arch = "aarch64") { 0 } else { 10 };
const NUMBER: usize = if cfg!(target_arch = "x86_64") { 15 } else { 17 };

const GENERAL_REGISTERS: usize = 1;
/// Arm keeps the number apart from the registers.
const ARM_CALL_NUMBER: usize = 0x404;
const GET_SYSCALL_INFO: c_long = 0x420e;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tracee(pub libc::pid_t);

/// Asks to be traced by the parent, and so to stop after the next `exec`.
pub fn trace_me() -> io::Result<()> {
    Tracee(0).request(libc::PTRACE_TRACEME as _, 0, 0)
}

impl Tracee {
    /// Takes a stopped child anew, in the one way that lets it be stopped and continued later.
    pub fn seize(self) -> io::Result<()> {
        use libc::*;
        self.request(PTRACE_DETACH as _, 0, SIGSTOP as usize)?;
        self.peek(WSTOPPED)?;
        let options = PTRACE_O_EXITKILL
            | PTRACE_O_TRACECLONE
            | PTRACE_O_TRACEEXEC
            | PTRACE_O_TRACEFORK
            | PTRACE_O_TRACESECCOMP
            | PTRACE_O_TRACESYSGOOD
            | PTRACE_O_TRACEVFORK
            | PTRACE_O_TRACEVFORKDONE;
        self.request(PTRACE_SEIZE as _, 0, options as usize)?;
        self.signal(SIGCONT);
        Ok(())
    }

    /// Waits until it has stopped or ended, and leaves that to be reported. Returns if it stopped.
    pub fn peek(self, options: c_int) -> io::Result<bool> {
        let report = peek(libc::P_PID, self.0, options)?;
        Ok(report.is_some_and(|(_, has_ended)| !has_ended))
    }

    /// The event and the signal that it stopped for. `None` if it has been killed since.
    pub fn take_stop(self) -> Option<c_int> {
        let options = libc::WSTOPPED | libc::WNOHANG | libc::__WALL;
        // SAFETY: `siginfo_t` is plain data, and `waitid` fills in the child's id or leaves it 0.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, self.0 as libc::id_t, &mut info, options);
            (info.si_pid() != 0).then(|| info.si_status())
        }
    }

    /// Its wait status, and its peak memory in bytes.
    pub fn take_end(self) -> Option<(c_int, u64)> {
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers are to live locals.
        unsafe {
            let mut used: libc::rusage = std::mem::zeroed();
            let found = libc::wait4(self.0, &mut status, libc::__WALL | libc::WNOHANG, &mut used);
            (found > 0).then_some((status, used.ru_maxrss as u64 * 1024))
        }
    }

    pub fn resume(self, signal: c_int) {
        let _ = self.request(libc::PTRACE_CONT as _, 0, signal as usize);
    }

    /// It stops again at the end of its call, if not before.
    pub fn finish_call(self) {
        let _ = self.request(libc::PTRACE_SYSCALL as _, 0, 0);
    }

    pub fn stay_stopped(self) {
        let _ = self.request(libc::PTRACE_LISTEN as _, 0, 0);
    }

    pub fn signal(self, signal: c_int) {
        // SAFETY: takes two integers. The id is positive, and ours until we take its end.
        unsafe { libc::kill(self.0, signal) };
    }

    pub fn new_child(self) -> Option<Self> {
        let mut child = 0u64;
        self.request(libc::PTRACE_GETEVENTMSG as _, 0, &raw mut child as usize).ok()?;
        Some(Self(child as libc::pid_t))
    }

    /// The number and the first three arguments of the call that a filter has stopped it in.
    pub fn call(self) -> Option<(c_long, [c_int; 3])> {
        let mut info = [0u64; 11];
        self.request(GET_SYSCALL_INFO, size_of_val(&info), &raw mut info as usize).ok()?;
        Some((info[3] as c_long, [info[4], info[5], info[6]].map(|argument| argument as c_int)))
    }

    /// Makes that call return without running. If that fails, the call must still not run.
    pub fn skip_call(self, result: Result<(), Errno>) {
        let skipped = self.change_registers(|registers| {
            registers[RESULT] =
                result.map_or_else(|error| -i64::from(error.raw_os_error()), |()| 0);
            if !cfg!(target_arch = "aarch64") {
                registers[NUMBER] = -1;
            }
        });
        let skipped = match cfg!(target_arch = "aarch64") {
            true => skipped.and_then(|()| self.set_registers(ARM_CALL_NUMBER, &mut [-1i32])),
            false => skipped,
        };
        if skipped.is_ok() { self.resume(0) } else { self.signal(libc::SIGKILL) }
    }

    /// A call that waited for the broker must not fail for a signal, since it never would elsewhere.
    /// Other architectures have decided that before we see the signal.
    #[cfg(target_arch = "x86_64")]
    pub fn restart_brokered_call(self) {
        use super::super::allowed_calls::{WATCHED, old};
        use libc::*;
        const RESTART_IF_ASKED: i64 = -512;
        const RESTART: i64 = -513;
        const THIRD_ARGUMENT: usize = 12;
        let others =
            [SYS_chmod, SYS_fchmod, SYS_fchmodat, SYS_mmap, SYS_truncate, SYS_utimensat, SYS_ioctl];
        let _ = self.change_registers(|registers| {
            let call = registers[NUMBER];
            let creates = call == SYS_openat && registers[THIRD_ARGUMENT] & i64::from(O_CREAT) != 0;
            let is_brokered = creates || [WATCHED, old::WATCHED, &others].concat().contains(&call);
            if is_brokered && registers[RESULT] == RESTART_IF_ASKED {
                registers[RESULT] = RESTART;
            }
        });
    }

    /// Of the whole process, without its children. `None` for a further thread, or once it is gone.
    pub fn cpu_time(self) -> Option<Duration> {
        let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: both pointers are to live locals of the types that these calls write.
        let found = unsafe {
            libc::clock_getcpuclockid(self.0, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        found.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    pub fn group(self) -> libc::pid_t {
        // SAFETY: takes an integer and touches no memory.
        unsafe { libc::getpgid(self.0) }
    }

    fn change_registers(self, change: impl FnOnce(&mut [i64])) -> io::Result<()> {
        let mut registers = [0i64; 34];
        let mut span = span_of(&mut registers);
        self.request(libc::PTRACE_GETREGSET as _, GENERAL_REGISTERS, &raw mut span as usize)?;
        let registers = &mut registers[..span.iov_len / size_of::<i64>()];
        change(registers);
        self.set_registers(GENERAL_REGISTERS, registers)
    }

    fn set_registers<T>(self, set: usize, values: &mut [T]) -> io::Result<()> {
        let mut span = span_of(values);
        self.request(libc::PTRACE_SETREGSET as _, set, &raw mut span as usize)
    }

    fn request(self, request: c_long, address: usize, data: usize) -> io::Result<()> {
        // SAFETY: where a request takes a pointer, the methods above pass a live local of its size.
        match unsafe {
            libc::syscall(libc::SYS_ptrace, request, c_long::from(self.0), address, data)
        } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }
}

/// The next thread with something to report, and whether that is its end. The report is left.
pub fn peek_at_any(options: c_int) -> io::Result<Option<(Tracee, bool)>> {
    peek(libc::P_ALL, 0, options)
}

fn peek(which: libc::idtype_t, id: i32, options: c_int) -> io::Result<Option<(Tracee, bool)>> {
    let options = options | libc::WEXITED | libc::WNOWAIT | libc::__WALL;
    loop {
        // SAFETY: `siginfo_t` is plain data, and `waitid` fills in the child's id or leaves it 0.
        let (result, id, code) = unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            (libc::waitid(which, id as libc::id_t, &mut info, options), info.si_pid(), info.si_code)
        };
        if result == 0 {
            let has_ended = [libc::CLD_EXITED, libc::CLD_KILLED, libc::CLD_DUMPED].contains(&code);
            return Ok((id != 0).then_some((Tracee(id), has_ended)));
        }
        let error = io::Error::last_os_error();
        match error.raw_os_error() {
            Some(libc::EINTR) => {}
            Some(libc::ECHILD) => return Ok(None),
            _ => return Err(error),
        }
    }
}

fn span_of<T>(values: &mut [T]) -> libc::iovec {
    libc::iovec { iov_len: size_of_val(values), iov_base: ptr::from_mut(values).cast::<c_void>() }
}
