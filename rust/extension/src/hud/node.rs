//! The ShipHud class.

use std::rc::Rc;

use godot::classes::control::MouseFilter;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::object::ConnectFlags;
use godot::classes::{Control, Engine, IControl, PhysicsBody3D, Timer};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use pintle_core::property::SETTING;

use super::view::View;
use super::{Hud, Item, style};
use crate::engine::accessors::{Class, add_property};
use crate::engine::{callback, describe, id_of, object_argument};
use crate::nodes::{from_variant, refuse_thread};
use crate::runtime::{Context, observe};

/// From one look at the ship to the next, in s.
const REFRESH_PERIOD: f64 = 1.0 / 30.0;

/// A panel that shows what a ship has: speed, climb, throttle, fuel, hull, shield, boost, power,
/// ammunition, heat, messages, and a schematic of its parts coloured by health.
///
/// Set [member body], or put it beneath the body. It sizes itself, leaves out what the ship lacks
/// and lets the mouse through. It shows in the running game, not in the editor. Its theme items
/// are listed under Theme Overrides in the inspector.
#[derive(GodotClass)]
#[class(tool, base = Control)]
pub struct ShipHud {
    hud: Rc<Hud>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for ShipHud {
    fn init(base: Base<Control>) -> Self {
        let mut node = base.to_init_gd();
        node.set_mouse_filter(MouseFilter::IGNORE);
        let view = (!Engine::singleton().is_editor_hint()).then(|| equip(&mut node));
        Self {
            hud: Rc::new(Hud::new(view)),
            base,
        }
    }

    fn get_minimum_size(&self) -> Vector2 {
        self.hud.size.get()
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        style::overrides(&self.base())
    }
}

#[godot_api]
impl ShipHud {
    /// The speed: a drive's own readout, or else the body's.
    #[constant]
    const SHOW_SPEED: i64 = Item::Speed as i64;
    /// The speed against gravity.
    #[constant]
    const SHOW_CLIMB: i64 = Item::Climb as i64;
    /// The throttle of a [RocketEngine], or of a [ThrusterDrive]'s busiest thruster.
    #[constant]
    const SHOW_THROTTLE: i64 = Item::Throttle as i64;
    /// A [RocketEngine]'s fuel, in percent.
    #[constant]
    const SHOW_FUEL: i64 = Item::Fuel as i64;
    /// The [member ModularShip.health].
    #[constant]
    const SHOW_HULL: i64 = Item::Hull as i64;
    /// The [member ModularShip.shield].
    #[constant]
    const SHOW_SHIELD: i64 = Item::Shield as i64;
    /// The [member ModularShip.boost].
    #[constant]
    const SHOW_BOOST: i64 = Item::Boost as i64;
    /// The power that a [ModularShip] gives its engines, shields and weapons.
    #[constant]
    const SHOW_POWER: i64 = Item::Power as i64;
    /// The outline of the hull and the [ShipPart]s, coloured by health.
    #[constant]
    const SHOW_SCHEMATIC: i64 = Item::Schematic as i64;
    /// What the ship announces, and what is passed to [method show_message].
    #[constant]
    const SHOW_MESSAGES: i64 = Item::Messages as i64;
    /// The rounds and missiles of the [ShipWeapon]s that have a [member ShipWeapon.max_ammo].
    #[constant]
    const SHOW_AMMO: i64 = Item::Ammo as i64;
    /// The [member ShipWeapon.heat] of the hottest weapon.
    #[constant]
    const SHOW_HEAT: i64 = Item::Heat as i64;
    /// All of the above.
    #[constant]
    const SHOW_ALL: i64 = Item::ALL;

    /// Shows [param message] as plain text for [member message_duration], among the ship's own.
    /// The last three are shown.
    #[func]
    fn show_message(&self, message: GString) {
        self.handle().inspect(|(hud, _)| hud.messages.post(message));
    }
}

impl Class for ShipHud {
    type Handle = Option<(Rc<Hud>, Gd<Control>)>;

