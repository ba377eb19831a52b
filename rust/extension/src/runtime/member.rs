//! A node's handle on its device, which is on a ship while the node is in the tree and is the
//! node's own otherwise.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fnv::FnvHashMap;
use godot::classes::Shape3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use pintle_core::property::Value;
use pintle_core::ship::{AnyDevice, Argument, Device, Fitted, Happening, Id};

use super::pause::is_merely_paused;
use super::{Context, Guarded, Rig};
use crate::engine::{body_above, describe, find, id_of, upward, vector3};

/// What a class does in Godot beyond showing its device's properties.
pub trait Behaviour: Any {
    /// Follows the node joining a body in the tree.
    fn joined(&self, _cx: &Context, _member: &Member, _rig: &Rc<Rig>) {}

    /// Follows the node leaving it.
    fn left(&self, _cx: &Context, _member: &Member, _rig: &Rc<Rig>) {}

    /// Follows `process_mode` disabling the node, which may take its body out of the physics too.
    fn disabled(&self, _cx: &Context, _rig: &Rc<Rig>) {}

    /// Follows a write to the property called `name`, in or out of the tree.
    fn changed(&self, _cx: &Context, _member: &Member, _name: &str) {}

    /// Carries out a script's write in its own way, and returns whether it did.
    fn intercept(&self, _cx: &Context, _member: &Member, _name: &str, _value: &Value) -> bool {
        false
    }

    /// Passes on what the device has done.
    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        signal(cx, member.id, what);
    }

    /// Writes into the device what only Godot knows, before a save is taken.
    fn before_save(&self, _cx: &Context, _member: &Member) {}

    /// The collision shape that it gives to the body.
    fn shape(&self, _cx: &Context) -> Option<Gd<Shape3D>> {
        None
    }
}

/// The behaviour of a class that needs none.
#[derive(Default)]
pub struct Plain;

impl Behaviour for Plain {}

/// Queues `what`, if it is a signal. An object that has been freed by its turn is passed as null.
pub fn signal(cx: &Context, node: Id, what: Happening) {
    if let Happening::Signal(name, argument) = what {
        cx.queue(move |cx| match argument {
            Argument::None => cx.emit(node, name, &[]),
            Argument::Switch(on) => cx.emit(node, name, vslice![on]),
            Argument::Number(number) => cx.emit(node, name, vslice![number]),
            Argument::Text(text) => cx.emit(node, name, vslice![text]),
            Argument::Object(id) => cx.emit(node, name, vslice![id.and_then(find::<Object>)]),
            Argument::Spot(at, normal) => {
                cx.emit(node, name, vslice![vector3(at), vector3(normal)])
            }
        });
    }
}

