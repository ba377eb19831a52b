//! A weapon's behaviour: sending off its shots and its projectiles.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use pintle_core::devices::weapon::{Launcher, Shot, Weapon};
use pintle_core::ship::Happening;

use super::airspace::{Airspaces, Fired};
use super::projectile::{self, Magazine, Projectiles};
use crate::runtime::{Behaviour, Context, Member, Rig, signal};

#[derive(Default)]
pub struct Firing {
    pub magazine: Magazine,
    /// The frame and the physics step of the last `fire()`, and how many there have been in those.
    pulls: Cell<((u64, u64), u32)>,
}

impl Firing {
    /// Follows a call of `fire()`. One in each frame is a held trigger, and not a burst.
    pub fn pull(&self, cx: &Context, member: &Member) {
        let engine = Engine::singleton();
        let (now, (then, earlier)) = (
            (engine.get_process_frames(), engine.get_physics_frames()),
            self.pulls.get(),
        );
        let count = if now == then {
            earlier.saturating_add(1)
        } else {
            1
        };
        self.pulls.set((now, count));
        member.adjust_as::<Weapon>(cx, |it| {
            if it.is_working() && member.is_in_play() {
                it.state.pull(count);
            }
        });
        member.follow(cx, "pulled");
    }

    /// Logs the error for a scene that cannot be launched, once the weapon is in play.
    fn check_scene(&self, cx: &Context, member: &Member) {
        if member.read_as::<Weapon, _>(cx, |it| it.launcher) == Some(Some(Launcher::Unfit)) {
            self.magazine.report(cx, member.id);
        }
    }

    fn send_off(cx: &Context, member: &Member, shot: Shot) -> Option<()> {
        let (rig, weapon) = (member.rig(cx)?, member.id);
        let (launches, is_pilots, kind) = member.read_as::<Weapon, _>(cx, |it| {
            let kind = (!it.damage_type.is_empty()).then(|| Rc::from(it.damage_type.as_str()));
            (
                it.launcher.is_some(),
                !it.automatic && it.quarry.is_none(),
                kind,
            )
        })?;
        if launches {
            cx.queue(move |cx| {
                _ = Member::find(weapon).and_then(|it| projectile::launch(cx, &it, &shot))
            });
            return Some(());
        }
        let fired = Fired {
            shot,
            weapon,
            body: rig.id,
            kind,
            // A turret that tracks a target does so on this peer, among ships as they are.
            rewind: rig.rewind.get() * f32::from(is_pilots),
        };
        cx.service::<Airspaces>().launch(cx, &rig, fired)
    }
}

impl Behaviour for Firing {
    fn joined(&self, cx: &Context, member: &Member, _: &Rc<Rig>) {
        self.check_scene(cx, member);
    }

    fn left(&self, cx: &Context, member: &Member, _: &Rc<Rig>) {
        cx.service::<Airspaces>().bequeath(cx, member.id);
        cx.service::<Projectiles>().bequeath(cx, member.id);
    }

    fn changed(&self, cx: &Context, member: &Member, name: &str) {
        let weapon = member.id;
        match name {
            "projectile_scene" if member.is_in_play() => self.check_scene(cx, member),
            "restored" => _ = projectile::restore(cx, member),
            "aloft" => cx.defer(move |cx| {
                _ = Member::find(weapon).and_then(|it| projectile::follow_roll(cx, &it))
            }),
            _ => {}
        }
    }

    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        // Calls from here on are for another step.
        self.pulls.take();
        match what {
            Happening::Shot(shot) => _ = Self::send_off(cx, member, shot),
            _ => signal(cx, member.id, what),
        }
    }

    fn before_save(&self, cx: &Context, member: &Member) {
        projectile::capture(cx, member);
    }
}
