//! The picture of a ship's parts, redrawn only when they or their colours change.

use std::rc::Rc;

use glam::Mat3;
use godot::classes::control::{LayoutPreset, SizeFlags};
use godot::classes::{Control, MeshInstance2D};
use godot::prelude::*;
use pintle_core::damage::Health;
use pintle_core::devices::hover::Hover;
use pintle_core::devices::part::Part;
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::thruster::Thruster;
use pintle_core::ship::{Device, Id, Ship};

use super::drawing::Drawing;
use super::outline::Plane;
use super::style::Style;
use super::view::add;
use crate::runtime::{Context, Rig};
use crate::scan;

/// How many shades of health there are. Slow repair would otherwise redraw without end.
const SHADES: f64 = 32.0;

pub struct Schematic {
    frame: Gd<Control>,
    picture: Gd<MeshInstance2D>,
    /// The rig, revision and view that `drawing` is of.
    subject: Option<(Id, u64, Plane)>,
    drawing: Drawing,
    /// The shade that each of the drawing's sections has in the picture.
    shades: Vec<Option<u8>>,
}

impl Schematic {
    pub fn new(mut frame: Gd<Control>) -> Self {
        frame.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut center: Gd<Control> = add(&frame, "Center");
        center.set_anchors_preset(LayoutPreset::CENTER);
        let mut picture = MeshInstance2D::new_alloc();
        picture.set_name("Picture");
        center.add_child(&picture);
        Self {
            frame,
            picture,
            subject: None,
            drawing: Drawing::default(),
            shades: Vec::new(),
        }
    }

    /// Lets go of the ship, so that the next one is drawn afresh.
    pub fn forget(&mut self) {
        (self.subject, self.drawing) = (None, Drawing::default());
    }

    /// Shows the parts on `rig`, and returns whether it has any.
    pub fn show(&mut self, cx: &Context, rig: Option<&Rc<Rig>>, style: &Style) -> bool {
        let rig = rig.filter(|rig| !rig.ship.get(cx).rack::<Part>().is_empty());
        self.frame.set_visible(rig.is_some());
        let Some(rig) = rig else {
            self.forget();
            return false;
        };
        let (scan, ship) = (scan::current(cx, rig), rig.ship.get(cx));
        let subject = (rig.id, rig.revision.get(), plane(&ship));
        if self.subject.replace(subject) != Some(subject) {
            self.drawing = Drawing::new(&ship, &scan, &subject.2, style.em);
            self.frame.set_custom_minimum_size(self.drawing.size);
            self.shades.clear();
        }

        let shades = self
            .drawing
            .sections
            .iter()
            .map(|it| ship.health((*it)?).map(shade));
        if !shades.clone().eq(self.shades.iter().copied()) {
            self.shades = shades.collect();
            let palette = &style.palette;
            let fill = |shade: &Option<u8>| {
                shade.map_or(palette.caption, |it| palette.health(f64::from(it) / SHADES))
            };
            let fills: Vec<_> = self.shades.iter().map(fill).collect();
            self.picture
                .set_mesh(&self.drawing.mesh(&fills, palette.outline));
        }
        true
    }
}

/// From 0, which is only for the destroyed, to [`SHADES`].
fn shade(health: &Health) -> u8 {
    (SHADES * health.level() / health.max).ceil() as u8
}

/// The view that has the ship's nose at the top: from above, or a rocket from the side.
fn plane(ship: &Ship) -> Plane {
    fn axes<D: Device>(ship: &Ship) -> Option<Mat3> {
        Some(ship.rack::<D>().all().first()?.fitting.mount.rotation)
    }
    let (level, upright) = (
        axes::<Hover>(ship).or(axes::<Thruster>(ship)),
        axes::<Rocket>(ship),
    );
    let (right, down) = match (level, upright) {
        (None, Some(axes)) => (axes.x_axis, -axes.y_axis),
        (level, _) => {
            let axes = level.unwrap_or(Mat3::IDENTITY);
            (axes.x_axis, axes.z_axis)
        }
    };
    Plane { right, down }
}
