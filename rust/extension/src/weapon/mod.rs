//! ShipWeapon: fires shots that are swept through the physics space.

mod airspace;
pub mod node;
pub mod ray;
mod shot;
mod tracers;
pub mod victim;

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use pintle_core::preset::Settings;
use pintle_core::turret::Motion;
use pintle_core::weapon::{Flight, WeaponSettings, WeaponState};

use crate::member::{Link, Member, Role};
use crate::rig::{Rig, Roster, Tick};
use crate::turret;
use crate::vectors::ToCore;
use airspace::Airspace;
use ray::Filter;
use shot::Shot;

/// A ShipWeapon's data.
pub struct Weapon {
    pub settings: WeaponSettings,
    pub state: WeaponState,
    pub collision_mask: u32,
    color: Color,
    /// The turret that it is beneath.
    pub turret: Option<InstanceId>,
    /// The team that its turret wants left unharmed.
    pub spared_team: Option<i64>,
    airspace: Option<Rc<Airspace>>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            settings: WeaponSettings::default(),
            state: WeaponState::default(),
            collision_mask: u32::MAX,
            color: Color::from_rgb(1.0, 0.45, 0.1),
            turret: None,
            spared_team: None,
            airspace: None,
        }
    }
}

impl Role for Weapon {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.weapons
    }

    fn clamp(&mut self) {
        self.settings.clamp();
    }

    fn joined(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        let weapon = &mut *member.role.borrow_mut();
        weapon.turret = turret::above(&member.link, rig);
        weapon.airspace = rig
            .body()
            .and_then(|body| body.get_parent())
            .map(|parent| Airspace::beneath(parent.instance_id()));
    }

    fn left(member: &Rc<Member<Self>>, _: &Rc<Rig>) {
        let weapon = &mut *member.role.borrow_mut();
        if weapon.turret.take().is_some() {
            (weapon.state.firing, weapon.spared_team) = (false, None);
        }
    }
}

impl Weapon {
    /// In shots per second, with the ship's weapon power.
    pub fn rate(&self, rig: &Rig) -> f32 {
        self.settings.fire_rate * rig.fire_rate.get()
    }
}

/// Where a node is in the world and how it moves, and its forward direction.
pub fn muzzle(tick: &Tick, link: &Link) -> (Motion, Vec3) {
    let mount = link.mount();
    let position = tick.body.pose.point(mount.origin);
    let velocity = if tick.dynamic {
        tick.body.velocity + tick.body.spin.cross(tick.body.lever(mount.origin))
    } else if let Some(replica) = tick.rig.rigid().filter(|_| !tick.authority) {
        replica.get_linear_velocity().to_core()
    } else {
        let body = tick.rig.body();
        body.map_or(Vec3::ZERO, |body| {
            ray::velocity_at(body.get_rid(), position)
        })
    };
    let forward = tick.body.axes(&mount) * Vec3::NEG_Z;
    (Motion { position, velocity }, forward)
}

/// Holds or releases the trigger of every weapon that no turret controls.
pub fn set_trigger(rig: &Rig, firing: bool) {
    for member in rig.crew.weapons.all().iter() {
        let weapon = &mut *member.role.borrow_mut();
        if weapon.turret.is_none() {
            weapon.state.firing = firing;
        }
    }
}

/// Reloads each weapon, and fires those that are triggered.
pub fn step(tick: &mut Tick) {
    for member in tick.rig.crew.weapons.all().iter() {
        let weapon = &mut *member.role.borrow_mut();
        if !member.link.runs() {
            weapon.state.pulled = false;
        } else if !weapon.state.is_idle() {
            tick.watching = true;
            let mut state = weapon.state;
            state.advance(weapon.rate(tick.rig), tick.dt, |delay| {
                launch(tick, &member.link, weapon, delay);
                member.link.emit("fired", []);
            });
            weapon.state = state;
        }
    }
}

fn launch(tick: &Tick, link: &Link, weapon: &Weapon, delay: f32) {
    let (Some(body), Some(id), Some(airspace)) = (tick.rig.body(), link.id(), &weapon.airspace)
    else {
        return;
    };
    let (Motion { position, velocity }, forward) = muzzle(tick, link);
    let mut shot = Shot {
        flight: Flight::new(&weapon.settings, position, forward, velocity, delay),
        color: weapon.color,
        filter: Filter {
            mask: weapon.collision_mask,
            ignored: body.get_rid(),
            from_inside: true,
        },
        weapon: id,
        source: tick.rig.body_id(),
        damage: tick.is_local(link).then_some(weapon.settings.damage),
        spared_team: weapon.spared_team,
    };
    if let Some(mut space) = ray::space_of(body) {
        shot.advance(&mut airspace.ray.borrow_mut(), &mut space, tick.dt);
        airspace.add(shot);
    }
}
