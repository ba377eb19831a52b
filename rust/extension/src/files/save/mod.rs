//! The ShipState class.

mod body;
mod capture;
mod momentum;
mod pieces;
mod restore;

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess, PhysicsBody3D};
use godot::global::{Error, error_string};
use godot::prelude::*;
use pintle_core::formats::save::{Fault, Refusal, check_size};

use super::whole::replace_file;
use crate::engine::{id_of, object_argument};
use crate::nodes::on_main_thread;
use crate::runtime::{Context, Guarded, Rig, Service, observe};
use capture::capture;
use restore::restore;

/// Saves a ship as text, and puts a ship back into that state.
///
/// The text is JSON, and holds all that changes in play: pose, velocities, inputs, throttle, fuel,
/// sheets, health, shield, boost, power, ammunition, heat, missiles in flight, turrets' aim, and the settings that have been
/// changed. It includes the pieces that have separated. Named values, debris and shots in flight are not saved. The format is described in the
/// addon's `docs/saving.md`.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct ShipState;

#[godot_api]
impl ShipState {
    /// The state of [param body], a [PhysicsBody3D], and of every Pintle node on it. The body must
    /// be in the scene tree or have been in it. If it cannot be saved, this logs why and returns `""`.
    #[func]
    fn capture(body: Variant) -> GString {
        let text = attempt("capture", |cx| {
            Ok((capture(cx, &played(cx, &body)?)?, Vec::new()))
        });
        GString::from(&text.unwrap_or_default())
    }

    /// Puts [param body], a fresh or a battered copy of the ship that was captured, into the state
    /// in [param text]. It throws no debris and emits no `destroyed`. Nodes that the ship has gained
    /// or lost since are listed by [method get_warnings].
    ///
    /// Unless it returns [constant OK], nothing has changed and [method get_error_message] says
    /// why: [constant ERR_PARSE_ERROR] for damaged text, [constant ERR_FILE_UNRECOGNIZED] for
    /// another format or a newer version, [constant ERR_INVALID_DATA] for another ship,
    /// [constant ERR_UNAUTHORIZED] for a [ShipReplicator]'s replica, and
    /// [constant ERR_INVALID_PARAMETER] for a body that is not in the scene tree. Only the last is
    /// logged.
    #[func]
    fn restore(body: Variant, text: String) -> Error {
        code(attempt("restore", |cx| {
            Ok(((), restore(cx, played(cx, &body)?, &text)?))
        }))
    }

    /// Like [method capture], into the file at [param path]. The file is replaced only once the new
    /// one is whole, so a failure leaves the old save as it was. It also returns, and logs, the
    /// errors of [FileAccess].
    #[func]
    fn save_file(body: Variant, path: GString) -> Error {
        code(attempt("save", |cx| {
            let text = capture(cx, &played(cx, &body)?)?;
            let outcome =
                replace_file(&path, &text).map_err(|it| Failure::of_file(it, "write", &path));
            outcome.map(|()| ((), Vec::new()))
        }))
    }

    /// Like [method restore], from the file at [param path]. It also returns the errors of
    /// [FileAccess], such as [constant ERR_FILE_NOT_FOUND].
    #[func]
    fn load_file(body: Variant, path: GString) -> Error {
        code(attempt("restore", |cx| {
            let body = played(cx, &body)?;
            let file = FileAccess::open(&path, ModeFlags::READ);
            let file =
                file.ok_or_else(|| Failure::of_file(FileAccess::get_open_error(), "open", &path))?;
            check_size(file.get_length())?;
            Ok(((), restore(cx, body, &file.get_as_text().to_string())?))
        }))
    }

    /// Why the last call failed, or `""` if it did not. It quotes the save, so show it as plain text.
    #[func]
    fn get_error_message() -> GString {
        observe(|cx| GString::from(&*cx.service::<LastCall>().error.get(cx)))
    }

    /// What the last restore could not match: the nodes of the save that the ship lacks, those
    /// of the ship that the save lacks, and a renamed hull, drive or seat. They quote the save, so show them as plain text.
    #[func]
    fn get_warnings() -> PackedStringArray {
        observe(|cx| {
            cx.service::<LastCall>()
                .warnings
                .get(cx)
                .iter()
                .map(GString::from)
                .collect()
        })
    }
}

#[derive(Default)]
struct LastCall {
    error: Guarded<String>,
    warnings: Guarded<Vec<String>>,
}

impl Service for LastCall {}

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

    fn of_file(code: Error, verb: &str, path: &GString) -> Self {
        let cause = format!(
            "cannot {verb} \"{path}\": {}",
            error_string(code.ord().into())
        );
        Self { code, cause }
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

fn code(outcome: Result<(), Error>) -> Error {
    outcome.err().unwrap_or(Error::OK)
}

/// Runs `job`, which returns its result with its warnings. A bad save is the player's doing and is
/// not logged; any other failure is the game's.
fn attempt<T>(
    verb: &str,
    job: impl FnOnce(&mut Context) -> Result<(T, Vec<String>), Failure>,
) -> Result<T, Error> {
    let outcome = on_main_thread("ShipState", |cx| {
        let outcome = job(cx);
        // A handler may save or restore too, and the caller is to read of this call.
        cx.drain();
        let last = cx.service::<LastCall>();
        let (result, warnings, cause) = match outcome {
            Ok((result, warnings)) => (Ok(result), warnings, String::new()),
            Err(Failure { code, cause }) => (Err(code), Vec::new(), cause),
        };
        if result
            .as_ref()
            .is_err_and(|&it| verb != "restore" || it == Error::ERR_INVALID_PARAMETER)
        {
            cx.error(format!("ShipState cannot {verb}: {cause}."));
        }
        last.error.replace(cx, cause);
        if verb == "restore" {
            last.warnings.replace(cx, warnings);
        }
        result
    });
    outcome.unwrap_or(Err(Error::ERR_UNAVAILABLE))
}

/// A script's argument, if it is a body that is or has been in the running game.
fn played(cx: &Context, body: &Variant) -> Result<Gd<PhysicsBody3D>, Failure> {
    let body = object_argument::<PhysicsBody3D>(body).map_err(|cause| Failure::of_body(&cause))?;
    let body = body.ok_or_else(|| Failure::of_body("is null"))?;
    let known = body.is_inside_tree() || Rig::find(cx, id_of(&body)).is_some();
    let played = Some(body).filter(|_| known && !Engine::singleton().is_editor_hint());
    played.ok_or_else(|| Failure::of_body("is not in the scene tree of a running game"))
}
