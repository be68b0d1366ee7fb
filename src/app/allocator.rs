//! The global allocator: mimalloc, adapted to the memory limit.

use std::alloc::{GlobalAlloc, Layout};
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridwalk::CountingAllocator;
use mimalloc::MiMalloc;

/// mimalloc requests huge pages, without which the large tables spend much of their time on page faults.
#[global_allocator]
static ALLOCATOR: CountingAllocator<ProcessAllocator> = CountingAllocator(ProcessAllocator);

/// The exit status for a time or memory limit.
const LIMIT_EXIT_STATUS: i32 = 3;

/// Freeing a block of at least this many bytes returns the free pages to the operating system.
static PURGE_THRESHOLD_BYTES: AtomicUsize = AtomicUsize::new(usize::MAX);

/// Keeps the free pages that mimalloc retains small in proportion to `memory_limit`, in bytes.
pub fn set_purge_threshold(memory_limit: u64) {
    let threshold = (memory_limit / 64).max(1 << 20);
    PURGE_THRESHOLD_BYTES.store(threshold.try_into().unwrap_or(usize::MAX), Relaxed);
}

struct ProcessAllocator;

#[inline]
fn purge_after_free(freed_bytes: usize) {
    if freed_bytes >= PURGE_THRESHOLD_BYTES.load(Relaxed) {
        mimalloc::collect(true);
    }
}

/// Returns `block`, or exits if it is null, for which the standard library would abort.
#[inline]
fn require_block(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() { exit_out_of_memory(size) } else { block }
}

#[cold]
fn exit_out_of_memory(size: usize) -> ! {
    // Standard error is unbuffered, so this does not allocate.
    writeln!(io::stderr(), "stopped at the system's memory limit: an allocation of {size} bytes failed").ok();
    std::process::exit(LIMIT_EXIT_STATUS)
}

/// Copies `size` bytes, and releases the pages of `source` on the way, so that they are never resident twice.
///
/// # Safety
///
/// `source` and `destination` are distinct blocks of at least `size` bytes. The contents of `source` are lost.
#[cfg(target_os = "linux")]
unsafe fn move_bytes(source: *mut u8, destination: *mut u8, size: usize) {
    use rustix::mm::{Advice, madvise};

    /// The size of a huge page, and a multiple of every base page size.
    const CHUNK_BYTES: usize = 2 << 20;
    let mut offset = 0;
    while offset < size {
        let length = (CHUNK_BYTES - (source.addr() + offset) % CHUNK_BYTES).min(size - offset);
        // SAFETY: the chunk is within both blocks, and a full chunk is page-aligned.
        unsafe {
            destination.add(offset).copy_from_nonoverlapping(source.add(offset), length);
            if length == CHUNK_BYTES {
                madvise(source.add(offset).cast(), length, Advice::LinuxDontNeed).ok();
            }
        }
        offset += length;
    }
}

// SAFETY: every block comes from `MiMalloc` and returns to it with the same layout, and no method unwinds.
unsafe impl GlobalAlloc for ProcessAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        require_block(unsafe { MiMalloc.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        require_block(unsafe { MiMalloc.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) };
        purge_after_free(layout.size());
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if (PURGE_THRESHOLD_BYTES.load(Relaxed)..new_size).contains(&layout.size()) {
            // SAFETY: the caller guarantees that `new_size` is valid for the alignment, and gives up `block`.
            unsafe {
                let new_block = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
                move_bytes(block, new_block, layout.size());
                self.dealloc(block, layout);
                return new_block;
            }
        }
        let new_block = require_block(unsafe { MiMalloc.realloc(block, layout, new_size) }, new_size);
        purge_after_free(layout.size());
        new_block
    }
}
