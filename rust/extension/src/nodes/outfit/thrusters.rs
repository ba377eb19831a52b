//! A balanced set of thrusters for a drive's ship.

use fnv::{FnvHashMap, FnvHashSet};
use godot::classes::packed_scene::GenEditState;
use godot::classes::{Engine, ProjectSettings, ResourceLoader, RigidBody3D};
use godot::prelude::*;
use pintle_core::damage::LARGEST;
use pintle_core::design::{Convex, nozzles};
use pintle_core::devices::force::Force;
use pintle_core::devices::part::Part;
use pintle_core::ship::{Device, Id};

use super::parts::within;
use super::plan::check_open;
use super::{Plan, meshes};
use crate::damage::lading::own_figures;
use crate::damage::separation::carried;
use crate::engine::{ToCore, basis, body_above, find, id_of, vector3};
use crate::runtime::Context;
use crate::scan::Scan;

/// In m/s².
pub const USUAL_ACCELERATION: f64 = 20.0;

/// The most that can be asked for, in m/s².
const HARDEST: f64 = 1e4;

/// Holds a thruster's place in the set, so that it is known again under any name.
const PLACE: &str = "_pintle_thruster";

const FLAME: &str = "res://addons/pintle/effects/flame.tscn";

/// The thrusters for the ship of `drive`, or why there can be none.
pub fn plan_thrusters(
    cx: &mut Context,
    drive: Id,
    acceleration: f64,
    flames: bool,
) -> Result<Plan, String> {
    if !(acceleration > 0.0 && acceleration <= HARDEST) {
        return Err(format!(
            "acceleration must be above 0 and at most {HARDEST}, not {acceleration}"
        ));
    }
    let flame = cx.outside(|| flames.then(load_flame).flatten());
    let no_body = "it has no RigidBody3D above it to fit thrusters to";
    let node = find::<Node>(drive).ok_or(no_body)?;
    let body = body_above(&node).ok_or(no_body)?;
    let rigid = body.clone().try_cast::<RigidBody3D>().or(Err(no_body))?;
    let scan = Scan::read(cx, &body, &Scan::default(), &FnvHashSet::default());
    let mut ship = scan.copy_ship(cx, &body);
    ship.plumb();
    let mut load = ship.unladen(&own_figures(&rigid).unwrap_or_default());
    load.add_tanks(ship.tanks_aboard());
    let (center, axes) = (
        load.center(),
        carried(drive, id_of(&body)).to_core().rotation,
    );

    let is_aboard = |part| ship.get::<Part>(part).is_some_and(|it| !it.health.down);
    let (mut shapes, mut holders) = (Vec::new(), Vec::new());
    for collider in (scan.colliders.iter()).filter(|it| it.part.is_none_or(is_aboard)) {
        for (shape, at) in collider.placed() {
            let place = |it: Vector3| axes.transpose() * ((at * it).to_core() - center);
            shapes.extend(meshes::outline(shape, place));
            holders.resize(shapes.len(), collider.part.unwrap_or(drive));
        }
    }
    let set = nozzles::balanced(&shapes, load.mass(), acceleration as f32, gravity(&rigid));
    let is_sound = |it: &nozzles::Nozzle| f64::from((it.force + it.position).length()) < LARGEST;
    if !set.iter().all(is_sound) {
        return Err("its ship is too large or too heavy to fit thrusters to".into());
    }
    let forces = scan.devices.iter().filter(|it| it.class == Force::CLASS);
    let forces = forces.filter_map(|it| find::<Node>(it.id).filter(|it| it.has_meta(PLACE)));
    let known: FnvHashMap<_, _> = forces
        .map(|it| (it.get_meta(PLACE).to_string(), it))
        .collect();
    let holder_of =
        |it: &nozzles::Nozzle| *it.shape.and_then(|it| holders.get(it)).unwrap_or(&drive);
    set.iter().try_for_each(|it| check_open(holder_of(it)))?;

    let mut plan = Plan::beside(&node, &body.clone().upcast());
    let strongest = set.iter().map(|it| it.force.length()).fold(0.0, f32::max);
    for nozzle in &set {
        let origin = vector3(center + axes * nozzle.position);
        let frame = Transform3D::new(basis(axes), origin);
        let local = |parent| within(carried(parent, id_of(&body)), frame);
        let force = vector3(nozzle.force).to_variant();
        if let Some(known) = known.get(&nozzle.name) {
            let (id, parent) = (id_of(known), known.get_parent().as_ref().map(id_of));
            plan.set(id, "transform", local(parent.unwrap_or(drive)).to_variant());
            plan.set(id, "force", force);
            plan.outcome.push(id);
        } else if let Some(mut made) = plan.make(Force::CLASS, &nozzle.name, holder_of(nozzle)) {
            made.set_transform(local(holder_of(nozzle)));
            made.set_meta(PLACE, &nozzle.name.to_variant());
            made.set("allocated", &true.to_variant());
            made.set("force", &force);
            plan.outcome.push(id_of(&made));
            let length = 0.5 * span(&shapes) * nozzle.force.length() / strongest;
            if let Some(flame) = flame.as_ref().and_then(|it| light(it, length)) {
                plan.add(&flame, "Flame", id_of(&made));
            }
        }
    }
    Ok(plan)
}

/// In m/s².
fn gravity(body: &Gd<RigidBody3D>) -> f32 {
    let usual = ProjectSettings::singleton().get_setting("physics/3d/default_gravity");
    (usual.try_to_relaxed::<f32>().unwrap_or_default() * body.get_gravity_scale()).abs()
}

/// The ship's longest side, in m.
fn span(shapes: &[Convex]) -> f32 {
    let bounds = shapes.iter().map(Convex::bounds);
    let bounds = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    bounds.map_or(1.0, |(low, high)| (high - low).max_element())
}

/// An export may have left the effects out.
fn load_flame() -> Option<Gd<PackedScene>> {
    (ResourceLoader::singleton().exists(FLAME)).then(|| try_load(FLAME).ok())?
}

fn light(scene: &Gd<PackedScene>, length: f32) -> Option<Gd<Node3D>> {
    let state = match Engine::singleton().is_editor_hint() {
        true => GenEditState::INSTANCE,
        false => GenEditState::DISABLED,
    };
    let mut flame = scene.instantiate_ex().edit_state(state).done()?;
    flame.set("length", &length.to_variant());
    flame.set("radius", &(0.1 * length).to_variant());
    flame.try_cast().ok()
}
