//! Designs that a server sends its clients, of ships that they must build by themselves.

use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::formats::template::{self, Warnings};
use pintle_core::ship::Id;

use super::allowance::Allowance;
use super::models::Models;
use super::{assembly, survey};
use crate::engine::find;
use crate::runtime::Context;

/// The design of a body, as far as a template carries it.
pub fn describe(cx: &mut Context, body: Id) -> Option<String> {
    find::<RigidBody3D>(body)?;
    let warnings = &mut Warnings::default();
    template::write(&survey::survey(cx, body, warnings), warnings).ok()
}

/// The ship of such a design, or why there is none.
pub fn rebuild(text: &str) -> Result<Gd<RigidBody3D>, String> {
    let blueprint = template::parse(text).map_err(|it| it.to_string())?;
    let models = Models::load(&blueprint, &Allowance::for_a_server());
    assembly::assemble(&blueprint, &models).ok_or_else(|| "its design cannot be built".into())
}
