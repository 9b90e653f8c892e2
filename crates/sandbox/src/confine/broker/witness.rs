//! Notes the calls that tell a job's own doing from the machine's. It refuses none of them.

use super::super::super::Budget;
use super::super::super::conditions::{Watch, WatchedCalls};
use super::super::super::host::Ulimit;
use super::super::super::places::Places;
use super::super::super::working_folder::Contents;
use super::super::allowed_calls::old;
use super::call::Call;
use libc::*;

const SIGNALS: [c_long; 3] = [SYS_kill, SYS_tkill, SYS_tgkill];
#[cfg(target_arch = "x86_64")]
const DELETIONS: [c_long; 2] = [SYS_unlinkat, SYS_unlink];
#[cfg(not(target_arch = "x86_64"))]
const DELETIONS: [c_long; 1] = [SYS_unlinkat];

/// The calls that must pause for `watch`.
pub fn calls_for(watch: Watch) -> Vec<c_long> {
    let mut calls = Vec::new();
    if watch.signals {
        calls.extend(SIGNALS);
    }
    if watch.helpers {
        calls.extend(
            [&[SYS_clone, SYS_clone3, SYS_exit_group][..], old::FORKS, &DELETIONS].concat(),
        );
    }
    if watch.allocations {
        calls.push(SYS_mmap);
    }
    if watch.input {
        calls.extend(super::typist::WAITING_CALLS);
    }
    calls
}

/// Whether the allow-list holds this call when nothing is watched.
pub fn is_allowed_unwatched(call: &Call, watch: Watch) -> bool {
    let shared_memory = MAP_SHARED | MAP_ANONYMOUS;
    let is_signal = watch.signals && SIGNALS.contains(&call.number);
    is_signal || call.number == SYS_mmap && call.int(3) & shared_memory != shared_memory
}

#[allow(non_upper_case_globals, reason = "the calls have the C library's names")]
pub fn note(call: &Call, watch: Watch, places: &Places, seen: &mut WatchedCalls) {
    match call.number {
        SYS_kill | SYS_tkill => seen.note_signal(call.int(1)),
        SYS_tgkill => seen.note_signal(call.int(2)),
        SYS_mmap if watch.allocations => seen.was_refused_memory |= passes_a_ulimit(call),
        _ if !watch.helpers => {}
        SYS_exit_group => seen.exits += 1,
        SYS_clone if call.int(0) & CLONE_THREAD == 0 => seen.forks += 1,
        number if old::FORKS.contains(&number) => seen.forks += 1,
        // A compiler deletes what it could not finish, and with it all sign of a full disk.
        number if DELETIONS.contains(&number) => {
            seen.disk.look(Contents::of(places, Budget::MAX_FILES).bytes);
            seen.disk.try_writing();
        }
        _ => {}
    }
}

fn passes_a_ulimit(call: &Call) -> bool {
    let (length, protection, flags) = (call.arguments[1], call.int(2), call.int(3));
    // The C library reserves a heap for each thread like this, and does without if it must.
    let is_optional = protection == PROT_NONE && flags & MAP_NORESERVE != 0;
    if is_optional || flags & MAP_FIXED != 0 {
        return false;
    }
    let sizes = call.read_entry("statm").unwrap_or_default();
    // Numbered as in proc_pid_statm(5).
    let with_it = |field: usize| {
        let pages = sizes.split(' ').nth(field - 1).and_then(|pages| pages.parse::<u64>().ok());
        (pages.unwrap_or(0) * rustix::param::page_size() as u64).saturating_add(length)
    };
    let is_data = protection & PROT_WRITE != 0 || flags & MAP_STACK != 0;
    Ulimit::Addresses.is_below(with_it(1)) || is_data && Ulimit::Data.is_below(with_it(6))
}
