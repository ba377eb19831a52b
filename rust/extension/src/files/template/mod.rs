//! The ShipTemplate class. The format itself is in [`pintle_core::formats::template`].

mod allowance;
mod assembly;
mod exports;
mod imports;
mod models;
mod peers;
mod shapes;
mod survey;

use std::rc::Rc;

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, Os, RigidBody3D};
use godot::global::{Error, error_string};
use godot::prelude::*;
use pintle_core::formats::template::{self, Blueprint, Problem, Warnings};

use super::whole::replace_file;
use crate::engine::{id_of, object_argument};
use crate::nodes::on_main_thread;
use crate::runtime::{Guarded, Service, observe};
use allowance::Allowance;
use models::Models;
pub use peers::{describe, rebuild};

/// A template that has been read, with its models.
struct Design {
    blueprint: Rc<Blueprint>,
    /// Where the models came from.
    allowance: Allowance,
    models: Models,
}

/// What the last [`ShipTemplate::write`] left out.
#[derive(Default)]
struct Omissions(Guarded<Vec<String>>);

impl Service for Omissions {}

/// Writes a ship's design as XML, reads one, and builds any number of it.
///
/// Unlike a scene, a template can hold no code, so it is safe to load the files of players and
/// modders. Call [method load_file] or [method parse], then [method instantiate]. [method write]
/// goes the other way. See the addon's `docs/designs.md` and `docs/templates.md`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct ShipTemplate {
    /// The only folder from which a template's models are read. Under `res://` they are imported
    /// `.obj` or `.mesh` files; anywhere else, `.obj` files, of which only the faces are read.
    /// While it is empty, ships are shown by their collision shapes.
    #[var]
    model_folder: GString,
    /// The files and folders under `res://` whose scenes, meshes, materials, textures and shapes a
    /// design may use. Any other is left out, with a warning. A scene runs its own scripts, so
    /// allow only what any player may put on a ship.
    #[var]
    allowed_paths: PackedStringArray,
    design: Option<Rc<Design>>,
    error: Option<Problem>,
}

#[godot_api]
impl ShipTemplate {
    /// The design of [param body], a [RigidBody3D] in the tree or out of it, as text for
    /// [method parse]. It has every device with its settings, and the ship's shapes and looks. It
    /// is the ship undamaged: a [ShipState] holds the rest.
    ///
    /// What a template cannot carry, such as a script, is listed by [method get_write_warnings].
    /// For a ship that would be too large to load, this logs why and returns `""`.
    #[func]
    fn write(body: Variant) -> GString {
        let text = on_main_thread("ShipTemplate", |cx| {
            let body = object_argument::<RigidBody3D>(&body);
            let body = body.and_then(|it| it.as_ref().map(id_of).ok_or("is null".into()));
            let mut warnings = Warnings::default();
            let text = body.and_then(|body| {
                let blueprint = survey::survey(cx, body, &mut warnings);
                let refusal = |problem| format!("cannot be written: {problem}");
                template::write(&blueprint, &mut warnings).map_err(refusal)
            });
            cx.service::<Omissions>().0.replace(cx, warnings.messages());
            text.map_err(|cause| cx.error(format!("ShipTemplate.write: the body {cause}.")))
        });
        GString::from(&text.and_then(Result::ok).unwrap_or_default())
    }

    /// Like [method write], into the file at [param path]. The file is replaced only once the new
    /// one is whole, so a failure leaves the old design as it was. It returns
    /// [constant ERR_INVALID_PARAMETER] for a ship that cannot be written, or an error of [FileAccess].
    #[func]
    fn save_file(body: Variant, path: GString) -> Error {
        match Self::write(body).to_string().as_str() {
            "" => Error::ERR_INVALID_PARAMETER,
            text => replace_file(&path, text).err().unwrap_or(Error::OK),
        }
    }

    /// What the last [method write] left out, each as `Wing/Light: …`. They quote the ship's
    /// names, so show them as plain text.
    #[func]
    fn get_write_warnings() -> PackedStringArray {
        observe(|cx| {
            let omissions = cx.service::<Omissions>();
            omissions.0.get(cx).iter().map(GString::from).collect()
        })
    }

    /// Reads a template from [param text]. Returns [constant OK] or [constant ERR_PARSE_ERROR],
    /// and logs nothing. After an error, the template still holds the ship that it had before.
    #[func(gd_self)]
    fn parse(this: Gd<Self>, text: String) -> Error {
        Self::accept(this, template::parse(&text).map_err(unparsable))
    }

