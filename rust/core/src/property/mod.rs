//! A device's fields, each declared once.
//!
//! [`record!`] pairs every field with a [`Property`]: its range, its unit, and whether it is shown,
//! saved, sent or templated. The inspector, clamping, presets and the three formats all go by that.

mod field;
pub mod preset;
mod record;
#[cfg(test)]
mod tests;
mod value;

pub use field::{Choice, Field};
pub use record::Record;
pub(crate) use record::record;
pub use value::Value;

/// How a user gets at a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// Through the device's methods, if at all.
    None,
    /// As a property that a scene does not store.
    Script,
    /// As a property in the inspector.
    Inspector,
}

/// When a save holds a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    /// It belongs to the player or the peer, and not to the ship.
    Never,
    /// Otherwise the scene's value counts, so that a game's update can retune it.
    IfChanged,
    /// It is the ship's state.
    Always,
}

/// Whether the peer that pilots a ship from afar sets a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piloted {
    /// It is the authority's.
    Never,
    /// It is an input, which stays as it is set.
    Held,
    /// The step changes it too, so only a write counts, and only once.
    Once,
}

/// What a written design holds of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Templated {
    /// Nothing: it belongs to a save or a session.
    Never,
    /// What it was as the device came into play, since playing changes it.
    AtStart,
    /// What it was last set to.
    AsSet,
}

/// What the inspector offers for a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Editor {
    /// Whatever suits the type.
    Plain,
    /// From, to and the step, in the unit shown. Typing reaches the whole range.
    Slider(f64, f64, f64),
    /// The physics layers.
    Layers,
}

/// What is known about one field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Property {
    /// In scripts and in files.
    pub name: &'static str,
    /// The field's comment.
    pub help: &'static str,
    /// How a user gets at it.
    pub access: Access,
    /// When a save holds it.
    pub saved: Saved,
    /// Replicas are told of it.
    pub sent: bool,
    /// Whether a remote pilot sets it.
    pub piloted: Piloted,
    /// It is part of `get_settings()`.
    pub preset: bool,
    /// What a written design holds of it.
    pub templated: Templated,
    /// Another name for it in templates.
    pub alias: Option<&'static str>,
    /// A number is clamped to this.
    pub range: Option<(f64, f64)>,
    /// What the inspector offers.
    pub editor: Editor,
    /// As the inspector shows it.
    pub unit: &'static str,
    /// Kept in radians, and shown and templated in degrees.
    pub angular: bool,
    /// Its heading in the inspector.
    pub group: &'static str,
    /// Its lesser heading, and the prefix that is dropped from the names beneath that.
    pub subgroup: (&'static str, &'static str),
    /// It decides which others the inspector shows.
    pub mode: bool,
    /// The ship runs it up and down by itself, so an effect on it acts once.
    pub total: bool,
    /// A save leaves it out while it is at its default.
    pub sparse: bool,
}

/// What a device carries from step to step, out of users' reach.
pub const STATE: Property = Property {
    name: "",
    help: "",
    access: Access::None,
    saved: Saved::Always,
    sent: true,
    piloted: Piloted::Never,
    preset: false,
    templated: Templated::Never,
    alias: None,
    range: None,
    editor: Editor::Plain,
    unit: "",
    angular: false,
    group: "",
    subgroup: ("", ""),
    mode: false,
    total: false,
    sparse: false,
};

/// State that scripts can read and write.
pub const LIVE: Property = Property {
    access: Access::Script,
    ..STATE
};

/// An input or a switch, which a scene can also start with.
pub const CONTROL: Property = Property {
    access: Access::Inspector,
    templated: Templated::AtStart,
    ..STATE
};

/// A control that a remote pilot holds.
pub const INPUT: Property = CONTROL.held();

/// Part of a ship's design, which every peer has from the scene.
pub const SETTING: Property = Property {
    saved: Saved::IfChanged,
    sent: false,
    templated: Templated::AsSet,
    ..CONTROL
};

/// A setting that presets cover.
pub const TUNING: Property = Property {
    preset: true,
    ..SETTING
};

/// A setting of this player or peer.
pub const LOCAL: Property = SETTING.saved(Saved::Never);

/// Declares the methods that change one or more fields of a [`Property`].
macro_rules! adjusters {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) { $($field:ident: $value:expr),+ })*) => {
        impl Property {$(
            $(#[$doc])*
            pub const fn $name(self, $($argument: $type),*) -> Self {
                Self { $($field: $value,)+ ..self }
            }
        )*}
    };
}

adjusters! {
    /// Goes by this instead of the field's name.
    named(text: &'static str) { name: text }
    /// Sets when a save holds it.
    saved(when: Saved) { saved: when }
    /// Sets whether replicas are told of it.
    sent(told: bool) { sent: told }
    /// Gives it to a remote pilot to hold.
    held() { piloted: Piloted::Held }
    /// Lets a remote pilot write it.
    written() { piloted: Piloted::Once }
    /// Makes it part of the design, as every setting is.
    templated() { templated: Templated::AsSet }
    /// Has a design hold what it starts with.
    templated_at_start() { templated: Templated::AtStart }
    /// Keeps it out of designs.
    untemplated() { templated: Templated::Never }
    /// Lets a template set it, by this name too.
    templated_or(other: &'static str) { templated: Templated::AsSet, alias: Some(other) }
    /// Clamps it.
    within(least: f64, most: f64) { range: Some((least, most)) }
    /// Gives it a slider.
    slider(from: f64, to: f64, step: f64) { editor: Editor::Slider(from, to, step) }
    /// Makes it a mask of physics layers.
    layers() { editor: Editor::Layers }
    /// Gives it a unit.
    unit(text: &'static str) { unit: text }
    /// Shows it in degrees.
    angular() { angular: true }
    /// Puts it under a heading.
    group(title: &'static str) { group: title }
    /// Puts it under a lesser heading.
    subgroup(title: &'static str, prefix: &'static str) { subgroup: (title, prefix) }
    /// Has it decide which others the inspector shows.
    mode() { mode: true }
    /// Marks it as a running total.
    total() { total: true }
    /// Leaves it out of a save while it is at its default.
    sparse() { sparse: true }
}

impl Property {
    /// From 0 to 1.
    pub const fn share(self) -> Self {
        self.within(0.0, 1.0).slider(0.0, 1.0, 0.01)
    }

    /// From −1 to 1.
    pub const fn signed(self) -> Self {
        self.within(-1.0, 1.0).slider(-1.0, 1.0, 0.01)
    }

    /// Completes the declaration of the field called `field`.
    pub const fn of(self, field: &'static str, help: &'static str) -> Self {
        Self {
            name: if self.name.is_empty() {
                field
            } else {
                self.name
            },
            help,
            ..self
        }
    }

    /// The factor from the unit that is kept to the one that is shown.
    pub fn shown_unit(&self) -> f64 {
        if self.angular {
            1_f64.to_degrees()
        } else {
            1.0
        }
    }
}
