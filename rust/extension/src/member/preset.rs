//! `get_settings` and `set_settings`.

use std::rc::Rc;

use godot::global::Error;
use godot::prelude::*;
use pintle_core::preset::{self, Setting, Settings};

use super::{Member, Role};

/// A role whose tuning can be swapped as a whole.
pub trait Tuned: Role {
    /// The core's settings.
    type Settings: Settings;

    /// The tuning in use.
    fn settings(&mut self) -> &mut Self::Settings;
}

/// Every setting by its property's name.
pub fn get_settings(member: &Member<impl Tuned>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (name, setting) in preset::entries(member.role.borrow_mut().settings()) {
        let value = match setting {
            Setting::Number(number) => number.to_variant(),
            Setting::Switch(on) => on.to_variant(),
        };
        dictionary.set(&name.to_variant(), &value);
    }
    dictionary
}

/// Applies all of `changes`, or logs the first bad entry and applies none.
pub fn set_settings(member: &Rc<Member<impl Tuned>>, changes: &AnyDictionary) -> Error {
    let changes: Vec<_> = changes
        .iter_shared()
        .map(|(name, value)| (name.to_string(), setting(&value)))
        .collect();
    let merged = preset::merged(member.role.borrow_mut().settings(), changes);
    match merged {
        Ok(settings) => {
            member.edit("settings", |role| *role.settings() = settings);
            Error::OK
        }
        Err(cause) => {
            godot_error!(
                "{}: set_settings: {cause}. Nothing was changed.",
                member.link
            );
            Error::ERR_INVALID_PARAMETER
        }
    }
}

fn setting(value: &Variant) -> Option<Setting> {
    match value.get_type() {
        VariantType::BOOL => Some(Setting::Switch(value.booleanize())),
        VariantType::INT | VariantType::FLOAT => value.try_to_relaxed().ok().map(Setting::Number),
        _ => None,
    }
}
