//! Keeping the launcher small, since a job's peak memory starts from the launcher's.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::Write;
use std::ops::Range;

const STRIPE_PAGES: usize = 4;

pub struct Footprint {
    /// Whole pages of code and constants, which come back from their files unchanged.
    code: Vec<Range<usize>>,
    /// Absent on a kernel that cannot reset the peak, where tiny programs read a little larger.
    peak_reset: Option<File>,
}

impl Footprint {
    /// Must come before confinement, which takes away the right to open the file.
    pub fn new() -> Self {
        let mut code: Vec<Range<usize>> = Vec::new();
        // SAFETY: the callback takes its context for this very type, and it outlives the call.
        unsafe { libc::dl_iterate_phdr(Some(list_code), (&raw mut code).cast()) };
        // A page fault maps its neighbours too, but only as far as they are alike. So make stripes.
        let stripe = STRIPE_PAGES * rustix::param::page_size();
        for range in &code {
            for start in range.clone().step_by(stripe * 2) {
                advise(&(start..range.end.min(start + stripe)), libc::MADV_RANDOM);
            }
        }
        Self { code, peak_reset: File::options().write(true).open("/proc/self/clear_refs").ok() }
    }

    /// Gives back the pages of code that have been used so far, and forgets the peak.
    pub fn shrink(&self) {
        self.code.iter().for_each(|range| advise(range, libc::MADV_DONTNEED));
        if let Some(mut file) = self.peak_reset.as_ref() {
            let _ = file.write(b"5");
        }
    }
}

fn advise(code: &Range<usize>, advice: c_int) {
    // SAFETY: these pages were never writable, so no advice can change what they hold.
    unsafe { libc::madvise(code.start as *mut c_void, code.len(), advice) };
}

unsafe extern "C" fn list_code(
    object: *mut libc::dl_phdr_info,
    _: usize,
    code: *mut c_void,
) -> c_int {
    // SAFETY: the loader passes a valid description with `dlpi_phnum` segments, and our context.
    let (base, segments, code) = unsafe {
        let object = &*object;
        let segments = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
        (object.dlpi_addr, segments, &mut *code.cast::<Vec<Range<usize>>>())
    };
    let page = rustix::param::page_size();
    for segment in
        segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0)
    {
        let start = (base + segment.p_vaddr) as usize;
        code.push(start.next_multiple_of(page)..(start + segment.p_filesz as usize) / page * page);
    }
    0
}
