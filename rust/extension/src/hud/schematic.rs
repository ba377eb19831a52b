//! The picture of a ship's parts, redrawn only when they or their colours change.

use std::rc::{Rc, Weak};

use glam::Mat3;
use godot::classes::control::{LayoutPreset, SizeFlags};
use godot::classes::{Control, MeshInstance2D};
use godot::prelude::*;

use super::drawing::Drawing;
use super::outline::Plane;
use super::style::Style;
use super::view::add;
use crate::damage::section::Section;
use crate::member::Link;
use crate::rig::Rig;

/// How many shades of health there are. Slow repair would otherwise redraw without end.
const SHADES: f64 = 32.0;

pub struct Schematic {
    frame: Gd<Control>,
    picture: Gd<MeshInstance2D>,
    /// The rig, revision and view that `drawing` is of.
    subject: Option<(Weak<Rig>, u64, Plane)>,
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
    pub fn show(&mut self, rig: Option<&Rc<Rig>>, style: &Style) -> bool {
        let rig = rig.filter(|rig| !rig.crew.structure.parts.all().is_empty());
        self.frame.set_visible(rig.is_some());
        let Some(rig) = rig else {
            self.forget();
            return false;
        };
        let (weak, revision, plane) = (
            Rc::downgrade(rig),
            rig.crew.structure.revision(),
            plane(rig),
        );
        let is_current = |(of, at, from): &(Weak<Rig>, u64, Plane)| {
            of.ptr_eq(&weak) && *at == revision && *from == plane
        };
        if !self.subject.as_ref().is_some_and(is_current) {
            self.subject = Some((weak, revision, plane));
            self.drawing = Drawing::new(rig, &plane, style.em);
            self.frame.set_custom_minimum_size(self.drawing.size);
            self.shades.clear();
        }

        let shades = self
            .drawing
            .sections
            .iter()
            .map(|it| it.as_ref().map(shade));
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
fn shade(section: &Section) -> u8 {
    section.vitals(|vitals| (SHADES * vitals.health.level() / vitals.health.max).ceil() as u8)
}

/// The view that has the ship's nose at the top: from above, or a rocket from the side.
fn plane(rig: &Rig) -> Plane {
    let crew = &rig.crew;
    let axes = |link: &Link| link.mount().rotation;
    let hover = crew.hovers.all().first().map(|it| axes(&it.link));
    let level = hover.or_else(|| crew.thrusters.roster.all().first().map(|it| axes(&it.link)));
    let upright = crew.rockets.all().first().map(|it| axes(&it.link));
    let (right, down) = match (level, upright) {
        (None, Some(axes)) => (axes.x_axis, -axes.y_axis),
        (level, _) => {
            let axes = level.unwrap_or(Mat3::IDENTITY);
            (axes.x_axis, axes.z_axis)
        }
    };
    Plane { right, down }
}
