//! The HoverPad class.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use pintle_core::pad::PadMode;

use super::{Hit, Pad};
use crate::member::{notify, ship_node};
use crate::vectors::vector3;

ship_node! {
    /// Holds the [RigidBody3D] above at a height over the ground that lies along this node's −Y.
    ///
    /// Put one under each corner and set [member hover_height]. The pads share the weight by their
    /// positions, at any mass, follow moving platforms and press on loose ground. To drive the
    /// craft, add a [HoverDrive] with [constant HoverDrive.LIFT_PADS].
    pub struct HoverPad(Pad), switchable {
        /// The distance from this node to the ground at rest, in m. The pad reaches 1.5 times as far.
        #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "m"))]
        hover_height: f64 => settings.hover_height,
        /// Whether the pad pushes steadily, or only as its sheets hit the ground.
        #[export(enum = (Smooth, Sheets))]
        mode: i64 => settings.mode,
        /// The physics layers that count as ground. The pad's own body never does.
        #[export(flags_3d_physics)]
        collision_mask: u32 => collision_mask,

        /// The sheets sent per second. More of them give a smaller, quicker bob. In
        /// [constant MODE_SMOOTH] the sheets are only seen and heard.
        #[export_group(name = "Sheets")]
        #[export(range = (1.0, 60.0, 0.1, or_greater, suffix = "/s"))]
        sheet_rate: f64 => settings.sheet_rate,
        /// How fast a sheet travels away from the pad, in m/s.
        #[export(range = (0.1, 50.0, 0.1, or_greater, suffix = "m/s"))]
        sheet_speed: f64 => settings.sheet_speed,
        /// How much a sheet's reach varies either side of [member hover_height], as a share of it.
        #[export(range = (0.0, 0.5, 0.01))]
        reach_variation: f64 => settings.reach_variation,
        /// Picks the sequence of reaches: the same seed gives the same ride. The pads of one body
        /// draw different sequences from the same seed.
        #[export]
        random_seed: i64 => settings.random_seed,
    }
}

#[godot_api]
impl INode3D for HoverPad {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }
}

#[godot_api]
impl HoverPad {
    /// Pushes with the average of the sheets: a steady ride, and a body that can sleep.
    #[constant]
    const MODE_SMOOTH: i64 = PadMode::Smooth as i64;
    /// Pushes only as sheets hit the ground, so the body bobs.
    #[constant]
    const MODE_SHEETS: i64 = PadMode::Sheets as i64;

    /// A sheet has hit the ground, in either mode. The point and the normal are in world space.
    #[signal]
    fn sheet_hit(point: Vector3, normal: Vector3);

    /// Whether there was ground within 1.5 times [member hover_height] in the last step.
    #[func]
    fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// The distance to the ground along this node's −Y, in m, or `INF` while not grounded.
    #[func]
    fn get_ground_distance(&self) -> f32 {
        self.ground()
            .map_or(f32::INFINITY, |hit| hit.contact.distance)
    }

    /// The ground's normal in world axes, or zero while not grounded.
    #[func]
    fn get_ground_normal(&self) -> Vector3 {
        self.ground()
            .map_or(Vector3::ZERO, |hit| vector3(hit.contact.normal))
    }

    /// The ground, or `null` while not grounded. As with a [RayCast3D], it may be a [GridMap] or
    /// a [CSGShape3D] as well as a body.
    #[func]
    fn get_collider(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.ground()?.collider?.id()).ok()
    }

    /// The sheets in flight, oldest first. Each is `{distance, reach}`: how far along this node's
    /// −Y it has travelled and where it will expire, both in m.
    #[func]
    fn get_sheets(&self) -> Array<VarDictionary> {
        let pad = self.member.role.borrow();
        let sheets = pad.sheets.in_flight.iter();
        sheets
            .map(|sheet| vdict! { "distance" => sheet.distance, "reach" => sheet.reach })
            .collect()
    }
}

impl HoverPad {
    fn ground(&self) -> Option<Hit> {
        self.member.role.borrow().ground()
    }
}
