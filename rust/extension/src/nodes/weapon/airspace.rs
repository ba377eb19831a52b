//! The shots in flight.
//!
//! They are kept by the parent of the ship that fired them, so they outlive that ship but not the level.

use std::collections::BTreeMap;

use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, IMultiMeshInstance3D, MultiMeshInstance3D};
use godot::prelude::*;
use pintle_core::devices::weapon::Shot;
use pintle_core::ship::{Id, RayHit};

use super::tracers::Tracers;
use crate::damage::apply_hit;
use crate::engine::{Rays, find, id_of, space_of, vector3};
use crate::runtime::{Context, Guarded, Rig, Service, observe};

/// A shot, and where it came from.
pub struct Fired {
    pub shot: Shot,
    pub weapon: Id,
    pub body: Id,
}

impl Fired {
    /// Flies for a step, and queues what follows from a hit.
    fn advance(&mut self, cx: &Context, rays: &mut Rays, dt: f32) -> Option<()> {
        let RayHit {
            collider,
            shape,
            point,
            ..
        } = self.shot.advance(rays, dt)?;
        let (damage, collider) = self.shot.damage.zip(collider)?;
        let team = || Rig::find(cx, collider)?.ship.get(cx).team();
        if self
            .shot
            .spared_team
            .is_some_and(|spared| team() == Some(spared))
        {
            return None;
        }
        let (source, weapon) = (find::<Object>(self.body).to_variant(), self.weapon);
        apply_hit(cx, (collider, shape.into()), damage.into(), source);
        // A handler of the damage may have freed the collider.
        cx.queue(move |cx| {
            cx.emit(
                weapon,
                "hit",
                vslice![find::<Object>(collider), vector3(point)],
            )
        });
        Some(())
    }
}

/// The shots beneath one node.
#[derive(Default)]
struct Airspace {
    /// The internal child that draws them.
    view: Option<Id>,
    shots: Vec<Fired>,
}

/// Every airspace, by its node.
#[derive(Default)]
pub struct Airspaces(Guarded<BTreeMap<Id, Airspace>>);

impl Service for Airspaces {
    fn step(&self, cx: &mut Context, dt: f32) {
        for Airspace { view, shots } in self
            .0
            .get_mut(cx)
            .values_mut()
            .filter(|it| !it.shots.is_empty())
        {
            let view = view.and_then(find::<Node3D>).filter(|it| it.can_process());
            if let Some(mut space) = view.and_then(|view| space_of(&view)) {
                let rays = &mut Rays {
                    space: &mut space,
                    query: &mut cx.query(),
                };
                shots.retain_mut(|fired| {
                    fired.advance(cx, rays, dt);
                    !fired.shot.flight.has_faded(2.0 * dt)
                });
            }
        }
    }
}

impl Airspaces {
    /// Takes over a shot from a ship's step, and flies its first.
    pub fn launch(&self, cx: &Context, rig: &Rig, mut fired: Fired) -> Option<()> {
        let body = &rig.body()?.node;
        let (parent, mut space) = body.get_parent().as_ref().map(id_of).zip(space_of(body))?;
        fired.advance(
            cx,
            &mut Rays {
                space: &mut space,
                query: &mut cx.query(),
            },
            rig.dt(),
        );
        let mut all = self.0.get_mut(cx);
        let shots = &mut all.entry(parent).or_default().shots;
        if shots.is_empty() {
            cx.queue(move |cx| _ = cx.service::<Self>().show(cx, parent));
        }
        shots.push(fired);
        Some(())
    }

    /// Where the projectiles of one weapon are.
    pub fn positions(&self, cx: &Context, weapon: Id) -> PackedVector3Array {
        let all = self.0.get(cx);
        let own = all
            .values()
            .flat_map(|it| &it.shots)
            .filter(|it| it.weapon == weapon);
        own.filter_map(|it| it.shot.flight.position().map(vector3))
            .collect()
    }

    /// Makes sure that an airspace is drawn.
    fn show(&self, cx: &mut Context, airspace: Id) -> Option<()> {
        let Some(mut parent) = find::<Node>(airspace).filter(|it| it.is_inside_tree()) else {
            return self.0.get_mut(cx).remove(&airspace).map(drop);
        };
        let known = parent.try_get_node_as::<PintleShots>(NAME);
        let mut view = known
            .clone()
            .unwrap_or_else(|| PintleShots::create(airspace));
        self.0
            .get_mut(cx)
            .get_mut(&airspace)
            .into_iter()
            .for_each(|it| it.view = Some(id_of(&view)));
        view.set_process(true);
        if known.is_none() {
            cx.outside(|| {
                parent
                    .add_child_ex(&view)
                    .internal(InternalMode::BACK)
                    .done()
            });
        }
        Some(())
    }
}

const NAME: &str = "PintleShots";

/// The internal node that draws an airspace's shots, and stops while there are none.
#[derive(GodotClass)]
#[class(internal, no_init, base = MultiMeshInstance3D)]
pub struct PintleShots {
    airspace: Id,
    tracers: Tracers,
    base: Base<MultiMeshInstance3D>,
}

impl PintleShots {
    fn create(airspace: Id) -> Gd<Self> {
        let tracers = Tracers::new();
        let multimesh = tracers.multimesh();
        let mut node = Gd::from_init_fn(|base| Self {
            airspace,
            tracers,
            base,
        });
        node.set_name(NAME);
        node.set_multimesh(&multimesh);
        node.set_material_override(&Tracers::material());
        node.set_as_top_level(true);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node
    }
}

#[godot_api]
impl IMultiMeshInstance3D for PintleShots {
    fn process(&mut self, _: f64) {
        // Shots are a step ahead of the bodies, which interpolation draws up to a step late.
        let steps = match self.base().get_tree().is_physics_interpolation_enabled() {
            true => 2.0 - Engine::singleton().get_physics_interpolation_fraction(),
            false => 1.0,
        };
        let lag = steps * self.base().get_physics_process_delta_time();
        let is_empty = observe(|cx| {
            let airspaces = cx.service::<Airspaces>();
            let all = airspaces.0.get(cx);
            let shots = all.get(&self.airspace).map_or(&[][..], |it| &it.shots);
            self.tracers
                .draw(shots.iter().map(|it| &it.shot), lag as f32);
            shots.is_empty()
        });
        if is_empty {
            self.base_mut().set_process(false);
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::EXIT_TREE {
            observe(|cx| {
                cx.service::<Airspaces>()
                    .0
                    .get_mut(cx)
                    .remove(&self.airspace)
            });
        }
    }
}
