//! The values of one node or resource that differ from its defaults.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::MeshInstance3D;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::prelude::*;
use pintle_core::devices;
use pintle_core::formats::template::{
    self, Class, EXPORTS, Excerpt, Form, MAX_POINTS, METADATA, Role, SURFACES, Setting, Source,
    Value,
};
use pintle_core::property::Templated;
use pintle_core::ship::Id;

use super::super::models::MODEL_PATH;
use super::Survey;
use super::sample::Sample;
use super::undamaged::Unaffected;
use crate::damage::separation::subtree;
use crate::engine::{ToCore, find, id_of};
use crate::nodes::to_variant;
use crate::runtime::Member;

type Values = Vec<(&'static str, Value)>;

impl Survey<'_> {
    fn sample(&mut self, class: &Class, scene: Option<&str>) -> Rc<Sample> {
        let entry = self.samples.entry(scene.unwrap_or(class.name).to_owned());
        let mut make = || {
            self.cx
                .outside(|| Sample::new(class, scene))
                .unwrap_or_default()
        };
        Rc::clone(entry.or_insert_with(|| make().into()))
    }

    /// Those of a node of this `class`, or of the root of this `scene`.
    pub(super) fn node_values(
        &mut self,
        id: Id,
        class: &Class,
        scene: Option<&str>,
        place: &str,
    ) -> Values {
        let (sample, node) = (self.sample(class, scene), Unaffected::new(id));
        for loss in self.losses(&node, &sample) {
            self.warn(place, format_args!("its {loss} is left out"));
        }
        if let Some(node) = find::<Node>(id) {
            if scene.is_none() && node.get_script().is_some() {
                self.warn(place, "its script is left out");
            }
            if node
                .get_groups()
                .iter_shared()
                .any(|it| !it.begins_with("_"))
                && scene.is_none()
            {
                self.warn(place, "its groups are left out");
            }
        }
        let mut values = self.values(&node, class, &sample, place);
        values.extend(self.starting_values(id, class, place).into_iter().flatten());
        if let Some(path) = scene {
            if subtree(id).len() != sample.size {
                self.warn(
                    place,
                    "the changes to the nodes inside its scene are left out",
                );
            }
            let (path, class) = (path.to_owned(), "PackedScene");
            values.push(("file", Value::Resource(Source::File { path, class })));
        }
        values
    }

    /// The names of the properties that are set on `object`, and that a template cannot carry.
    fn losses(&mut self, object: &Unaffected, sample: &Sample) -> Vec<String> {
        let is_set = |it: &&String| !sample.is_default(it, &object.get(self.cx, it));
        sample.uncarried.iter().filter(is_set).cloned().collect()
    }

    fn values(
        &mut self,
        object: &Unaffected,
        class: &Class,
        sample: &Sample,
        place: &str,
    ) -> Values {
        let is_played = |it: &Setting| {
            it.declared
                .is_some_and(|it| it.templated == Templated::AtStart)
        };
        let settings = class.settings.iter().filter(|it| !is_played(it));
        let value = |it: &Setting| {
            let held = self.changed(object, it.name, sample)?;
            Some((it.name, self.convert(&held, &it.form, it.name, place)?))
        };
        settings.filter_map(value).collect()
    }

    /// What a setting holds, unless that is its default.
    fn changed(&mut self, object: &Unaffected, name: &str, sample: &Sample) -> Option<Variant> {
        let entries: Vec<(String, Variant)> = match name {
            "center_of_mass" => {
                let mode = object.get(self.cx, "center_of_mass_mode");
                return (mode == CenterOfMassMode::CUSTOM.to_variant())
                    .then(|| object.get(self.cx, name));
            }
            "file" => return None,
            EXPORTS => {
                let all = sample
                    .exports
                    .iter()
                    .map(|it| (it.clone(), object.get(self.cx, it)));
                all.filter(|it| !sample.is_default(&it.0, &it.1)).collect()
            }
            METADATA => {
                let keys = find::<Object>(object.id)?.get_meta_list();
                let public = keys.iter_shared().filter(|it| !it.begins_with("_"));
                let entry = |key| {
                    (
                        format!("{key}"),
                        object.get(self.cx, &format!("metadata/{key}")),
                    )
                };
                public.map(entry).collect()
            }
            SURFACES => {
                let node = find::<MeshInstance3D>(object.id)?;
                let entry = |it: i32| {
                    Some((
                        it.to_string(),
                        node.get_surface_override_material(it)?.to_variant(),
                    ))
                };
                (0..node.get_surface_override_material_count())
                    .filter_map(entry)
                    .collect()
            }
            _ => {
                return Some(object.get(self.cx, name))
                    .filter(|it| !it.is_nil() && !sample.is_default(name, it));
            }
        };
        let mut table = VarDictionary::new();
        for (key, value) in &entries {
            table.set(&key.to_variant(), value);
        }
        (!entries.is_empty()).then(|| table.to_variant())
    }

    /// The inputs, orders and levels that a device came into play with.
    fn starting_values(&mut self, id: Id, class: &Class, place: &str) -> Option<Values> {
        let own = Member::find(id)?.starting_values(self.cx);
        let defaults = devices::make(class.name)?.starting_values();
        let changed = own.into_iter().filter(|it| !defaults.contains(it));
        let value = |(name, value)| {
            let form = &class.setting(name)?.form;
            Some((name, self.convert(&to_variant(value), form, name, place)?))
        };
        Some(changed.filter_map(value).collect())
    }

    fn convert(&mut self, held: &Variant, form: &Form, name: &str, place: &str) -> Option<Value> {
        let value = match (form, held.get_type()) {
            (&Form::Resource(class), _) => {
                return self
                    .source(held.try_to().ok()?, class, place)
                    .map(Value::Resource);
            }
            (Form::Table(_, form), _) => {
                let table = held.try_to::<AnyDictionary>().ok()?;
                let entry = |(key, held): (Variant, Variant)| {
                    let key = key.to_string();
                    self.convert(&held, form, &key, place).map(|it| (key, it))
                };
                Some(Value::Table(
                    table.iter_shared().filter_map(entry).collect(),
                ))
            }
            (Form::Text, _) => Some(Value::Text(held.to_string())),
            (Form::Pair(_), _) => {
                (held.try_to().ok()).map(|it: Vector2| Value::Pair(Vec2::new(it.x, it.y)))
            }
            (Form::Points, _) => (held.try_to().ok()).map(|it: PackedVector3Array| {
                Value::Points(it.as_slice().iter().map(|it| it.to_core()).collect())
            }),
            (_, VariantType::BOOL) => Some(Value::Switch(held.booleanize())),
            (_, VariantType::INT) => held.try_to().ok().map(Value::Integer),
            (_, VariantType::FLOAT) => held.try_to().ok().map(Value::Number),
            (_, VariantType::VECTOR3) => {
                (held.try_to().ok()).map(|it: Vector3| Value::Vector(it.to_core()))
            }
            (_, VariantType::COLOR) => {
                (held.try_to().ok()).map(|it: Color| Value::Color([it.r, it.g, it.b, it.a]))
            }
            _ => None,
        };
        if value.is_none() {
            let name = Excerpt(name);
            self.warn(
                place,
                format_args!("\"{name}\" is left out: it is no switch, number, vector or colour"),
            );
        }
        value
    }

    /// Where the copy is to get `resource` from, which has to be of this `class`.
    fn source(
        &mut self,
        resource: Gd<Resource>,
        class: &'static str,
        place: &str,
    ) -> Option<Source> {
        if let Some(known) = self.sources.get(&id_of(&resource)) {
            return known.clone();
        }
        let source = self.describe(&resource, class, place);
        self.sources.insert(id_of(&resource), source.clone());
        source
    }

    /// A resource is spelled out where that loses nothing, since it then needs no leave to load.
    fn describe(
        &mut self,
        resource: &Gd<Resource>,
        class: &'static str,
        place: &str,
    ) -> Option<Source> {
        let model = resource
            .has_meta(MODEL_PATH)
            .then(|| resource.get_meta(MODEL_PATH).to_string());
        let own = Some(resource.get_path().to_string()).filter(|it| it.starts_with("res://"));
        let own = own.map(|it| self.imports.path_of(resource, &it).unwrap_or(it));
        let file = model.or(own).map(|path| Source::File { path, class });
        let name = resource.get_class().to_string();
        let Some(known) = Class::named(&name).filter(|it| it.role == Role::Resource(class)) else {
            if file.is_none() {
                self.warn(
                    place,
                    format_args!("its {name} is left out: it is in no file under res://"),
                );
            }
            return file;
        };
        let (sample, object) = (self.sample(known, None), Unaffected::new(id_of(resource)));
        let mut losses = self.losses(&object, &sample);
        losses.extend(resource.get_script().map(|_| "script".to_owned()));
        let points = object.get(self.cx, "points").try_to::<PackedVector3Array>();
        if file.is_some() && (!losses.is_empty() || points.is_ok_and(|it| it.len() > MAX_POINTS)) {
            return file;
        }
        for loss in losses {
            self.warn(place, format_args!("the {loss} of its {name} is left out"));
        }
        let values = self.values(&object, known, &sample, place);
        self.blueprint.resources.push(template::Resource {
            class: known,
            values,
            line: 0,
        });
        Some(Source::Listed(self.blueprint.resources.len() - 1))
    }
}
