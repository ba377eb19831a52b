//! What a save holds about each class of node. A key is named after its property where it has one.

use serde::{Deserialize, Serialize};

use super::{Amount, Count, Real, Share, Signed, Vector};

/// Declares [`Node`] and a record for each class. The fields in braces are properties that an
/// effect can change; those in brackets are the rest.
macro_rules! records {
    ($($class:ident {
        $($property:ident: $type:ty,)*
    } [
        $(#[$doc:meta] $field:ident: $field_type:ty,)*
    ])*) => {
        /// One node, under the name of its class.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Node {
            $(#[doc = concat!("A ", stringify!($class), ".")] $class($class),)*
        }

        impl Node {
            /// The class's name in Godot.
            pub fn class(&self) -> &'static str {
                match self {
                    $(Self::$class(_) => stringify!($class),)*
                }
            }

            /// The saved properties that an effect can change.
            pub fn properties(&self) -> &'static [&'static str] {
                match self {
                    $(Self::$class(_) => &[$(stringify!($property)),*],)*
                }
            }
        }

        $(
            #[doc = concat!("A ", stringify!($class), "'s state.")]
            #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct $class {
                $(#[doc = "The property of this name."] pub $property: $type,)*
                $(#[$doc] pub $field: $field_type,)*
            }
        )*
    };
}

records! {
    ForceNode {
        enabled: bool,
    } [
        /// What a ThrusterDrive last gave it.
        throttle: Share,
    ]

    HoverDrive {
        enabled: bool,
        piloted: bool,
        climb_input: Signed,
        forward_input: Signed,
        turn_input: Signed,
    } [
        /// The turn input as eased.
        turn: Signed,
        /// In m/s.
        forward_speed: Real,
        /// In m/s.
        climb_rate: Real,
        /// Idle, still and level.
        settled: bool,
    ]

    RocketEngine {
        enabled: bool,
        piloted: bool,
        engine_on: bool,
        throttle: Share,
        fuel: Amount,
        throttle_input: Signed,
        pitch_input: Signed,
        roll_input: Signed,
    } [
        /// The world direction that a centred stick seeks, or zero.
        steer_direction: Vector,
        /// The pitch input as eased.
        pitch: Signed,
        /// The roll input as eased.
        roll: Signed,
        /// In m/s.
        speed: Real,
        /// In m/s.
        climb_rate: Real,
    ]

    ThrusterDrive {
        enabled: bool,
        piloted: bool,
        flight_assist: bool,
    } [
        /// Along the drive's axes.
        linear_input: Vector,
        /// About the drive's axes.
        angular_input: Vector,
    ]

    HoverPad {
        enabled: bool,
    } [
        /// Those in flight, oldest first.
        sheets: Vec<Sheet>,
        /// With the pad's seed, this is the whole state of its random numbers.
        sheets_sent: Count,
        /// The share of the interval between sheets that has passed, once the pad has run.
        clock: Option<Share>,
        /// The rate of recent hits, as a share of the rate of sending.
        flux: Real,
    ]

    PilotSeat {
        enabled: bool,
        occupied: bool,
    } []

    ShipWeapon {
        enabled: bool,
        firing: bool,
    } [
        /// `fire()` was called, and the shot is yet to leave.
        pulled: bool,
        /// The share of a reload still to go.
        reload: Amount,
    ]

    ShipTurret {
        enabled: bool,
        yaw: Real,
        pitch: Real,
    } [
        /// It has a target.
        engaged: bool,
        /// Until it looks for a target again, in s.
        search_wait: Real,
    ]

    ShipPart {
        health: Amount,
    } [
        /// Destroyed and off the ship, as against a wreck that stays.
        gone: bool,
    ]

    ModularShip {
        health: Amount,
        shield: Amount,
        boost: Amount,
        boosting: bool,
        engine_power: Amount,
        shield_power: Amount,
        weapon_power: Amount,
    } [
        /// Until the shield recharges, in s.
        shield_wait: Amount,
        /// Until the boost can be used again, in s.
        boost_wait: Amount,
        /// The last step was boosted.
        boost_active: bool,
    ]
}

/// A pad's sheet in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// From the pad, in m.
    pub distance: Real,
    /// The distance at which it expires, in m.
    pub reach: Real,
}
