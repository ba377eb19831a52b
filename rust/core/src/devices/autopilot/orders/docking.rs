//! Bringing one of the ship's ports onto another ship's.
//!
//! The ship flies to a gate on the port's axis, clear of the other's hull, and from there down a
//! cone. Until it is lined up it keeps above a floor, which sinks to the port as its errors do.

use glam::Vec3;

use super::station::Goal;
use crate::body::Pose;
use crate::devices::autopilot::device::{Order, Voyage};
use crate::devices::autopilot::flight::{Failure, Flight, GONE, Plan};
use crate::devices::dock::{Capture, Seating, port_frame};
use crate::drive::{Attitude, Need, Wanted};
use crate::frame::MovingFrame;
use crate::ship::{Id, Ship, Tick, World};

/// The speed at which the ports meet, in m/s.
const CONTACT: f32 = 0.25;

/// Down the cone it closes by at most this share of the gap a second, and this share in its lag.
const CLOSING: (f32, f32) = (0.7, 0.2);

/// The gate lies this many m, and this many of the ship's radii, beyond the other's hull.
const GATE: (f32, f32) = (3.0, 2.5);

/// The cone's radius grows by this much for each m from the port.
const FLARE: f32 = 0.5;

/// The share of what the ports allow that counts as lined up.
const TOLERANCE: f32 = 0.5;

/// The floor rises by this many m for each m that the ship is out of line.
const STEEPNESS: f32 = 4.0;

/// A ship that turns faster than this as the port sees it, in rad/s, is not lined up yet.
const TURNING: f32 = 0.1;

impl Ship {
    /// Whether an autopilot has been told to dock at this port of another ship.
    pub fn is_bound_for(&self, port: Id) -> bool {
        let mut pilots = self.devices.autopilots.all().iter();
        pilots.any(|it| {
            it.runs() && !it.arrived && (it.order, it.target) == (Order::Dock, Some(port))
        })
    }

    /// Tells each order to dock what the ports have done, whether or not the ship flies itself.
    /// The order ends once its port has let go.
    pub(in crate::devices::autopilot) fn follow_ports(&mut self, tick: &mut Tick) {
        for index in 0..self.devices.autopilots.items.len() {
            let (pilot, ports) = (
                &mut self.devices.autopilots.items[index],
                &self.devices.docks,
            );
            if pilot.order != Order::Dock || !tick.acts(pilot) {
                continue;
            }
            let free = ports.first(|it| it.is_free());
            pilot.voyage.port = free.map(|it| (it.fitting.mount, it.capture));
            let docked =
                (ports.all().iter()).any(|it| it.partner.is_some() && it.partner == pilot.target);
            if pilot.unlinked || docked == pilot.arrived {
                continue;
            }
            if docked {
                (pilot.voyage, pilot.arrived) = (Voyage::default(), true);
                pilot.announce(tick.events);
            } else {
                let id = pilot.fitting.id;
                pilot.order = Order::None;
                pilot.set_target(None);
                self.follow(id, "order", tick.events);
            }
        }
    }
}

/// How the ship lies to the port in this step.
struct Lineup {
    /// Out of the port.
    axis: Vec3,
    /// From the ship's own port to that one, in m.
    gap: Vec3,
    /// How far they are from facing each other, in rad.
    tilt: f32,
    /// In which they would.
    attitude: Attitude,
    /// What both allow.
    capture: Capture,
}

