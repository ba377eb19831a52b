//! ShipHud: a panel of a ship's gauges, parts and messages.
//!
//! It polls, because a restored or replicated ship changes without signals. An internal timer
//! drives it, which a user's script cannot replace and which holds no borrow of the node.

mod arsenal;
mod dial;
mod drawing;
mod figures;
mod gauges;
mod messages;
mod motion;
mod node;
mod outline;
mod schematic;
mod style;
mod view;

use std::cell::{Cell, RefCell};

use godot::classes::{Control, Engine, PhysicsBody3D};
use godot::prelude::*;

use crate::damage::separation::piece_with_seat;
use crate::engine::{ToCore, body_above, id_of, instance};
use crate::runtime::{Context, Rig};
use figures::Reader;
use messages::Messages;
pub use node::register;
use style::Style;
use view::View;

/// What can be shown. Each discriminant is a flag of `shown`.
#[derive(Clone, Copy)]
enum Item {
    Speed = 1,
    Climb = 2,
    Throttle = 4,
    Fuel = 8,
    Hull = 16,
    Shield = 32,
    Boost = 64,
    Power = 128,
    Schematic = 256,
    Messages = 512,
    Ammo = 1024,
    Heat = 2048,
}

impl Item {
    const ALL: i64 = 2 * Self::Heat as i64 - 1;

    fn is_in(self, flags: i64) -> bool {
        flags & self as i64 != 0
    }
}

/// A ShipHud's data.
pub struct Hud {
    body: Cell<Option<InstanceId>>,
    shown: Cell<i64>,
    messages: Messages,
    /// The theme has changed since the view was last styled.
    restyle: Cell<bool>,
    /// The physics frame of the last refresh.
    frame: Cell<u64>,
    /// The least size that holds the view, in pixels.
    size: Cell<Vector2>,
    reader: RefCell<Reader>,
    /// `None` in the editor.
    view: Option<RefCell<View>>,
}

impl Hud {
    fn new(view: Option<View>) -> Self {
        Self {
            body: Cell::default(),
            shown: Cell::new(Item::ALL),
            messages: Messages::default(),
            restyle: Cell::new(true),
            frame: Cell::default(),
            size: Cell::default(),
            reader: RefCell::default(),
            view: view.map(RefCell::new),
        }
    }

    /// The `body` property, unless that has been freed.
    fn body(&self) -> Option<Gd<PhysicsBody3D>> {
        Gd::try_from_instance_id(self.body.get()?).ok()
    }

    /// Returns the body to show, and listens to its ModularShip.
    fn follow(&self, cx: &Context, node: &Gd<Control>) -> Option<Gd<PhysicsBody3D>> {
        let ship = (self.body.get()).or_else(|| Some(body_above(node)?.instance_id()));
        let seated = ship.and_then(|ship| piece_with_seat(cx, ship.to_core()));
        let body = seated.or_else(|| self.body()).or_else(|| body_above(node));
        let body = body.filter(|body| body.is_inside_tree() && self.view.is_some());
        let rig = body.as_ref().and_then(|body| Rig::find(cx, id_of(body)));
        let ship = rig.and_then(|rig| Some(instance(rig.ship.get(cx).hull()?.fitting.id)));
        self.messages.listen(node, ship);
        body
    }

    /// Brings the view up to date.
    fn refresh(&self, cx: &Context, node: &Gd<Control>) {
        let Some(view) = self.view.as_ref().filter(|_| node.is_inside_tree()) else {
            return;
        };
        let engine = Engine::singleton();
        let frame = engine.get_physics_frames();
        let ticks = frame - self.frame.replace(frame);
        let elapsed = ticks as f64 / f64::from(engine.get_physics_ticks_per_second());
        if node.can_process() {
            self.messages.age(elapsed);
        }
        let body = self.follow(cx, node);
        let mut view = view.borrow_mut();
        if !node.is_visible_in_tree() || !view.exists() {
            self.reader.take();
            return;
        }
        if self.restyle.take() {
            view.restyle(Style::of(node));
        }

        let shown = self.shown.get();
        let rig = body.as_ref().and_then(|body| Rig::find(cx, id_of(body)));
        let simulated = (elapsed * engine.get_time_scale()) as f32;
        let mut reader = self.reader.borrow_mut();
        let figures = reader.read(cx, body.as_ref(), rig.as_deref(), simulated);
        let lines = match Item::Messages.is_in(shown) {
            true => self.messages.lines(),
            false => Vec::new(),
        };
        let drawn = rig.filter(|_| Item::Schematic.is_in(shown));
        view.show(cx, &figures, shown, drawn.as_ref(), &lines);
        drop(view);
        self.fit(cx, node);
    }

    /// Passes the view's size on to whatever lays the node out.
    fn fit(&self, _: &Context, node: &Gd<Control>) {
        let view = self.view.as_ref().and_then(|view| view.try_borrow().ok());
        if let Some(size) = view.map(|view| view.size())
            && self.size.replace(size) != size
        {
            node.clone().update_minimum_size();
        }
    }
}