/// A class's name, and how to get the member of one of its nodes.
pub type ClassEntry = (&'static str, fn(&Gd<Node>) -> Option<Rc<Member>>);

static CLASSES: OnceLock<Vec<ClassEntry>> = OnceLock::new();

type Players = FnvHashMap<Id, Weak<Member>>;

thread_local! {
    static IN_PLAY: RefCell<Players> = RefCell::default();
}

/// Names the classes whose nodes have members.
pub fn set_classes(classes: Vec<ClassEntry>) {
    CLASSES.get_or_init(|| classes);
}

/// The member of `node`, if it is one of Pintle's.
pub fn member_of(node: &Gd<Node>) -> Option<Rc<Member>> {
    if let Some(member) = Member::in_play(id_of(node)) {
        return Some(member);
    }
    let class = node.get_class().to_string();
    let (_, member) = CLASSES.get()?.iter().find(|(name, _)| class == *name)?;
    member(node)
}

/// Whether the host lets a device act. One that pushes is paused only as far as its body's physics is.
fn is_processing(node: &Gd<Node3D>, device: &dyn AnyDevice) -> bool {
    node.can_process()
        || (device.pushes()
            && is_merely_paused(node.clone().upcast())
            && body_above(node).is_some_and(|body| is_merely_paused(body.upcast())))
}

enum Home {
    Alone(Box<dyn AnyDevice>),
    Aboard(Rc<Rig>),
}

/// What a node has of Pintle's.
pub struct Member {
    /// That of the node, and so of its device.
    pub id: Id,
    pub behaviour: Box<dyn Behaviour>,
    /// Any thread may read this, to learn that the rest is not for it.
    in_play: AtomicBool,
    home: Guarded<Home>,
    /// It is on its rig's list of those whose place has to be measured.
    pub(super) unplaced: Cell<bool>,
    /// The fields that playing changes, as it first came into play.
    start: OnceCell<Box<[(&'static str, Value)]>>,
}

impl Member {
    pub fn new<D: Device>(id: Id, behaviour: impl Behaviour) -> Self {
        let mut device = Box::<Fitted<D>>::default();
        device.fitting.id = id;
        Self {
            id,
            behaviour: Box::new(behaviour),
            in_play: AtomicBool::new(false),
            home: Guarded::new(Home::Alone(device)),
            unplaced: Cell::new(false),
            start: OnceCell::new(),
        }
    }

    /// The member of the node with this id.
    pub fn find(id: Id) -> Option<Rc<Self>> {
        Self::in_play(id).or_else(|| member_of(&find(id)?))
    }

    /// The same if it is in play, and this is the main thread. Borrowing a node to ask it costs a
    /// call into the operating system, which this saves.
    #[inline]
    pub fn in_play(id: Id) -> Option<Rc<Self>> {
        let look = |all: &RefCell<Players>| all.borrow().get(&id)?.upgrade();
        IN_PLAY.try_with(look).ok()?
    }

    /// Whether it is on a body in the running scene.
    pub fn is_in_play(&self) -> bool {
        self.in_play.load(Ordering::Acquire)
    }

    /// Whether this thread may use it. A ship in the tree is the main thread's alone.
    pub fn is_within_reach(&self) -> bool {
        !self.is_in_play() || godot::init::is_main_thread()
    }

    /// The node, unless it has been freed.
    pub fn node(&self) -> Option<Gd<Node3D>> {
        find(self.id)
    }

    /// The behaviour, if it is of this type.
    pub fn behaviour<B: Behaviour>(&self) -> Option<&B> {
        (&*self.behaviour as &dyn Any).downcast_ref()
    }

    /// The rig that has the device.
    pub fn rig(&self, cx: &Context) -> Option<Rc<Rig>> {
        match &*self.home.get(cx) {
            Home::Aboard(rig) => Some(Rc::clone(rig)),
            Home::Alone(_) => None,
        }
    }

    /// Looks at the device.
    pub fn read<T>(&self, cx: &Context, look: impl FnOnce(&dyn AnyDevice) -> T) -> Option<T> {
        match &*self.home.get(cx) {
            Home::Alone(device) => Some(look(&**device)),
            Home::Aboard(rig) => rig.ship.get(cx).device(self.id).map(look),
        }
    }

    /// The same, if the device is of this kind.
    pub fn read_as<D: Device, T>(
        &self,
        cx: &Context,
        look: impl FnOnce(&Fitted<D>) -> T,
    ) -> Option<T> {
        self.read(cx, |device| device.of_kind().map(look))?
    }

    /// Changes the device, with nothing following from that.
    pub fn adjust<T>(
        &self,
        cx: &Context,
        change: impl FnOnce(&mut dyn AnyDevice) -> T,
    ) -> Option<T> {
        match &mut *self.home.get_mut(cx) {
            Home::Alone(device) => Some(change(&mut **device)),
            Home::Aboard(rig) => rig.ship.get_mut(cx).device_mut(self.id).map(change),
        }
    }

    /// The same, if the device is of this kind.
    pub fn adjust_as<D: Device>(&self, cx: &Context, change: impl FnOnce(&mut Fitted<D>)) {
        self.adjust(cx, |device| device.of_kind_mut().map(change));
    }

    /// Has a change of what is called `name` take effect on this tick, and queues its signals.
    pub fn follow(&self, cx: &Context, name: &str) {
        if let Some(rig) = self.rig(cx) {
            rig.edit(cx, |ship, events| ship.follow(self.id, name, events));
        } else {
            let mut events = Vec::new();
            self.adjust(cx, |device| device.changed(name, &mut events));
            for event in events {
                self.behaviour.hear(cx, self, event.what);
            }
        }
        self.behaviour.changed(cx, self, name);
    }

    /// Sets a property to an admitted value.
    pub fn write(&self, cx: &Context, index: usize, value: Value) {
        if let Some(name) = self.adjust(cx, |it| it.store(index, value)).flatten() {
            self.follow(cx, name);
        }
    }

    /// Queues the error for a refused value or call.
    pub fn refuse(&self, cx: &Context, cause: impl std::fmt::Display) {
        cx.error(format!(
            "{}: {cause}. Nothing was changed.",
            describe(self.id)
        ));
    }

    /// Moves the device onto `rig`, beneath the nearest member above it that is there.
    pub fn board(self: &Rc<Self>, cx: &Context, rig: &Rc<Rig>) {
        let home = self.home.replace(cx, Home::Aboard(Rc::clone(rig)));
        let Home::Alone(mut device) = home else {
            self.home.replace(cx, home);
            return;
        };
        self.start.get_or_init(|| device.starting_values().into());
        let mut members = rig.members.get_mut(cx);
        let above = upward(self.node().and_then(|node| node.get_parent())).map(|it| id_of(&it));
        let mut above = above.take_while(|&id| id != rig.id);
        device.fitting_mut().holder = above.find(|id| members.contains_key(id));
        members.insert(self.id, Rc::clone(self));
        rig.ship.get_mut(cx).add(device);
    }

    /// The fields that playing changes, as it came into play or is going to.
    pub fn starting_values(&self, cx: &Context) -> Vec<(&'static str, Value)> {
        let past = self.start.get().map(|it| it.to_vec());
        past.or_else(|| self.read(cx, |it| it.starting_values()))
            .unwrap_or_default()
    }

    /// Takes the device back, and returns the rig that had it.
    pub fn disembark(&self, cx: &Context) -> Option<Rc<Rig>> {
        let rig = self.rig(cx)?;
        let device = rig.ship.get_mut(cx).remove(self.id)?;
        self.home.replace(cx, Home::Alone(device));
        rig.members.get_mut(cx).remove(&self.id);
        Some(rig)
    }

    /// Takes in a notification of the running game. Unlike `_ready`, no script can replace those.
    pub fn notify(self: &Rc<Self>, cx: &Context, what: Node3DNotification) -> Option<()> {
        use Node3DNotification as N;
        if what == N::ENTER_TREE {
            return self.join(cx);
        }
        let rig = self.rig(cx)?;
        match what {
            N::EXIT_TREE => {
                self.disembark(cx);
                self.behaviour.left(cx, self, &rig);
                rig.reshape(cx);
                self.unplaced.set(false);
                self.in_play.store(false, Ordering::Release);
                IN_PLAY.with_borrow_mut(|all| all.remove(&self.id));
            }
            N::PATH_RENAMED | N::CHILD_ORDER_CHANGED => rig.reshape(cx),
            N::TRANSFORM_CHANGED => rig.wake(cx),
            N::LOCAL_TRANSFORM_CHANGED => rig.note_move(cx, self.id),
            N::PAUSED | N::UNPAUSED | N::DISABLED | N::ENABLED => {
                let node = self.node()?;
                self.adjust(cx, |it| {
                    it.fitting_mut().processing = is_processing(&node, it)
                });
                if what == N::DISABLED {
                    self.behaviour.disabled(cx, &rig);
                }
                rig.wake(cx);
            }
            _ => {}
        }
        Some(())
    }

    fn join(self: &Rc<Self>, cx: &Context) -> Option<()> {
        let mut node = self.node()?;
        let rig = Rig::of(cx, body_above(&node)?);
        self.in_play.store(true, Ordering::Release);
        IN_PLAY.with_borrow_mut(|all| all.insert(self.id, Rc::downgrade(self)));
        self.adjust(cx, |device| {
            device.fitting_mut().processing = is_processing(&node, device);
            device.fitting_mut().originals.get_or_insert_default();
        });
        self.board(cx, &rig);
        node.set_notify_local_transform(true);
        self.behaviour.joined(cx, self, &rig);
        rig.note_move(cx, self.id);
        rig.reshape(cx);
        Some(())
    }
}
