//! The ShipFlightCheck class.

use glam::Vec3;
use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::design::FlightCheck;
use pintle_core::devices::thruster::{HalfAxis, Thruster};
use pintle_core::ship::Id;

use super::{Draft, losses};
use crate::engine::{find, object_argument, vector3};
use crate::nodes::on_main_thread;

/// The editor's flight check, for scripts: what a ship could do if it took off now.
///
/// Get one from [method of]. It holds the ship as it was at that call, so make another after a
/// change. The ship need not be flying: it may be frozen, paused or outside the scene tree.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct ShipFlightCheck {
    draft: Option<Draft>,
    /// The first enabled ThrusterDrive, with its findings.
    drive: Option<(Id, FlightCheck)>,
}

#[godot_api]
impl ShipFlightCheck {
    /// Checks [param body], a [RigidBody3D]. For anything else it logs an error and returns `null`.
    #[func]
    fn of(body: Variant) -> Option<Gd<Self>> {
        on_main_thread("ShipFlightCheck", |cx| {
            let body = object_argument::<RigidBody3D>(&body);
            let body = body.and_then(|it| it.ok_or_else(|| "is null".into()));
            let refuse = |cause| cx.error(format!("ShipFlightCheck: the body {cause}."));
            let draft = Draft::read(cx, &body.map_err(refuse).ok()?.upcast(), None)?;
            let drive = draft.enabled::<Thruster>().next().map(|it| it.fitting.id);
            Some(Gd::from_object(Self {
                drive: drive.and_then(|id| Some((id, losses::check(&draft, id)?))),
                draft: Some(draft),
            }))
        })?
    }

    /// With its parts and propellant, in kg.
    #[func]
    fn get_mass(&self) -> f32 {
        let mass = self.draft.as_ref().and_then(|it| it.mass);
        mass.map_or(0.0, |it| it.mass)
    }

    /// In the body's space, in m.
    #[func]
    fn get_center_of_mass(&self) -> Vector3 {
        let mass = self.draft.as_ref().and_then(|it| it.mass);
        vector3(mass.map_or(Vec3::ZERO, |it| it.center))
    }

    /// The most that its [ThrusterDrive] can accelerate it each way, with nothing left over on the
    /// other axes. The keys are `"move right"`, `"move left"`, `"move up"`, `"move down"`,
    /// `"move back"` and `"move forward"`, in m/s², and `"pitch up"`, `"pitch down"`, `"yaw left"`,
    /// `"yaw right"`, `"roll left"` and `"roll right"`, in rad/s². With no drive it is empty.
    #[func]
    fn get_accelerations(&self) -> VarDictionary {
        let mut figures = VarDictionary::new();
        if let Some((_, check)) = &self.drive {
            for way in HalfAxis::ALL {
                figures.set(&name(way), check.envelope.get(way));
            }
        }
        figures
    }

    /// Those keys of [method get_accelerations] that it has nothing of.
    #[func]
    fn get_missing(&self) -> PackedStringArray {
        let missing = self.drive.iter().flat_map(|it| it.1.envelope.missing());
        missing.map(name).collect()
    }

    /// The same in English, such as `"Cannot roll left."`. With no drive it is empty.
    #[func]
    fn get_verdict(&self) -> GString {
        GString::from(&self.drive.map(|it| it.1.verdict()).unwrap_or_default())
    }

    /// Each [ShipPart] whose loss would take a way to move or turn, with the names of those ways. A
    /// ship with no parts is checked for the loss of each thruster. It tries every loss when it is
    /// called, so keep the result.
    #[func]
    fn find_weak_points(&self) -> VarDictionary {
        let mut points = VarDictionary::new();
        on_main_thread("ShipFlightCheck", |_| {
            let (draft, (drive, check)) = self.draft.as_ref().zip(self.drive.as_ref())?;
            for (id, _) in losses::candidates(draft) {
                let lost = losses::lost_with(draft, *drive, check, id);
                if let Some((node, lost)) = find::<Node>(id).zip(lost) {
                    let ways: PackedStringArray = lost.into_iter().map(name).collect();
                    points.set(&node, &ways);
                }
            }
            Some(())
        });
        points
    }

    /// A dictionary for each stage at full throttle in a vacuum, with its `stage` (0 for engines
    /// that are lit already), `delta_v` in m/s, `thrust_to_weight` as it begins and `burn_time` in s.
    #[func]
    fn get_stages(&self) -> Array<VarDictionary> {
        let mut stages = Array::new();
        if let Some((draft, forecast)) = self
            .draft
            .as_ref()
            .and_then(|it| Some((it, it.forecast()?)))
        {
            stages.extend(forecast.stages().map(|it| {
                vdict! {
                    "stage" => it.stage,
                    "delta_v" => it.delta_v,
                    "thrust_to_weight" => it.acceleration / draft.weight(),
                    "burn_time" => it.duration,
                }
            }));
        }
        stages
    }

    /// Of all its stages, in m/s. It is `INF` if an engine never runs out.
    #[func]
    fn get_delta_v(&self) -> f64 {
        let forecast = self.draft.as_ref().and_then(Draft::forecast);
        forecast.map_or(0.0, |it| it.delta_v())
    }
}

fn name(way: HalfAxis) -> GString {
    let (verb, way) = way.words();
    GString::from(&format!("{verb} {way}"))
}
