//! What a launcher's missiles go for.

use glam::Vec3;
use pintle_core::devices::autopilot::{Autopilot, Order};
use pintle_core::devices::turret::Turret;
use pintle_core::devices::weapon::Weapon;
use pintle_core::ship::{Id, World};

use super::Projectiles;
use crate::engine::ToCore;
use crate::runtime::{Context, Member, Rig};

/// A launcher finds a ship by itself within 45° of its barrel. A cosine.
const CONE: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// The first that lives of its own target, its turret's and its autopilot's. Failing those, the
/// enemy in range that is nearest its line of fire.
pub fn choose_target(cx: &Context, weapon: &Member) -> Option<Id> {
    let rig = weapon.rig(cx)?;
    let (given, team, range) = {
        let ship = rig.ship.get(cx);
        let gun = ship.get::<Weapon>(weapon.id)?;
        let turret = gun.turret.and_then(|it| ship.get::<Turret>(it));
        let mut pilots = ship.rack::<Autopilot>().all().iter();
        let attacker = pilots.find(|it| it.is_working() && it.order == Order::Attack);
        let given = [
            gun.target,
            turret.and_then(|it| Some(it.track?.target)),
            attacker.and_then(|it| it.target),
        ];
        (given, ship.team_of(gun), gun.settings.max_range)
    };
    let mut world = rig.world(cx)?;
    let mut given = given.into_iter().flatten();
    if let Some(target) = given.find(|&it| world.sight(it).is_some()) {
        return Some(target);
    }
    let (muzzle, projectiles) = (
        weapon.node()?.get_global_transform().to_core(),
        cx.service::<Projectiles>(),
    );
    let enemies = Rig::all(cx).into_iter().filter(|other| {
        other.ship.get(cx).team().is_some_and(|it| Some(it) != team)
            && !other.is_welded_to(cx, rig.id)
            && projectiles.launcher_of(cx, other.id).is_none()
    });
    let seen = enemies.filter_map(|enemy| {
        let (way, distance) =
            (world.sight(enemy.id)?.position - muzzle.origin).normalize_and_length();
        let cosine = way.dot(muzzle.rotation * Vec3::NEG_Z);
        (distance <= range && cosine >= CONE).then_some((cosine, enemy.id))
    });
    Some(seen.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
}
