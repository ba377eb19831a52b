//! Hearing Godot's signals on behalf of a rig.

use std::cell::OnceCell;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::ship::Id;

use super::{Context, Rig, observe};

/// What a rig does on hearing a signal.
pub(super) type Reaction = fn(&Context, &Rc<Rig>);

/// On another thread, where a level is being freed, there is no rig to find.
pub(super) fn react(body: Id, reaction: Reaction) {
    observe(|cx| Rig::find(cx, body).map(|rig| reaction(cx, &rig)));
}

/// An object and not a closure, so that Godot drops its connections along with it.
#[derive(GodotClass)]
#[class(internal, tool, no_init, base = RefCounted)]
struct PintleListener {
    body: Id,
    reaction: Reaction,
}

#[godot_api]
impl PintleListener {
    #[func]
    fn hear(&self) {
        react(self.body, self.reaction);
    }
}

/// One reaction, to connect to any number of signals that have no arguments.
#[derive(Default)]
pub struct Listener(OnceCell<(Gd<PintleListener>, Callable)>);

impl Listener {
    /// Connects to `signal`, unless it is connected already. Every call gives the same `reaction`.
    pub fn listen(&self, rig: &Rig, object: &mut Object, signal: &str, reaction: Reaction) {
        let (_, callable) = self.0.get_or_init(|| {
            let listener = Gd::from_object(PintleListener {
                body: rig.id,
                reaction,
            });
            let callable = listener.callable("hear");
            (listener, callable)
        });
        if !object.is_connected(signal, callable) {
            object.connect(signal, callable);
        }
    }
}
