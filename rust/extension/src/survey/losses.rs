//! A ship's thrusters as the allocator would see them: whole, and after each single loss.

use std::collections::BTreeMap;

use glam::BVec3;
use godot::prelude::*;
use pintle_core::damage::{Change, stack};
use pintle_core::design::FlightCheck;
use pintle_core::devices::force::Force;
use pintle_core::devices::part::Part;
use pintle_core::devices::thruster::{HalfAxis, Propulsion, Thruster};
use pintle_core::ship::{Id, Ship};

use super::Draft;
use crate::engine::find;

/// The ship for one of its drives, enabled or not.
fn with_drive(draft: &Draft, drive: Id) -> Option<Ship> {
    let mut ship = draft.ship.clone();
    ship.get_mut::<Thruster>(drive)?.switches.enabled = true;
    Some(ship)
}

/// The whole ship, for one of its drives.
pub fn propulsion(draft: &Draft, drive: Id) -> Option<Propulsion> {
    with_drive(draft, drive)?.propulsion(drive, &draft.snapshot()?, BVec3::FALSE)
}

/// The findings on the whole ship, for one of its drives.
pub fn check(draft: &Draft, drive: Id) -> Option<FlightCheck> {
    let settings = draft.ship.get::<Thruster>(drive)?.settings;
    let is_held = draft.lift_mode().is_some() || draft.has_pads();
    let gravity = draft.gravity.length() * f32::from(!is_held);
    Some(FlightCheck::of(
        &propulsion(draft, drive)?,
        settings,
        gravity,
    ))
}

/// What the ship can lose: its parts, or its thrusters if it has none.
pub fn candidates(draft: &Draft) -> Vec<(Id, StringName)> {
    let thrusters = draft.thrusters().filter(|_| draft.losses.is_empty());
    let all = draft
        .losses
        .iter()
        .map(|it| it.part)
        .chain(thrusters.map(|it| it.fitting.id));
    all.filter_map(|id| Some((id, find::<Node>(id)?.get_name())))
        .collect()
}

/// The half-axes of the whole ship's `check` that go with `lost`, if any do.
pub fn lost_with(draft: &Draft, drive: Id, check: &FlightCheck, lost: Id) -> Option<Vec<HalfAxis>> {
    let damaged = propulsion_without(draft, drive, lost)?;
    Some(check.lost_by(&damaged)).filter(|it| !it.is_empty())
}

/// The ship once `lost` is destroyed, by the game's own rules.
fn propulsion_without(draft: &Draft, drive: Id, lost: Id) -> Option<Propulsion> {
    let mut ship = with_drive(draft, drive)?;
    ship.get_mut::<Force>(lost)
        .into_iter()
        .for_each(|it| it.switches.enabled = false);
    let loss = |part| draft.losses.iter().find(|it| it.part == part);
    let victims = |part| loss(part).map(|it| it.victims.clone()).unwrap_or_default();
    let mut change = Change::new(&mut ship, &victims);
    change.set_health(lost, 0.0);
    let fallen = change.finish(&mut Vec::new()).fallen;

    let mut modifiers: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (target, property, modifier) in fallen
        .into_iter()
        .filter_map(loss)
        .flat_map(|it| &it.changes)
    {
        modifiers
            .entry((*target, property))
            .or_default()
            .push(*modifier);
    }
    for ((target, property), modifiers) in modifiers {
        let affect = |device: &mut dyn pintle_core::ship::AnyDevice| {
            let (index, _, component) = device.locate(property)?;
            let base = device.read(index);
            let number = stack(base.part(component)?, &modifiers);
            device.store(
                index,
                device
                    .admit(index, base.with_part(component, number))
                    .ok()?,
            )
        };
        ship.device_mut(target).and_then(affect);
    }
    ship.plumb();
    let mass = match ship.rack::<Part>().all().iter().any(|part| part.gone) {
        true => draft.load.as_ref()?.weigh(&ship),
        false => draft.mass?,
    };
    ship.propulsion(drive, &mass.at(draft.pose), BVec3::FALSE)
}
