//! The pads as part of a ship.

use super::litter::is_litter;
use super::{Belief, PadOrder, PadSettings, PadStep, Sheets, Stance, Support, share_weight};
use crate::body::BodySnapshot;
use crate::devices::force::PlacedForce;
use crate::property::*;
use crate::ship::{
    Argument, Device, Event, Fitted, Ground, Happening, Id, Moment, Ship, Switches, Tick, World,
};

/// Lengthens a ray that ends at a pad, so that it meets ground which is exactly there.
const OVERSHOOT: f32 = 1.1;

/// A surface within this many m of a pad is at the pad.
const SKIN: f32 = 0.01;

record! {
    /// A HoverPad.
    pub struct Pad {
        /// The physics layers that count as ground. The pad's own body never does.
        collision_mask: u32 = 1, SETTING.layers();
    }
    includes {
        switches: Switches,
        settings: PadSettings,
        sheets: Sheets,
    }
    derived {
        /// As of the last step. It may lie beyond the pad's reach.
        seen: Option<Ground> = None,
        /// About that ground, or about the ground beneath it if it is litter.
        belief: Belief = Belief::default(),
    }
}

/// What a ship's pads keep together.
#[derive(Clone, Debug, Default)]
pub struct Pads {
    /// The ground beneath them all.
    pub stance: Stance,
    /// In this step an idle drive keeps the body from sliding, so it can park on a slope.
    pub(crate) held: bool,
}

impl Device for Pad {
    const CLASS: &str = "HoverPad";
    const PUSHES: bool = true;
    type Shared = Pads;

    fn switches(&self) -> Switches {
        self.switches
    }

    fn changed(this: &mut Fitted<Self>, name: &str, _: &mut Vec<Event>) {
        if name == "random_seed" {
            this.sheets.sent = 0;
        }
        if !this.is_working() {
            this.switch_off();
        }
    }

    /// The sheets go only now, so that a ship can be saved as it leaves the tree.
    fn joined(ship: &mut Ship, id: Id) {
        if let Some(pad) = ship.get_mut::<Self>(id) {
            pad.switch_off();
        }
    }

    fn left(this: &mut Fitted<Self>, _: &mut Ship) {
        this.seen = None;
    }
}

impl Pad {
    /// The ground that was within reach in the last step.
    pub fn ground(&self) -> Option<Ground> {
        (self.seen).filter(|ground| ground.contact.distance <= self.settings.reach())
    }

    fn switch_off(&mut self) {
        self.seen = None;
        self.sheets.extinguish();
    }

    /// Finds the ground, and tells `support` of it.
    #[inline]
    fn feel(&mut self, support: &mut Support, at: &Moment, world: &mut impl World) {
        let stood = self.ground().is_some();
        if self.seen.is_none() {
            self.belief = Belief::default();
        }
        self.seen = self.look(support, at.body, at.dt, world);
        let Some(ground) = &self.seen else {
            return;
        };
        support.flimsy = is_litter(ground, at.body.mass);
        let solid = match support.flimsy {
            true => self.bed(ground, support.axis, at.body.mass, world),
            false => self.seen,
        };
        let believed = solid.map(|solid| self.belief.follow(&solid, at));
        // A restored body has its footing, but its pads have yet to see the ground.
        support.familiar = (stood && believed.is_some_and(|it| it.1)) || !at.stepped;
        let believed = believed.map(|it| it.0);
        if believed.is_none() {
            self.belief = Belief::default();
        }
        (support.contact, support.bed) = match support.flimsy {
            true => (Some(ground.contact), believed),
            false => (believed, None),
        };
    }

