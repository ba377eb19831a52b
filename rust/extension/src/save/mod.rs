//! The ShipState class. The format itself is in [`pintle_core::save`].

mod bases;
mod body;
mod census;
mod records;
mod sections;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{Engine, PhysicsBody3D};
use godot::global::Error;
use godot::prelude::*;
use pintle_core::save::{Fault, Refusal, Save};

use crate::damage::condition;
use crate::rig::Rig;
use crate::{later, replica};
use census::Census;

thread_local! {
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Saves a ship as text, and puts a ship back into that state.
///
/// The text is JSON, and holds all that changes in play: pose, velocities, inputs, throttle, fuel,
/// sheets, health, shield, boost, power, reloads and turrets' aim. Settings, named values, debris
/// and shots in flight are not saved. The format is described in the addon's `docs/saving.md`.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct ShipState;

#[godot_api]
impl ShipState {
    /// The state of [param body], which must be in the scene tree, and of every Pintle node on it.
    /// If it cannot be saved, this logs why and returns `""`.
    #[func]
    fn capture(body: Option<Gd<PhysicsBody3D>>) -> GString {
        let outcome = capture(body).inspect_err(|failure| {
            godot_error!("ShipState cannot capture: {}.", failure.cause);
        });
        GString::from(&conclude(outcome).unwrap_or_default())
    }

    /// Puts [param body], a fresh or a battered copy of the ship that was captured, into the state
    /// in [param text]. It throws no debris and emits no `destroyed`.
    ///
    /// Unless it returns [constant OK], nothing has changed and [method get_error_message] says
    /// why: [constant ERR_PARSE_ERROR] for damaged text, [constant ERR_FILE_UNRECOGNIZED] for
    /// another format or a newer version, [constant ERR_INVALID_DATA] for another ship,
    /// [constant ERR_UNAUTHORIZED] for a [ShipReplicator]'s replica, and
    /// [constant ERR_INVALID_PARAMETER] for a body that is not in the scene tree. Only the last is
    /// logged.
    #[func]
    fn restore(body: Option<Gd<PhysicsBody3D>>, text: String) -> Error {
        let outcome = restore(body, &text).inspect_err(|failure| {
            if failure.code == Error::ERR_INVALID_PARAMETER {
                godot_error!("ShipState cannot restore: {}.", failure.cause);
            }
        });
        conclude(outcome).err().unwrap_or(Error::OK)
    }

    /// Why the last [method capture] or [method restore] failed, or `""` if it did not. It quotes
    /// the save, so show it as plain text.
    #[func]
    fn get_error_message() -> GString {
        LAST_ERROR.with_borrow(|cause| GString::from(cause))
    }
}

struct Failure {
    code: Error,
    cause: String,
}

impl Failure {
    fn of_body(cause: &str) -> Self {
        Self {
            code: Error::ERR_INVALID_PARAMETER,
            cause: format!("the body {cause}"),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(Refusal { fault, cause }: Refusal) -> Self {
        let code = match fault {
            Fault::Malformed => Error::ERR_PARSE_ERROR,
            Fault::Unrecognised => Error::ERR_FILE_UNRECOGNIZED,
            Fault::OtherShip => Error::ERR_INVALID_DATA,
        };
        Self { code, cause }
    }
}

fn conclude<T>(outcome: Result<T, Failure>) -> Result<T, Error> {
    LAST_ERROR.take();
    outcome.map_err(|Failure { code, cause }| {
        LAST_ERROR.set(cause);
        code
    })
}

fn board(body: Option<Gd<PhysicsBody3D>>) -> Result<(Rc<Rig>, Census), Failure> {
    let body = body.ok_or_else(|| Failure::of_body("is null"))?;
    if !body.is_inside_tree() || Engine::singleton().is_editor_hint() {
        return Err(Failure::of_body(
            "is not in the scene tree of a running game",
        ));
    }
    let rig = Rig::of(body);
    let census = Census::take(&rig)
        .ok_or_else(|| Failure::of_body("is entering or leaving the scene tree"))?;
    Ok((rig, census))
}

fn capture(body: Option<Gd<PhysicsBody3D>>) -> Result<String, Failure> {
    let (rig, census) = board(body)?;
    let body = body::capture(&rig).ok_or_else(|| Failure::of_body("has no physics state"))?;
    let mut save = Save::new(body);
    for (path, member) in census.members {
        save.nodes.insert(path, member.capture());
    }
    for (path, section) in &census.sections {
        save.nodes.insert(path.clone(), sections::capture(section));
    }
    save.bases = bases::capture(&save, &census.ids);
    Ok(save.write()?)
}

fn restore(body: Option<Gd<PhysicsBody3D>>, text: &str) -> Result<(), Failure> {
    if (body.as_ref().map(Gd::instance_id)).is_some_and(replica::is_replica) {
        return Err(Failure {
            code: Error::ERR_UNAUTHORIZED,
            cause: "the body is a replica, so restore it on its multiplayer authority".into(),
        });
    }
    let (rig, census) = board(body.filter(Gd::is_instance_valid))?;
    let save = Rc::new(Save::read(text)?);
    save.check_ship(&census.classes())?;

    // Queued first, so that every signal finds the body in its place.
    let (same_rig, same_save, ids) = (Rc::clone(&rig), Rc::clone(&save), census.ids);
    later::run(move || {
        bases::restore(&same_save, &ids);
        body::restore(&same_rig, &same_save.body);
    });

    let load_members = || {
        for (path, member) in &census.members {
            save.nodes.get(path).inspect(|node| member.load(node));
        }
    };
    load_members();
    let conditions = census.sections.into_iter().filter_map(|(path, section)| {
        Some((section, sections::condition(save.nodes.get(&path)?)?))
    });
    condition::break_with_past(&rig);
    condition::impose(&rig, conditions.collect(), false);
    for (_, member) in &census.members {
        Rc::clone(member).announce();
    }
    // A seat or a turret that has just let go has cleared the inputs that it held.
    load_members();
    later::flush();
    Ok(())
}
