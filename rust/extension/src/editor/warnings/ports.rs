//! Warnings about docking ports.

use glam::Vec3;
use pintle_core::devices::dock::Dock;
use pintle_core::ship::Id;

use crate::survey::Draft;

/// A port is looked at from this many m in front of it, and as far behind.
const STEP: f32 = 0.25;

/// The warning for a port whose front is in its own hull, while its back is not.
pub fn backward(port: Id, draft: &Draft) -> Option<String> {
    let mount = draft.ship.get::<Dock>(port)?.fitting.mount;
    let is_inside = |side: f32| {
        let point = mount.origin + mount.rotation * Vec3::Z * side * STEP;
        draft.ship.solids().any(|it| it.distance(point) == 0.0)
    };
    (is_inside(-1.0) && !is_inside(1.0)).then(|| {
        "This port faces into its own hull, so no ship can reach it.\n\
         Turn it so that its -Z points outward."
            .to_owned()
    })
}
