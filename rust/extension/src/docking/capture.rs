//! Finding the free ports that catch each other.

use glam::Vec3;
use pintle_core::body::Pose;
use pintle_core::devices::dock::Seating;
use pintle_core::ship::Id;

use super::Docks;
use super::figures;
use super::port::Port;
use crate::runtime::Context;

/// Ports are sorted along this line, since few rows of them lie square across it.
const LINE: Vec3 = Vec3::new(0.64, 0.48, 0.6);

/// A free port.
pub(super) struct Candidate {
    id: Id,
    frame: Pose,
    /// Its `capture_distance`, in m.
    reach: f32,
}

impl Candidate {
    fn place(&self) -> f32 {
        self.frame.origin.dot(LINE)
    }
}

impl Docks {
    pub(super) fn capture(&self, cx: &Context) {
        let mut free = self.candidates.get_mut(cx);
        free.clear();
        free.extend(self.ports.get(cx).values().filter_map(|port| {
            let reach = port.read(cx, |it| it.is_free().then_some(it.capture.distance))?;
            let (id, frame) = (port.id, port.frame()?);
            Some(Candidate { id, frame, reach })
        }));
        free.sort_unstable_by(|a, b| a.place().total_cmp(&b.place()));
        for (index, own) in free.iter().enumerate() {
            let later = free.iter().skip(index + 1);
            for other in later.take_while(|it| it.place() - own.place() <= own.reach) {
                if own.frame.origin.distance(other.frame.origin) <= own.reach {
                    self.catch(cx, own, other);
                }
            }
        }
    }

    fn catch(&self, cx: &Context, first: &Candidate, second: &Candidate) -> Option<()> {
        let (own, other) = self.port(cx, first.id).zip(self.port(cx, second.id))?;
        let is_open =
            |it: &Port| it.read(cx, |it| it.auto_capture && it.former.is_none() && it.runs());
        let is_bound = |it: &Port, to: &Port| {
            it.rig.ship.get(cx).is_bound_for(to.id) && it.read(cx, |it| it.release_speed == 0.0)
        };
        let wanted =
            is_open(&own) && is_open(&other) || is_bound(&own, &other) || is_bound(&other, &own);
        (wanted && own.is_local()).then(|| own.space().zip(other.space()))??;
        let velocity = |port: &Port, at: &Candidate| {
            let body = figures::read(cx, &port.rig)?.body;
            Some(body.velocity + body.spin.cross(at.frame.origin - body.world_center()))
        };
        let closing =
            first.frame.rotation.transpose() * (velocity(&other, second)? - velocity(&own, first)?);
        let capture = own
            .read(cx, |it| it.capture)
            .with(other.read(cx, |it| it.capture));
        let seating = Seating::between(&first.frame, &second.frame);
        (capture.catches(&seating, closing) && self.admit(cx, &own, &other).is_ok())
            .then(|| self.link(cx, &own, &other, seating))
    }
}
