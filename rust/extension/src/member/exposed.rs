//! Checking the values that users write.

use glam::Vec3;
use godot::prelude::*;

use crate::vectors::{ToCore, vector3};

/// A field that Godot sees as a property.
pub trait Exposed: Sized {
    /// The property's type.
    type Godot;

    /// The field's value, for Godot.
    fn expose(&self) -> Self::Godot;

    /// The field for a user's value, or the rest of a sentence that begins with the property's name.
    fn accept(value: Self::Godot) -> Result<Self, String>;
}

impl Exposed for f64 {
    type Godot = f64;

    fn expose(&self) -> f64 {
        *self
    }

    fn accept(value: f64) -> Result<Self, String> {
        if value.is_finite() {
            Ok(value)
        } else {
            Err(format!("must be a finite number, not {value}"))
        }
    }
}

impl Exposed for f32 {
    type Godot = f64;

    fn expose(&self) -> f64 {
        f64::from(*self)
    }

    fn accept(value: f64) -> Result<Self, String> {
        f64::accept(value).map(|value| (value as f32).clamp(f32::MIN, f32::MAX))
    }
}

impl Exposed for Vec3 {
    type Godot = Vector3;

    fn expose(&self) -> Vector3 {
        vector3(*self)
    }

    fn accept(value: Vector3) -> Result<Self, String> {
        if value.is_finite() {
            Ok(value.to_core())
        } else {
            Err(format!("must be a finite vector, not {value}"))
        }
    }
}

/// Types whose every value is valid.
macro_rules! exposed_as_is {
    ($($type:ty),*) => {$(
        impl Exposed for $type {
            type Godot = Self;

            fn expose(&self) -> Self {
                self.clone()
            }

            fn accept(value: Self) -> Result<Self, String> {
                Ok(value)
            }
        }
    )*};
}

exposed_as_is!(
    bool,
    u32,
    i64,
    GString,
    StringName,
    NodePath,
    PackedStringArray
);

/// Exposes an enum by its discriminants, and names each variant's constant for the error message.
macro_rules! exposed_enum {
    ($type:ident { $($variant:ident = $constant:ident),+ $(,)? }) => {
        impl $crate::member::Exposed for $type {
            type Godot = i64;

            fn expose(&self) -> i64 {
                *self as i64
            }

            fn accept(value: i64) -> Result<Self, String> {
                let known = [$(stringify!($constant)),+].join(" or ");
                [$($type::$variant),+]
                    .into_iter()
                    .find(|variant| variant.expose() == value)
                    .ok_or_else(|| format!("must be {known}, not {value}"))
            }
        }
    };
}
pub(crate) use exposed_enum;

impl Exposed for Color {
    type Godot = Color;

    fn expose(&self) -> Color {
        *self
    }

    fn accept(value: Color) -> Result<Self, String> {
        match [value.r, value.g, value.b, value.a].map(f32::is_finite) {
            [true, true, true, true] => Ok(value),
            _ => Err(format!("must be a finite colour, not {value}")),
        }
    }
}

/// A user's node, which reads as `null` once it has been freed.
#[derive(Clone, Copy, Default)]
pub struct NodeRef(pub Option<InstanceId>);

impl Exposed for NodeRef {
    type Godot = Option<Gd<Node3D>>;

    fn expose(&self) -> Self::Godot {
        Gd::try_from_instance_id(self.0?).ok()
    }

    fn accept(value: Self::Godot) -> Result<Self, String> {
        Ok(Self(value.map(|node| node.instance_id_unchecked())))
    }
}
