use super::*;
use crate::ship::Whereabouts;

/// A world with one node in it.
struct At(Pose, Option<Vec3>);

impl World for At {
    fn locate(&mut self, _: Id) -> Option<Whereabouts> {
        Some(Whereabouts {
            pose: self.0,
            body: None,
            velocity: self.1,
            spin: self.1.map(|_| Vec3::ZERO),
        })
    }
}

fn along_x(x: f32) -> Pose {
    Pose::new(Mat3::IDENTITY, Vec3::X * x)
}

/// Shows `check` the frame and the time of each step from `from` to `to` seconds, at each tick rate.
fn watch((from, to): (f32, f32), world: impl Fn(f32) -> At, check: impl Fn(&MovingFrame, f32)) {
    for rate in [30.0, 60.0, 240.0] {
        let mut frame = MovingFrame::start(Id::numbered(1), &mut world(0.0)).unwrap();
        for step in 1..=(to * rate) as u32 {
            let time = step as f32 / rate;
            frame = frame.follow(&mut world(time), 1.0 / rate).unwrap();
            if time >= from {
                check(&frame, time);
            }
        }
    }
}

#[track_caller]
fn assert_within(actual: Vec3, expected: Vec3, tolerance: f32, time: f32) {
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual} is not {expected} at {time} s"
    );
}

#[test]
fn a_point_of_a_circling_frame_accelerates_toward_the_centre() {
    let (spin, radius) = (0.1, 300.0);
    let axes = |time: f32| Mat3::from_rotation_y(spin * time);
    let circling = |time| At(Pose::new(axes(time), axes(time).x_axis * radius), None);
    watch((1.0, 5.0), circling, |frame, time| {
        let point = axes(time).x_axis * (radius + 50.0);
        let velocity = Vec3::Y.cross(point) * spin;
        assert_within(frame.spin, Vec3::Y * spin, 1e-4, time);
        assert_within(frame.velocity_at(point), velocity, 0.06, time);
        let inward = -point * spin * spin;
        assert_within(frame.acceleration_at(point), inward, 0.06, time);
    });
}

#[test]
fn a_jump_of_any_size_is_not_taken_for_speed() {
    for (jump, reported) in [(0.5, None), (20.0, None), (5e3, None), (20.0, Some(8.0))] {
        let jumping = |time: f32| {
            let pose = along_x(8.0 * time + jump * f32::from(time > 1.0));
            At(pose, reported.map(|speed| Vec3::X * speed))
        };
        watch((0.5, 2.0), jumping, |frame, time| {
            assert_within(frame.velocity_at(Vec3::ZERO), Vec3::X * 8.0, 0.02, time);
            assert_within(frame.acceleration_at(Vec3::ZERO), Vec3::ZERO, 0.2, time);
            assert_within(frame.pose.origin, jumping(time).0.origin, 1e-3, time);
        });
    }
}

#[test]
fn a_sudden_start_and_stop_are_known_within_two_steps() {
    let dashing = |time: f32| At(along_x(30.0 * (time.clamp(1.0, 2.0) - 1.0)), None);
    watch((1.06, 2.0), dashing, |frame, time| {
        assert_within(frame.velocity_at(Vec3::ZERO), Vec3::X * 30.0, 0.01, time);
    });
    watch((2.06, 3.0), dashing, |frame, time| {
        assert_within(frame.velocity_at(Vec3::ZERO), Vec3::ZERO, 0.0, time);
    });
}

#[test]
fn uneven_strides_are_smoothed() {
    for frames in [50.0, 144.0] {
        let drawn = |time: f32| At(along_x(30.0 * (time * frames).floor() / frames), None);
        watch((3.0, 6.0), drawn, |frame, time| {
            assert_within(frame.velocity_at(Vec3::ZERO), Vec3::X * 30.0, 0.4, time);
            assert_within(frame.acceleration_at(Vec3::ZERO), Vec3::ZERO, 0.4, time);
        });
    }
}

#[test]
fn a_node_that_moves_on_its_body_adds_to_what_the_engine_reports() {
    let lift = |time: f32| {
        let origin = Vec3::new(8.0 * time, 1.5 * time, 0.0);
        At(Pose::new(Mat3::IDENTITY, origin), Some(Vec3::X * 8.0))
    };
    watch((1.0, 2.0), lift, |frame, time| {
        let both = Vec3::new(8.0, 1.5, 0.0);
        assert_within(frame.velocity_at(Vec3::ZERO), both, 0.01, time);
    });
}

#[test]
fn a_blow_is_no_acceleration() {
    let struck = |time: f32| {
        let speed = 5.0 * f32::from(time > 1.0);
        At(along_x(speed * (time - 1.0)), Some(Vec3::X * speed))
    };
    watch((0.0, 2.0), struck, |frame, time| {
        assert_within(frame.acceleration_at(Vec3::ZERO), Vec3::ZERO, 0.01, time);
    });
}
