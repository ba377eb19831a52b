//! Sharing a ship's momentum with the pieces that have just left it.

use std::rc::Rc;

use glam::{Mat3, Vec3};
use pintle_core::body::BodySnapshot;
use pintle_core::damage::{Departure, MassSum, Parting, Weight};

use crate::damage::reweigh;
use crate::engine::{Motion, ToCore, vector3};
use crate::runtime::{Context, Rig};

/// A piece that has yet to be set moving.
pub struct Leaver {
    /// What it has left.
    pub source: Rc<Rig>,
    pub rig: Rc<Rig>,
    /// From that one's origin to its own, in the axes that they share and in m.
    pub offset: Vec3,
    /// In m/s.
    pub speed: f32,
}

/// A ship just before it comes apart.
pub struct Whole {
    rig: Rc<Rig>,
    motion: Motion,
    /// If its mass is its own doing.
    weight: Option<Weight>,
}

/// Brings a body's mass up to date, and returns it if that is the ship's doing.
fn weigh(cx: &mut Context, rig: &Rc<Rig>) -> Option<Weight> {
    reweigh(cx, rig)?;
    rig.ship.get(cx).mass().map(Weight::from)
}

/// The body's own mass, spread evenly through its shapes as the engines do.
fn estimate(cx: &Context, rig: &Rig) -> Weight {
    let (mut sum, ship) = (MassSum::default(), rig.ship.get(cx));
    let mass = rig.rigid().map_or(1.0, |it| it.get_mass());
    sum.add(mass.into(), ship.solids().copied());
    Weight { mass, ..sum.into() }
}

/// `weight` with the centre of mass that a body's propellant gives it, if it has any.
fn with_propellant(cx: &mut Context, rig: &Rc<Rig>, weight: Weight, scale: Vec3) -> Weight {
    let center = reweigh(cx, rig).map_or(weight.center, |it| it * scale);
    Weight { center, ..weight }
}

/// In world axes, for a body that is turned by `rotation`.
fn inverse_inertia(weight: &Weight, rotation: Mat3) -> Mat3 {
    rotation * Mat3::from_diagonal(weight.inertia.recip()) * rotation.transpose()
}

impl Whole {
    pub fn of(cx: &mut Context, rig: &Rc<Rig>) -> Option<Self> {
        let (weight, motion) = (weigh(cx, rig), rig.motion(cx)?);
        let rig = Rc::clone(rig);
        Some(Self {
            rig,
            motion,
            weight,
        })
    }

    /// Sets the ship and its pieces moving.
    pub fn share(&self, cx: &mut Context, leavers: &[Leaver]) -> Option<()> {
        leavers.first()?;
        let pose = self.motion.transform.to_core();
        let center = self.motion.center.to_core() * pose.scale();
        let scaled = |it: Weight| Weight {
            center: it.center * pose.scale(),
            ..it
        };
        let weighed = weigh(cx, &self.rig).map(scaled);
        let own = Weight {
            center,
            ..estimate(cx, &self.rig)
        };
        let body = self.rig.body().and_then(|it| it.dynamic().cloned());
        let mut parting = Parting {
            whole: self.weight.map_or(own, scaled),
            spin: pose.rotation.transpose() * self.motion.spin.to_core(),
            rest: weighed.unwrap_or_else(|| with_propellant(cx, &self.rig, own, pose.scale())),
            pieces: Vec::new(),
            recoils: body.is_some(),
            turns: weighed.is_some() && body.is_some_and(|it| !it.is_lock_rotation_enabled()),
        };
        let mut origins = vec![Vec3::ZERO];
        let mut weights = Vec::new();
        for leaver in leavers {
            let weight = weigh(cx, &leaver.rig).unwrap_or_else(|| {
                with_propellant(cx, &leaver.rig, estimate(cx, &leaver.rig), Vec3::ONE)
            });
            let earlier = leavers.iter().position(|it| it.rig.id == leaver.source.id);
            let from = earlier.map_or(0, |it| it + 1);
            let origin = *origins.get(from)? + leaver.offset;
            origins.push(origin);
            weights.push(weight);
            parting.pieces.push(Departure {
                weight: Weight {
                    center: origin + weight.center,
                    ..weight
                },
                from,
                speed: leaver.speed,
            });
        }
        let (spin, gains) = parting.motions();
        if parting.turns {
            self.forget_saved_inertia(cx, &parting.rest);
        }
        let velocity = self.motion.velocity_at(self.motion.center).to_core();
        let rigs = [&self.rig]
            .into_iter()
            .chain(leavers.iter().map(|it| &it.rig));
        let spin = pose.rotation * spin;
        for (index, (rig, gain)) in rigs.zip(gains).enumerate() {
            let velocity = velocity + pose.rotation * gain;
            let body = rig.body().and_then(|it| it.dynamic().cloned());
            if let Some(mut body) = body.filter(|_| (velocity + spin).is_finite()) {
                body.set_linear_velocity(vector3(velocity));
                body.set_angular_velocity(vector3(spin));
            }
            if let Some(weight) = index.checked_sub(1).and_then(|it| weights.get(it)) {
                self.brief(cx, rig, weight, [velocity, spin]);
            }
        }
        Some(())
    }

    /// A ship that has just been restored goes by its saved inertia, which was the whole's.
    fn forget_saved_inertia(&self, cx: &Context, rest: &Weight) {
        let probe = &mut *self.rig.probe.get_mut(cx);
        if probe.restored {
            probe.last.inverse_inertia = inverse_inertia(rest, probe.last.pose.rotation);
        }
    }

    /// Tells a piece what the engine reports only after a step, as far as the ship knows it.
    fn brief(&self, cx: &Context, piece: &Rc<Rig>, weight: &Weight, [velocity, spin]: [Vec3; 2]) {
        let Some(body) = piece.body() else {
            return;
        };
        let (ship, pose) = (
            self.rig.foresee(cx),
            body.node.get_global_transform().to_core(),
        );
        let snapshot = BodySnapshot {
            pose,
            center_of_mass: pose.rotation * weight.center,
            velocity,
            spin,
            inverse_inertia: inverse_inertia(weight, pose.rotation),
            up: ship.vertical.up,
            ..BodySnapshot::default()
        };
        piece.start_over(cx, snapshot, weight.center, ship.surroundings);
    }
}
