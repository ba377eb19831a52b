//! On the pilot's peer: sending its inputs, and keeping its ship where the authority will have it.

use std::rc::Rc;

use godot::classes::{Engine, RigidBody3D};
use godot::obj::{Gd, Singleton};
use pintle_core::body::BodySnapshot;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::{Controls, Inputs, Message, Report};
use pintle_core::prediction::{History, Input, Memory, Setting, Slip, Stage, Verdict};
use pintle_core::property::Piloted;
use pintle_core::replica::{Sample, Shown};

use super::exchange::Exchanges;
use super::fleet::Predicted;
use super::glide::{self, Glide};
use super::{Link, body, walls};
use crate::engine::vector3;
use crate::runtime::{Context, Rig};

/// The ticks that each packet repeats, so that a loss costs none.
const REPEATS: usize = 5;

/// After this many seconds with no report of its own ticks, a pilot takes the authority's as it is.
const LONGEST_DOUBT: f32 = 2.0;

pub struct Predictor {
    history: History,
    /// The controls as the last step left them.
    left: Vec<(Piloted, Setting)>,
    /// The last tick was not sent, and is to be taken back.
    spare: bool,
    /// The authority has restored the ship from a save.
    restored: bool,
    /// For how long no report has been of a tick that is kept, in s.
    doubt: f32,
    /// The last correction, in m.
    pub error: f32,
    pub glide: Glide,
}

impl Link {
    /// The body, if this peer flies it ahead. A pilot's that is held fast is shown as a replica.
    pub(super) fn flown_body(&self, cx: &Context, rig: &Rig) -> Option<Gd<RigidBody3D>> {
        let is_free = || self.with_follower(cx, |it| !it.is_bound()) == Some(true);
        (rig.body()?
            .dynamic()
            .filter(|_| rig.predicted.get() && is_free()))
        .cloned()
    }
}

/// Starts or stops predicting, as `wanted`.
pub fn follow(cx: &mut Context, link: &Link, rig: &Rc<Rig>, wanted: bool) -> Option<()> {
    if !wanted {
        return stop(cx, link, rig).then_some(());
    } else if rig.predicted.get() {
        return None;
    }
    if let Some((own, told)) = link.state.get(cx).tick_rates.to_owned() {
        let cause = format!("it cannot predict well at {own} physics ticks a second");
        cx.warn(format!(
            "ShipReplicator: {cause}, while the authority has {told}."
        ));
    }
    let (present, frozen) = link.with_follower(cx, |it| (it.present(), it.is_frozen()))?;
    let predictor = Predictor {
        // The numbers only grow, even if this peer has piloted the ship before.
        history: History::starting_at(2 * Engine::singleton().get_physics_frames() as u32 + 64),
        left: Vec::new(),
        spare: false,
        restored: false,
        doubt: 0.0,
        error: 0.0,
        glide: Glide::new(rig)?,
    };
    link.predictor.replace(cx, Some(Box::new(predictor)));
    mark(cx, rig, true);
    rig.ship.get_mut(cx).centre_controls();
    link.contacts.release(cx, rig);
    link.hold.predict(rig, frozen);
    rig.flush(cx);
    let shown = body::sample(cx, rig, 0.0)?;
    place(cx, link, rig, (&shown, present?), Some(false));
    Some(())
}

/// Returns whether the ship was predicted.
pub fn stop(cx: &Context, link: &Link, rig: &Rig) -> bool {
    let was = link.predictor.replace(cx, None).is_some();
    if was {
        mark(cx, rig, false);
    }
    was
}

fn mark(cx: &Context, rig: &Rig, predicted: bool) {
    rig.predicted.set(predicted);
    rig.outcome.replace(cx, None);
    rig.ship.get_mut(cx).rack_mut::<Replicator>().shared = predicted;
}

/// Has the next correction taken for a jump.
pub fn note_restore(cx: &Context, link: &Link) {
    with(cx, link, |it| it.restored = true);
}

