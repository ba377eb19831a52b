//! The shots in flight.
//!
//! They are kept by the level, so they outlive their ship, move with the level and go with it.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::PhysicsBody3D;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::weapon::{Shot, Weapon};
use pintle_core::ship::Id;

use super::hurtboxes::Range;
use super::impact::{Impact, Round, is_own};
use super::level::{Footing, Levels};
use super::listeners::{Connection, Report};
use super::sparks::show_impact;
use super::tracers::Tracers;
use super::traffic::Traffic;
use super::view::{NAME, PintleShots};
use crate::engine::{Rays, find, id_of, space_of, vector3};
use crate::runtime::{Context, Guarded, Rewound, Rig, Service};

/// A shot, and where it came from.
pub struct Fired {
    pub shot: Shot,
    pub weapon: Id,
    pub body: Id,
    /// The type of its damage, if it has one.
    pub kind: Option<Rc<str>>,
    /// How many ticks in the past it meets ships, as its pilot saw them.
    pub rewind: f32,
}

impl Fired {
    /// Flies for a step, and queues what follows from a hit.
    fn advance(&mut self, cx: &Context, level: Id, rays: &mut Rays, dt: f32) -> Option<()> {
        let body = self.body;
        let world = &mut Range {
            rays,
            areas: self.shot.payload.hit_areas,
            passes: &|it| is_own(cx, body, it),
            met: (self.rewind > 0.0).then(Vec::new),
        };
        let hit = match self.rewind {
            0.0 => self.shot.advance(world, dt)?,
            ticks => self.shot.advance(&mut Rewound { cx, world, ticks }, dt)?,
        };
        show_impact(cx, &mut self.shot, &hit, dt);
        let present = world
            .met
            .iter()
            .flatten()
            .rfind(|it| it.collider == hit.collider);
        let impact = Impact {
            collider: hit.collider,
            shape: hit.shape,
            point: hit.point,
            present: present.unwrap_or(&hit).point,
            normal: hit.normal,
            direction: self.shot.flight.direction(),
        };
        let round = Round {
            weapon: self.weapon,
            body: self.body,
            level: Some(level),
            damage: self.shot.damage,
            kind: self.kind.clone(),
            payload: self.shot.payload,
            mask: self.shot.filter.mask,
            spared_team: self.shot.spared_team,
        };
        round.land(cx, rays.space, impact);
        Some(())
    }
}

/// What one level has.
#[derive(Default)]
pub struct Airspace {
    /// The level's internal child.
    view: Option<Id>,
    shots: Traffic,
    footing: Footing,
}

impl Airspace {
    /// The shots, where they are among the nodes.
    fn seen(&self, level: Id) -> impl Iterator<Item = (Id, Shot)> {
        let owed = self.footing.owed(level);
        self.shots.iter().map(move |fired| {
            let mut shot = fired.shot;
            owed.inspect(|by| shot.carry(by));
            (fired.weapon, shot)
        })
    }
}

/// Every airspace, by its level.
#[derive(Default)]
pub struct Airspaces {
    all: Guarded<BTreeMap<Id, Airspace>>,
    levels: Levels,
}

impl Service for Airspaces {
    fn step(&self, cx: &mut Context, dt: f32) {
        let mut all = self.all.get_mut(cx);
        for (&level, airspace) in all.iter_mut().filter(|it| !it.1.shots.is_empty()) {
            airspace.shots.clear_faded(cx, dt);
            let view = airspace.view.and_then(find::<Node3D>);
            if let Some(mut space) = view
                .filter(|it| it.can_process())
                .and_then(|it| space_of(&it))
            {
                let rays = &mut Rays {
                    space: &mut space,
                    query: &mut cx.query(),
                };
                for fired in airspace.shots.iter_mut() {
                    fired.advance(cx, level, rays, dt);
                }
            }
        }
    }
}

