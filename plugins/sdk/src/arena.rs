//! The plugin's allocator. It is a bump allocator over a fixed arena, and falls back on Rust's own when that is full.
//!
//! Most calls fit in the arena and so never grow their memory, which would cost the host two system calls. Longer calls
//! reuse freed memory as usual, and waste at most the arena.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: Arena<{ 512 << 10 }> = Arena::new();

struct Arena<const SIZE: usize> {
    bytes: UnsafeCell<[u8; SIZE]>,
    /// The number of bytes handed out. WebAssembly without threads compiles the atomic to a plain integer.
    used: AtomicUsize,
}

// SAFETY: `used` only rises, and atomically, so no byte is ever handed out twice.
unsafe impl<const SIZE: usize> Sync for Arena<SIZE> {}

impl<const SIZE: usize> Arena<SIZE> {
    const fn new() -> Self {
        Self { bytes: UnsafeCell::new([0; SIZE]), used: AtomicUsize::new(0) }
    }

    fn base(&self) -> *mut u8 {
        self.bytes.get().cast()
    }

    fn offset_of(&self, block: *mut u8) -> Option<usize> {
        Some(block.addr().wrapping_sub(self.base().addr())).filter(|offset| *offset < SIZE)
    }

    /// Moves the end of the used part from `used` to `start + size`. This fails if that does not fit, or if the end is
    /// no longer at `used`.
    fn claim(&self, used: usize, start: usize, size: usize) -> bool {
        let end = start.saturating_add(size);
        end <= SIZE && self.used.compare_exchange(used, end, Relaxed, Relaxed).is_ok()
    }
}

// SAFETY: each block is an aligned part of the arena that `claim` gave out once, or comes from
// `System` and goes back to it.
unsafe impl<const SIZE: usize> GlobalAlloc for Arena<SIZE> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let used = self.used.load(Relaxed);
        let start = used + ((self.base().addr() + used).wrapping_neg() & (layout.align() - 1));
        if self.claim(used, start, layout.size()) {
            return self.base().wrapping_add(start);
        }
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if self.offset_of(block).is_none() {
            // SAFETY: a block outside the arena came from `System`.
            unsafe { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let Some(start) = self.offset_of(block) else {
            // SAFETY: a block outside the arena came from `System`.
            return unsafe { System.realloc(block, layout, size) };
        };
        // The last block can grow in place.
        if size <= layout.size() || self.claim(start + layout.size(), start, size) {
            return block;
        }
        // SAFETY: the caller promises that `size` makes a valid layout. The new block is apart
        // from the old one, and larger.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size());
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_aligned_and_keep_their_bytes_in_and_beyond_the_arena() {
        let arena = Arena::<4096>::new();
        let mut blocks = Vec::new();
        for mark in 1..=200_u8 {
            let step = usize::from(mark);
            let first = Layout::from_size_align(1 + step * 7 % 50, 1 << (step % 7)).unwrap();
            let resized = Layout::from_size_align(1 + step * 13 % 90, first.align()).unwrap();
            // SAFETY: each block is written within its size, and not used after it is resized.
            unsafe {
                let block = arena.alloc(first);
                block.write_bytes(mark, first.size());
                if step % 2 == 0 {
                    let between = arena.alloc(Layout::new::<u8>());
                    between.write(0);
                    blocks.push((between, Layout::new::<u8>(), 0));
                }
                let block = arena.realloc(block, first, resized.size());
                block
                    .add(first.size().min(resized.size()))
                    .write_bytes(mark, resized.size().saturating_sub(first.size()));
                blocks.push((block, resized, mark));
            }
        }
        let inside = blocks.iter().filter(|(block, ..)| arena.offset_of(*block).is_some()).count();
        assert!(inside > 20 && inside < blocks.len() - 20);
        for (block, layout, mark) in blocks {
            assert_eq!(block.addr() % layout.align(), 0);
            // SAFETY: the block is live, initialised and of this layout.
            unsafe {
                assert!(std::slice::from_raw_parts(block, layout.size()).iter().all(|byte| *byte == mark));
                arena.dealloc(block, layout);
            }
        }
    }
}
