//! Structs whose fields can be gone through by number.

use super::{Field, Property};

/// A struct that [`record!`] has declared.
pub trait Record {
    /// How many properties it has, with those of the records that it includes.
    const COUNT: usize;

    /// The property of this number.
    fn property(index: usize) -> Option<&'static Property>;

    /// The field of this number.
    fn field(&self, index: usize) -> Option<&dyn Field>;

    /// The same, to change.
    fn field_mut(&mut self, index: usize) -> Option<&mut dyn Field>;

    /// Every property, in the order of their numbers.
    fn properties() -> impl Iterator<Item = &'static Property> + Clone {
        (0..Self::COUNT).filter_map(Self::property)
    }

    /// Brings every field into its range.
    fn clamp_fields(&mut self) {
        for (index, property) in Self::properties().enumerate() {
            if let Some(field) = self.field_mut(index)
                && let Ok(value) = field.admit(field.get(), property)
            {
                field.store(value);
            }
        }
    }
}

/// Declares a struct, its `Default` and its [`Record`].
///
/// ```text
/// record! {
///     pub struct Horn {
///         /// The help.
///         pitch: f32 = 440.0, SETTING.within(20.0, 2e4).unit("Hz");
///     }
///     includes { switches: Switches, }
///     derived { announced: bool = false, }
/// }
/// ```
///
/// A field has to say whether it is saved and sent, or else stand under `derived`, which is for
/// what a step works out again by itself.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr, $property:expr;)*
        }
        $(includes { $($(#[$inner_doc:meta])* $inner:ident: $record:ty,)+ })?
        $(derived { $($(#[$derived_doc:meta])* $derived:ident: $derived_type:ty = $start:expr,)+ })?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
            $($($(#[$inner_doc])* #[allow(missing_docs)] pub $inner: $record,)+)?
            $($($(#[$derived_doc])* pub $derived: $derived_type,)+)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                    $($($inner: Default::default(),)+)?
                    $($($derived: $start,)+)?
                }
            }
        }

        #[allow(unused_assignments, reason = "the last field counts down too")]
        impl $crate::property::Record for $name {
            const COUNT: usize =
                <[&str]>::len(&[$(stringify!($field)),*]) $($(+ <$record>::COUNT)+)?;

            fn property(mut index: usize) -> Option<&'static $crate::property::Property> {
                $($(record!(@within index, $record, <$record>::property(index));)+)?
                $(record!(@at index, &const { $property.of(stringify!($field), concat!($($help),+)) });)*
                None
            }

            fn field(&self, mut index: usize) -> Option<&dyn $crate::property::Field> {
                $($(record!(@within index, $record, self.$inner.field(index));)+)?
                $(record!(@at index, &self.$field);)*
                None
            }

            fn field_mut(&mut self, mut index: usize) -> Option<&mut dyn $crate::property::Field> {
                $($(record!(@within index, $record, self.$inner.field_mut(index));)+)?
                $(record!(@at index, &mut self.$field);)*
                None
            }
        }
    };
    (@within $index:ident, $record:ty, $found:expr) => {
        if $index < <$record>::COUNT {
            return $found;
        }
        $index -= <$record>::COUNT;
    };
    (@at $index:ident, $found:expr) => {
        if $index == 0 {
            return Some($found);
        }
        $index -= 1;
    };
}
pub(crate) use record;
