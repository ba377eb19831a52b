//! Keeping a turret's node turned to its aim.

use std::rc::Rc;

use glam::Mat3;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::turret::Aim;

use super::Turret;
use crate::later;
use crate::member::{Exposed, Member};
use crate::vectors::{self, ToCore};

/// How the node's transform relates to the turret's rest.
#[derive(Default)]
pub struct Swivel {
    /// The aim that the transform holds.
    pub posed: Aim,
    /// The last basis written, and the rest that it came from. Working the rest out afresh on
    /// every turn would let rounding build up.
    written: Option<(Basis, Mat3, Mat3)>,
}

impl Swivel {
    fn turn(&mut self, basis: Basis, aim: Aim) -> Basis {
        let (rest, scale) = match self.written {
            Some((written, rest, scale)) if written == basis => (rest, scale),
            _ => {
                let pose = Pose::new(basis.to_core(), glam::Vec3::ZERO);
                let rest = pose.rotation * self.posed.rotation().transpose();
                (rest, Mat3::from_diagonal(pose.scale()))
            }
        };
        let turned = vectors::basis(rest * aim.rotation() * scale);
        (self.posed, self.written) = (aim, Some((turned, rest, scale)));
        turned
    }
}

impl Member<Turret> {
    /// Queues turning the node, if it no longer shows the aim.
    pub fn show_aim(self: &Rc<Self>) {
        let turret = self.role.borrow();
        if turret.swivel.posed == turret.state.aim || self.link.rig().is_none() {
            return;
        }
        let member = Rc::clone(self);
        later::run(move || {
            if let Some(mut node) = member.link.node() {
                let aim = member.role.borrow().state.aim;
                let basis = member.role.borrow_mut().swivel.turn(node.get_basis(), aim);
                node.set_basis(basis);
            }
        });
    }
}

impl Exposed for Aim {
    type Godot = Vector2;

    fn expose(&self) -> Vector2 {
        Vector2::new(self.yaw, self.pitch)
    }

    fn accept(value: Vector2) -> Result<Self, String> {
        Ok(Self {
            yaw: f32::accept(value.x.into())?,
            pitch: f32::accept(value.y.into())?,
        })
    }
}
