//! Pintle's nodes for Godot: views of the core's ships.
//!
//! Each module imports only those before it in this list, and the last three none of each other:
//! `engine`, `runtime`, `scan`, `damage`, `docking`, `nodes`, `files`, `survey`, then `net`, `hud` and
//! `editor`.

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]

mod damage;
mod docking;
#[cfg(feature = "editor")]
mod editor;
mod engine;
mod files;
#[cfg(feature = "count-heap")]
mod heap;
mod hud;
mod net;
mod nodes;
mod runtime;
mod scan;
mod survey;

#[expect(unsafe_code, reason = "Godot's entry point is an unsafe trait")]
mod entry {
    use godot::init::InitStage;
    use godot::prelude::*;

    use crate::nodes::{self, register};
    use crate::{hud, net, runtime};

    struct Pintle;

    // SAFETY: the hooks only add to the classes that godot-rust has registered, and drop our own data.
    #[gdextension]
    unsafe impl ExtensionLibrary for Pintle {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                runtime::set_classes(vec![
                    register::<nodes::ForceNode>(),
                    register::<nodes::HoverDrive>(),
                    register::<nodes::HoverPad>(),
                    register::<nodes::ModularShip>(),
                    register::<nodes::PilotSeat>(),
                    register::<nodes::PropellantTank>(),
                    register::<nodes::RocketEngine>(),
                    register::<nodes::ShipAutopilot>(),
                    register::<nodes::ShipDock>(),
                    register::<nodes::ShipPart>(),
                    register::<nodes::ShipTurret>(),
                    register::<nodes::ShipWeapon>(),
                    register::<nodes::ThrusterDrive>(),
                    register::<net::ShipReplicator>(),
                ]);
                hud::register();
            }
            #[cfg(feature = "editor")]
            if stage == InitStage::Editor {
                crate::engine::accessors::publish_help();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                runtime::shut_down();
            }
        }
    }
}
