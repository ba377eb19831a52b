//! The type of `ShipPart.effects`.

use godot::builtin::AnyArray;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

use super::PartEffect;

type Typed = Array<Option<Gd<PartEffect>>>;

/// An `Array[PartEffect]` that also takes an untyped array, as the engine's own properties do.
/// GDScript passes one for `$Wing.effects = [effect]`.
#[derive(Clone, Debug)]
pub struct EffectList(pub Typed);

impl GodotConvert for EffectList {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Typed::godot_shape()
    }
}

impl ToGodot for EffectList {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }
}

impl FromGodot for EffectList {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        let convert = |array: AnyArray| array.iter_shared().map(|it| it.try_to()).collect();
        array.try_cast_array().or_else(convert).map(Self)
    }
}

impl SimpleVar for EffectList {}

impl Export for EffectList {}
