//! Work that may run a user's code, held back until nothing is borrowed.
//!
//! A signal handler can call any method or free any node. So state changes first, queueing its
//! signals here, and each entry point from Godot ends with [`flush`]. Notifications hold their
//! node's borrow throughout, so they neither queue nor flush.

use std::cell::RefCell;

use godot::prelude::*;

thread_local! {
    static QUEUE: RefCell<Vec<Box<dyn FnOnce()>>> = const { RefCell::new(Vec::new()) };
}

/// Queues `work`, which must check that its objects still exist.
pub fn run(work: impl FnOnce() + 'static) {
    QUEUE.with_borrow_mut(|queue| queue.push(Box::new(work)));
}

/// Queues a signal. It is dropped if the object has been freed by then.
pub fn emit<const N: usize>(object: InstanceId, signal: &'static str, arguments: [Variant; N]) {
    run(move || {
        if let Ok(mut object) = Gd::<Object>::try_from_instance_id(object) {
            object.emit_signal(signal, &arguments);
        }
    });
}

/// Queues a warning for the log. Even that can run a script, through `OS.add_logger`.
pub fn warn(message: String) {
    run(move || godot_warn!("{message}"));
}

/// Runs the queued work in order.
///
/// The batch is taken out first, so a handler's own calls flush only their own work. That keeps
/// the stack shallow when a thousand signals are waiting.
pub fn flush() {
    for work in QUEUE.take() {
        work();
    }
}
