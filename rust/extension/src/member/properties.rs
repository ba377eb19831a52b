//! Declaring a node class, with one checked getter and setter for each property.

use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Takes the properties called `names` out of the inspector while they are `unused`. They are still saved.
pub fn hide_if(unused: bool, names: &[&str], property: &mut PropertyInfo) {
    if unused && names.iter().any(|&name| property.property_name == name) {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

/// Declares a `Node3D` class that is a handle on a [`Member`](super::Member).
///
/// ```text
/// ship_node! {
///     /// Class help.
///     pub struct HoverDrive(Hover), switchable {
///         /// Property help.
///         #[export(range = (0.0, 100.0))]
///         top_speed: f64 => settings.top_speed,
///     }
/// }
/// ```
///
/// The path after `=>` leads from the role to a field that is [`Exposed`](super::Exposed). With no
/// path, the class's own `#[godot_api]` block supplies `get_…` and `set_…`. Every class gets
/// `get_body()`; `switchable` adds `enabled`, `simulate_on_all_peers` and `is_active()`.
macro_rules! ship_node {
    ($(#[$($doc:tt)*])* pub struct $class:ident($role:ident), switchable { $($properties:tt)* }) => {
        $crate::member::ship_node! {
            $(#[$($doc)*])*
            pub struct $class($role) {
                /// Switches this node on and off, from the next physics step.
                #[export]
                enabled: bool,

                $($properties)*

                /// Acts on every peer, not only on the body's multiplayer authority. Use it for
                /// prediction, and for props that each peer simulates for itself.
                #[export_group(name = "Multiplayer")]
                #[export]
                simulate_on_all_peers: bool,
            }
        }
        $crate::member::ship_node!(@switch $class, enabled, enabled);
        $crate::member::ship_node!(@switch $class, simulate_on_all_peers, on_all_peers);

        #[godot_api(secondary)]
        impl $class {
            /// Whether this node is enabled, is on a body in the running scene, and is neither
            /// beneath a destroyed part nor on a destroyed ship.
            #[func]
            fn is_active(&self) -> bool {
                $crate::member::ShipNode::member(self).link.is_active()
            }
        }
    };

    ($(#[$($doc:tt)*])* pub struct $class:ident($role:ident) {
        $($(#[$($attribute:tt)*])* $name:ident: $type:ty $(=> $($field:ident).+)?,)*
    }) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Node3D)]
        pub struct $class {
            $(
                $(#[$($attribute)*])*
                #[var(get, set)]
                $name: PhantomVar<$type>,
            )*
            member: std::rc::Rc<$crate::member::Member<$role>>,
            base: Base<Node3D>,
        }

        impl $crate::member::ShipNode for $class {
            type Role = $role;

            fn member(&self) -> &std::rc::Rc<$crate::member::Member<$role>> {
                &self.member
            }
        }

        pastey::paste! {
            #[godot_api(secondary)]
            impl $class {
                /// The nearest [PhysicsBody3D] above this node, or `null`.
                #[func]
                fn get_body(&self) -> Option<Gd<godot::classes::PhysicsBody3D>> {
                    $crate::member::body_above(&self.to_gd().upcast())
                }

                $($(
                    #[func]
                    fn [<get_ $name>](&self) -> $type {
                        $crate::member::Exposed::expose(&self.member.role.borrow().$($field).+)
                    }

                    #[func(gd_self)]
                    fn [<set_ $name>](this: impl $crate::member::This<$class>, value: $type) {
                        this.member().write(stringify!($name), value, |role| &mut role.$($field).+);
                    }
                )?)*
            }
        }
        $($($crate::member::ship_node!(@names $class, $name $(, $field)+);)?)*
    };

    (@switch $class:ident, $name:ident, $cell:ident) => {
        pastey::paste! {
            #[godot_api(secondary)]
            impl $class {
                #[func]
                fn [<get_ $name>](&self) -> bool {
                    $crate::member::ShipNode::member(self).link.$cell.get()
                }

                #[func(gd_self)]
                fn [<set_ $name>](this: impl $crate::member::This<$class>, value: bool) {
                    let member = this.member();
                    member.edit(stringify!($name), |_| member.link.$cell.set(value));
                }
            }
        }
        $crate::member::ship_node!(@names $class, $name);
    };

    // `#[var]` looks accessors up in a table that godot-rust fills for the primary block only.
    (@names $class:ident, $name:ident $(, $field:ident)*) => {
        pastey::paste! {
            #[allow(non_upper_case_globals)]
            impl [<__godot_ $class _Funcs>] {
                const [<get_ $name>]: &str = stringify!([<get_ $name>]);
                const [<set_ $name>]: &str = stringify!([<set_ $name>]);
            }
        }
    };
}
pub(crate) use ship_node;
