//! The sheets of energy that a pad sends toward the ground.

use serde_json::{Value as Json, json};

use super::PadSettings;
use crate::property::*;
use crate::response::decay_gain;

/// A pad with this many sheets in flight sends no more.
const MOST_SHEETS: usize = 256;

/// A hit's push fades over this many intervals between sheets. One sharp kick per hit would rock
/// a craft by 20° and more.
const FADE: f32 = 2.0;

/// Less flux than this is none.
const SPENT: f32 = 0.01;

/// One sheet in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    /// From the pad, in m.
    pub distance: f32,
    /// The distance at which it expires, in m.
    pub reach: f32,
}

/// A pad's place among its body's pads, which take turns and draw different reaches.
#[derive(Clone, Copy, Debug)]
pub struct PadOrder {
    /// From 0.
    pub index: usize,
    /// How many pads the body has.
    pub count: usize,
}

record! {
    /// What a pad carries from step to step.
    pub struct Sheets {
        /// Oldest first.
        in_flight: Vec<Sheet> = Vec::new(), STATE.named("sheets").sent(false);
        /// How many have been sent. With the seed, this is the whole state of the generator.
        sent: u32 = 0, STATE.named("sheets_sent").sent(false);
        /// The part of an interval between sheets that has passed, once the pad has run.
        clock: Option<f32> = None, STATE.share().sent(false);
        /// The rate of recent hits, as a share of the rate of sending.
        flux: f32 = 0.0, STATE.sent(false);
    }
}

impl Field for Vec<Sheet> {
    fn save(&self) -> Json {
        let entry = |it: &Sheet| json!({"distance": it.distance.save(), "reach": it.reach.save()});
        self.iter().map(entry).collect()
    }

    fn load(&mut self, json: &Json, property: &Property) -> Result<(), String> {
        let sheet = |entry: &Json| {
            let number = |key| property.quantity(&Value::from_json(entry.get(key)?)).ok();
            let (distance, reach) = (number("distance")? as f32, number("reach")? as f32);
            Some(Sheet { distance, reach })
        };
        let sheets = json
            .as_array()
            .and_then(|it| it.iter().map(sheet).collect());
        *self = sheets.ok_or("must be a list of sheets, each with a finite distance and reach")?;
        Ok(())
    }
}

impl Field for Option<f32> {
    fn save(&self) -> Json {
        self.as_ref().map_or(Json::Null, Field::save)
    }

    fn load(&mut self, json: &Json, property: &Property) -> Result<(), String> {
        let number = (!json.is_null()).then(|| property.quantity(&Value::from_json(json)));
        *self = number.transpose()?.map(|number| number as f32);
        Ok(())
    }
}

impl Sheets {
    /// Moves the sheets on toward ground at `ground` m, and returns how many hit it.
    pub fn advance(
        &mut self,
        settings: &PadSettings,
        order: PadOrder,
        ground: f32,
        dt: f32,
    ) -> u32 {
        for sheet in &mut self.in_flight {
            sheet.distance += settings.sheet_speed * dt;
        }
        self.send(settings, order, dt);

        let mut hits = 0;
        self.in_flight.retain(|sheet| {
            let hit = ground <= sheet.distance.min(sheet.reach);
            hits += u32::from(hit);
            !hit && sheet.distance < sheet.reach
        });

        let rate = settings.sheet_rate;
        let arriving = hits as f32 / (rate * dt);
        self.flux += (arriving - self.flux) * decay_gain(rate / FADE, dt) * dt;
        if self.flux < SPENT {
            self.flux = 0.0;
        }
        hits
    }

    /// Takes away the sheets and their push, as when the pad is switched off.
    pub fn extinguish(&mut self) {
        self.in_flight.clear();
        self.flux = 0.0;
    }

    fn send(&mut self, settings: &PadSettings, order: PadOrder, dt: f32) {
        let turn = order.index as f32 / order.count.max(1) as f32;
        let clock = self.clock.get_or_insert(turn);
        let mut overdue = *clock + settings.sheet_rate * dt;
        *clock = overdue.fract();
        while overdue >= 1.0 && self.in_flight.len() < MOST_SHEETS {
            overdue -= 1.0;
            let spread = 2.0 * self.draw(settings.random_seed, order.index) - 1.0;
            self.in_flight.push(Sheet {
                distance: settings.sheet_speed * overdue / settings.sheet_rate,
                reach: settings.hover_height * (1.0 + settings.reach_variation * spread),
            });
        }
    }

    /// The next number from 0 to 1.
    fn draw(&mut self, seed: i64, pad: usize) -> f32 {
        self.sent = self.sent.wrapping_add(1);
        let stir = |value: u64| fastrand::Rng::with_seed(value).u64(..);
        let place = ((pad as u64) << 32) | u64::from(self.sent);
        fastrand::Rng::with_seed(stir(stir(seed as u64) ^ place)).f32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::assert_near;

    /// Four sheets a second, which fly 3 m at 2 m/s, after `steps` sixteenths of a second.
    fn run(index: usize, ground: f32, steps: u32) -> Sheets {
        let settings = PadSettings {
            hover_height: 3.0,
            sheet_rate: 4.0,
            sheet_speed: 2.0,
            reach_variation: 0.0,
            ..PadSettings::default()
        };
        let mut sheets = Sheets::default();
        for _ in 0..steps {
            sheets.advance(&settings, PadOrder { index, count: 8 }, ground, 0.0625);
        }
        sheets
    }

    #[test]
    fn pads_take_turns_and_sheets_fly_from_the_moment_they_are_due() {
        // The second of eight pads is 1/32 s ahead of the first.
        for (index, expected) in [(0, [0.75, 0.25]), (1, [0.8125, 0.3125])] {
            let sheets = run(index, f32::INFINITY, 10).in_flight;
            let distances: Vec<_> = sheets.iter().map(|sheet| sheet.distance).collect();
            assert_eq!(distances, expected);
        }
    }

    #[test]
    fn flux_averages_one_while_every_sheet_hits() {
        let interval = (200..204).map(|steps| run(0, 1.0, steps).flux);
        assert_near(interval.sum::<f32>() / 4.0, 1.0, 1e-3);
        assert_eq!(run(0, 3.1, 200).flux, 0.0);
    }

    #[test]
    fn flux_fades_over_two_intervals_and_then_ends() {
        let mut sheets = Sheets {
            flux: 1.0,
            ..Sheets::default()
        };
        let mut wait = |seconds| {
            let alone = PadOrder { index: 0, count: 1 };
            sheets.advance(&PadSettings::default(), alone, f32::INFINITY, seconds);
            sheets.flux
        };
        assert_near(wait(2.0 / 12.0), (-1.0_f32).exp(), 1e-5);
        assert_eq!(wait(1.0), 0.0);
    }

    #[test]
    fn switching_off_leaves_no_sheet_and_no_push() {
        let mut sheets = run(0, 1.0, 50);
        assert!(!sheets.in_flight.is_empty() && sheets.flux > 0.0);
        sheets.extinguish();
        assert_eq!((sheets.in_flight.len(), sheets.flux), (0, 0.0));
    }
}