    /// Like [method parse], for the UTF-8 file at [param path]. It also returns the errors of
    /// [FileAccess], such as [constant ERR_FILE_NOT_FOUND].
    ///
    /// An export of selected scenes or resources has an `.xml` file only if the preset's filter for
    /// non-resource files includes it.
    #[func(gd_self)]
    fn load_file(this: Gd<Self>, path: GString) -> Error {
        Self::accept(this, read_file(&path))
    }

    /// Why the last [method parse] or [method load_file] failed, or `""` if it did not. It quotes
    /// the template, so show it as plain text.
    #[func]
    fn get_error_message(&self) -> GString {
        let cause = self.error.as_ref().map(|problem| problem.cause.as_str());
        cause.unwrap_or_default().into()
    }

    /// The line of the last error, counted from 1. It is 0 if there was none, or if the file as a
    /// whole is at fault.
    #[func]
    fn get_error_line(&self) -> i64 {
        self.error.as_ref().map_or(0, |problem| problem.line as i64)
    }

    /// What the last template had that was ignored or looks unintended, each as `line 12: …`,
    /// with its repeats counted. It is empty after an error. They quote the template, so show them
    /// as plain text.
    #[func(gd_self)]
    fn get_warnings(this: Gd<Self>) -> PackedStringArray {
        let design = Self::design(&this).filter(|_| this.bind().error.is_none());
        let messages = design
            .iter()
            .flat_map(|design| design.models.warnings.messages());
        messages.map(|message| GString::from(&message)).collect()
    }

    /// Whether a template has been read, so that [method instantiate] has a ship to build.
    #[func]
    fn can_instantiate(&self) -> bool {
        self.design.is_some()
    }

    /// A new ship, not yet in the tree. It owns its nodes, so it can be packed into a scene.
    #[func(gd_self)]
    fn instantiate(this: Gd<Self>) -> Option<Gd<RigidBody3D>> {
        let Some(design) = Self::design(&this) else {
            godot_error!(
                "ShipTemplate has no ship to build: parse() or load_file() must return OK first."
            );
            return None;
        };
        assembly::assemble(&design.blueprint, &design.models)
    }
}

impl ShipTemplate {
    fn accept(mut this: Gd<Self>, outcome: Result<Blueprint, (Error, Problem)>) -> Error {
        match outcome {
            Ok(blueprint) => {
                this.bind_mut().error = None;
                Self::adopt(this, Rc::new(blueprint));
                Error::OK
            }
            Err((error, problem)) => {
                this.bind_mut().error = Some(problem);
                error
            }
        }
    }

    fn allowance(&self) -> Allowance {
        Allowance::new(&self.model_folder, &self.allowed_paths)
    }

    /// The present design, with the files that are allowed at present.
    fn design(this: &Gd<Self>) -> Option<Rc<Design>> {
        let design = this.bind().design.clone()?;
        if design.allowance == this.bind().allowance() {
            return Some(design);
        }
        Some(Self::adopt(this.clone(), design.blueprint.clone()))
    }

    /// Loading a resource can run the game's own loaders, so no borrow is held meanwhile.
    fn adopt(mut this: Gd<Self>, blueprint: Rc<Blueprint>) -> Rc<Design> {
        let allowance = this.bind().allowance();
        let models = Models::load(&blueprint, &allowance);
        let design = Rc::new(Design {
            blueprint,
            allowance,
            models,
        });
        this.bind_mut().design = Some(design.clone());
        design
    }
}

fn unparsable(problem: Problem) -> (Error, Problem) {
    (Error::ERR_PARSE_ERROR, problem)
}

fn read_file(path: &GString) -> Result<Blueprint, (Error, Problem)> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let error = FileAccess::get_open_error();
        let mut cause = format!(
            "cannot open \"{path}\": {}",
            error_string(error.ord().into())
        );
        if path.begins_with("res://") && Os::singleton().has_feature("template") {
            cause += "; add *.xml to the export preset's filter for non-resource files";
        }
        return Err((error, Problem::new(0, cause)));
    };
    let length = file.get_length();
    template::check_size(length).map_err(unparsable)?;
    template::parse_bytes(file.get_buffer(length as i64).as_slice()).map_err(unparsable)
}
