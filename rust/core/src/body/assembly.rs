//! Several bodies that move as one.
//!
//! Their momentum `P` and their angular momentum `L` about the common centre give the motion of the
//! whole: `v = P/M` and `ω = I⁻¹L`. A push on any of them is shared out as `mᵢ(a + α × rᵢ)` and
//! `Iᵢα`, so that whatever joins them has nothing to carry.

use glam::{BVec3, DMat3, DVec3, Mat3, Vec3};

use super::{BodySnapshot, Pose, Wrench};

/// A body is left alone within this many m and rad of its place, so that it can sleep.
const PLAY: (f32, f32) = (1e-4, 2e-5);

/// A body that is further from its place than this, in m, has not got there by flying.
const JUMP: f32 = 1.0;

/// A smaller acceleration than this, in m/s² or rad/s², is rounding.
const FAINT: f32 = 1e-5;

/// One body of an [`Assembly`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Component {
    /// As it is.
    pub body: BodySnapshot,
    /// Where it belongs, along the first one's unscaled axes.
    pub place: Pose,
    /// Forces move it.
    pub loose: bool,
}

impl Component {
    /// The same, turned to `rotation` and with its origin at `origin`.
    fn moved(&self, rotation: Mat3, origin: Vec3) -> Self {
        let (body, turn) = (&self.body, rotation * self.body.pose.rotation.transpose());
        let body = BodySnapshot {
            pose: Pose {
                origin,
                basis: rotation * Mat3::from_diagonal(body.pose.scale()),
                rotation,
            },
            center_of_mass: turn * body.center_of_mass,
            inverse_inertia: turn * body.inverse_inertia * turn.transpose(),
            ..*body
        };
        Self { body, ..*self }
    }

    /// The same in its place, with its origin measured from that of `first`.
    fn placed(&self, first: &Pose) -> Self {
        let origin = first.rotation * self.place.origin;
        self.moved(first.rotation * self.place.rotation, origin)
    }
}

/// The inverse of a tensor over the axes that are not `locked`, and zero about those.
fn invert(tensor: DMat3, locked: BVec3) -> DMat3 {
    let free = DMat3::from_diagonal(DVec3::from(!locked));
    let filler = DVec3::from(locked) * tensor.diagonal().max_element();
    let inverse = (free * tensor * free + DMat3::from_diagonal(filler)).try_inverse();
    free * inverse.unwrap_or(DMat3::ZERO) * free
}

/// The totals of some bodies whose origins are measured from one point.
struct Totals {
    mass: f64,
    center: DVec3,
    velocity: DVec3,
    gravity: DVec3,
    angular_momentum: DVec3,
    inverse_inertia: DMat3,
}

impl Totals {
    fn of(bodies: impl Iterator<Item = BodySnapshot> + Clone) -> Self {
        let mass: f64 = bodies.clone().map(|it| f64::from(it.mass)).sum();
        let mean = |of: fn(&BodySnapshot) -> Vec3| {
            let weighed = (bodies.clone()).map(|it| of(&it).as_dvec3() * f64::from(it.mass));
            weighed.sum::<DVec3>() / mass
        };
        let (center, velocity) = (mean(BodySnapshot::world_center), mean(|it| it.velocity));
        let (mut inertia, mut momentum, mut locks) = (DMat3::ZERO, DVec3::ZERO, BVec3::FALSE);
        for body in bodies.clone() {
            let (inverse, mass) = (body.inverse_inertia.as_dmat3(), f64::from(body.mass));
            let diagonal = inverse.diagonal();
            let locked = diagonal.cmple(DVec3::splat(diagonal.max_element() * 1e-9));
            let (own, arm) = (
                invert(inverse, locked),
                body.world_center().as_dvec3() - center,
            );
            let [x, y, z] = DVec3::AXES.map(|axis| arm.cross(axis.cross(arm)) * mass);
            inertia += own + DMat3::from_cols(x, y, z);
            momentum += own * body.spin.as_dvec3();
            momentum += arm.cross(body.velocity.as_dvec3() - velocity) * mass;
            locks |= locked;
        }
        Self {
            mass,
            center,
            velocity,
            gravity: mean(|it| it.gravity),
            angular_momentum: momentum,
            inverse_inertia: invert(inertia, locks),
        }
    }
}

/// Bodies that are fixed to the first. If that is not loose, it carries the rest.
#[derive(Clone, Debug, Default)]
pub struct Assembly {
    /// The bodies.
    pub components: Vec<Component>,
    /// The one whose drive flies them, and whose damping they all have.
    pub leader: Option<usize>,
    /// All as one body with the first one's pose, as of [`Self::settle`].
    whole: BodySnapshot,
}

