//! Warnings about stages that would not do what they seem to.

use pintle_core::devices::part::Part;
use pintle_core::devices::rocket::Rocket;
use pintle_core::devices::seat::Seat;
use pintle_core::ship::Id;

use crate::survey::Draft;

/// The warning for a device of any kind.
pub fn find(device: Id, draft: &Draft) -> Option<String> {
    let ship = &draft.ship;
    let part = ship.get::<Part>(device).filter(|it| it.stage > 0);
    if part.is_none() && ship.get::<Rocket>(device)?.stage == 0 {
        return None;
    }
    let warning = if ship.hull().is_none() && ship.rack::<Seat>().is_empty() {
        "This node has a Stage, but nothing on the body can fire it.\n\
         Add a ModularShip, or set Stage to 0."
    } else if part.is_some() && ship.holds_hull(device) {
        "This part has a Stage, but cannot leave with the ship's ModularShip beneath it.\n\
         Move the ModularShip directly beneath the body."
    } else if part?.mass > 0.0 && ship.hull().is_none_or(|it| it.mass == 0.0) {
        "The body keeps its own mass, so dropping this part will not lighten it.\n\
         Set Hull Mass on the body's ModularShip."
    } else {
        return None;
    };
    Some(warning.to_owned())
}
