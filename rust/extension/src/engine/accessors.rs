//! Giving a class a property that is described by data, which godot-rust's macros cannot do.
//!
//! The getter and the setter are flagged as variadic. Godot then always calls them with variants,
//! so one function serves every type, and a freed object arrives as such and not as a bare pointer.

#![expect(unsafe_code, reason = "registers methods through Godot's C interface")]

use std::ffi::c_void;
use std::num::NonZeroU64;
use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::obj::Bounds;
use godot::obj::bounds::DeclUser;
use godot::prelude::*;
use godot::private::{Storage, as_storage};
use godot::register::info::PropertyInfo;
use godot::sys;
use pintle_core::ship::Id;

/// A getter, or with an argument a setter, on what [`Class::handle`] has taken from the object.
type Work<H> = Box<dyn Fn(H, Option<&Variant>) -> Variant + Sync>;

/// A class that can be given such properties.
pub trait Class: GodotClass + Bounds<Declarer = DeclUser> {
    /// What its accessors work on.
    type Handle;

    /// The object is borrowed only for this, so that an accessor may run a user's code.
    fn handle(&self) -> Self::Handle;

    /// The same for the object of this id, if that can be had with no borrow.
    fn known_handle(_id: Id) -> Option<Self::Handle> {
        None
    }
}

struct Accessor<T: Class> {
    arguments: i64,
    work: Work<T::Handle>,
}

/// Adds a property, with its `get_` and `set_` methods.
pub fn add_property<T: Class>(
    info: &PropertyInfo,
    help: &str,
    get: impl Fn(T::Handle) -> Variant + Sync + 'static,
    set: impl Fn(T::Handle, &Variant) + Sync + 'static,
) {
    let [getter, setter] =
        ["get", "set"].map(|verb| StringName::from(&format!("{verb}_{}", info.property_name)));
    add_method::<T>(&getter, info, 0, Box::new(move |it, _| get(it)));
    let write = move |it, value: Option<&Variant>| {
        set(it, value.unwrap_or(&Variant::nil()));
        Variant::nil()
    };
    add_method::<T>(&setter, info, 1, Box::new(write));
    let (class, property) = (T::class_id().to_string_name(), info.property_sys());
    // SAFETY: Godot copies all of these, and each outlives the call.
    unsafe {
        sys::interface_fn!(classdb_register_extension_class_property)(
            sys::get_library(),
            class.string_sys(),
            &raw const property,
            setter.string_sys(),
            getter.string_sys(),
        );
    }
    #[cfg(feature = "editor")]
    help::add(&class, info, help);
    #[cfg(not(feature = "editor"))]
    let _ = help;
}

fn add_method<T: Class>(
    name: &StringName,
    info: &PropertyInfo,
    arguments: u32,
    work: Work<T::Handle>,
) {
    let class = T::class_id().to_string_name();
    let value = PropertyInfo {
        property_name: "value".into(),
        ..info.clone()
    };
    let (mut value, mut metadata) = (value.property_sys(), 0);
    let accessor = Accessor::<T> {
        arguments: arguments.into(),
        work,
    };
    let method = sys::GDExtensionClassMethodInfo {
        name: name.string_sys().cast_mut(),
        method_userdata: Box::into_raw(Box::new(accessor)).cast(),
        call_func: Some(call::<T>),
        ptrcall_func: None,
        method_flags: (sys::GDEXTENSION_METHOD_FLAG_NORMAL | sys::GDEXTENSION_METHOD_FLAG_VARARG)
            as u32,
        has_return_value: u8::from(arguments == 0),
        return_value_info: &raw mut value,
        return_value_metadata: metadata,
        argument_count: arguments,
        arguments_info: &raw mut value,
        arguments_metadata: &raw mut metadata,
        default_argument_count: 0,
        default_arguments: std::ptr::null_mut(),
    };
    // SAFETY: Godot copies all of this but the accessor, which is never freed.
    unsafe {
        sys::interface_fn!(classdb_register_extension_class_method)(
            sys::get_library(),
            class.string_sys(),
            &raw const method,
        );
    }
}

/// # Safety
/// Only Godot calls this, as a method of `T` that [`add_method`] has registered.
unsafe extern "C" fn call<T: Class>(
    accessor: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: by this function's contract. `result` is a nil variant, and there are `count` arguments.
    let (accessor, result, error, argument) = unsafe {
        let argument = (count > 0).then(|| &*(*arguments).cast::<Variant>());
        (
            &*accessor.cast::<Accessor<T>>(),
            &mut *result.cast::<Variant>(),
            &mut *error,
            argument,
        )
    };
    error.expected = accessor.arguments as i32;
    error.error = match count.cmp(&accessor.arguments) {
        std::cmp::Ordering::Less => sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
        std::cmp::Ordering::Greater => sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
        std::cmp::Ordering::Equal => {
            // godot-rust's hook logs a panic, which must not unwind into the engine.
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                // SAFETY: `instance` is a live `T`, and is not used once a user's code may have run.
                let (storage, id) = unsafe {
                    let storage = as_storage::<T>(instance);
                    let id = sys::interface_fn!(object_get_instance_id)(storage.base().obj_sys());
                    (storage, NonZeroU64::new(id).map(Id))
                };
                let handle =
                    (id.and_then(T::known_handle)).unwrap_or_else(|| storage.get().handle());
                (accessor.work)(handle, argument)
            }));
            *result = outcome.unwrap_or_default();
            sys::GDEXTENSION_CALL_OK
        }
    };
}

#[cfg(feature = "editor")]
pub use help::publish as publish_help;

#[cfg(feature = "editor")]
mod help {
    use std::sync::Mutex;

    use super::*;

    /// The start of each class's page, with one of its members.
    static MEMBERS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

    pub fn add(class: &StringName, info: &PropertyInfo, help: &str) {
        let kind = match info.class_name.is_empty() {
            true => godot::global::type_string(info.variant_type.ord().into()).to_string(),
            false => info.class_name.to_string(),
        };
        let tags = ["", "[code]"]
            .into_iter()
            .chain(["[/code]", "[code]"].into_iter().cycle());
        let text: String = tags
            .zip(help.trim().split('`'))
            .flat_map(<[_; 2]>::from)
            .collect();
        let (name, text) = (&info.property_name, GString::from(&text).xml_escape());
        let member = format!("<member name=\"{name}\" type=\"{kind}\">{text}</member>");
        if let Ok(mut members) = MEMBERS.lock() {
            members.push((format!("<class name=\"{class}\""), member));
        }
    }

    /// Gives the editor each class's help again, now with these properties.
    pub fn publish() {
        let members = MEMBERS.lock().map(|mut it| std::mem::take(&mut *it));
        let members = members.unwrap_or_default();
        for page in godot::docs::__gather_xml_docs() {
            let own = members.iter().filter(|(start, _)| page.contains(start));
            let own: String = own.map(|(_, member)| member.as_str()).collect();
            let page = page.replace("<members>", &format!("<members>{own}"));
            // SAFETY: Godot reads this many bytes, during the call.
            unsafe {
                sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                    page.as_ptr().cast(),
                    page.len() as i64,
                );
            }
        }
    }
}
