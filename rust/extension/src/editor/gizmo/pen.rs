//! Arrows, arcs and markers, as lines and triangles.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3};
use godot::classes::ArrayMesh;
use godot::prelude::{Color, Gd};

/// The straight pieces in a whole circle.
const PIECES: f32 = 48.0;

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Force,
    Torque,
    Heading,
    Pad,
    Weapon,
    Part,
    Mass,
    Order,
    /// Over another ink, to set it off against a pale hull.
    Contour,
    Disabled,
}

impl Ink {
    pub const ALL: [Self; 10] = [
        Self::Force,
        Self::Torque,
        Self::Heading,
        Self::Pad,
        Self::Weapon,
        Self::Part,
        Self::Mass,
        Self::Order,
        Self::Contour,
        Self::Disabled,
    ];

    pub fn color(self) -> Color {
        let (red, green, blue) = match self {
            Self::Force => (1.0, 0.5, 0.1),
            Self::Torque => (0.85, 0.45, 1.0),
            Self::Heading => (0.05, 0.8, 0.45),
            Self::Pad => (0.25, 0.9, 1.0),
            Self::Weapon => (1.0, 0.3, 0.35),
            Self::Part => (0.0, 0.6, 0.7),
            Self::Mass => (1.0, 0.9, 0.1),
            Self::Order => (1.0, 0.35, 0.8),
            Self::Contour => (0.1, 0.1, 0.1),
            Self::Disabled => (0.6, 0.6, 0.6),
        };
        Color::from_rgb(red, green, blue)
    }
}

/// What one node's gizmo shows, in the node's space.
#[derive(Default, PartialEq)]
pub struct Sketch {
    pub strokes: Vec<Stroke>,
    /// A part's shape. Godot makes a new mesh whenever the shape changes.
    pub outline: Option<Gd<ArrayMesh>>,
    pub handle: Option<Vec3>,
    /// It shows through whatever is in front.
    pub on_top: bool,
}

/// What is drawn in one ink.
#[derive(PartialEq)]
pub struct Stroke {
    pub ink: Ink,
    /// Two points for each.
    pub lines: Vec<Vec3>,
    /// Three points for each.
    pub faces: Vec<Vec3>,
}

impl Stroke {
    pub fn new(ink: Ink) -> Self {
        Self {
            ink,
            lines: Vec::new(),
            faces: Vec::new(),
        }
    }

    pub fn transform(&mut self, basis: Mat3) {
        for point in self.lines.iter_mut().chain(&mut self.faces) {
            *point = basis * *point;
        }
    }

    /// The sides of the faces, as two points for each.
    pub fn edges(&self) -> Vec<Vec3> {
        let (faces, _) = self.faces.as_chunks();
        let sides = |&[a, b, c]: &[Vec3; 3]| [a, b, b, c, c, a];
        faces.iter().flat_map(sides).collect()
    }

    pub fn line(&mut self, from: Vec3, to: Vec3) {
        self.lines.extend([from, to]);
    }

    pub fn dashes(&mut self, from: Vec3, to: Vec3) {
        self.lines
            .extend((0..10).map(|end| from.lerp(to, end as f32 / 9.0)));
    }

    /// The path of `point` as its angle goes from `from` to `to`, in rad.
    pub fn arc(&mut self, from: f32, to: f32, point: impl Fn(f32) -> Vec3) {
        let angles = steps(from, to);
        for pair in angles.windows(2) {
            self.line(point(pair[0]), point(pair[1]));
        }
    }

    /// `head` is the length of the arrow's head, in m.
    pub fn arrow(&mut self, from: Vec3, to: Vec3, head: f32) {
        self.line(from, to);
        self.cone(to, (from - to).clamp_length_max(head));
    }

    /// An arrow that goes round `axis` by the right-hand rule, at the distance of its length.
    pub fn curl(&mut self, center: Vec3, axis: Vec3, head: f32) {
        let Some(normal) = axis.try_normalize() else {
            return;
        };
        let start = normal.any_orthonormal_vector() * axis.length();
        let point = |angle| center + start.rotate_axis(normal, angle);
        let end = 0.8 * TAU;
        let tip = point(end + head / axis.length());
        self.arc(0.0, end, point);
        self.cone(tip, point(end) - tip);
    }

    /// A filled ball, with a spike along each axis.
    pub fn ball(&mut self, center: Vec3, radius: f32) {
        for (a, b) in planes(radius) {
            let point = |angle: f32| center + a * angle.cos() + b * angle.sin();
            self.line(center - a * 1.8, center + a * 1.8);
            for pair in steps(0.0, TAU).windows(2) {
                self.faces.extend([center, point(pair[0]), point(pair[1])]);
            }
        }
    }

    /// The three circles that cut a ball into octants.
    pub fn hoops(&mut self, center: Vec3, radius: f32) {
        for (a, b) in planes(radius) {
            self.arc(0.0, TAU, |angle| center + a * angle.cos() + b * angle.sin());
        }
    }

    fn cone(&mut self, tip: Vec3, back: Vec3) {
        let Some(axis) = back.try_normalize() else {
            return;
        };
        let spoke = axis.any_orthonormal_vector() * 0.3 * back.length();
        let rim = |side: u8| tip + back + spoke.rotate_axis(axis, TAU * f32::from(side) / 10.0);
        for side in 0..10 {
            self.faces.extend([tip, rim(side), rim(side + 1)]);
        }
    }
}

fn planes(radius: f32) -> [(Vec3, Vec3); 3] {
    let [x, y, z] = Vec3::AXES.map(|axis| axis * radius);
    [(x, y), (y, z), (z, x)]
}

fn steps(from: f32, to: f32) -> Vec<f32> {
    let count = ((to - from).abs() / TAU * PIECES).ceil().max(1.0);
    let angle = |step| from + (to - from) * step as f32 / count;
    (0..=count as usize).map(angle).collect()
}
