//! What every class that shows a device has in common.

use std::rc::Rc;

use fnv::FnvHashMap;
use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::global::Error;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use pintle_core::property::{Record, Value, preset};
use pintle_core::ship::{Device, Fitted, Id};

use super::properties::{from_variant, to_variant, write};
use crate::engine::{describe, id_of, upward};
use crate::runtime::{Context, Guarded, Member, Service, enter, observe};
use crate::scan::Layout;

/// A node class that is a view of a device. [`ship_node!`] implements this.
pub trait View: WithBaseField + Inherits<Node3D> + Inherits<Node> {
    type Device: Device;

    fn member(&self) -> &Rc<Member>;

    /// The member, unless it is not for this thread. Even counting a reference would be a race.
    fn reach(&self) -> Option<Rc<Member>> {
        self.member()
            .is_within_reach()
            .then(|| Rc::clone(self.member()))
    }
}

/// Declares a `Node3D` class of a device and a [`Behaviour`](crate::runtime::Behaviour).
/// `switchable` adds `is_active()`.
macro_rules! ship_node {
    ($(#[$($doc:tt)*])* pub struct $class:ident($device:ty, $behaviour:ty), switchable;) => {
        $crate::nodes::ship_node!($(#[$($doc)*])* pub struct $class($device, $behaviour););

        #[godot_api(secondary)]
        impl $class {
            /// Whether this node is enabled, is on a body in the running scene, and is neither
            /// beneath a destroyed part nor on a destroyed ship.
            #[func]
            fn is_active(&self) -> bool {
                $crate::nodes::look(self, |it| it.is_working()) && self.member.is_in_play()
            }
        }
    };
    ($(#[$($doc:tt)*])* pub struct $class:ident($device:ty, $behaviour:ty);) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(tool, base = Node3D)]
        pub struct $class {
            member: std::rc::Rc<$crate::runtime::Member>,
            base: Base<Node3D>,
        }

        impl $crate::nodes::View for $class {
            type Device = $device;

            fn member(&self) -> &std::rc::Rc<$crate::runtime::Member> {
                &self.member
            }
        }

        impl $crate::engine::accessors::Class for $class {
            type Handle = Option<std::rc::Rc<$crate::runtime::Member>>;

            fn handle(&self) -> Self::Handle {
                $crate::nodes::View::reach(self)
            }

            fn known_handle(id: pintle_core::ship::Id) -> Option<Self::Handle> {
                $crate::runtime::Member::in_play(id).map(Some)
            }
        }

        #[godot_api]
        impl INode3D for $class {
            fn init(base: Base<Node3D>) -> Self {
                let id = $crate::engine::id_of(&base.to_init_gd());
                let member = $crate::runtime::Member::new::<$device>(id, <$behaviour>::default());
                Self { member: member.into(), base }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::nodes::Advice::for_node(self.member.id)
            }

            fn on_notification(&mut self, what: godot::classes::notify::Node3DNotification) {
                $crate::nodes::notify(&self.member, what);
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::nodes::validate(&self.member, property);
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// The nearest [PhysicsBody3D] above this node, or `null`.
            #[func]
            fn get_body(&self) -> Option<Gd<godot::classes::PhysicsBody3D>> {
                $crate::nodes::inspect(self, |_, _| Some($crate::engine::body_above(&self.base())))
            }
        }
    };
}
pub(crate) use ship_node;

/// What the editor has found wrong with each of Pintle's nodes in its tree.
#[derive(Default)]
pub struct Advice {
    pub warnings: Guarded<FnvHashMap<Id, Vec<String>>>,
    /// A node has entered the tree since the editor last looked.
    pub fresh: std::cell::Cell<bool>,
}

impl Service for Advice {}

impl Advice {
    pub fn for_node(node: Id) -> PackedStringArray {
        observe(|cx| {
            let advice = cx.service::<Self>();
            let warnings = advice.warnings.get(cx);
            warnings
                .get(&node)
                .into_iter()
                .flatten()
                .map(GString::from)
                .collect()
        })
    }
}

/// Passes on a node's notification. In the editor a node joins no ship.
pub fn notify(member: &Rc<Member>, what: Node3DNotification) {
    if what == Node3DNotification::ENTER_TREE && Engine::singleton().is_editor_hint() {
        observe(|cx| {
            let advice = cx.service::<Advice>();
            advice.warnings.get_mut(cx).entry(member.id).or_default();
            advice.fresh.set(true);
        });
    } else if what == Node3DNotification::ENTER_TREE
        || member.is_in_play() && member.is_within_reach()
    {
        observe(|cx| {
            member.notify(cx, what);
            if what == Node3DNotification::ENTER_TREE && !member.is_in_play() {
                let warning = member.node().and_then(|node| flat_body_above(&node));
                warning.inspect(|it| cx.warn(format!("{}: {it}", describe(member.id))));
            }
            let joined = member
                .rig(cx)
                .filter(|_| what == Node3DNotification::ENTER_TREE);
            if let Some(rig) = joined.filter(|rig| rig.ship.get(cx).is_contested()) {
                rig.companion::<Layout>(cx);
            }
        });
    }
}

/// What to tell of a node that has no body, if it was put on one for 2D.
pub fn flat_body_above(node: &Node) -> Option<String> {
    let mut above = upward(node.get_parent()).take_while(|it| !it.is_class("Viewport"));
    let body = above.find(|it| it.is_class("PhysicsBody2D"))?;
    Some(format!(
        "\"{}\" is a 2D body, and Pintle works only in 3D, so this node does nothing.\n\
         Use a RigidBody3D. For a game in a plane, lock its other axes.",
        body.get_name()
    ))
}

/// Takes a property out of the inspector while the device has no use for it. It is still saved.
pub fn validate(member: &Member, property: &mut PropertyInfo) {
    let ignored =
        |cx: &Context| member.read(cx, |it| it.ignores(&property.property_name.to_string()));
    if member.is_within_reach() && observe(ignored) == Some(true) {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

/// Logs the error for a call from a thread that may not make it.
pub fn refuse_thread(class: impl std::fmt::Display) {
    godot_error!(
        "{class}: a ship in the scene tree can be used only from the main thread. \
         Use call_deferred() or set_deferred(). Nothing was changed."
    );
}

/// Runs a static function of `class` that looks at ships in the tree, unless on another thread.
pub fn on_main_thread<T>(class: &str, job: impl FnOnce(&mut Context) -> T) -> Option<T> {
    let allowed = godot::init::is_main_thread().then(|| enter(job));
    allowed.or_else(|| {
        refuse_thread(class);
        None
    })
}

/// Runs a method with its node unborrowed, and then the signals that follow.
pub fn call<V: View, T>(
    this: &Gd<V>,
    job: impl FnOnce(&mut Context, &Rc<Member>) -> T,
) -> Option<T> {
    let member = Member::in_play(id_of(this)).or_else(|| this.bind().reach());
    if member.is_none() {
        refuse_thread(V::class_id());
    }
    member.map(|member| enter(|cx| job(cx, &member)))
}

/// Runs a method that only reads.
pub fn inspect<V: View, T: Default>(
    view: &V,
    read: impl FnOnce(&Context, &Member) -> Option<T>,
) -> T {
    if !view.member().is_within_reach() {
        refuse_thread(V::class_id());
        return T::default();
    }
    observe(|cx| read(cx, view.member())).unwrap_or_default()
}

/// The same, for one that reads only the device.
pub fn look<V: View, T: Default>(view: &V, read: impl FnOnce(&Fitted<V::Device>) -> T) -> T {
    inspect(view, |cx, member| member.read_as(cx, read))
}

/// Sets several properties at once, or none if one is refused. No signal comes between them.
pub fn set_together<V: View, const N: usize>(this: &Gd<V>, values: [(&str, Value); N]) {
    call(this, |cx, member| {
        let outcome = member.adjust(cx, |device| {
            let admit = |(name, value): (&str, Value)| {
                let index = V::Device::properties().position(|it| it.name == name);
                let index = index.unwrap_or(usize::MAX);
                device.admit(index, value).map(|value| (index, value))
            };
            let writes = values.map(admit);
            if let Some(Err(cause)) = writes.iter().find(|it| it.is_err()) {
                return Err(cause.clone());
            }
            for (index, value) in writes.into_iter().flatten() {
                device.store(index, value);
            }
            Ok(())
        });
        match outcome {
            Some(Err(cause)) => member.refuse(cx, cause),
            _ => member.follow(cx, ""),
        }
    });
}

/// Every setting of the preset, by its property's name.
pub fn get_settings(view: &impl View) -> VarDictionary {
    let mut settings = VarDictionary::new();
    for (name, value) in look(view, |device| preset::entries(device)) {
        settings.set(&name.to_variant(), &to_variant(value));
    }
    settings
}

/// Applies all of `changes`, or logs the first bad entry and applies none.
pub fn set_settings<V: View>(this: &Gd<V>, changes: &AnyDictionary) -> Error {
    let changes = changes
        .iter_shared()
        .map(|(name, value)| (name.to_string(), from_variant(&value)));
    let changes: Vec<_> = changes.collect();
    let outcome = call(this, |cx, member| {
        match member.read(cx, |it| preset::admit(it, changes))? {
            Ok(writes) => {
                writes
                    .into_iter()
                    .for_each(|(index, value)| write(cx, member, index, value));
                Some(Error::OK)
            }
            Err(cause) => {
                member.refuse(cx, format_args!("set_settings: {cause}"));
                Some(Error::ERR_INVALID_PARAMETER)
            }
        }
    });
    outcome.flatten().unwrap_or(Error::ERR_UNAVAILABLE)
}
