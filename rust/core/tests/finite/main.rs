//! Every law gives finite output for any accepted settings and any state that a game can reach.

mod combat;
mod dice;
mod flight;
mod pads;
mod systems;
mod thrusters;
