//! ShipTurret: chooses a target, turns toward it and triggers the weapons beneath it.

mod gunner;
pub mod node;
mod swivel;
mod targets;

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::preset::Settings;
use pintle_core::turret::{Aim, TurretSettings, TurretState};

use crate::later;
use crate::member::{Link, Member, NodeRef, Role, upward};
use crate::rig::{Rig, Roster, Tick};
use crate::weapon::ray::{Ray, space_of};
use crate::weapon::{Weapon, muzzle, victim};
use gunner::{Battery, Gunner, spared_team};
use node::ShipTurret;
use swivel::Swivel;
use targets::{Search, Track};

/// A ShipTurret's data.
pub struct Turret {
    pub settings: TurretSettings,
    pub state: TurretState,
    target: NodeRef,
    auto_target: bool,
    target_group: StringName,
    team: i64,
    track: Option<Track>,
    /// It was saved with a target, and so looks for one at once.
    pub seeking: bool,
    /// It set its weapons' triggers in the last step.
    in_control: bool,
    swivel: Swivel,
    ray: Option<Ray>,
}

impl Default for Turret {
    fn default() -> Self {
        Self {
            settings: TurretSettings::default(),
            state: TurretState::default(),
            target: NodeRef::default(),
            auto_target: true,
            target_group: StringName::default(),
            team: 0,
            track: None,
            seeking: false,
            in_control: false,
            swivel: Swivel::default(),
            ray: None,
        }
    }
}

impl Turret {
    pub fn has_target(&self) -> bool {
        self.track.is_some()
    }
}

impl Role for Turret {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.turrets
    }

    fn clamp(&mut self) {
        self.settings.clamp();
        self.state.aim.clamp();
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        match property {
            "auto_target" => member.link.refresh_inspector(),
            "yaw" | "pitch" => member.show_aim(),
            "target" | "target_group" | "team" => member.role.borrow_mut().state.search_in = 0.0,
            // At once, so that a script which takes over in the same frame is not overwritten.
            "enabled" if !member.link.is_working() => member.let_go(),
            _ => {}
        }
    }

    fn restored(member: &Rc<Member<Self>>) {
        member.let_go();
        member.show_aim();
    }
}

/// The nearest turret between a node and its body.
pub fn above(link: &Link, rig: &Rig) -> Option<InstanceId> {
    upward(link.node()?.get_parent())
        .take_while(|node| node.instance_id() != rig.body_id())
        .find_map(|node| node.try_cast::<ShipTurret>().ok())
        .map(|turret| turret.instance_id())
}

impl Member<Turret> {
    fn own<'a>(
        &self,
        weapons: &'a [Rc<Member<Weapon>>],
    ) -> impl Iterator<Item = &'a Member<Weapon>> + use<'a> {
        let id = self.link.id();
        weapons
            .iter()
            .map(Rc::as_ref)
            .filter(move |weapon| weapon.role.borrow().turret == id)
    }

    fn let_go(&self) {
        let turret = &mut *self.role.borrow_mut();
        self.announce(turret.track.take(), None);
        let rig = self.link.rig();
        if let Some(rig) = rig.filter(|_| std::mem::take(&mut turret.in_control)) {
            for member in self.own(&rig.crew.weapons.all()) {
                let weapon = &mut *member.role.borrow_mut();
                (weapon.state.firing, weapon.spared_team) = (false, None);
            }
        }
    }

    fn announce(&self, before: Option<Track>, now: Option<Track>) {
        let [before, now] = [before, now].map(|track| track.map(|track| track.node));
        if let Some(turret) = self.link.id().filter(|_| before != now) {
            later::run(move || {
                let target = now.and_then(|id| Gd::<Node3D>::try_from_instance_id(id).ok());
                if let Ok(mut turret) = Gd::<Object>::try_from_instance_id(turret) {
                    turret.emit_signal("target_changed", vslice![target]);
                }
            });
        }
    }

    fn engage(&self, tick: &Tick) -> Option<()> {
        let body = tick.rig.body()?;
        let turret = &mut *self.role.borrow_mut();
        let weapons = tick.rig.crew.weapons.all();
        let team = victim::team_of(tick.rig.body_id()).unwrap_or(turret.team);

        let known = turret.track.and_then(|track| track.follow(body, tick.dt));
        let ordered = turret.target.0.and_then(|node| {
            known
                .filter(|track| track.node == node)
                .or_else(|| Track::start(node, body))
        });
        let lost = (std::mem::take(&mut turret.seeking) || turret.has_target()) && known.is_none();
        let searching = (turret.state.is_search_due(tick.dt) || lost)
            && turret.auto_target
            && ordered.is_none();
        let mut track = ordered.or(known.filter(|_| turret.auto_target));

        let mut gunner = None;
        if searching || track.is_some() {
            let (pivot, forward) = muzzle(tick, &self.link);
            gunner = Some(Gunner {
                tick,
                body,
                space: space_of(body)?,
                ray: turret.ray.get_or_insert_default(),
                settings: turret.settings,
                battery: Battery::of(tick, pivot, self.own(&weapons)),
                pivot: pivot.position,
                forward,
                rest: tick.body.axes(&self.link.mount())
                    * turret.swivel.posed.rotation().transpose(),
            });
        }
        if let Some(gunner) = gunner.as_mut().filter(|_| searching) {
            let search = Search {
                observer: body,
                from: gunner.pivot,
                team,
                group: &turret.target_group,
                present: track,
            };
            track = search.nearest(|track| gunner.can_attack(track));
        }

        let mut attack = gunner.zip(track);
        for member in self.own(&weapons) {
            let firing = attack.as_mut().is_some_and(|(gunner, track)| {
                member.link.runs() && gunner.may_fire(track, member)
            });
            let weapon = &mut *member.role.borrow_mut();
            weapon.state.firing = firing;
            weapon.spared_team = track.and_then(|track| spared_team(team, &track));
        }
        let wanted = attack.map_or(Aim::default(), |(gunner, track)| gunner.aim_at(&track));
        turret.state.turn(&turret.settings, wanted, tick.dt);
        turret.in_control = true;
        self.announce(std::mem::replace(&mut turret.track, track), track);
        Some(())
    }
}

/// Aims each turret and sets its weapons' triggers. A replica only shows the aim that it is given.
pub fn step(tick: &mut Tick) {
    for member in tick.rig.crew.turrets.all().iter() {
        if tick.acts(&member.link) {
            tick.watching = true;
            member.engage(tick);
        } else {
            member.let_go();
        }
        member.show_aim();
    }
}
