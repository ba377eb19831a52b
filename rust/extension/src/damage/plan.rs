//! Where a ship's hull and parts are, for those that draw it or aim at it.

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::Shape3D;
use godot::prelude::*;

use super::Structure;
use super::section::Section;

/// The hull or one part, in the body's space.
pub struct Piece {
    /// `None` is a hull with no ModularShip.
    pub section: Option<Section>,
    pub origin: Vec3,
    pub shapes: Vec<(Gd<Shape3D>, Transform3D)>,
}

impl Structure {
    /// Changes whenever [`Self::plan`] may have.
    pub fn revision(&self) -> u64 {
        self.layout.borrow().revision
    }

    /// The centre of the remaining shape that is nearest the body's origin.
    pub fn innermost(&self) -> Option<Vec3> {
        self.layout.borrow().shapes.innermost
    }

    /// The hull and then each part, destroyed or not, as of the last survey.
    pub fn plan(&self) -> Vec<Piece> {
        let layout = self.layout.borrow();
        let mut owned: HashMap<_, Vec<_>> = HashMap::new();
        for holder in layout.shapes.holders().filter(|holder| holder.enabled) {
            let shapes = holder.shapes.iter().cloned();
            owned
                .entry(holder.part.as_ref().map(Rc::as_ptr))
                .or_default()
                .extend(shapes.map(|shape| (shape, holder.transform)));
        }
        let hull = Piece {
            section: self.hull().map(Section::Hull),
            origin: Vec3::ZERO,
            shapes: owned.remove(&None).unwrap_or_default(),
        };
        let parts = layout.parts.iter().map(|(part, origin)| Piece {
            section: Some(Section::Part(Rc::clone(part))),
            origin: *origin,
            shapes: owned.remove(&Some(Rc::as_ptr(part))).unwrap_or_default(),
        });
        std::iter::once(hull).chain(parts).collect()
    }
}
