//! What follows when a shot or a projectile hits: damage, a push or a blast, and the signals.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Area3D, PhysicsDirectSpaceState3D};
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::devices::weapon::Payload;
use pintle_core::ship::Id;

use super::airspace::Airspaces;
use super::listeners::{Connection, Report};
use super::projectile::Projectiles;
use crate::damage::{self, Blast, Reached};
use crate::engine::{body_above, find, id_of, instance, vector3};
use crate::runtime::{Context, Rig};

/// What has been fired, as far as its hit goes by that.
#[derive(Clone)]
pub struct Round {
    pub weapon: Id,
    /// That of the ship that fired it.
    pub body: Id,
    /// That whose airspace a shot is in. A projectile is in none.
    pub level: Option<Id>,
    /// `None` where it is only for show.
    pub damage: Option<f32>,
    pub kind: Option<Rc<str>>,
    pub payload: Payload,
    pub mask: u32,
    pub spared_team: Option<i64>,
}

/// Where it has ended.
#[derive(Clone, Copy)]
pub struct Impact {
    /// What it has met, if that has a node, and which of its shapes.
    pub collider: Option<Id>,
    pub shape: i32,
    pub point: Vec3,
    /// The same point on the collider as it stands now. A remote pilot hits it where it was.
    pub present: Vec3,
    pub normal: Vec3,
    /// A unit vector along its flight.
    pub direction: Vec3,
}

/// The body that a collider is, or as an area is on.
fn body_of(collider: Id) -> Id {
    let above = find::<Area3D>(collider).and_then(|it| body_above(&it));
    above.map_or(collider, |it| id_of(&it))
}

/// Whether a collider is on a `ship` or on one docked with that, or is one of its projectiles.
pub fn is_own(cx: &Context, ship: Id, collider: Id) -> bool {
    let body = body_of(collider);
    body == ship
        || cx.service::<Projectiles>().launcher_of(cx, body) == Some(ship)
        || Rig::find(cx, body).is_some_and(|it| it.is_welded_to(cx, ship))
}

impl Round {
    /// Whether it leaves a collider unharmed.
    pub fn spares(&self, cx: &Context, collider: Id) -> bool {
        let team = || Rig::find(cx, body_of(collider))?.ship.get(cx).team();
        is_own(cx, self.body, collider) || self.spared_team.is_some_and(|it| team() == Some(it))
    }

    /// Queues all that follows.
    pub fn land(&self, cx: &Context, space: &mut Gd<PhysicsDirectSpaceState3D>, impact: Impact) {
        let victim = impact.collider.filter(|&it| !self.spares(cx, it));
        let section =
            (impact.collider).and_then(|it| damage::section_at(cx, it, impact.shape.into()));
        let part = section
            .as_ref()
            .filter(|it| it.read_as::<Part, _>(cx, |_| ()).is_some());
        let (part, dealt) = (
            part.map(|it| it.id),
            self.damage.filter(|_| victim.is_some()),
        );
        let mut around = Vec::new();
        if let Some(damage) = self.damage.filter(|_| self.payload.blast_radius > 0.0) {
            around = self.explode(cx, space, impact.present, damage);
        } else if let Some((damage, victim)) = dealt.zip(victim) {
            let impulse = impact.direction * self.payload.impulse;
            damage::push(cx, body_of(victim), impulse, Some(impact.present));
            if let Some(section) = section {
                damage::queue_hit(cx, section, (damage.into(), self.kind()), self.source());
            }
        }
        let round = self.clone();
        cx.queue(move |cx| {
            if let Some(collider) = victim.filter(|_| dealt.is_some()) {
                // Any handler may have freed the collider.
                round.report(cx, Report::Hit, || {
                    vec![
                        find::<Object>(collider).to_variant(),
                        vector3(impact.point).to_variant(),
                    ]
                });
            }
            round.tell(cx, &impact, part, dealt.unwrap_or_default().into(), true);
            for other in around
                .iter()
                .filter(|it| Some(it.collider) != impact.collider)
            {
                let direction = (other.point - impact.present).normalize_or(impact.direction);
                let felt = Impact {
                    collider: Some(other.collider),
                    point: other.point,
                    normal: -direction,
                    direction,
                    ..impact
                };
                let damage = f64::from(round.damage.unwrap_or_default()) * other.share;
                round.tell(cx, &felt, None, damage, false);
            }
        });
    }

    fn kind(&self) -> &str {
        self.kind.as_deref().unwrap_or_default()
    }

    fn source(&self) -> Variant {
        find::<Object>(self.body).to_variant()
    }

    /// Returns what the blast has reached.
    fn explode(
        &self,
        cx: &Context,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        center: Vec3,
        damage: f32,
    ) -> Vec<Reached> {
        let Payload {
            impulse,
            blast_radius,
            hit_areas,
        } = self.payload;
        let mut around = damage::reached(space, (center, blast_radius), self.mask, hit_areas);
        around.retain(|it| !self.spares(cx, it.collider));
        let mut ships = fnv::FnvHashSet::default();
        for other in &around {
            other.shove(cx, center, impulse.into());
            if let Some(rig) =
                Rig::find(cx, body_of(other.collider)).filter(|it| ships.insert(it.id))
            {
                let blast = Blast {
                    center: vector3(center),
                    radius: blast_radius.into(),
                    amount: damage.into(),
                    kind: self.kind().into(),
                    source: self.source(),
                };
                damage::blast_ship(cx, &rig, blast);
            }
        }
        around
    }

    fn tell(&self, cx: &mut Context, impact: &Impact, part: Option<Id>, damage: f64, direct: bool) {
        self.report(cx, Report::Struck, || {
            let entries = [
                (
                    "collider",
                    impact.collider.and_then(find::<Object>).to_variant(),
                ),
                ("part", part.and_then(find::<Object>).to_variant()),
                ("point", vector3(impact.point).to_variant()),
                (
                    "normal",
                    vector3(impact.normal.normalize_or(-impact.direction)).to_variant(),
                ),
                ("direction", vector3(impact.direction).to_variant()),
                ("damage", damage.to_variant()),
                ("damage_type", StringName::from(self.kind()).to_variant()),
                ("source", self.source()),
                ("direct", direct.to_variant()),
            ];
            let mut hit = VarDictionary::new();
            for (key, value) in entries {
                hit.set(&key.to_variant(), &value);
            }
            vec![hit.to_variant()]
        });
    }

    /// Emits a signal of the weapon, or calls those that listened to it if it has been freed.
    fn report(&self, cx: &mut Context, report: Report, arguments: impl Fn() -> Vec<Variant>) {
        if instance(self.weapon).lookup_validity() {
            if cx.is_heard(self.weapon, report.signal()) {
                cx.emit(self.weapon, report.signal(), &arguments());
            }
            return;
        }
        let heirs: Vec<Connection> = match self.level {
            Some(level) => cx
                .service::<Airspaces>()
                .heirs(cx, level, self.weapon, report),
            None => cx.service::<Projectiles>().heirs(cx, self.weapon, report),
        };
        for connection in heirs {
            connection.call(cx, &arguments());
        }
    }
}
