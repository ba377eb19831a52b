//! A rig's share in several bodies that move as one.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use pintle_core::body::{Assembly, BodySnapshot, Wrench};
use pintle_core::devices::autopilot::Outline;
use pintle_core::ship::{Id, Outcome};

use super::{Context, Guarded, Rig};
use crate::engine::{Body, outline, unchecked, vector3};

/// Bodies that are fixed together. Whoever has joined them keeps the assembly up to date.
pub struct Weld {
    /// In the order of the assembly's components.
    pub bodies: Vec<(Id, Rid)>,
    /// A script moves one of them.
    pub kinematic: bool,
    pub assembly: Guarded<Assembly>,
}

/// A weld, and a rig's number in it.
#[derive(Clone)]
pub struct Welded(pub Rc<Weld>, pub usize);

fn apply(body: Rid, wrench: Wrench) {
    unchecked::apply(body, vector3(wrench.force), vector3(wrench.torque));
}

impl Welded {
    /// Follows a step on `body`, which for the leader was the whole.
    pub(super) fn follow(&self, cx: &Context, outcome: &mut Outcome, body: &BodySnapshot, dt: f32) {
        // On GodotPhysics3D a joint to a kinematic body wakes nothing in time.
        outcome.laden |= self.0.kinematic;
        // Parking would switch off the gravity of only one.
        if std::mem::take(&mut outcome.parked) {
            outcome.wrench.force -= body.gravity * body.mass;
        }
        if let Some(&(_, own)) = self.0.bodies.get(self.1) {
            apply(own, self.0.assembly.get(cx).evening(self.1, dt));
        }
    }
}

impl Rig {
    /// Whether another body is fixed to this one.
    pub fn is_welded_to(&self, cx: &Context, other: Id) -> bool {
        let weld = self.weld.get(cx);
        other != self.id && (weld.iter().flat_map(|it| &it.0.bodies)).any(|it| it.0 == other)
    }

    /// The body's snapshot `own` with all that is fixed to it, if its drive flies those too.
    #[inline]
    pub fn laden(&self, cx: &Context, own: &BodySnapshot) -> Option<BodySnapshot> {
        let welded = self.weld.get(cx);
        let Welded(weld, index) = welded.as_ref()?;
        let assembly = weld.assembly.get(cx);
        (assembly.leader == Some(*index)).then(|| assembly.laden(own))?
    }

    /// Applies a step's wrench to the body, and to all that is fixed to it.
    #[inline]
    pub(super) fn push(&self, cx: &Context, body: &Body, wrench: Wrench) {
        match &*self.weld.get(cx) {
            Some(Welded(weld, index)) if !wrench.is_zero() => {
                let assembly = weld.assembly.get(cx);
                for (&(_, body), share) in weld.bodies.iter().zip(assembly.share(*index, wrench)) {
                    apply(body, share);
                }
            }
            _ => apply(body.rid, wrench),
        }
    }

    /// The box around the body and all that is fixed to it.
    pub(super) fn outline(&self, cx: &Context, body: &Body) -> Outline {
        let own = outline(&body.node);
        let Some(Welded(weld, index)) = self.weld.get(cx).clone() else {
            return own;
        };
        let components = &weld.assembly.get(cx).components;
        let (mut low, mut high) = (own.center - own.half, own.center + own.half);
        for (&(id, _), component) in weld.bodies.iter().zip(components) {
            let other = Self::find(cx, id).and_then(|rig| Some(outline(&rig.body()?.node)));
            if let Some((other, frame)) = other.zip(components.get(index)) {
                let place = component.place.seen_from(&frame.place);
                let center = place.point(other.center);
                let half: Vec3 = place.rotation.abs() * other.half;
                (low, high) = (low.min(center - half), high.max(center + half));
            }
        }
        Outline {
            center: low.midpoint(high),
            half: (high - low) / 2.0,
            ..own
        }
    }
}