fn with<T>(cx: &Context, link: &Link, access: impl FnOnce(&mut Predictor) -> T) -> Option<T> {
    link.predictor.get_mut(cx).as_deref_mut().map(access)
}

/// Readies a predicted ship for its step, and sends what its pilot does in that.
pub fn step(cx: &mut Context, link: &Link, rig: &Rc<Rig>, dt: f32) -> Option<()> {
    rig.predicted.get().then_some(())?;
    rig.flush(cx);
    rig.place_devices(cx);
    let (before, now) = (rig.probe.get(cx).last, rig.foresee(cx).last);
    // That probe has not felt how up turns.
    let mut now = BodySnapshot {
        up: before.up,
        up_spin: before.up_spin,
        ..now
    };
    let (mut input, taken_back) = with(cx, link, |it| {
        if let Some(outcome) = rig.outcome.get(cx).as_deref() {
            let feel = |way, skin: &mut _| walls::feel(rig, &now, way, skin);
            it.history.close((&before, outcome, &now), dt, feel);
        }
        it.glide.smoothing.fade(dt);
        it.doubt += dt;
        let taken_back = std::mem::take(&mut it.spare).then(|| it.history.take_back());
        (Input::read(&mut rig.ship.get_mut(cx), &it.left), taken_back)
    })?;
    if let Some(past) = taken_back.flatten() {
        now = adopt(cx, link, rig, &now, past, Some(true));
    }
    if let Some(report) = link.with_follower(cx, |it| it.report.take())? {
        now = correct(cx, link, rig, &now, report, &mut input).unwrap_or(now);
    }

    // A write that counts only once has to be in exactly one tick.
    let is_plain = input.held(&rig.ship.get(cx)) == input && link.flown_body(cx, rig).is_some();
    let slip = with(cx, link, |it| is_plain.then(|| it.history.slip()))?.flatten();
    if slip == Some(Slip::Gain) {
        let next = with(cx, link, |it| {
            let (ship, world) = (&*rig.ship.get(cx), &mut rig.world(cx)?);
            let (body, input) = (&now, input.clone());
            Some(it.history.gain(
                Stage {
                    ship,
                    body,
                    world,
                    dt,
                },
                input,
            ))
        })??;
        let next = (next.0, walls::stop_short(rig, &Sample::of(&now), next.1));
        now = adopt(cx, link, rig, &now, next, Some(true));
    }
    input.apply(&mut rig.ship.get_mut(cx));
    let round_trip = with(cx, link, |it| {
        it.history.open(&rig.ship.get(cx), input, &now, dt);
        it.spare = slip == Some(Slip::Lose);
        it.history.round_trip()
    })?;
    if slip != Some(Slip::Lose) {
        send(cx, link, rig);
    }
    let ship = Predicted {
        body: rig.id,
        rid: rig.body()?.rid,
        mass: now.mass,
        round_trip: round_trip.unwrap_or_default() * dt,
    };
    let time = cx.service::<Exchanges>().beat().time;
    link.post(cx)?.exchange.fleet.note_predicted(ship, time);

    let rig = Rc::clone(rig);
    cx.defer(move |cx| {
        let link = rig.companion::<Link>(cx);
        with(cx, &link, |it| it.left = rig.ship.get(cx).controls());
        glide::show(cx, &link, &rig, true);
    });
    Some(())
}

