//! Godot's own classes, as far as a template has them.
//!
//! Godot checks few values, so these ranges are all that stands between it and a player's file.

use super::classes::{Class, EXPORTS, Role, SCENE, SURFACES, is_public_name};
use super::fields::{AMOUNT, ANY, PLACE, Range, SHARE};
use super::setting::{Form, Setting};

/// In m. It is as small as Godot lets a shape be.
const LENGTH: Range = 1e-4..=1e5;
const FACTOR: Range = 0.0..=1e6;

/// Properties of one form, by their names with spaces between them.
type Group = (&'static str, Form);

fn number(range: Range) -> Form {
    Form::Number {
        range,
        unit: 1.0,
        single: true,
    }
}

fn choice(words: &str) -> Form {
    Form::Choice(words.split(' ').map(str::to_owned).collect())
}

fn layers() -> Form {
    Form::Whole(0..=u32::MAX.into())
}

fn class(name: &'static str, role: Role, groups: impl IntoIterator<Item = Group>) -> Class {
    let settings = groups.into_iter().flat_map(|(names, form)| {
        let names = names.split_whitespace();
        names.map(move |name| Setting::new(name, form.clone()))
    });
    Class::new(name, role, settings.collect())
}

pub fn all() -> impl Iterator<Item = Class> {
    let resources = shapes().into_iter().chain(meshes()).chain(materials());
    nodes().into_iter().chain(resources)
}

fn body() -> [Group; 12] {
    [
        ("mass", number(1e-3..=1e12)),
        ("center_of_mass", Form::Vector(PLACE)),
        ("inertia", Form::Vector(0.0..=1e24)),
        ("gravity_scale", number(-1e6..=1e6)),
        (
            "linear_damp angular_damp collision_priority",
            number(FACTOR),
        ),
        (
            "linear_damp_mode angular_damp_mode",
            choice("combine replace"),
        ),
        ("collision_layer collision_mask", layers()),
        (
            "continuous_cd can_sleep lock_rotation custom_integrator contact_monitor
             input_ray_pickable axis_lock_linear_x axis_lock_linear_y axis_lock_linear_z
             axis_lock_angular_x axis_lock_angular_y axis_lock_angular_z",
            Form::Switch,
        ),
        ("max_contacts_reported", Form::Whole(0..=1024)),
        ("constant_force constant_torque", Form::Vector(ANY)),
        (
            "physics_material_override",
            Form::Resource("PhysicsMaterial"),
        ),
        ("disable_mode", choice("remove make_static keep_active")),
    ]
}

fn light(name: &'static str, own: impl IntoIterator<Item = Group>) -> Class {
    let shared = [
        ("light_color", Form::Color(AMOUNT)),
        ("light_energy light_specular", number(FACTOR)),
        ("shadow_enabled", Form::Switch),
        ("light_cull_mask layers", layers()),
    ];
    class(name, Role::Placed, shared.into_iter().chain(own))
}

fn nodes() -> Vec<Class> {
    let is_surface = |key: &str| key.parse::<u8>().is_ok();
    let material = || Form::Resource("Material");
    let wheel = [
        ("use_as_traction use_as_steering", Form::Switch),
        ("wheel_radius", number(LENGTH)),
        (
            "wheel_roll_influence wheel_rest_length wheel_friction_slip suspension_travel
             suspension_stiffness damping_compression damping_relaxation",
            number(FACTOR),
        ),
        ("suspension_max_force", number(AMOUNT)),
    ];
    let mesh_instance = [
        ("mesh", Form::Resource("Mesh")),
        ("material_override material_overlay", material()),
        (SURFACES, Form::Table(is_surface, Box::new(material()))),
        ("layers", layers()),
        ("transparency", number(SHARE)),
        ("cast_shadow", choice("off on double_sided shadows_only")),
    ];
    let collision_shape = [
        ("shape", Form::Resource("Shape3D")),
        ("disabled", Form::Switch),
    ];
    let scene = [
        ("file", Form::Resource("PackedScene")),
        (EXPORTS, Form::Table(is_public_name, Box::new(Form::Plain))),
    ];
    let omni = [("omni_range omni_attenuation", number(FACTOR))];
    let spot = [
        (
            "spot_range spot_attenuation spot_angle_attenuation",
            number(FACTOR),
        ),
        ("spot_angle", number(0.0..=180.0)),
    ];
    vec![
        class("RigidBody3D", Role::Body, body()),
        class("VehicleBody3D", Role::Body, body()),
        class("VehicleWheel3D", Role::Placed, wheel),
        class("Node", Role::Unplaced, []),
        class("Node3D", Role::Placed, []),
        class("Marker3D", Role::Placed, []),
        class("CollisionShape3D", Role::Placed, collision_shape),
        class("MeshInstance3D", Role::Placed, mesh_instance),
        class(SCENE, Role::Placed, scene),
        light("OmniLight3D", omni),
        light("SpotLight3D", spot),
    ]
}

fn shapes() -> [Class; 5] {
    let shape = |name, own| {
        let groups = [own, ("margin", number(0.0..=1e3))];
        class(name, Role::Resource("Shape3D"), groups)
    };
    [
        shape("BoxShape3D", ("size", Form::Vector(LENGTH))),
        shape("SphereShape3D", ("radius", number(LENGTH))),
        shape("CylinderShape3D", ("radius height", number(LENGTH))),
        shape("CapsuleShape3D", ("radius height", number(LENGTH))),
        shape("ConvexPolygonShape3D", ("points", Form::Points)),
    ]
}

fn meshes() -> [Class; 8] {
    let mesh = |name, own: &[Group]| {
        let shared = [
            ("material", Form::Resource("Material")),
            ("flip_faces", Form::Switch),
        ];
        class(
            name,
            Role::Resource("Mesh"),
            own.iter().cloned().chain(shared),
        )
    };
    let count = |names, least| (names, Form::Whole(least..=1024));
    let length = |names| (names, number(0.0..=1e5));
    let size = ("size", Form::Vector(0.0..=1e5));
    let cuts = count("subdivide_width subdivide_height subdivide_depth", 0);
    let around = || count("radial_segments", 1);
    let plane = [
        ("size", Form::Pair(0.0..=1e5)),
        count("subdivide_width subdivide_depth", 0),
        ("center_offset", Form::Vector(PLACE)),
        ("orientation", choice("x y z")),
    ];
    let sphere = [
        length("radius height"),
        around(),
        count("rings", 1),
        ("is_hemisphere", Form::Switch),
    ];
    let cylinder = [
        length("top_radius bottom_radius height"),
        around(),
        count("rings", 0),
        ("cap_top cap_bottom", Form::Switch),
    ];
    let torus = [
        length("inner_radius outer_radius"),
        count("rings ring_segments", 3),
    ];
    [
        mesh("BoxMesh", &[size.clone(), cuts.clone()]),
        mesh("PrismMesh", &[size, cuts, ("left_to_right", number(PLACE))]),
        mesh("SphereMesh", &sphere),
        mesh("CylinderMesh", &cylinder),
        mesh(
            "CapsuleMesh",
            &[length("radius height"), around(), count("rings", 0)],
        ),
        mesh("TorusMesh", &torus),
        mesh("PlaneMesh", &plane),
        mesh("QuadMesh", &plane),
    ]
}

fn materials() -> [Class; 2] {
    let paint = [
        ("albedo_color emission", Form::Color(AMOUNT)),
        (
            "metallic metallic_specular roughness rim rim_tint clearcoat clearcoat_roughness",
            number(SHARE),
        ),
        ("emission_energy_multiplier", number(FACTOR)),
        (
            "emission_enabled normal_enabled rim_enabled clearcoat_enabled uv1_triplanar
             vertex_color_use_as_albedo",
            Form::Switch,
        ),
        (
            "transparency",
            choice("disabled alpha alpha_scissor alpha_hash depth_pre_pass"),
        ),
        (
            "blend_mode",
            choice("mix add subtract multiply premultiplied_alpha"),
        ),
        ("cull_mode", choice("back front disabled")),
        ("shading_mode", choice("unshaded per_pixel per_vertex")),
        (
            "albedo_texture metallic_texture roughness_texture emission_texture normal_texture",
            Form::Resource("Texture2D"),
        ),
        ("uv1_scale uv1_offset", Form::Vector(PLACE)),
    ];
    let grip = [
        ("friction bounce", number(FACTOR)),
        ("rough absorbent", Form::Switch),
    ];
    [
        class("StandardMaterial3D", Role::Resource("Material"), paint),
        class("PhysicsMaterial", Role::Resource("PhysicsMaterial"), grip),
    ]
}
