//! Finding one's way among nodes.

use std::num::NonZeroU64;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::ship::Id;

use super::ToCore;

/// An object's id, as the core takes it.
pub fn id_of<T: GodotClass>(object: &Gd<T>) -> Id {
    object.instance_id_unchecked().to_core()
}

/// The same id, for Godot.
pub fn instance(id: Id) -> InstanceId {
    InstanceId::from_i64(id.0.get().cast_signed())
}

impl ToCore for InstanceId {
    type Core = Id;

    fn to_core(self) -> Id {
        NonZeroU64::new(self.to_i64().cast_unsigned()).map_or_else(Id::default, Id)
    }
}

/// The object with this id, unless it has been freed or is of another class.
pub fn find<T: GodotClass>(id: Id) -> Option<Gd<T>> {
    Gd::try_from_instance_id(instance(id)).ok()
}

/// Whether `node` is a `T`.
pub fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

/// A script's argument as an object or null, or the rest of a sentence about it.
///
/// Objects are taken as variants since an exported game would pass a freed one as a bare pointer.
pub fn object_argument<T: Inherits<Object>>(value: &Variant) -> Result<Option<Gd<T>>, String> {
    value.try_to().map_err(|_| match value.get_type() {
        VariantType::OBJECT if value.try_to::<Gd<Object>>().is_err() => "has been freed".into(),
        _ => format!("is not of class {}", T::class_id()),
    })
}

/// `first` and each node above it, nearest first.
pub fn upward(first: Option<Gd<Node>>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(first, |node| node.get_parent())
}

/// The nearest physics body above `node`.
pub fn body_above(node: &Node) -> Option<Gd<PhysicsBody3D>> {
    upward(node.get_parent()).find_map(|node| node.try_cast().ok())
}

/// The path from one node to another, if both are in the scene tree.
pub fn path_between(from: Id, to: Id) -> Option<String> {
    let [from, to] = [from, to].map(|id| find::<Node>(id).filter(|it| it.is_inside_tree()));
    Some(from?.get_path_to(&to?).to_string())
}

/// The nodes beneath `root` in tree order, other bodies aside. `visit` says whether to go beneath one.
pub fn walk(root: &Node, mut visit: impl FnMut(&Gd<Node>) -> bool) {
    let mut pending: Vec<_> = children_last_first(root).collect();
    while let Some(node) = pending.pop() {
        if visit(&node) {
            pending.extend(children_last_first(&node));
        }
    }
}

/// A node's children, other bodies aside, as a stack takes them.
pub fn children_last_first(node: &Node) -> impl Iterator<Item = Gd<Node>> {
    (0..node.get_child_count())
        .rev()
        .filter_map(|index| node.get_child(index))
        .filter(|child| !is::<PhysicsBody3D>(child))
}

/// Where a node stands in its body's space, and whether `announces` holds for it and for each node
/// between the two.
///
/// It multiplies local transforms where it can, since global ones lose precision far from the origin.
pub fn place_on(
    body: &Gd<PhysicsBody3D>,
    node: Gd<Node3D>,
    announces: impl Fn(Id) -> bool,
) -> (Pose, bool) {
    let (mut transform, mut fixed) = (Transform3D::IDENTITY, true);
    for frame in std::iter::successors(Some(node), |frame| frame.get_parent_node_3d()) {
        if id_of(&frame) == id_of(body) {
            return (transform.to_core(), fixed);
        }
        fixed = fixed && announces(id_of(&frame));
        transform = frame.get_transform() * transform;
    }
    // A plain `Node` or `top_level` has cut the chain, so `transform` is the global one.
    let body = body.get_global_transform().to_core();
    (transform.to_core().seen_from(&body), false)
}

/// A node's class, with its path or else its name, to open a message with.
pub fn describe(node: Id) -> String {
    match find::<Node>(node) {
        None => "A freed node".into(),
        Some(node) if node.is_inside_tree() => {
            format!("{} \"{}\"", node.get_class(), node.get_path())
        }
        Some(node) if node.get_name().is_empty() => node.get_class().to_string(),
        Some(node) => format!("{} \"{}\"", node.get_class(), node.get_name()),
    }
}
