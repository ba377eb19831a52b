//! The internal node by which a level has its shots.

use godot::classes::Engine;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use pintle_core::ship::Id;

use super::airspace::Airspaces;
use super::tracers::Tracers;
use crate::runtime::observe;

pub const NAME: &str = "PintleShots";

/// After any script that moves the level.
const PRIORITY: i32 = 1_000_000;

/// It hears of the level's moves when the bodies do, and draws the shots while there are any.
#[derive(GodotClass)]
#[class(internal, no_init, base = Node3D)]
pub struct PintleShots {
    level: Id,
    tracers: Tracers,
    base: Base<Node3D>,
}

impl PintleShots {
    pub fn create(level: Id) -> Gd<Self> {
        let tracers = Tracers::new();
        let meshes = tracers.nodes();
        let mut node = Gd::from_init_fn(|base| Self {
            level,
            tracers,
            base,
        });
        node.set_name(NAME);
        node.set_notify_transform(true);
        node.set_process_priority(PRIORITY);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        for meshes in meshes {
            (node.add_child_ex(&meshes).internal(InternalMode::BACK)).done();
        }
        node
    }
}

#[godot_api]
impl INode3D for PintleShots {
    fn process(&mut self, _: f64) {
        // Shots are a step ahead of the bodies, which interpolation draws up to a step late.
        let steps = match self.base().get_tree().is_physics_interpolation_enabled() {
            true => 2.0 - Engine::singleton().get_physics_interpolation_fraction(),
            false => 1.0,
        };
        let lag = (steps * self.base().get_physics_process_delta_time()) as f32;
        let any = observe(|cx| {
            let airspaces = cx.service::<Airspaces>();
            airspaces.draw(cx, self.level, &mut self.tracers, lag)
        });
        if !any {
            self.base_mut().set_process(false);
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::TRANSFORM_CHANGED => {
                observe(|cx| cx.service::<Airspaces>().settle(cx, self.level));
            }
            Node3DNotification::EXIT_TREE => {
                drop(observe(|cx| {
                    cx.service::<Airspaces>().close(cx, self.level)
                }));
            }
            _ => {}
        }
    }
}
