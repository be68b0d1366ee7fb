//! An allocator wrapper that counts the live bytes of the process, for the memory limit.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Smaller allocations are too frequent to update a shared counter, so their owners estimate them.
const MIN_COUNTED_BYTES: usize = 4096;

/// The allowance for the buffers that the process has regardless of the query.
const FIXED_BYTES: usize = 1 << 20;

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

/// Wraps an allocator, and counts its live allocations of 4 KiB or more.
///
/// If it is the global allocator, the memory limit of a [`Control`](crate::Control) with
/// [`with_allocation_checks`](crate::Control::with_allocation_checks) applies to that count.
#[derive(Debug)]
pub struct CountingAllocator<A>(pub A);

/// The counted bytes beyond `FIXED_BYTES`; 0 unless a [`CountingAllocator`] is installed.
pub fn get_live_bytes() -> u64 {
    LIVE_BYTES.load(Relaxed).saturating_sub(FIXED_BYTES) as u64
}

/// Counts `block` unless it is null, and returns it.
#[inline]
fn record_allocation(block: *mut u8, size: usize) -> *mut u8 {
    if size >= MIN_COUNTED_BYTES && !block.is_null() {
        LIVE_BYTES.fetch_add(size, Relaxed);
    }
    block
}

#[inline]
fn record_deallocation(size: usize) {
    if size >= MIN_COUNTED_BYTES {
        LIVE_BYTES.fetch_sub(size, Relaxed);
    }
}

// SAFETY: each method passes its arguments to the same method of `A`, and returns the result unchanged.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CountingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record_allocation(unsafe { self.0.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record_allocation(unsafe { self.0.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record_deallocation(layout.size());
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let new_block = unsafe { self.0.realloc(block, layout, new_size) };
        if !new_block.is_null() {
            record_deallocation(layout.size());
        }
        record_allocation(new_block, new_size)
    }
}
