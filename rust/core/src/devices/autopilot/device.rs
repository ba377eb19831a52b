//! The autopilot as part of a ship.

use std::rc::Rc;

use glam::Vec3;

use super::avoidance::Lookout;
use super::course::Course;
use crate::body::Pose;
use crate::devices::dock::Capture;
use crate::devices::turret::Track;
use crate::drive::{Feel, Survey, Taken};
use crate::frame::MovingFrame;
use crate::property::*;
use crate::ship::{Argument, Device, Event, Fitted, Handle, Id, Ship, Switches};
use crate::station::HELD;

/// No world is larger than this, in m.
const FARTHEST: f64 = 1e9;

/// What an autopilot has been told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Leave the controls alone.
    #[default]
    None,
    /// Stop and stay.
    Hold,
    /// Arrive and stay.
    GoTo,
    /// Hold a slot in the target's frame.
    Follow,
    /// Fly the target, which is a path.
    FollowPath,
    /// Make firing runs at the target.
    Attack,
    /// Hit the target.
    Intercept,
    /// Touch down and stay.
    Land,
    /// Dock at the target, which is a port.
    Dock,
}

impl Choice for Order {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::None, "None", "ORDER_NONE"),
        (Self::Hold, "Hold", "ORDER_HOLD"),
        (Self::GoTo, "Go To", "ORDER_GO_TO"),
        (Self::Follow, "Follow", "ORDER_FOLLOW"),
        (Self::FollowPath, "Follow Path", "ORDER_FOLLOW_PATH"),
        (Self::Attack, "Attack", "ORDER_ATTACK"),
        (Self::Intercept, "Intercept", "ORDER_INTERCEPT"),
        (Self::Land, "Land", "ORDER_LAND"),
        (Self::Dock, "Dock", "ORDER_DOCK"),
    ];
}

impl Order {
    /// Whether it cannot be carried out without a target.
    pub fn needs_target(self) -> bool {
        use Order::*;
        matches!(self, Follow | FollowPath | Attack | Intercept | Dock)
    }

    /// Whether it goes by the destination.
    pub fn has_destination(self) -> bool {
        use Order::*;
        matches!(self, GoTo | Follow | FollowPath | Land)
    }
}

/// How far an order has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// It has yet to find its bearings.
    #[default]
    Begun,
    /// Under way.
    Flying,
    /// At rest at its goal, or on the ground.
    Settled,
    /// Getting away from its target, or from what it is stuck on.
    Breaking,
}

impl Choice for Phase {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Begun, "", "begun"),
        (Self::Flying, "", "flying"),
        (Self::Settled, "", "settled"),
        (Self::Breaking, "", "breaking"),
    ];
}

record! {
    /// What an order carries from step to step.
    pub struct Voyage {
        /// How far it has got.
        phase: Phase = Phase::Begun, STATE.sent(false).sparse();
        /// The target as last seen.
        frame: Option<MovingFrame> = None, HELD.named("target_motion");
        /// Where the ship holds, in m, or the way that it breaks off.
        anchor: Vec3 = Vec3::ZERO, HELD.within(-FARTHEST, FARTHEST);
        /// Along a path, laps included, in m.
        progress: f64 = 0.0, HELD.within(-FARTHEST, FARTHEST);
        /// How far a racer has left its lane to overtake, in m.
        swerve: f32 = 0.0, HELD;
        /// The most speed that the racer ahead leaves it, in m/s.
        pace: f32 = 1e6, HELD;
        /// The nearest that it has been to its goal, in m.
        nearest: f32 = 1e9, HELD.within(0.0, FARTHEST);
        /// For how long it has made no headway, in s.
        stalled: f32 = 0.0, HELD;
        /// For how long something has stopped it, as the ground does, or it has broken off, in s.
        pressed: f32 = 0.0, HELD;
        /// For how long its drive has been unable, in s.
        unable: f32 = 0.0, HELD;
        /// From the point aimed at to the surface on this side of it, in m.
        depth: f32 = 0.0, HELD;
        /// How far the ground beneath the ship lies above that surface, in m.
        terrain: f32 = 0.0, HELD;
        /// The order has failed, and the ship only holds.
        given_up: bool = false, HELD;
    }
    derived {
        /// What it attacks or intercepts.
        track: Option<Track> = None,
        /// The traffic has been told of its leader.
        enlisted: bool = false,
        /// The path that it flies.
        course: Option<Rc<Course>> = None,
        /// Where the port that it docks with stands on the body, and what that allows.
        port: Option<(Pose, Capture)> = None,
    }
}

