//! Who a job runs as.

use super::super::places::Places;
use rustix::process::{Gid, Uid, geteuid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use std::{io, os::unix::fs::chown};

const NOBODY: u32 = 65534;

/// Drops every capability for good. Root also becomes `nobody`, unless it `keeps_user`.
pub fn give_up_privileges(keeps_user: bool, places: &Places) -> io::Result<()> {
    // Without this, root would get its capabilities back at the next `exec`.
    thread::set_no_new_privs(true)?;
    // The chown fails in a container that maps no other user, where root is the only choice.
    if geteuid().is_root()
        && !keeps_user
        && places.folders().all(|folder| chown(folder, Some(NOBODY), Some(NOBODY)).is_ok())
    {
        let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        thread::set_thread_res_uid(user, user, user)?;
    }
    let none = CapabilitySet::empty();
    Ok(thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}
