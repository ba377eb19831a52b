//! What each class's gizmo shows. Figures are drawn in m along the node's unscaled axes.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3};
use godot::prelude::*;
use pintle_core::body::{BodySnapshot, Pose, STANDARD_GRAVITY};
use pintle_core::devices::autopilot::Autopilot;
use pintle_core::devices::dock::{Capture, Dock};
use pintle_core::devices::force::{Force, ForceSettings};
use pintle_core::devices::pad::{Pad, PadSettings};
use pintle_core::devices::turret::{Aim, Turret, TurretSettings};
use pintle_core::ship::AnyDevice;

use super::order;
use super::pen::{Ink, Sketch, Stroke};
use crate::editor::review::{Ship, selected};
use crate::engine::ToCore;
use crate::runtime::{Context, member_of};
use crate::survey::Draft;

impl Sketch {
    /// The gizmo of `node`, which is on `ship` or is its body.
    pub fn of(cx: &Context, node: &Gd<Node3D>, ship: Option<&Ship>) -> Self {
        let pose = node.get_global_transform().to_core();
        let draft = ship.map(|ship| &*ship.draft);
        // Figures grow with the ship, so that they suit a drone and a cruiser alike.
        let size = draft
            .map_or(0.0, |draft| 0.5 * draft.ship.reach())
            .clamp(0.75, 100.0);
        // Every cage and outline at once would bury the hull.
        let is_bulky = node.is_class("ShipTurret") || node.is_class("ShipPart");
        let mut sketch = Self {
            on_top: match is_bulky {
                true => selected().contains(&node.clone().upcast()),
                false => ship.is_none_or(|ship| ship.is_selected),
            },
            ..Self::default()
        };
        let member = member_of(&node.clone().upcast());
        let mut figure = |device: &dyn AnyDevice| {
            if let Some(it) = device.of_kind::<Force>() {
                return force(&it.settings, &pose, draft.and_then(Draft::snapshot), size);
            }
            if let Some(it) = device.of_kind::<Pad>() {
                sketch.handle = Some(Vec3::NEG_Y * it.settings.hover_height);
                return vec![pad(&it.settings, size)];
            }
            if let Some(it) = device.of_kind::<Dock>() {
                return vec![port(&it.capture, size)];
            }
            if let Some(it) = device.of_kind::<Autopilot>() {
                return order::figure(it, &pose, draft, size);
            }
            match (device.class(), device.of_kind::<Turret>()) {
                (_, Some(it)) => vec![turret(&it.settings, size)],
                ("HoverDrive" | "ThrusterDrive", _) => vec![heading(Vec3::NEG_Z, size)],
                ("RocketEngine", _) => vec![heading(Vec3::Y, size)],
                ("ShipWeapon", _) => vec![muzzle(size)],
                _ => Vec::new(),
            }
        };
        let mass = draft
            .filter(|it| !it.ship.is_empty())
            .and_then(|it| it.mass);
        sketch.strokes = match &member {
            Some(member) => member.read(cx, &mut figure).unwrap_or_default(),
            None => mass.map_or_else(Vec::new, |it| {
                center_of_mass(it.center * pose.scale(), size)
            }),
        };
        sketch.outline = member.and_then(|it| it.behaviour.shape(cx)?.get_debug_mesh());

        let unscaled = pose.basis.inverse_or_zero() * pose.rotation;
        // Rounding would otherwise make every turn of the ship a new sketch.
        let unscaled = match unscaled.abs_diff_eq(Mat3::IDENTITY, 1e-4) {
            true => Mat3::IDENTITY,
            false => unscaled,
        };
        let is_off = node.get("enabled") == false.to_variant();
        sketch.handle = sketch.handle.map(|handle| unscaled * handle);
        sketch.strokes.retain_mut(|stroke| {
            stroke.transform(unscaled);
            if is_off {
                stroke.ink = Ink::Disabled;
            }
            !stroke.lines.is_empty() && stroke.lines.iter().all(|point| point.is_finite())
        });
        sketch
    }
}