impl<W: World> Flight<'_, W> {
    pub(super) fn dock(&mut self) -> Result<Plan, Failure> {
        if self.pilot.arrived {
            let plan = self.hold();
            return Ok(Plan {
                arrived: true,
                ..plan
            });
        }
        let frame = self.frame()?.ok_or(GONE)?;
        let lineup = self.line_up(&frame)?;
        let Lineup { axis, gap, .. } = lineup;
        if self.looking || self.pilot.voyage.depth == 0.0 {
            self.pilot.voyage.depth = self.gate(&frame, axis);
        }
        let (gate, height) = (self.pilot.voyage.depth, -gap.dot(axis));
        let aside = self.reachable(gap.reject_from_normalized(axis)).length();
        let is_in_cone =
            height < 1.5 * gate && aside < 2.0 * lineup.capture.distance + FLARE * height;
        let goal = self.goal_beside(&frame, (gap + axis * gate) * f32::from(!is_in_cone));
        if is_in_cone || goal.velocity == Vec3::ZERO {
            self.expect_headway(gap)?;
        }
        Ok(match is_in_cone {
            true => self.close_in(&lineup, &goal, frame.spin),
            false => Plan {
                arrived: false,
                ..self.arrive(goal, lineup.attitude)
            },
        })
    }

    fn line_up(&mut self, frame: &MovingFrame) -> Result<Lineup, Failure> {
        let theirs = self.world.berth(frame.body, frame.node)?;
        let (mount, own) = (self.pilot.voyage.port).ok_or("the ship has no free ShipDock")?;
        let (body, port) = (self.body, port_frame(&frame.pose, Vec3::ONE));
        let lever = body.pose.basis * mount.origin;
        let nozzle = port_frame(&Pose::new(body.axes(&mount), lever), Vec3::ONE);
        let turn = Seating::default().partner(&port).rotation * nozzle.rotation.transpose();
        let (nose, up) = self.drive.bearing();
        Ok(Lineup {
            axis: -port.rotation.z_axis,
            gap: port.origin - body.pose.origin - lever,
            tilt: Seating::between(&port, &nozzle).tilt(),
            attitude: Attitude {
                nose: turn * nose,
                up: turn * up,
                spin: frame.spin,
                need: Need::Asked,
            },
            capture: own.with(theirs),
        })
    }

    /// The point of `frame` that is `gap` from the ship.
    fn goal_beside(&self, frame: &MovingFrame, gap: Vec3) -> Goal {
        let point = self.body.pose.origin - frame.pose.origin + gap;
        self.goal(frame.pose.rotation.transpose() * point, Some(frame))
    }

    /// How far the gate is from the port, in m. A port may lie deep in a bay.
    fn gate(&mut self, frame: &MovingFrame, axis: Vec3) -> f32 {
        let ((traffic, age), port) = (self.world.traffic(), frame.pose.origin);
        let mut near = traffic.near(port, self.radius() + traffic.fastest() * age, u32::MAX);
        let hull = near.find(|it| Some(it.body) == frame.body);
        let depth = hull.map_or(0.0, |it| {
            (it.center + it.velocity * age - port).dot(axis) + it.extent(axis)
        });
        depth.max(0.0) + GATE.0 + GATE.1 * self.radius()
    }

    /// Flies down the cone. `here` is the point of the port's frame where the ship is.
    fn close_in(&mut self, lineup: &Lineup, here: &Goal, spin: Vec3) -> Plan {
        let &Lineup {
            axis, gap, capture, ..
        } = lineup;
        let (gate, height) = (self.pilot.voyage.depth, -gap.dot(axis));
        let velocity = self.reachable(self.body.velocity - here.velocity);
        let [aside, drift] =
            [self.reachable(gap), velocity].map(|it| it.reject_from_normalized(axis));
        let across = self.approach(
            here,
            aside.normalize_or(axis.any_orthonormal_vector()),
            false,
        );
        let off = (aside.length() + drift.length() * across.lag - TOLERANCE * capture.distance)
            .max(0.0)
            + (lineup.tilt - TOLERANCE * capture.angle).max(0.0) * gate
            + (self.body.spin.distance(spin) - TURNING).max(0.0) * self.radius();
        let floor = (STEEPNESS * off).min(gate);

        let drop = axis * (floor - height);
        let mut along = self.approach(here, drop.normalize_or(-axis), false);
        let contact = CONTACT.min(TOLERANCE * capture.speed);
        if floor < height {
            let room = (height - 2.0 * capture.distance).max(0.0);
            let rate = CLOSING.0.min(CLOSING.1 / along.lag);
            along.top_speed = along.top_speed.min(contact + rate * room);
        }
        let (mut sinking, mut easing) = along.close(drop, velocity.project_onto_normalized(axis));
        if floor == 0.0 && height > 0.0 && sinking.dot(axis) > -contact {
            (sinking, easing) = (axis * -contact, Vec3::ZERO);
        }
        let (closing, change) = across.close(aside, drift);
        Plan {
            wanted: Some(Wanted {
                velocity: here.velocity + closing + sinking,
                acceleration: here.acceleration + 2.0 * spin.cross(velocity) + change + easing,
                attitude: lineup.attitude,
                ..Wanted::default()
            }),
            ..Plan::default()
        }
    }
}
