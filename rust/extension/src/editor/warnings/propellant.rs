//! Warnings about tanks, and the engines that burn them.

use pintle_core::devices::force::Force;
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::tank::Tank;
use pintle_core::ship::{Id, Ship};

use crate::survey::Draft;

/// The warning for a device of any kind.
pub fn find(device: Id, draft: &Draft) -> Option<String> {
    let ship = &draft.ship;
    if let Some(tank) = ship.get::<Tank>(device) {
        let feeds = |engine| ship.tanks_for(engine).any(|it| it.fitting.id == device);
        return if tank.initial_amount > tank.capacity {
            Some(
                "Initial Amount is more than the tank holds, so the rest is lost.\n\
                 Raise Capacity, or set Initial Amount to -1 for a full tank."
                    .into(),
            )
        } else {
            (tank.enabled && !burners(ship).any(feeds)).then(|| {
                "No engine burns this tank, so it is only ballast.\n\
                 Set Specific Impulse on a RocketEngine or ForceNode of the same part, \
                 or switch off Enabled."
                    .into()
            })
        };
    }
    let starves = burners(ship).any(|it| it == device) && ship.tanks_for(device).next().is_none();
    starves.then(|| {
        "This engine has a Specific Impulse but no tank, so it gives nothing.\n\
         Add a PropellantTank to its part or nearer the hull, or set Specific Impulse to 0."
            .into()
    })
}

fn burners(ship: &Ship) -> impl Iterator<Item = Id> {
    let rockets = ship.rack::<Rocket>().all().iter();
    let forces = ship.rack::<Force>().all().iter();
    (rockets
        .filter(|it| it.burns_tanks())
        .map(|it| it.fitting.id))
    .chain(forces.filter(|it| it.burns_tanks()).map(|it| it.fitting.id))
}
