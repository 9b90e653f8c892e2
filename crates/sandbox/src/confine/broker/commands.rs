//! The broker's answers to what a shell's ordinary tools ask in passing. None is worth a note.

use super::call::Call;
use super::listener::Answer;
use libc::*;
use rustix::io::Errno;
use rustix::process::{getegid, geteuid};

#[allow(non_upper_case_globals, reason = "the calls have the C library's names")]
pub fn answer(call: &Call) -> Option<Answer> {
    Some(match call.number {
        // `cp -p`, `tar` and `sed -i` give a file the owner that it has.
        SYS_fchown => change_owner(call, 1),
        SYS_fchownat => change_owner(call, 2),
        #[cfg(target_arch = "x86_64")]
        SYS_chown | SYS_lchown => change_owner(call, 1),
        // `timeout` turns off core dumps, which are off. The real call would hide its files from us.
        SYS_prctl if call.int(0) == PR_SET_DUMPABLE => Answer::Done,
        // `nice` would only leave it waiting for a core.
        SYS_setpriority if call.int(0) == PRIO_PROCESS as c_int && call.int(1) == 0 => Answer::Done,
        // Whatever shows a file's owner first asks the machine's service for the name.
        SYS_socket if call.int(0) == AF_UNIX => Answer::Fail(Errno::PERM),
        _ => return None,
    })
}

/// The group follows the user, and -1 leaves either as it is.
fn change_owner(call: &Call, user: usize) -> Answer {
    let stays = |index, own: u32| [-1, own as c_int].contains(&call.int(index));
    if stays(user, geteuid().as_raw()) && stays(user + 1, getegid().as_raw()) {
        Answer::Done
    } else {
        Answer::Fail(Errno::PERM)
    }
}