    fn handle(&self) -> Self::Handle {
        if !godot::init::is_main_thread() && self.base().is_inside_tree() {
            refuse_thread("ShipHud");
            return None;
        }
        Some((Rc::clone(&self.hud), self.to_gd().upcast()))
    }
}

/// Gives the class its properties. `set` returns the rest of a sentence about a value that it refuses.
pub fn register() {
    type Setter = fn(&Hud, &Gd<Control>, &Variant) -> Result<(), String>;
    let add = |info: PropertyInfo, help, get: fn(&Hud) -> Variant, set: Setter| {
        let name = info.property_name.to_string();
        let set = move |handle: <ShipHud as Class>::Handle, value: &Variant| {
            if let Some((hud, node)) = handle
                && let Err(cause) = set(&hud, &node, value)
            {
                godot_error!(
                    "{}: {name} {cause}. Nothing was changed.",
                    describe(id_of(&node))
                );
            }
        };
        add_property::<ShipHud>(
            &info,
            help,
            move |it| it.map(|it| get(&it.0)).unwrap_or_default(),
            set,
        );
    };
    let hinted = |hint, text: &str| PropertyHintInfo {
        hint,
        hint_string: text.into(),
    };
    add(
        PropertyInfo::new_export::<Option<Gd<PhysicsBody3D>>>("body"),
        "The ship to show. With none, it is the nearest [PhysicsBody3D] above this node. It reads \
         `null` once the body has been freed.",
        |hud| hud.body().to_variant(),
        |hud, node, value| {
            hud.body
                .set(object_argument::<PhysicsBody3D>(value)?.map(|it| it.instance_id()));
            observe(|cx| hud.follow(cx, node));
            Ok(())
        },
    );
    let items = "Speed,Climb,Throttle,Fuel,Hull,Shield,Boost,Power,Schematic,Messages,Ammo,Heat";
    add(
        PropertyInfo::new_export::<i64>("shown").with_hint_info(hinted(PropertyHint::FLAGS, items)),
        "What to show if the ship has it, as a sum of flags such as [constant SHOW_SPEED].",
        |hud| hud.shown.get().to_variant(),
        |hud, _, value| {
            let flags = value
                .try_to_relaxed::<i64>()
                .map_err(|_| "must be a whole number")?;
            hud.shown.set(flags & Item::ALL);
            Ok(())
        },
    );
    let seconds = hinted(PropertyHint::RANGE, "0,30,0.1,or_greater,suffix:s");
    add(
        PropertyInfo::new_export::<f64>("message_duration").with_hint_info(seconds),
        "How long a message stays, in s.",
        |hud| hud.messages.duration.get().to_variant(),
        |hud, _, value| {
            hud.messages
                .duration
                .set(SETTING.quantity(&from_variant(value))?.max(0.0));
            Ok(())
        },
    );
}

/// Gives a new HUD its internal children, which `duplicate()` and `pack()` skip.
fn equip(node: &mut Gd<Control>) -> View {
    let id = node.instance_id();
    let refresh = handler(id, Hud::refresh);
    let mut timer = Timer::new_alloc();
    timer.set_wait_time(REFRESH_PERIOD);
    timer.set_ignore_time_scale(true);
    // A ship can be loaded or repaired from a pause menu.
    timer.set_process_mode(ProcessMode::ALWAYS);
    timer.set_autostart(true);
    timer.connect("timeout", &refresh);
    node.connect_flags("tree_entered", &refresh, ConnectFlags::DEFERRED);
    node.connect(
        "theme_changed",
        &handler(id, |hud, _, _| hud.restyle.set(true)),
    );

    let view = View::new();
    let mut panel = view.panel();
    panel.connect("minimum_size_changed", &handler(id, Hud::fit));
    for child in [panel.upcast::<Node>(), timer.upcast()] {
        node.add_child_ex(&child)
            .internal(InternalMode::FRONT)
            .done();
    }
    view
}

/// Runs `work` with the node unborrowed. Unlike a plain closure, it can be made on a loading thread.
fn handler(id: InstanceId, work: fn(&Hud, &Context, &Gd<Control>)) -> Callable {
    callback(move |_| {
        if let Ok(node) = Gd::<ShipHud>::try_from_instance_id(id) {
            let hud = Rc::clone(&node.bind().hud);
            observe(|cx| work(&hud, cx, &node.upcast()));
        }
    })
}
