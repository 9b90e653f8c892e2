//! Bytes that a program can read or run, but neither change nor trace back to a path.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

#[derive(Debug)]
pub struct Sealed(File);

impl Sealed {
    pub fn new(mut content: impl Read) -> io::Result<Self> {
        let mut file = anonymous_file()?;
        io::copy(&mut content, &mut file)?;
        file.rewind()?;
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::SealFlags as Seal;
            rustix::fs::fcntl_add_seals(
                &file,
                Seal::WRITE | Seal::GROW | Seal::SHRINK | Seal::SEAL,
            )?;
            // Before Linux 6.7, a sealed file can be mapped as shared only if it is read-only.
            file = File::open(format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&file)))?;
        }
        Ok(Self(file))
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.size()? as usize];
        self.0.read_exact_at(&mut bytes, 0)?;
        Ok(bytes)
    }

    /// The largest segment that a 64-bit little-endian ELF file asks for, global arrays included.
    pub fn largest_segment(&self) -> Option<u64> {
        let number = |offset: u64, width: usize| {
            let mut bytes = [0; 8];
            self.0.read_exact_at(&mut bytes[..width], offset).ok()?;
            Some(u64::from_le_bytes(bytes))
        };
        if number(0, 6)?.to_le_bytes() != *b"\x7fELF\x02\x01\0\0" {
            return None;
        }
        let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
        let memory_size = |index| number(table.checked_add(index * entry_size + 40)?, 8);
        (0..entries).filter_map(memory_size).max()
    }
}

impl AsFd for Sealed {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

#[cfg(target_os = "linux")]
pub fn anonymous_file() -> io::Result<File> {
    use rustix::fs::{MemfdFlags as Flags, memfd_create};
    let flags = Flags::CLOEXEC | Flags::ALLOW_SEALING;
    // Kernels before 6.3 refuse EXEC, and later ones may be set to require it.
    let created = memfd_create("program", flags | Flags::EXEC);
    Ok(created.or_else(|_| memfd_create("program", flags))?.into())
}

#[cfg(not(target_os = "linux"))]
pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}
