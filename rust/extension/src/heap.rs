//! Counts this library's use of the heap, for the benchmark. Godot's own figures leave it out.

use std::alloc::System;

use godot::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct PintleHeap;

#[godot_api]
impl PintleHeap {
    #[func]
    fn get_allocations() -> i64 {
        let stats = HEAP.stats();
        (stats.allocations + stats.reallocations) as i64
    }

    #[func]
    fn get_bytes() -> i64 {
        let stats = HEAP.stats();
        stats.bytes_allocated as i64 - stats.bytes_deallocated as i64
    }
}