/// Takes in a report, and returns the body as it then is.
fn correct(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    now: &BodySnapshot,
    report: Report,
    input: &mut Input,
) -> Option<BodySnapshot> {
    let names = link.names.of(cx, rig);
    let state: Vec<Setting> = link.with_follower(cx, |follower| {
        let legend = follower.legend.as_ref()?;
        let setting =
            |(slot, index, value)| Some((names.device(legend.name_at(slot)?)?, index, value));
        Some(report.state.into_iter().filter_map(setting).collect())
    })??;
    let (told, own, dt) = (report.sample, Sample::of(now), rig.dt());
    let (memory, sample, jumps) = with(cx, link, |it| {
        let ship = &*rig.ship.get(cx);
        let verdict = report.tick.map_or(Verdict::Unknown, |tick| {
            (it.history).judge(ship, (tick, report.surplus), (&told, &state))
        });
        if verdict == Verdict::Unknown {
            return (it.doubt > LONGEST_DOUBT).then(|| (Memory::of(ship), told, false));
        }
        let jumps = std::mem::take(&mut it.restored) || verdict == Verdict::Teleported;
        (it.doubt, it.error) = (0.0, 0.0);
        (verdict != Verdict::Agreed).then_some(())?;
        if jumps {
            it.history.forget_contacts();
        }
        let (body, world) = (now, &mut rig.world(cx)?);
        let stage = Stage {
            ship,
            body,
            world,
            dt,
        };
        let (memory, sample) = it.history.replay(stage, (&told, &state))?;
        Some((memory, sample, jumps))
    })??;

    // The replay knows only the walls that the ship has met. It is swept from the nearest place
    // that is known to be clear.
    let is_near = !jumps && own.position.distance(sample.position) < 1.0;
    let clear = walls::stop_short(rig, if is_near { &own } else { &told }, sample);
    with(cx, link, |it| {
        it.error = own.position.distance(clear.position)
    });
    if jumps {
        input.forget_aim(&rig.ship.get(cx));
    }
    Some(adopt(
        cx,
        link,
        rig,
        now,
        (memory, clear),
        (!jumps).then_some(false),
    ))
}

/// Gives the ship another flight and motion, and returns its body. See [`place`] for `slip`.
fn adopt(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    now: &BodySnapshot,
    (memory, sample): (Memory, Sample),
    slip: Option<bool>,
) -> BodySnapshot {
    rig.edit(cx, |ship, events| memory.recall(ship, events));
    place(cx, link, rig, (&Sample::of(now), sample), slip);
    sample.moving(now)
}

/// Moves the body. With `None` that is seen at once, and otherwise hidden, as a slip or a correction.
fn place(
    cx: &mut Context,
    link: &Link,
    rig: &Rig,
    (from, to): (&Sample, Sample),
    slip: Option<bool>,
) -> Option<()> {
    let mut rigid = link.flown_body(cx, rig)?;
    to.is_sound().then_some(())?;
    with(cx, link, |it| match slip {
        Some(slip) => it.glide.smoothing.hide(from, &to, slip),
        None => it.glide.smoothing = Default::default(),
    });
    // The node may be showing another pose, and other velocities, than the server has.
    let pose = body::transform(&rigid, &to);
    rigid.set_linear_velocity(vector3(to.velocity));
    rigid.set_angular_velocity(vector3(to.spin));
    cx.outside(|| rigid.set_global_transform(pose));
    rig.flush(cx);
    if slip.is_none() {
        body::show(
            cx,
            rig,
            Shown {
                sample: to,
                jumped: true,
            },
        );
    }
    Some(())
}

fn send(cx: &Context, link: &Link, rig: &Rc<Rig>) -> Option<()> {
    let (names, predictor) = (link.names.of(cx, rig), link.predictor.get(cx));
    let (tick, inputs) = predictor.as_ref()?.history.inputs();
    let message = link.with_follower(cx, |follower| {
        let (legend, mut later) = (follower.legend.as_ref()?, None);
        let controls = inputs.take(REPEATS).map(|input| {
            let readings = input.settings.iter().filter_map(|(id, index, value)| {
                Some((legend.slot_of(names.name_of(*id)?)?, *index, value.clone()))
            });
            (later.replace(input) != Some(input)).then(|| Controls {
                command: Some(input.command).filter(|it| *it != Default::default()),
                readings: readings.take(Inputs::MOST_READINGS).collect(),
            })
        });
        let inputs = Inputs {
            tick,
            seen: follower.seen,
            controls: controls.collect(),
        };
        Some(Message::Inputs(legend.tag, inputs))
    })??;
    let authority = link.state.get(cx).authority?;
    link.post(cx)?.exchange.send(cx, authority, message);
    Some(())
}
