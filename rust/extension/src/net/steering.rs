//! On the authority: flying a ship by the inputs of a remote pilot.

use std::rc::Rc;

use pintle_core::formats::wire::{Controls, Inputs};
use pintle_core::prediction::{Input, LONGEST_REWIND, Queue, Setting};
use pintle_core::property::Saved;

use super::Link;
use super::exchange::Exchanges;
use crate::runtime::{Context, Rig};

pub struct Steering {
    pilot: i32,
    queue: Queue,
    /// This peer's own choices that the pilot's replace, such as `mouse_aim`.
    own: Vec<Setting>,
}

/// Has the ship steered by this `pilot`, or by none.
pub fn follow(cx: &Context, link: &Link, rig: &Rig, pilot: Option<i32>) {
    if link.steering.get(cx).as_ref().map(|it| it.pilot) == pilot {
        return;
    }
    stop(cx, link, rig);
    let ship = rig.ship.get(cx);
    let is_local = |(id, index, _): &Setting| {
        let property = ship.device(*id).and_then(|it| it.property((*index).into()));
        property.is_some_and(|it| it.saved == Saved::Never)
    };
    let controls = ship.controls().into_iter().map(|it| it.1);
    let steering = pilot.map(|pilot| Steering {
        pilot,
        queue: Queue::default(),
        own: controls.filter(is_local).collect(),
    });
    rig.steered.set(steering.is_some());
    link.steering.replace(cx, steering);
}

/// Centres the controls that a pilot was holding.
pub fn stop(cx: &Context, link: &Link, rig: &Rig) {
    if let Some(steering) = link.steering.replace(cx, None) {
        let input = Input {
            settings: steering.own,
            ..Input::default()
        };
        input.apply(&mut rig.ship.get_mut(cx));
        rig.rewind.set(0.0);
        rig.steered.set(false);
    }
}

/// Takes in what `peer` has sent, if it is the pilot.
pub fn receive(cx: &Context, link: &Link, rig: &Rc<Rig>, peer: i32, inputs: Inputs) -> Option<()> {
    let mut steering = link.steering.get_mut(cx);
    let queue = &mut steering.as_mut().filter(|it| it.pilot == peer)?.queue;
    queue.expect(inputs.tick);
    let (names, mut latest) = (link.names.of(cx, rig), None);
    link.with_sender(cx, |sender| {
        let input = |controls: &Controls| {
            let settings = controls.readings.iter().filter_map(|(slot, index, value)| {
                let device = names.device(sender.feed.name_at(*slot)?)?;
                Some((device, *index, value.clone()))
            });
            Input {
                command: controls.command.unwrap_or_default(),
                settings: settings.collect(),
            }
        };
        for (age, controls) in (0..=inputs.tick).zip(&inputs.controls) {
            latest = controls.as_ref().or(latest);
            if let Some(controls) = latest.filter(|_| queue.wants(inputs.tick - age)) {
                let seen = inputs.seen - f64::from(age as f32 * rig.dt());
                queue.add(inputs.tick - age, input(controls), seen);
            }
        }
    })
}

/// Opens a step. It returns the pilot, the tick of theirs that it will play, and their surplus.
pub fn align(cx: &Context, link: &Link, dt: f32) -> Option<(i32, Option<u32>, f32)> {
    let mut steering = link.steering.get_mut(cx);
    let Steering { pilot, queue, .. } = steering.as_mut()?;
    Some((*pilot, queue.align(dt), queue.surplus()))
}

/// Gives the ship its pilot's input for this step.
pub fn step(cx: &Context, link: &Link, rig: &Rig, dt: f32) -> Option<()> {
    let mut steering = link.steering.get_mut(cx);
    let (queue, time) = (
        &mut steering.as_mut()?.queue,
        cx.service::<Exchanges>().beat().time,
    );
    let lag = queue.play(&mut rig.ship.get_mut(cx), time, dt);
    rig.rewind.set(lag.clamp(0.0, LONGEST_REWIND) / dt);
    link.post(cx)?.exchange.fleet.note_pilot(time);
    Some(())
}