impl Assembly {
    /// Whether forces move it.
    pub fn is_loose(&self) -> bool {
        self.components.first().is_some_and(|it| it.loose)
    }

    /// Puts each loose body in its place, and gives all one motion that has their momentum.
    pub fn settle(&mut self) {
        let Some(&Component { body: first, .. }) = self.components.first() else {
            return;
        };
        let origin = first.pose.origin;
        let totals = |components: &[Component]| {
            Totals::of(components.iter().map(|it| {
                let mut body = it.body;
                body.pose.origin -= origin;
                body
            }))
        };
        let (before, mut jumped) = (totals(&self.components), false);
        let play = PLAY.0 + 4.0 * f32::EPSILON * origin.abs().max_element();
        for it in self.components.iter_mut().skip(1).filter(|it| it.loose) {
            let (
                Pose {
                    origin: offset,
                    rotation,
                    ..
                },
                now,
            ) = (it.placed(&first.pose).body.pose, it.body.pose);
            let error = offset.distance(now.origin - origin);
            if error > play || !rotation.abs_diff_eq(now.rotation, PLAY.1) {
                *it = it.moved(rotation, origin + offset);
                jumped |= error > JUMP + play;
            }
        }
        self.whole = first;
        let mut center = first.center_of_mass;
        if self.is_loose() {
            // Their centre stays, so that the ground which lifts one lifts all.
            let shift = (before.center - totals(&self.components).center).as_vec3();
            for it in self.components.iter_mut().filter(|_| !jumped) {
                it.body.pose.origin += shift;
            }
            let now = totals(&self.components);
            let momentum = if jumped { &now } else { &before }.angular_momentum;
            // Figures that do not flicker with the play spare a drive from measuring its ship again.
            let ideal = Totals::of(self.components.iter().map(|it| it.placed(&first.pose).body));
            let leader = self.components.get(self.leader.unwrap_or_default());
            center = now.center.as_vec3();
            self.whole = BodySnapshot {
                pose: first.pose,
                center_of_mass: ideal.center.as_vec3(),
                velocity: now.velocity.as_vec3(),
                spin: (now.inverse_inertia * momentum).as_vec3(),
                mass: ideal.mass as f32,
                inverse_inertia: ideal.inverse_inertia.as_mat3(),
                gravity: ideal.gravity.as_vec3(),
                ..leader.map_or(first, |it| it.body)
            };
        }
        let BodySnapshot { velocity, spin, .. } = self.whole;
        for Component { body, .. } in self.components.iter_mut().filter(|it| it.loose) {
            let arm = body.pose.origin - origin + body.center_of_mass - center;
            (body.velocity, body.spin) = (velocity + spin.cross(arm), spin);
        }
    }

    /// From the common centre of mass to that of one body.
    fn arm(&self, component: &Component) -> Vec3 {
        component.placed(&self.whole.pose).body.world_center() - self.whole.center_of_mass
    }

    /// The leader's snapshot `own`, with the mass and the motion of the whole.
    pub fn laden(&self, own: &BodySnapshot) -> Option<BodySnapshot> {
        let (whole, place) = (&self.whole, self.components.get(self.leader?)?.place);
        let turn = own.pose.rotation * (whole.pose.rotation * place.rotation).transpose();
        Some(BodySnapshot {
            pose: own.pose,
            center_of_mass: turn * (whole.center_of_mass - whole.pose.rotation * place.origin),
            inverse_inertia: turn * whole.inverse_inertia * turn.transpose(),
            up: own.up,
            up_spin: own.up_spin,
            ..*whole
        })
    }

    /// Each body's share of a wrench on one. The leader's is about the common centre of mass, and
    /// another's about its own.
    pub fn share(&self, index: usize, wrench: Wrench) -> impl Iterator<Item = Wrench> {
        let pushed = self
            .components
            .get(index)
            .filter(|_| self.leader != Some(index));
        let arm = pushed.map_or(Vec3::ZERO, |it| self.arm(it));
        let linear = wrench.force / self.whole.mass;
        let angular = self.whole.inverse_inertia * (wrench.torque + arm.cross(wrench.force));
        let moved = self.components.iter().filter(|_| self.is_loose());
        moved.map(move |it| {
            let linear = linear + angular.cross(self.arm(it));
            it.body.tame(it.body.wrench_for(linear, angular))
        })
    }

    /// What gives one body the gravity and the damping of the whole, for a step of `dt`.
    pub fn evening(&self, index: usize, dt: f32) -> Wrench {
        let Some(Component { body, .. }) = self.components.get(index).filter(|_| self.is_loose())
        else {
            return Wrench::ZERO;
        };
        let (whole, (own, own_spin)) = (&self.whole, body.undamping(dt));
        let (common, common_spin) = whole.undamping(dt);
        let swing = (body.velocity - whole.velocity) * whole.angular_damp.min(1.0 / dt);
        let linear = whole.gravity - body.gravity + own - common - swing;
        let [linear, angular] =
            [linear, own_spin - common_spin].map(|it| it * f32::from(it.length() > FAINT));
        body.tame(body.wrench_for(linear, angular))
    }