impl Airspaces {
    /// Takes over a shot from a ship's step, and flies its first.
    pub fn launch(&self, cx: &Context, rig: &Rig, mut fired: Fired) -> Option<()> {
        let body = &rig.body()?.node;
        let level = self.levels.around(body)?;
        let mut all = self.all.get_mut(cx);
        let airspace = all.entry(level).or_default();
        if airspace.shots.is_empty() {
            airspace.footing = Footing::new(level);
            cx.queue(move |cx| _ = cx.service::<Self>().show(cx, level));
        }
        let weapons = rig.ship.get(cx).rack::<Weapon>().all().len();
        if airspace.shots.bundle(&fired, weapons) {
            return Some(());
        }
        let query = &mut *cx.query();
        let space = &mut query.space_of(rig.body()?)?;
        let rays = &mut Rays { space, query };
        fired.advance(cx, level, rays, rig.dt());
        // Its ship has made the move that the other shots have yet to make.
        if let Some(owed) = airspace.footing.owed(level) {
            fired.shot.carry(&Pose::IDENTITY.seen_from(&owed));
        }
        airspace.shots.push(fired);
        Some(())
    }

    /// Where the projectiles of one weapon are.
    pub fn positions(&self, cx: &Context, weapon: Id) -> PackedVector3Array {
        let all = self.all.get(cx);
        let airspaces = all
            .iter()
            .filter(|it| it.1.shots.listeners.has_shots(weapon));
        let own = airspaces.flat_map(|(&level, it)| it.seen(level).filter(|it| it.0 == weapon));
        own.filter_map(|(_, shot)| shot.flight.position().map(vector3))
            .collect()
    }

    /// Moves every shot, when the bodies' moves reach the physics server.
    pub fn shift(&self, cx: &Context, offset: Vec3) {
        for airspace in self.all.get_mut(cx).values_mut() {
            airspace.footing.shift += offset;
            if let Some(mut view) = airspace.view.and_then(find::<Node3D>) {
                view.set_transform(Transform3D::IDENTITY);
            }
        }
    }

    /// Follows a weapon leaving the tree, perhaps to be freed.
    pub fn bequeath(&self, cx: &Context, weapon: Id) {
        for airspace in self.all.get_mut(cx).values_mut() {
            airspace.shots.listeners.note(cx, weapon);
        }
    }

    /// Those that listened to a weapon that has been freed.
    pub fn heirs(&self, cx: &Context, level: Id, weapon: Id, report: Report) -> Vec<Connection> {
        let mut all = self.all.get_mut(cx);
        (all.get_mut(&level)).map_or_else(Vec::new, |it| it.shots.listeners.take(weapon, report))
    }

    /// The level that a body is in.
    pub fn level_of(&self, body: &Gd<PhysicsBody3D>) -> Option<Id> {
        self.levels.around(body)
    }

    /// Has a level's shots make the move that they owe.
    pub fn settle(&self, cx: &Context, level: Id) {
        if let Some(airspace) = self.all.get_mut(cx).get_mut(&level)
            && let Some(owed) = airspace.footing.owed(level)
        {
            airspace.footing = Footing::new(level);
            (airspace.shots.iter_mut()).for_each(|it| it.shot.carry(&owed));
        }
    }

    /// Draws a level's shots as they were `lag` seconds ago, and returns whether it has any.
    pub fn draw(&self, cx: &Context, level: Id, tracers: &mut Tracers, lag: f32) -> bool {
        let all = self.all.get(cx);
        let airspace = all.get(&level).filter(|it| !it.shots.is_empty());
        let shots = airspace.into_iter().flat_map(|it| it.seen(level));
        tracers.draw(shots.map(|(_, shot)| shot), lag);
        airspace.is_some()
    }

    /// Takes a level's shots out of play. Dropping them can run a script.
    pub fn close(&self, cx: &Context, level: Id) -> Option<Airspace> {
        self.all.get_mut(cx).remove(&level)
    }

    /// Makes sure that an airspace is drawn.
    fn show(&self, cx: &mut Context, level: Id) -> Option<()> {
        let Some(mut parent) = find::<Node>(level).filter(|it| it.is_inside_tree()) else {
            return self.close(cx, level).map(drop);
        };
        let known = parent.try_get_node_as::<PintleShots>(NAME);
        let mut view = known.clone().unwrap_or_else(|| PintleShots::create(level));
        if let Some(airspace) = self.all.get_mut(cx).get_mut(&level) {
            airspace.view = Some(id_of(&view));
        }
        view.set_process(true);
        if known.is_none() {
            cx.outside(|| {
                parent
                    .add_child_ex(&view)
                    .internal(InternalMode::BACK)
                    .done()
            });
        }
        Some(())
    }
}
