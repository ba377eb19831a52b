//! Hover pads, and the drive that rides on them.

use glam::Vec3;
use pintle_core::body::{BodySnapshot, Wrench};
use pintle_core::devices::hover::{HoverInput, HoverState, HoverStep};
use pintle_core::devices::pad::{
    Contact, PadMode, PadOrder, PadSettings, PadStep, Sheets, Stance, Support, share_weight,
};
use pintle_core::property::Record;

use crate::dice::{Dice, stays_finite};

fn settings(dice: &mut Dice) -> PadSettings {
    let mut settings = PadSettings {
        hover_height: dice.number(),
        mode: dice.pick([PadMode::Smooth, PadMode::Sheets]),
        adhesion: dice.number(),
        sheet_rate: dice.number(),
        sheet_speed: dice.number(),
        reach_variation: dice.number(),
        random_seed: dice.0.i64(..),
    };
    settings.clamp_fields();
    settings
}

/// Up to five pads, each over ground of its own or none.
fn pads(dice: &mut Dice, body: &BodySnapshot, dt: f32) -> Vec<Support> {
    let pad = |dice: &mut Dice| {
        let mut pad = Support::new(settings(dice), &dice.pose(), body);
        pad.flux = dice.pick([0.0, 0.01, 0.5, 2.0]);
        pad.familiar = dice.pick([true, false]);
        let contact = Contact {
            distance: dice.signed().abs() * dice.pick([pad.settings.reach(), pad.sight(body, dt)]),
            normal: dice.vector([1.0; 4]).normalize_or(Vec3::Y),
            velocity: dice.vector([0.0, 0.0, 20.0, 1e6]),
            spin: dice.vector([0.0, 0.0, 2.0, 1e4]),
            lever: dice.vector([0.0, 1.0, 50.0, 1e4]),
            give: dice.pick([0.0, 0.0, 1e-9, 1.0, 1e6]),
        };
        pad.contact = dice.pick([None, Some(contact), Some(contact)]);
        pad
    };
    let mut pads: Vec<_> = (0..dice.0.usize(..6)).map(|_| pad(dice)).collect();
    share_weight(&mut pads);
    pads
}

/// The pads and their stance after two steps, since the ground's curve comes from its change.
fn stand(dice: &mut Dice, body: &BodySnapshot, dt: f32) -> (Vec<Support>, Stance) {
    let mut stance = Stance::default();
    stance.follow(&pads(dice, body, dt), dt);
    let pads = pads(dice, body, dt);
    stance.follow(&pads, dt);
    (pads, stance)
}

#[test]
fn pads_stay_finite() {
    stays_finite(|dice| {
        let (body, dt) = (dice.body(), dice.dt());
        let (mut pads, stance) = stand(dice, &body, dt);
        let step = PadStep {
            body: &body,
            gravity: body.gravity,
            footing: stance.footing,
            dt,
        };
        step.solve(&mut pads);
        let total = pads
            .iter()
            .fold(Wrench::ZERO, |sum, pad| sum + pad.wrench());
        let pressed = pads
            .iter()
            .filter_map(|pad| Some(pad.contact?.press(pad.force())));
        let shares: f32 = pads.iter().map(|pad| pad.share).sum();
        [total.force, total.torque, pressed.sum(), Vec3::X * shares]
    });
}

#[test]
fn sheets_stay_finite_while_their_settings_change() {
    stays_finite(|dice| {
        let mut sheets = Sheets::default();
        for index in 0..4 {
            let (settings, ground) = (settings(dice), dice.pick([0.0, 0.5, 1e3, f32::INFINITY]));
            sheets.advance(&settings, PadOrder { index, count: 4 }, ground, dice.dt());
        }
        let flight = sheets.in_flight.iter();
        let lengths = flight.map(|sheet| sheet.distance + sheet.reach).sum();
        [Vec3::new(sheets.flux, sheets.clock.unwrap(), lengths)]
    });
}

#[test]
fn a_drive_on_pads_stays_finite() {
    stays_finite(|dice| {
        let (body, dt) = (dice.body(), dice.dt());
        let (_, stance) = stand(dice, &body, dt);
        let step = HoverStep {
            settings: &dice.settings(),
            input: HoverInput {
                climb: dice.signed(),
                forward: dice.signed(),
                turn: dice.signed(),
                strafe: dice.signed(),
                brake: dice.signed().abs(),
            },
            power: dice.power(),
            axes: body.axes(&dice.pose()),
            body: &stance.seen_from_ground(&body),
            dt,
        };
        let (linear, angular) = step.ride(&mut HoverState::default(), &stance);
        let wrench = body.wrench_for(linear, angular);
        [wrench.force, wrench.torque]
    });
}