    /// Pushes two settled assemblies apart, so that `other` gains `velocity` on this one. The push
    /// goes through the centre of the lighter, which is then not set spinning.
    pub fn push_off(&mut self, other: &mut Self, velocity: Vec3) {
        let (way, speed) = velocity.normalize_and_length();
        let heft = |it: &Self| {
            if it.is_loose() {
                it.whole.mass
            } else {
                f32::INFINITY
            }
        };
        let (own, its) = (&self.whole, &other.whole);
        let between = its.pose.origin - own.pose.origin + its.center_of_mass - own.center_of_mass;
        let arms = match heft(self) < heft(other) {
            true => [Vec3::ZERO, -between],
            false => [between, Vec3::ZERO],
        };
        let give = |it: &Self, arm: Vec3| {
            let turn = arm.cross(way) * f32::from(it.is_loose());
            heft(it).recip() + turn.dot(it.whole.inverse_inertia * turn)
        };
        let impulse = way * (speed / (give(self, arms[0]) + give(other, arms[1])));
        self.strike(-impulse, arms[0]);
        other.strike(impulse, arms[1]);
    }

    fn strike(&mut self, impulse: Vec3, arm: Vec3) {
        let velocity = impulse / self.whole.mass;
        let spin = self.whole.inverse_inertia * arm.cross(impulse);
        if self.is_loose() && (velocity + spin).is_finite() {
            for index in 0..self.components.len() {
                let gain = velocity + spin.cross(self.arm(&self.components[index]));
                let body = &mut self.components[index].body;
                (body.velocity, body.spin) = (body.velocity + gain, body.spin + spin);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{assert_close, assert_near};

    /// 3 kg at the origin and 1 kg at x = 4, each of unit inertia. Their centre is at x = 1, and
    /// their inertia across the line is 1 + 1 + 3 + 9.
    fn dumbbell(velocity: Vec3) -> Assembly {
        let component = |mass, x, velocity| {
            let place = Pose::new(Mat3::IDENTITY, Vec3::X * x);
            let body = BodySnapshot {
                pose: place,
                mass,
                velocity,
                ..BodySnapshot::default()
            };
            Component {
                body,
                place,
                loose: true,
            }
        };
        let mut assembly = Assembly {
            components: vec![
                component(3.0, 0.0, Vec3::ZERO),
                component(1.0, 4.0, velocity),
            ],
            leader: Some(0),
            ..Assembly::default()
        };
        assembly.settle();
        assembly
    }

    #[test]
    fn a_glancing_capture_sets_both_turning_about_their_centre() {
        let assembly = dumbbell(Vec3::Y * 14.0);
        let [heavy, light] = [0, 1].map(|it| assembly.components[it].body);
        assert_close(light.spin, [0.0, 0.0, 3.0]);
        assert_close(heavy.velocity, [0.0, 3.5 - 3.0, 0.0]);
        assert_close(light.velocity, [0.0, 3.5 + 9.0, 0.0]);
    }

    #[test]
    fn the_leader_is_told_of_the_whole() {
        let assembly = dumbbell(Vec3::ZERO);
        let whole = assembly.laden(&assembly.components[0].body).unwrap();
        assert_near(whole.mass, 4.0, 1e-6);
        assert_close(whole.center_of_mass, Vec3::X);
        assert_close(whole.inverse_inertia.diagonal().recip(), [2.0, 14.0, 14.0]);
    }

    #[test]
    fn a_push_on_one_is_shared_so_that_both_keep_their_places() {
        let assembly = dumbbell(Vec3::ZERO);
        let shares: Vec<_> = assembly
            .share(1, Wrench::at(Vec3::Y * 14.0, Vec3::ZERO))
            .collect();
        assert_close(shares[0].force, [0.0, 1.5, 0.0]);
        assert_close(shares[1].force, [0.0, 12.5, 0.0]);
        assert_close(shares[1].torque, [0.0, 0.0, 3.0]);
    }

    #[test]
    fn a_lock_on_one_holds_the_whole() {
        let mut assembly = dumbbell(Vec3::Y * 14.0);
        assembly.components[1].body.inverse_inertia = Mat3::ZERO;
        assembly.settle();
        assert_close(assembly.components[0].body.spin, Vec3::ZERO);
        assert_close(assembly.components[0].body.velocity, [0.0, 3.5, 0.0]);
    }
}
