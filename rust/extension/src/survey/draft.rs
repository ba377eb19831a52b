//! A ship as it stands, in the editor or in play: the game's own scan, and a core ship of copies of its devices.

use glam::Vec3;
use godot::classes::{PhysicsBody3D, ProjectSettings};
use godot::prelude::*;
use pintle_core::body::{BodySnapshot, Pose, STANDARD_GRAVITY};
use pintle_core::damage::Modifier;
use pintle_core::design::{Balance, MassProperties};
use pintle_core::devices::force::Force;
use pintle_core::devices::hover::{Hover, LiftMode};
use pintle_core::devices::pad::{Pad, Support};
use pintle_core::devices::part::Part;
use pintle_core::devices::rocket::Rocket;
use pintle_core::property::Value;
use pintle_core::ship::{Device, Fitted, Id, Ship};
use pintle_core::staging::Forecast;

use super::mass::Load;
use crate::damage::effect::{effects_of, victims};
use crate::engine::{ToCore, id_of};
use crate::runtime::{Context, Member};
use crate::scan::Scan;

/// What is on one body.
pub struct Draft {
    /// A force's named value counts as 1.
    pub ship: Ship,
    pub scan: Scan,
    /// The body in the world.
    pub pose: Pose,
    /// The project's default, times the body's `gravity_scale`, in m/s².
    pub gravity: Vec3,
    /// Only a RigidBody3D has one.
    pub load: Option<Load>,
    pub mass: Option<MassProperties>,
    /// What each part's loss does.
    pub losses: Vec<Loss>,
    /// Every device's path, place and properties, which tell whether it has been edited.
    devices: Vec<(Id, String, Pose, Vec<Value>)>,
}

/// What the effects of one part do when it is destroyed.
#[derive(PartialEq)]
pub struct Loss {
    pub part: Id,
    pub victims: Vec<Id>,
    /// Each with its target and property.
    pub changes: Vec<(Id, String, Modifier)>,
}

impl Draft {
    /// Reads `body`, unless it is as the `known` draft has it.
    pub fn read(cx: &Context, body: &Gd<PhysicsBody3D>, known: Option<&Self>) -> Option<Self> {
        let scan = Scan::read(cx, body, &Scan::default(), &Default::default());
        let mut ship = scan.copy_ship(cx, body);
        let describe = |found: &crate::scan::Found| {
            let device = ship.device(found.id)?;
            let values = device
                .properties()
                .map(|(index, _)| device.read(index))
                .collect();
            Some((found.id, found.path.clone(), device.fitting().mount, values))
        };
        let devices = scan.devices.iter().filter_map(describe).collect();
        for found in &scan.devices {
            ship.get_mut::<Force>(found.id)
                .into_iter()
                .for_each(|it| it.scale_value.clear());
        }
        ship.plumb();
        let rigid = body.clone().try_cast().ok();
        let mut draft = Self {
            pose: match body.is_inside_tree() {
                true => body.get_global_transform().to_core(),
                false => body.get_transform().to_core(),
            },
            gravity: rigid.as_ref().map_or(Vec3::ZERO, gravity_on),
            load: rigid.map(|rigid| Load::read(&rigid, &scan)),
            losses: ship
                .rack::<Part>()
                .all()
                .iter()
                .map(|it| Loss::of(cx, &ship, it.fitting.id))
                .collect(),
            mass: None,
            devices,
            ship,
            scan,
        };
        let alike = known.filter(|it| {
            (&it.load, &it.devices, &it.scan.colliders)
                == (&draft.load, &draft.devices, &draft.scan.colliders)
        });
        if alike.is_some_and(|it| {
            (it.pose, it.gravity, &it.losses) == (draft.pose, draft.gravity, &draft.losses)
        }) {
            return None;
        }
        draft.mass = alike
            .and_then(|it| it.mass)
            .or_else(|| Some(draft.load.as_ref()?.weigh(&draft.ship)));
        Some(draft)
    }

    /// The body at rest, in world axes.
    pub fn snapshot(&self) -> Option<BodySnapshot> {
        Some(self.mass?.at(self.pose))
    }

    /// The enabled devices of one kind.
    pub fn enabled<D: Device>(&self) -> impl Iterator<Item = &Fitted<D>> {
        self.ship
            .rack::<D>()
            .all()
            .iter()
            .filter(|it| it.switches().enabled)
    }

    /// The enabled ForceNodes that are allocated.
    pub fn thrusters(&self) -> impl Iterator<Item = &Fitted<Force>> {
        self.enabled::<Force>().filter(|force| force.allocated)
    }

    pub fn has_pads(&self) -> bool {
        self.enabled::<Pad>().next().is_some()
    }

    /// That of the HoverDrive that flies.
    pub fn lift_mode(&self) -> Option<LiftMode> {
        Some(self.enabled::<Hover>().next()?.lift_mode)
    }

    /// What its stages give.
    pub fn forecast(&self) -> Option<Forecast> {
        Some(self.ship.forecast(self.load.as_ref()?.mass))
    }

    /// The gravity that a stage's thrust is measured against, in m/s².
    pub fn weight(&self) -> f64 {
        let gravity = Some(self.gravity.length()).filter(|&it| it > 0.0);
        gravity.unwrap_or(STANDARD_GRAVITY).into()
    }
}

#[cfg_attr(not(feature = "editor"), expect(dead_code))]
impl Draft {
    /// The thrust of the rockets that lift it off, added up, in weights.
    pub fn rocket_thrust(&self) -> Option<f32> {
        let mass = self.mass.map_or(1.0, |it| it.mass);
        let staged = self.enabled::<Rocket>().filter(|it| it.stage > 0);
        let first = staged.map(|it| it.stage).min().unwrap_or(0);
        self.enabled::<Rocket>()
            .filter(|it| it.stage <= first)
            .map(|it| it.settings.acceleration_of(mass, Default::default()) / STANDARD_GRAVITY)
            .reduce(|a, b| a + b)
    }

    pub fn balance(&self) -> Option<Balance> {
        let body = self.snapshot().filter(|_| self.has_pads())?;
        let supports = self
            .enabled::<Pad>()
            .map(|it| Support::new(it.settings, &it.fitting.mount, &body));
        Some(Balance::of(&mut supports.collect::<Vec<_>>()))
    }

    /// That of the ModularShip.
    pub fn hull(&self) -> Option<Id> {
        Some(self.ship.hull()?.fitting.id)
    }
}

impl Loss {
    fn of(cx: &Context, ship: &Ship, part: Id) -> Self {
        let (hull, mut changes) = (ship.hull_of(part), Vec::new());
        for (_, effect) in Member::find(part).iter().flat_map(|it| effects_of(cx, it)) {
            if let Ok(target) = effect.bind().aim(part, hull) {
                let own = effect.bind().changes(&target, 1.0).into_iter();
                changes.extend(own.map(|(property, it)| (id_of(&target), property, it)));
            }
        }
        Self {
            part,
            victims: victims(cx, hull, part),
            changes,
        }
    }
}

fn gravity_on(body: &Gd<godot::classes::RigidBody3D>) -> Vec3 {
    let setting = |name| ProjectSettings::singleton().get_setting(name);
    let direction = setting("physics/3d/default_gravity_vector").try_to::<Vector3>();
    let strength = setting("physics/3d/default_gravity").try_to_relaxed::<f32>();
    direction.unwrap_or_default().to_core()
        * strength.unwrap_or_default()
        * body.get_gravity_scale()
}
