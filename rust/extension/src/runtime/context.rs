//! The one way into Pintle's data, and the one place where users' code runs.
//!
//! A handler, a setter or a getter can call back into Pintle or free any node. So data is
//! [`Guarded`]: borrowing it takes a `&Context`, while whatever can run a user's code takes a
//! `&mut Context`. The compiler then keeps the two apart. Only [`enter`] makes the latter, for the
//! jobs that it runs one after another.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use pintle_core::ship::{Id, Workspace};

use super::Rig;
use crate::engine::{Names, Query, Standing, find, instance, unchecked};

type Job = Box<dyn FnOnce(&mut Context)>;

/// Data that cannot stay borrowed while a user's code runs.
#[derive(Default)]
pub struct Guarded<T>(RefCell<T>);

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    #[track_caller]
    pub fn get<'a>(&'a self, _: &'a Context) -> Ref<'a, T> {
        self.0.borrow()
    }

    #[track_caller]
    pub fn get_mut<'a>(&'a self, _: &'a Context) -> RefMut<'a, T> {
        self.0.borrow_mut()
    }

    #[track_caller]
    pub fn replace(&self, cx: &Context, value: T) -> T {
        std::mem::replace(&mut self.get_mut(cx), value)
    }
}

/// Something of which there is one for all ships.
pub trait Service: Any {
    /// Its share of a physics step, which comes before the ships'.
    fn step(&self, _cx: &mut Context, _dt: f32) {}
}

/// All that Pintle keeps outside its nodes. Only the main thread's ever holds a ship.
#[derive(Default)]
pub(super) struct Runtime {
    /// By body, from its first member until it is freed.
    pub rigs: Guarded<BTreeMap<Id, Rc<Rig>>>,
    /// Those that the clock steps, oldest body first.
    pub awake: Guarded<Vec<Rc<Rig>>>,
    /// Some have been added at the end since the last tick.
    pub unsorted: Cell<bool>,
    /// Those that are to join them.
    pub waking: Guarded<BTreeMap<Id, Rc<Rig>>>,
    /// The bodies that have left the tree. Nothing announces that one has been freed.
    pub shelved: Guarded<VecDeque<Id>>,
    pub services: Guarded<Vec<Rc<dyn Service>>>,
    pub clock: Cell<Option<Id>>,
    /// Looking a session up is slow, so the children of one parent share one look-up per frame.
    pub standing: Cell<Option<(u64, Option<Id>, Standing)>>,
    pub workspace: Guarded<Workspace>,
    pub query: Guarded<Query>,
    names: Guarded<Names>,
    deferred: Guarded<Vec<Job>>,
}

thread_local! {
    static RUNTIME: RefCell<Option<Rc<Runtime>>> = const { RefCell::new(None) };
}

/// Lets go of everything, while the engine is still there to take its objects.
pub fn shut_down() {
    RUNTIME.take();
}

/// One call from Godot into Pintle.
pub struct Context {
    pub(super) runtime: Rc<Runtime>,
    jobs: RefCell<Vec<Job>>,
}

/// Runs `job`, and then all that it has queued. The caller holds no borrow of any node.
pub fn enter<T>(job: impl FnOnce(&mut Context) -> T) -> T {
    let mut cx = Context::new();
    let result = job(&mut cx);
    cx.drain();
    result
}

/// For getters and notifications, whose node is borrowed. What `work` queues is deferred.
pub fn observe<T>(work: impl FnOnce(&Context) -> T) -> T {
    let cx = Context::new();
    let result = work(&cx);
    for job in cx.jobs.take() {
        cx.defer(job);
    }
    result
}

impl Context {
    fn new() -> Self {
        Self {
            runtime: RUNTIME.with_borrow_mut(|it| Rc::clone(it.get_or_insert_default())),
            jobs: RefCell::default(),
        }
    }

    /// Has `job` run once the present one is done. It must check that its objects still exist.
    pub fn queue(&self, job: impl FnOnce(&mut Self) + 'static) {
        self.jobs.borrow_mut().push(Box::new(job));
    }

    /// Whether anything is queued.
    pub fn has_jobs(&self) -> bool {
        !self.jobs.borrow().is_empty()
    }

    /// Has `job` run at the end of this frame, outside any signal of the physics engine.
    pub fn defer(&self, job: impl FnOnce(&mut Self) + 'static) {
        let mut deferred = self.runtime.deferred.get_mut(self);
        if let Some(main_loop) = Engine::singleton()
            .get_main_loop()
            .filter(|_| deferred.is_empty())
        {
            let run = |_: &[&Variant]| {
                enter(|cx| cx.jobs = cx.runtime.deferred.replace(cx, Vec::new()).into());
            };
            Callable::from_linked_fn("Pintle", &main_loop, run).call_deferred(&[]);
        }
        deferred.push(Box::new(job));
    }

    /// Runs the queued jobs in order, each with those that it queues. A handler's own calls have a
    /// queue of their own, which keeps the stack shallow when a thousand signals are waiting.
    #[inline]
    pub fn drain(&mut self) {
        if !self.jobs.get_mut().is_empty() {
            for job in self.jobs.take() {
                job(self);
                self.drain();
            }
        }
    }

    /// Makes a call into Godot that can reach a user's script.
    pub fn outside<T>(&mut self, call: impl FnOnce() -> T) -> T {
        call()
    }

    /// Emits a signal, unless its object has been freed.
    pub fn emit(&mut self, object: Id, signal: &'static str, arguments: &[Variant]) {
        if self.is_heard(object, signal)
            && let Some(mut object) = find::<Object>(object)
        {
            let signal = self.runtime.names.get_mut(self).with(signal, Clone::clone);
            object.emit_signal(&signal, arguments);
        }
    }

    /// Whether anything is connected to a signal. Asking costs a fraction of emitting it.
    pub fn is_heard(&self, object: Id, signal: &'static str) -> bool {
        let mut names = self.runtime.names.get_mut(self);
        names.with(signal, |it| {
            unchecked::has_connections(instance(object), it)
        })
    }

    /// Queues a warning for the log. Even that can run a script, through `OS.add_logger`.
    pub fn warn(&self, message: String) {
        self.queue(move |_| godot_warn!("{message}"));
    }

    /// Queues an error for the log.
    pub fn error(&self, message: String) {
        self.queue(move |_| godot_error!("{message}"));
    }

    /// The service of this type, which is made on first use.
    pub fn service<S: Service + Default>(&self) -> Rc<S> {
        let mut services = self.runtime.services.get_mut(self);
        let is_it = |it: &&Rc<dyn Service>| (&***it as &dyn Any).is::<S>();
        let known = services
            .iter()
            .find(is_it)
            .map(|it| Rc::clone(it) as Rc<dyn Any>);
        known.and_then(|it| it.downcast().ok()).unwrap_or_else(|| {
            let service = Rc::<S>::default();
            services.push(Rc::<S>::clone(&service));
            service
        })
    }

    /// The query for rays, which is kept so that a ray allocates nothing of its own.
    pub fn query(&self) -> RefMut<'_, Query> {
        self.runtime.query.get_mut(self)
    }
}
