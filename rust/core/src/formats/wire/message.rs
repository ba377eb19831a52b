//! What one peer tells another about a ship.
//!
//! An [introduction](Message::Introduction) gives the ship a [`Tag`], and numbers its fields in the
//! order in which it lists them. Later messages go by those numbers, which are called slots.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::entry::is_sound;
use super::{Entry, Motion, Name, Stray};
use crate::devices::seat::Command;
use crate::property::Value;
use crate::replica::Sample;

/// Stands for a ship while one peer sends it. That peer never uses it again.
pub type Tag = u32;

/// A property of a device: the slot of any of the device's fields, the property's number, and its
/// value.
pub type Reading = (u32, u8, Value);

/// All that is shared of a ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Its motion.
    pub sample: Sample,
    /// Everything else.
    pub entries: Vec<Entry>,
}

/// Fields that will be told again, so that they may be rough or lost. In each list, a slot is given
/// as its distance from the one before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gauges {
    /// From −1 to 1, in 127ths.
    pub shares: Vec<(u32, i8)>,
    /// Three of the same.
    pub sticks: Vec<(u32, [i8; 3])>,
    /// In thousandths.
    pub levels: Vec<(u32, i32)>,
    /// As they are.
    pub exact: Vec<(u32, Value)>,
}

/// What a pilot does in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The seat's, unless it is at rest.
    pub command: Option<Command>,
    /// The inputs that are not at rest.
    pub readings: Vec<Reading>,
}

/// A pilot's latest ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// The number of the newest.
    pub tick: u32,
    /// The moment of the authority's clock that the pilot saw in it, in s.
    pub seen: f64,
    /// Newest first. `None` is the same as the one before it in this list.
    pub controls: Vec<Option<Controls>>,
}

/// What a pilot needs to fly a ship on from one of its ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The tick whose controls the authority is about to use, once it has had any.
    pub tick: Option<u32>,
    /// By how many ticks the controls come earlier than they need to.
    pub surplus: f32,
    /// The ship's motion.
    pub sample: Sample,
    /// What its devices carry from step to step, where that is not zero.
    pub state: Vec<Reading>,
}

/// What has struck a ship on a peer that does not simulate it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Blow {
    /// A shot, or a script's damage.
    Hit,
    /// A body.
    Collision,
    /// An explosion.
    Blast {
        /// In the body's space.
        center: Vec3,
        /// Likewise.
        radius: f64,
    },
    /// No damage, but an impulse in N·s.
    Push {
        /// A unit vector of the world.
        direction: Vec3,
        /// In the body's space. With none, it is at the centre of mass.
        point: Option<Vec3>,
    },
}

/// A peer's word that it has hurt a ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// The part or the hull.
    pub target: Name,
    /// With what.
    pub blow: Blow,
    /// The damage.
    pub amount: f64,
    /// Its type, or nothing.
    pub kind: String,
    /// The path of the node that did it, from the session's root, or nothing.
    pub source: String,
}

/// One item of a packet. Those from [`Self::Update`] on must arrive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Where a ship is, at the time of the packet.
    Motion(Tag, Motion),
    /// The same for one that is far away, and so is seldom sent.
    Distant(Tag, Motion),
    /// Where it is exactly.
    Sample(Tag, Sample),
    /// What keeps changing.
    Gauges(Tag, Gauges),
    /// For its pilot.
    Report(Tag, Report),
    /// From its pilot.
    Inputs(Tag, Inputs),
    /// What has changed.
    Update {
        /// The ship.
        tag: Tag,
        /// By slot.
        changed: Vec<(u32, Value)>,
        /// New fields, which take the next slots.
        added: Vec<Entry>,
    },
    /// The whole ship, for a replica to start from.
    Introduction {
        /// Its address.
        ship: Name,
        /// What stands for it from here on.
        tag: Tag,
        /// How far its clock is ahead of the packets', in s. It runs on from one authority to the next.
        offset: f64,
        /// The authority's physics ticks in a second.
        tick_rate: u32,
        /// As it is now.
        snapshot: Snapshot,
    },
    /// A replica asks for an introduction.
    Request {
        /// Its address.
        ship: Name,
        /// The peer that it takes for the authority.
        authority: i32,
    },
    /// A ship has a new authority.
    Handover {
        /// Its address.
        ship: Name,
        /// That peer.
        authority: i32,
        /// What that starts from, unless the ship is hidden from the peer that is told.
        snapshot: Option<Snapshot>,
    },
    /// For the authority of the ship at this address.
    Claim(Name, Claim),
    /// The server could not pass a packet on to this peer.
    Gone(i32),
    /// A client that has begun to listen asks the server for the pieces that have no ship.
    Strays,
    /// One of those, by its address. `None` takes it back.
    Stray(Name, Option<Box<Stray>>),
}

impl Inputs {
    /// The most ticks in one message.
    pub const MOST_TICKS: usize = 8;
    /// The most inputs in one tick.
    pub const MOST_READINGS: usize = 256;
}

impl Message {
    /// Whether it must arrive.
    pub fn is_reliable(&self) -> bool {
        use Message::*;
        !matches!(
            self,
            Motion(..) | Distant(..) | Sample(..) | Gauges(..) | Report(..) | Inputs(..)
        )
    }

    pub(super) fn is_sound(&self) -> bool {
        let all = |entries: &[Entry]| entries.iter().all(Entry::is_sound);
        let whole = |snapshot: &Snapshot| snapshot.sample.is_sound() && all(&snapshot.entries);
        let slots = |values: &[(u32, Value)]| values.iter().all(|it| is_sound(&it.1));
        let readings = |values: &[Reading]| values.iter().all(|it| is_sound(&it.2));
        match self {
            Self::Motion(..) | Self::Distant(..) | Self::Request { .. } | Self::Gone(_) => true,
            Self::Strays => true,
            Self::Stray(_, stray) => stray.iter().all(|it| it.is_sound()),
            Self::Sample(_, sample) => sample.is_sound(),
            Self::Gauges(_, gauges) => slots(&gauges.exact),
            Self::Report(_, report) => {
                report.sample.is_sound() && report.surplus.is_finite() && readings(&report.state)
            }
            Self::Inputs(_, inputs) => {
                inputs.seen.is_finite()
                    && inputs.controls.len() <= Inputs::MOST_TICKS
                    && inputs.controls.iter().flatten().all(|it| {
                        it.command.iter().all(Command::is_finite)
                            && it.readings.len() <= Inputs::MOST_READINGS
                            && readings(&it.readings)
                    })
            }
            Self::Update { changed, added, .. } => slots(changed) && all(added),
            Self::Introduction {
                offset, snapshot, ..
            } => offset.abs() < 1e12 && whole(snapshot),
            Self::Handover {
                authority,
                snapshot,
                ..
            } => *authority > 0 && snapshot.iter().all(whole),
            Self::Claim(_, claim) => {
                let place = match claim.blow {
                    Blow::Blast { center, radius } => {
                        center.abs().max_element() < 1e12
                            && center.is_finite()
                            && (1e-9..1e12).contains(&radius)
                    }
                    Blow::Push { direction, point } => {
                        direction.is_normalized() && point.is_none_or(|it| it.length() < 1e6)
                    }
                    _ => true,
                };
                let texts = [&claim.source, &claim.kind].map(|it| Value::Text(it.clone()));
                place
                    && claim.amount > 0.0
                    && claim.amount.is_finite()
                    && texts.iter().all(is_sound)
            }
        }
    }
}
