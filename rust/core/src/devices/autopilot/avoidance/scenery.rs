//! Feeling for what does not move, by sweeping a ball along the way.

use glam::Vec3;

use super::Room;
use super::route::Route;
use crate::ship::World;

/// Ground whose normal is within this cosine of a craft's up is a slope to drive on.
const DRIVABLE: f32 = 0.6;

/// A ball that is moved through all that is not traffic. Shapes that it begins in do not stop it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The physics layers.
    pub mask: u32,
    /// Where it begins, in m.
    pub from: Vec3,
    /// From there to its end, in m.
    pub path: Vec3,
    /// In m. At 0 it is a ray.
    pub radius: f32,
}

/// What one ship feels its way with.
pub(super) struct Feeler {
    /// The ship at its centre, with no path and no radius.
    ship: Sweep,
    /// Its radius and its margin, in m.
    size: (f32, f32),
    /// The largest ball that touches nothing yet, in m.
    free: f32,
    /// The normal of the ground that the ship keeps to, if it does.
    ground: Option<Vec3>,
}

impl Feeler {
    pub fn new(
        from: Vec3,
        size: (f32, f32),
        mask: u32,
        ground: Option<Vec3>,
        world: &mut impl World,
    ) -> Self {
        let (path, radius) = (Vec3::ZERO, 0.0);
        let ship = Sweep {
            mask,
            from,
            path,
            radius,
        };
        let rooms = [Room::Generous, Room::Ample, Room::Bare].map(|room| room.around(size));
        let mut radii = rooms
            .into_iter()
            .chain([0.7, 0.35].map(|share| share * size.0));
        let free =
            radii.find(|&radius| ground.is_some() || !world.touches(Sweep { radius, ..ship }));
        Self {
            ship,
            size,
            free: free.unwrap_or_default(),
            ground,
        }
    }

    /// The seconds after which `route` meets something, if it does.
    pub fn first_met(&self, route: &Route, room: Room, world: &mut impl World) -> Option<f32> {
        let radius = room.around(self.size);
        route.lines().find_map(|(from, to)| {
            let line = Sweep {
                from: self.ship.from + from.place,
                path: to.place - from.place,
                radius,
                ..self.ship
            };
            let share = match self.ground {
                _ if line.path.length() < 1e-3 => None,
                Some(up) => drive(line, up, world),
                None => self.fly(line, world),
            };
            Some(from.time + share? * (to.time - from.time))
        })
    }

    /// The share of `line` that is clear, unless all of it is. A ball does not meet what it touches
    /// already, so a smaller one feels for that.
    fn fly(&self, line: Sweep, world: &mut impl World) -> Option<f32> {
        let radii = [
            Some(line.radius),
            Some(self.free).filter(|&it| it < line.radius),
        ];
        let each = radii.into_iter().flatten();
        let shares = each.filter_map(|radius| world.sweep(Sweep { radius, ..line }));
        shares.map(|it| it.0).reduce(f32::min)
    }
}

/// The same over the ground. A ball would take every slope for a wall, so rays stand for it: some
/// along the way, and some around its end.
fn drive(line: Sweep, up: Vec3, world: &mut impl World) -> Option<f32> {
    let mut wall = |from: Vec3, path: Vec3| {
        let (share, normal) = world.sweep(Sweep {
            from,
            path,
            radius: 0.0,
            ..line
        })?;
        // What the craft is leaving behind is not in its way.
        (normal.dot(up) < DRIVABLE && normal.dot(line.path) < 0.0).then_some(share)
    };
    let ahead = line.path.normalize() * line.radius;
    let (side, end) = (ahead.cross(up), line.from + line.path);
    let along = [0.0, -0.5, 0.5, -1.0, 1.0].into_iter();
    let share = along
        .filter_map(|it| wall(line.from + side * it, line.path))
        .reduce(f32::min);
    let around = [
        ahead,
        (ahead + side) * 0.7,
        (ahead - side) * 0.7,
        side,
        -side,
    ];
    share.or_else(|| around.into_iter().find_map(|it| wall(end, it)).map(|_| 1.0))
}
