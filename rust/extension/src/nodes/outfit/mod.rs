//! Fitting a ship out: parts for its model, and thrusters for its drive.
//!
//! Each job reads the ship and makes a [`Plan`], which a script's call carries out at once and the
//! editor through its undo history.

mod meshes;
mod parts;
mod plan;
mod share;
mod standing;
mod thrusters;

use godot::classes::{PhysicsBody3D, RigidBody3D, StaticBody3D};
use godot::prelude::*;

pub use parts::plan_parts;
#[cfg(feature = "editor")]
pub use parts::shared_mass;
pub use plan::Plan;
pub use thrusters::{USUAL_ACCELERATION, plan_thrusters};

use super::{ForceNode, ModularShip, ShipPart, ThrusterDrive, call, refuse_thread};
use crate::engine::{body_above, id_of, object_argument};
use crate::runtime::enter;

#[godot_api(secondary)]
impl ModularShip {
    /// Gives each mesh of [param model] a [ShipPart] of its name with a convex shape, and returns
    /// those parts. The model is a body, or a [Node3D] beneath one, such as an imported scene. It is
    /// left as it is: the parts go into a node called `Parts` on the body, nested as the meshes are.
    ///
    /// They share the ship's mass by volume, and a body that has no [ModularShip] is given one. A
    /// second call brings the shapes up to date, and adds parts for new meshes. With no body or no
    /// mesh it logs an error and changes nothing.
    ///
    /// In the editor, select the model and choose [b]Ship > Make Parts from Model[/b].
    #[func]
    fn make_parts(model: Variant) -> Array<Gd<ShipPart>> {
        let model = object_argument::<Node3D>(&model)
            .and_then(|it| it.ok_or_else(|| "is null".into()))
            .map_err(|cause| format!("the model {cause}"));
        if !godot::init::is_main_thread() && model.as_ref().is_ok_and(|it| it.is_inside_tree()) {
            refuse_thread("ModularShip");
            return Array::new();
        }
        enter(|cx| match model.and_then(|it| plan_parts(cx, &it)) {
            Ok(plan) => plan.carry_out(cx),
            Err(cause) => {
                cx.error(format!(
                    "ModularShip.make_parts: {cause}. Nothing was changed."
                ));
                Array::new()
            }
        })
    }
}

#[godot_api(secondary)]
impl ThrusterDrive {
    /// Gives the ship sixteen thrusters, balanced about its centre of mass, and returns them. They
    /// give [param acceleration] m/s² forward and half of that every other way, on top of holding
    /// the ship's weight under the project's gravity. With [param flames], each new one has a flame.
    ///
    /// Each stands on the ship's shapes, beneath the [ShipPart] that it is on, or else beneath this
    /// node. A second call moves and sizes the same thrusters again, and leaves your own alone.
    ///
    /// In the editor, choose [b]Ship > Fit Thrusters[/b].
    #[func(gd_self)]
    fn fit_thrusters(
        this: Gd<Self>,
        #[opt(default = USUAL_ACCELERATION)] acceleration: f64,
        #[opt(default = true)] flames: bool,
    ) -> Array<Gd<ForceNode>> {
        let fitted = call(&this, |cx, drive| {
            let plan = plan_thrusters(cx, drive.id, acceleration, flames);
            let plan = plan.inspect_err(|cause| drive.refuse(cx, cause)).ok()?;
            Some(plan.carry_out(cx))
        });
        fitted.flatten().unwrap_or_default()
    }
}

/// A warning, if the ship carries a static body that it collides with. Importing a mesh whose name
/// ends in `-col` or `-convcol` makes one.
pub fn blocked_from_within(body: &Gd<PhysicsBody3D>) -> Option<String> {
    let rigid = body.clone().try_cast::<RigidBody3D>().ok()?;
    let search = rigid.find_children_ex("*").type_("StaticBody3D");
    let found = search.owned(false).done();
    let blocks = |it: &Gd<StaticBody3D>| {
        let is_solid = |&owner: &i32| {
            it.shape_owner_get_shape_count(owner as u32) > 0
                && !it.is_shape_owner_disabled(owner as u32)
        };
        it.get_collision_layer() & rigid.get_collision_mask() != 0
            && body_above(it).is_some_and(|it| id_of(&it) == id_of(body))
            && it.get_shape_owners().as_slice().iter().any(is_solid)
    };
    let mut carried = found.iter_shared().filter_map(|it| it.try_cast().ok());
    let obstacle = carried.find(blocks)?;
    Some(format!(
        "The ship collides with its own static body \"{}\", which will push it away without end.\n\
         If that was imported, take \"-col\" or \"-convcol\" off the mesh's name, or switch off Nodes > \
         Use Name Suffixes in the Import dock, and use Ship > Make Parts from Model. Otherwise move it \
         to a layer outside the ship's Collision Mask.",
        rigid.get_path_to(&obstacle)
    ))
}