    fn look(
        &self,
        support: &Support,
        body: &BodySnapshot,
        dt: f32,
        world: &mut impl World,
    ) -> Option<Ground> {
        let from = body.world_center() + support.lever;
        let path = -support.axis * support.sight(body, dt);
        let ahead = world.ground((from, path), self.collision_mask, self.seen.as_ref());
        ahead.or_else(|| {
            // The pad may be buried in the ground. What stands on the deck above it is no ground.
            let rise = support.axis * support.hindsight(body)?;
            let line = (from + rise, -rise * OVERSHOOT);
            let mut ground = world.ground(line, self.collision_mask, None)?;
            ground.contact.distance = 0.0;
            if !ground.collider.is_some_and(|it| world.can_ride(it)) {
                return Some(ground);
            }
            // A carrier outweighs the craft, and unlike a rider it has no underside above the pad.
            let give = ground.contact.give;
            let heavy = give > 0.0 && give * body.mass < 1.0;
            let upward = (from, ground.point - from - support.axis * SKIN);
            let around = heavy
                && (upward.1.dot(support.axis) < SKIN
                    || world.ground(upward, self.collision_mask, None).is_none());
            around.then_some(ground)
        })
    }
}

/// Finds the ground and moves the sheets on. It does so on a frozen body and on a replica too,
/// where the sheets are still seen and heard.
#[inline]
pub(crate) fn sense(ship: &mut Ship, tick: &mut Tick, world: &mut impl World) {
    let rack = &mut ship.devices.pads;
    if !rack.is_used() {
        return;
    }
    tick.supports.clear();
    let (count, body, dt) = (rack.items.len(), tick.at.body, tick.at.dt);
    for (index, fitted) in rack.items.iter_mut().enumerate() {
        if !fitted.runs() {
            fitted.switch_off();
            continue;
        }
        // Nothing announces that the ground has gone from beneath a sleeping body.
        tick.watch();
        let (pushes, pad) = (tick.simulates(fitted), &mut fitted.device);
        let mut support = Support::new(pad.settings, &fitted.fitting.mount, body);
        pad.feel(&mut support, &tick.at, world);
        let distance = support.contact.map_or(f32::INFINITY, |it| it.distance);
        let order = PadOrder { index, count };
        let hits = pad.sheets.advance(&pad.settings, order, distance, dt);
        for ground in (0..hits).filter_map(|_| pad.seen.as_ref()) {
            let spot = Argument::Spot(ground.point, ground.contact.normal);
            fitted.fitting.signal(tick.events, "sheet_hit", spot);
        }
        support.flux = pad.sheets.flux;
        if pushes {
            tick.supports.push(support);
        }
    }
    share_weight(tick.supports);
    rack.shared.stance.follow(tick.supports, dt);
}

/// Pushes with every pad, or parks a body that has come to rest.
#[inline]
pub(crate) fn carry(ship: &mut Ship, tick: &mut Tick) {
    let rack = &mut ship.devices.pads;
    if !rack.is_used() {
        return;
    }
    let stance = &mut rack.shared.stance;
    let step = PadStep {
        body: tick.at.body,
        gravity: tick.gravity(),
        footing: stance.footing,
        dt: tick.at.dt,
    };
    step.solve(tick.supports);
    stance.resting = step.is_resting(tick.supports, stance.resting);
    let held = std::mem::take(&mut rack.shared.held);
    if stance.resting && (held || step.is_level()) {
        tick.lift(true);
        return;
    }
    let supports = std::mem::take(tick.supports);
    let mut pushing = supports.iter();
    for pad in &rack.items {
        let support = tick.simulates(pad).then(|| pushing.next()).flatten();
        let Some(support) = support.filter(|support| support.push != 0.0) else {
            continue;
        };
        let wrench = support.wrench();
        let force = PlacedForce {
            force: wrench.force,
            torque: wrench.torque - support.lever.cross(wrench.force),
            lever: support.lever,
        };
        tick.push(&pad.fitting, force);
        let loose = pad.seen.as_ref().filter(|it| it.contact.give > 0.0);
        if let Some(ground) = loose.filter(|_| support.force() != 0.0) {
            let press = Happening::Press {
                body: ground.body,
                force: ground.contact.press(support.force()),
                offset: ground.offset,
            };
            pad.fitting.report(tick.events, press);
        }
    }
    *tick.supports = supports;
}
