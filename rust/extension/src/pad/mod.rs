//! HoverPad: carries a body at a height above the ground.

pub mod node;
mod ray;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::force::PlacedForce;
use pintle_core::pad::{
    Beat, PadMode, PadSettings, PadStep, Sheets, Stance, Support, share_weight,
};

use crate::member::{Link, Member, Role, exposed_enum};
use crate::rig::{Rig, Roster, Tick, unchecked};
use crate::vectors::vector3;
use ray::{Hit, Ray};

exposed_enum!(PadMode { Smooth = MODE_SMOOTH, Sheets = MODE_SHEETS });

const SHEET_HIT: &str = "sheet_hit";

/// A HoverPad's data.
pub struct Pad {
    pub settings: PadSettings,
    pub sheets: Sheets,
    collision_mask: u32,
    /// As of the last step. It may lie beyond the pad's reach.
    hit: Option<Hit>,
}

impl Default for Pad {
    fn default() -> Self {
        Self {
            settings: PadSettings::default(),
            sheets: Sheets::default(),
            collision_mask: 1,
            hit: None,
        }
    }
}

impl Pad {
    fn ground(&self) -> Option<Hit> {
        self.hit
            .filter(|hit| hit.contact.distance <= self.settings.reach())
    }

    fn switch_off(&mut self) {
        self.hit = None;
        self.sheets.extinguish();
    }
}

impl Role for Pad {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.pads.roster
    }

    fn clamp(&mut self) {
        self.settings.clamp();
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        let mut pad = member.role.borrow_mut();
        if property == "random_seed" {
            pad.sheets.sent = 0;
        }
        if !member.link.is_working() {
            pad.switch_off();
        }
    }

    fn left(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        member.role.borrow_mut().switch_off();
        rig.crew.pads.stance.take();
        rig.crew.pads.ray.take();
    }
}

/// A rig's pads.
#[derive(Default)]
pub struct Pads {
    pub roster: Roster<Pad>,
    /// The ground beneath them all.
    pub stance: Cell<Stance>,
    /// In this step an idle drive keeps the body from sliding, so it can park on a slope.
    pub held: Cell<bool>,
    /// The ray, and the name of the signal for a hit.
    ray: RefCell<Option<(Ray, StringName)>>,
}

thread_local! {
    /// One for each pad that pushes in this step, in the roster's order. Bodies step one at a time,
    /// so they share the list, which then stays in the processor's cache.
    static SUPPORTS: RefCell<Vec<Support>> = const { RefCell::new(Vec::new()) };
}

/// Makes sure that the pads have a ray. It can run a user's code.
pub fn prepare(rig: &Rig) {
    let pads = &rig.crew.pads;
    let ready = (pads.ray.borrow().as_ref()).is_some_and(|(ray, _)| ray.is_usable());
    if !ready && !pads.roster.all().is_empty() {
        let ray = rig.body().and_then(Ray::near);
        // That code may have moved the body to another viewport, which stops the rig.
        let ray = ray.filter(|_| rig.is_ticking());
        pads.ray.replace(ray.map(|ray| (ray, SHEET_HIT.into())));
    }
}

/// Finds the ground and moves the sheets on. It does so on a frozen body and on a replica too,
/// where the sheets are still seen and heard.
pub fn sense(tick: &mut Tick) {
    SUPPORTS.with_borrow_mut(|supports| find_ground(tick, supports));
}

/// Pushes with every pad, or parks a body that has come to rest.
pub fn step(tick: &mut Tick) {
    SUPPORTS.with_borrow_mut(|supports| carry(tick, supports));
}

fn find_ground(tick: &mut Tick, supports: &mut Vec<Support>) {
    let pads = &tick.rig.crew.pads;
    let members = pads.roster.all();
    if members.is_empty() {
        return;
    }
    supports.clear();
    let ray = pads.ray.borrow();
    let Some((ray, signal)) = ray.as_ref() else {
        tick.watching = true;
        return;
    };
    // These arrive from memory while the first ray is cast.
    for member in members.iter() {
        unchecked::prefetch(&member.role.borrow().sheets.in_flight);
    }

    for (index, member) in members.iter().enumerate() {
        let pad = &mut *member.role.borrow_mut();
        if !member.link.runs() {
            pad.switch_off();
            continue;
        }
        // Nothing announces that the ground has gone from beneath a sleeping body.
        tick.watching = true;
        let mut support = Support::new(pad.settings, &member.link.mount(), &tick.body);
        let line = (
            tick.body.world_center() + support.lever,
            -support.axis * support.sight(&tick.body, tick.dt),
        );
        pad.hit = ray
            .cast(line, pad.collision_mask, pad.hit.as_ref())
            .or_else(|| {
                let rise = support.axis * support.hindsight(&tick.body)?;
                ray.cast_buried(line.0, rise, pad.collision_mask)
            });
        support.contact = pad.hit.map(|hit| hit.contact);

        let count = members.len();
        let distance = pad.hit.map_or(f32::INFINITY, |hit| hit.contact.distance);
        let hits = pad
            .sheets
            .advance(&pad.settings, Beat { index, count }, distance, tick.dt);
        if let Some(hit) = pad.hit.as_ref().filter(|_| hits > 0) {
            announce(&member.link, signal, hit, hits);
        }
        support.flux = pad.sheets.flux;
        if tick.simulates(&member.link) {
            supports.push(support);
        }
    }

    share_weight(supports);
    let mut stance = pads.stance.get();
    stance.follow(supports, tick.dt);
    pads.stance.set(stance);
}

/// Queueing a signal allocates, so it is skipped while nobody listens.
fn announce(link: &Link, signal: &StringName, hit: &Hit, hits: u32) {
    if link
        .id()
        .is_some_and(|id| unchecked::has_connections(id, signal))
    {
        for _ in 0..hits {
            let arguments = [hit.point, hit.contact.normal].map(|v| vector3(v).to_variant());
            link.emit(SHEET_HIT, arguments);
        }
    }
}

fn carry(tick: &mut Tick, supports: &mut [Support]) {
    let pads = &tick.rig.crew.pads;
    let members = pads.roster.all();
    if members.is_empty() {
        return;
    }
    let mut stance = pads.stance.get();
    let step = PadStep {
        body: &tick.body,
        gravity: tick.body.gravity * f32::from(!tick.is_weightless()),
        footing: stance.footing,
        dt: tick.dt,
    };
    step.solve(supports);
    stance.resting = step.is_resting(supports, stance.resting);
    pads.stance.set(stance);
    let held = pads.held.take();
    if stance.resting && (held || step.is_level()) {
        tick.lift(true);
        return;
    }

    let mut supports = supports.iter();
    for member in members.iter() {
        if !tick.simulates(&member.link) {
            continue;
        }
        let Some(support) = supports.next().filter(|support| support.push != 0.0) else {
            continue;
        };
        let wrench = support.wrench();
        let force = PlacedForce {
            force: wrench.force,
            torque: wrench.torque - support.lever.cross(wrench.force),
            lever: support.lever,
        };
        tick.push(&member.link, force);
        if let Some(hit) = &member.role.borrow().hit {
            hit.press(support.push);
        }
    }
}
