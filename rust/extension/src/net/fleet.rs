//! What the ships of one session need to know of each other.

use std::cell::RefCell;

use fnv::FnvHashMap;
use glam::Vec3;
use godot::builtin::Rid;
use pintle_core::prediction::LONGEST_REWIND;
use pintle_core::ship::Id;

/// For how long a note holds, in s. Packets that were sent before a change are still on their way.
const MEMORY: f64 = 2.0;

/// The furthest that replicas are shown ahead of their newest packets, in s.
const LONGEST_LEAD: f32 = 0.1;

/// Where each of some bodies was, and when.
type Places = FnvHashMap<Id, (Vec3, f64)>;

/// A ship that this peer predicts.
#[derive(Clone, Copy)]
pub struct Predicted {
    pub body: Id,
    pub rid: Rid,
    /// In kg.
    pub mass: f32,
    /// From an input to its report, in s.
    pub round_trip: f32,
}

/// Each ship renews its notes in every tick, with the time.
#[derive(Default)]
pub struct Fleet {
    authorities: RefCell<FnvHashMap<i32, f64>>,
    /// Where each peer's own ships are.
    eyes: RefCell<FnvHashMap<i32, Places>>,
    predicted: RefCell<Vec<(Predicted, f64)>>,
    /// When a ship that this peer simulates last had a remote pilot.
    piloted: RefCell<Option<f64>>,
}

impl Fleet {
    pub fn forget(&self, now: f64) {
        let holds = |time: f64| now - time < MEMORY;
        self.authorities.borrow_mut().retain(|_, it| holds(*it));
        self.eyes.borrow_mut().retain(|_, ships| {
            ships.retain(|_, it| holds(it.1));
            !ships.is_empty()
        });
        self.predicted.borrow_mut().retain(|it| now - it.1 < 0.1);
        self.piloted.borrow_mut().take_if(|it| !holds(*it));
    }

    pub fn note_authority(&self, peer: i32, now: f64) {
        self.authorities.borrow_mut().insert(peer, now);
    }

    /// Whether `peer` simulates any ship.
    pub fn is_authority(&self, peer: i32) -> bool {
        self.authorities.borrow().contains_key(&peer)
    }

    /// Notes a ship that `peer` flies.
    pub fn note_eye(&self, peer: i32, body: Id, at: Vec3, now: f64) {
        (self.eyes.borrow_mut().entry(peer).or_default()).insert(body, (at, now));
    }

    /// Whether `peer` has a ship within `distance` of a point.
    pub fn is_near(&self, peer: i32, point: Vec3, distance: f32) -> bool {
        let eyes = self.eyes.borrow();
        let mut ships = eyes.get(&peer).into_iter().flat_map(|it| it.values());
        ships.any(|it| it.0.distance(point) <= distance)
    }

    pub fn note_pilot(&self, now: f64) {
        self.piloted.replace(Some(now));
    }

    /// Whether any shot may have to be judged in the past.
    pub fn has_remote_pilots(&self) -> bool {
        self.piloted.borrow().is_some()
    }

    pub fn note_predicted(&self, ship: Predicted, now: f64) {
        let mut all = self.predicted.borrow_mut();
        all.retain(|it| it.0.body != ship.body);
        all.push((ship, now));
    }

    pub fn predicted(&self) -> Vec<Predicted> {
        self.predicted.borrow().iter().map(|it| it.0).collect()
    }

    /// A replica's `delay`, cut down so that a pilot sees nothing older than its shots are judged by.
    pub fn delay(&self, delay: f32, dt: f32) -> f32 {
        let all = self.predicted.borrow();
        let spare = |it: &(Predicted, f64)| LONGEST_REWIND - 1.5 * dt - it.0.round_trip;
        (all.iter().map(spare).fold(delay, f32::min)).max(-LONGEST_LEAD)
    }
}