record! {
    /// A ShipAutopilot.
    pub struct Autopilot {
        /// What the ship is doing. Setting it here gives the order as its method does. After
        /// [signal failed] it reads [constant ORDER_HOLD].
        order: Order = Order::None, CONTROL.mode();
        /// Where to go or land, in m: a point of the world, or of the [member target]'s own frame if
        /// there is one. On a path, X is how far to keep to the right of it and Y how far above.
        destination: Vec3 = Vec3::ZERO, CONTROL.within(-FARTHEST, FARTHEST).unit("m");
        /// The direction of the world that the nose is to point in, or zero for none. See [method face].
        facing: Vec3 = Vec3::ZERO, CONTROL.named("face_direction").within(-FARTHEST, FARTHEST);
        /// The fastest that it flies, in m/s. At 0 the drive alone sets the limit.
        max_speed: f32 = 0.0,
            SETTING.group("Flying").within(0.0, 1e5).slider(0.0, 200.0, 0.1).unit("m/s");
        /// How near counts as there, in m.
        arrival_distance: f32 = 0.5,
            SETTING.group("Flying").within(0.01, 1e5).slider(0.01, 20.0, 0.01).unit("m");
        /// The physics layers of the bodies and ships that it steers round.
        avoid_mask: u32 = 1, SETTING.group("Flying").layers();
        /// The path from this node to its target, by which a save or another peer finds that again.
        target_path: String = String::new(), STATE.sparse();
        /// The ship is where it was told to be.
        arrived: bool = false, STATE;
    }
    includes {
        switches: Switches,
        voyage: Voyage,
        lookout: Lookout,
        feel: Feel,
    }
    derived {
        /// What the order is about.
        target: Option<Id> = None,
        /// `target_path` has come from elsewhere, and `target` has yet to be found by it.
        unlinked: bool = false,
        /// What `arrived` last said.
        announced: bool = false,
        /// The order and the target that `voyage` belongs to.
        begun: (Order, Option<Id>) = (Order::None, None),
        /// What has been measured of its drive.
        survey: Survey = Survey::default(),
        /// The body of the ship that has launched this one, which need not give way to it.
        launcher: Option<Id> = None,
        /// The bodies that it passes through, as a missile does its ship and its salvo.
        passes: Vec<Handle> = Vec::new(),
    }
}

/// What a ship's autopilots keep together.
#[derive(Clone, Debug, Default)]
pub struct Conn {
    /// The inputs that one wrote in the last step.
    pub(super) taken: Option<Taken>,
}

impl Device for Autopilot {
    const CLASS: &str = "ShipAutopilot";
    const PLACED: bool = false;
    const PUSHES: bool = true;
    const HAS_LEADER: bool = true;
    type Shared = Conn;

    fn switches(&self) -> Switches {
        self.switches
    }

    fn ignores(&self, name: &str) -> bool {
        name == "destination" && !self.order.has_destination()
            || name == "target" && matches!(self.order, Order::None | Order::Hold)
    }

    fn changed(this: &mut Fitted<Self>, name: &str, events: &mut Vec<Event>) {
        match name {
            "order" | "target" | "destination" => this.begin(),
            "face_direction" if this.order == Order::None => this.arrived = false,
            _ => {}
        }
        this.announce(events);
    }

    /// It lets go at once, so that a script which takes over in the same frame is not overwritten.
    fn affects(ship: &mut Ship, _: Id, _: &str, events: &mut Vec<Event>) {
        ship.follow_autopilots(Some(events));
    }

    fn joined(ship: &mut Ship, _: Id) {
        ship.follow_autopilots(None);
    }

    fn left(this: &mut Fitted<Self>, ship: &mut Ship) {
        this.lookout.outline = None;
        ship.follow_autopilots(None);
    }

    fn loaded(&mut self) {
        (self.announced, self.unlinked, self.voyage.enlisted) = (self.arrived, true, false);
        (self.begun, self.voyage.track) = ((self.order, self.target), None);
    }

    /// The authority's order comes with the state that it has reached.
    fn receive(this: &mut Fitted<Self>, name: &str, value: &Value, quietly: bool) -> bool {
        match (name, value) {
            ("order", _) => this.order.store(value.clone()),
            ("destination", _) => this.destination.store(value.clone()),
            ("target_path", Value::Text(path)) => {
                (this.target_path, this.target, this.unlinked) = (path.clone(), None, true);
            }
            ("arrived", &Value::Switch(on)) if quietly => (this.arrived, this.announced) = (on, on),
            _ => return false,
        }
        true
    }
}

impl Autopilot {
    /// Whether it has anything to do.
    pub fn is_engaged(&self) -> bool {
        self.order != Order::None || self.facing != Vec3::ZERO
    }

    /// Names what the order is about.
    pub fn set_target(&mut self, target: Option<Id>) {
        if std::mem::replace(&mut self.target, target) != target || self.unlinked {
            self.target_path.clear();
        }
        self.unlinked = false;
    }

    /// Starts the order afresh. One that is only given again, as to a point that moves, carries on.
    pub(super) fn begin(&mut self) {
        let now = (self.order, self.target);
        if std::mem::replace(&mut self.begun, now) != now || self.voyage.given_up {
            (self.voyage, self.lookout) = Default::default();
        } else if self.order != Order::Hold {
            self.voyage.nearest = Voyage::default().nearest;
            if self.voyage.phase == Phase::Settled {
                (self.voyage.phase, self.lookout.look_in) = (Phase::Flying, 0.0);
            }
        }
        self.arrived = false;
    }
}

impl Fitted<Autopilot> {
    pub(super) fn announce(&mut self, events: &mut Vec<Event>) {
        let arrived = self.arrived;
        if !std::mem::replace(&mut self.announced, arrived) && arrived {
            self.fitting.signal(events, "arrived", Argument::None);
        }
    }
}

impl Ship {
    /// Whether an autopilot has an order, and so stands in for a pilot.
    pub(crate) fn is_on_autopilot(&self) -> bool {
        let autopilots = self.devices.autopilots.all();
        autopilots
            .iter()
            .any(|it| it.is_working() && it.is_engaged())
    }

    /// Gives back the inputs that no autopilot has a use for any more.
    fn follow_autopilots(&mut self, events: Option<&mut Vec<Event>>) {
        let autopilots = &mut self.devices.autopilots;
        let leader = autopilots.first(|it| it.is_working() && it.is_engaged());
        let all = leader.map(|it| it.order != Order::None);
        let spare = (autopilots.shared.taken).take_if(|it| all.is_none_or(|all| it.all && !all));
        if let Some(taken) = spare {
            self.give_back(taken);
        }
        self.tell_drives(events);
    }
}