/// An arrow is `size` long for a force that equals the weight, and grows with the square root.
fn force(
    settings: &ForceSettings,
    pose: &Pose,
    body: Option<BodySnapshot>,
    size: f32,
) -> Vec<Stroke> {
    // The node stands in for the body, so the lever starts from the centre of mass all the same.
    let center = body.map_or(Vec3::ZERO, |body| body.world_center() - pose.origin);
    let frame = BodySnapshot {
        pose: *pose,
        center_of_mass: center,
        ..BodySnapshot::default()
    };
    let inward = pose.rotation.transpose();
    let placed = settings.place(settings.output(1.0), &Pose::IDENTITY, &frame);
    let placed = placed.transformed(inward, 1.0);
    let point = inward * center + placed.lever;
    let scaled = |vector: Vec3, unit: f32| {
        let length = body.map_or(1.0, |body| {
            (vector.length() / (unit * body.mass * STANDARD_GRAVITY)).sqrt()
        });
        vector.normalize_or_zero() * size * length.clamp(0.4, 2.5)
    };

    let (mut push, mut twist) = (Stroke::new(Ink::Force), Stroke::new(Ink::Torque));
    let head = 0.15 * size;
    push.arrow(point, point + scaled(placed.force, 1.0), head);
    for axis in Vec3::AXES {
        push.line(point - axis * 0.3 * head, point + axis * 0.3 * head);
    }
    if point.length() > head {
        push.dashes(Vec3::ZERO, point);
    }
    twist.curl(point, 0.6 * scaled(placed.torque, size), head);
    vec![push, twist]
}

/// A line down to a ring where the ground will be, and dashes on to the end of the pad's reach.
fn pad(settings: &PadSettings, size: f32) -> Stroke {
    let mut stroke = Stroke::new(Ink::Pad);
    let ground = Vec3::NEG_Y * settings.hover_height;
    stroke.line(Vec3::ZERO, ground);
    stroke.dashes(ground, Vec3::NEG_Y * settings.reach());
    for (center, radius) in [(Vec3::ZERO, 0.1 * size), (ground, 0.25 * size)] {
        stroke.arc(0.0, TAU, |angle| center + Vec3::X.rotate_y(angle) * radius);
    }
    stroke
}

/// An arrow that clears the hull.
fn heading(direction: Vec3, size: f32) -> Stroke {
    let mut stroke = Stroke::new(Ink::Heading);
    stroke.arrow(Vec3::ZERO, direction * 2.5 * size, 0.3 * size);
    stroke
}

/// A ring of the capture distance with a notch at its top, and the cone of the capture angle.
fn port(capture: &Capture, size: f32) -> Stroke {
    let (mut stroke, radius) = (Stroke::new(Ink::Heading), capture.distance);
    let rim = |angle| (Vec3::NEG_Z * size).rotate_x(capture.angle).rotate_z(angle);
    stroke.arc(0.0, TAU, |angle| Vec3::X.rotate_z(angle) * radius);
    stroke.line(Vec3::Y * radius, Vec3::Y * 1.5 * radius);
    stroke.arc(0.0, TAU, rim);
    for quarter in [0.0, 0.25, 0.5, 0.75] {
        stroke.dashes(Vec3::ZERO, rim(quarter * TAU));
    }
    stroke.arrow(Vec3::ZERO, Vec3::NEG_Z * 1.3 * size, 0.15 * size);
    stroke
}

fn muzzle(size: f32) -> Stroke {
    let mut stroke = Stroke::new(Ink::Weapon);
    let radius = 0.04 * size;
    stroke.arc(0.0, TAU, |angle| Vec3::X.rotate_z(angle) * radius);
    stroke.dashes(Vec3::ZERO, Vec3::NEG_Z * size);
    stroke
}

/// The patch of sky that the barrels can point at.
fn turret(settings: &TurretSettings, size: f32) -> Stroke {
    let mut stroke = Stroke::new(Ink::Weapon);
    let point = |yaw, pitch| Aim { yaw, pitch }.rotation() * Vec3::NEG_Z * 0.6 * size;
    let rest = settings.limit(Aim::default());
    for pitch in [settings.min_pitch, rest.pitch, settings.max_pitch] {
        stroke.arc(settings.min_yaw, settings.max_yaw, |yaw| point(yaw, pitch));
    }
    for yaw in [settings.min_yaw, rest.yaw, settings.max_yaw] {
        stroke.arc(settings.min_pitch, settings.max_pitch, |pitch| {
            point(yaw, pitch)
        });
    }
    for yaw in [settings.min_yaw, settings.max_yaw] {
        for pitch in [settings.min_pitch, settings.max_pitch] {
            stroke.line(Vec3::ZERO, point(yaw, pitch));
        }
    }
    stroke.arrow(Vec3::ZERO, point(rest.yaw, rest.pitch), 0.08 * size);
    stroke
}

fn center_of_mass(center: Vec3, size: f32) -> Vec<Stroke> {
    let (mut ball, mut hoops) = (Stroke::new(Ink::Mass), Stroke::new(Ink::Contour));
    ball.ball(center, 0.1 * size);
    hoops.hoops(center, 0.1 * size);
    vec![ball, hoops]
}
