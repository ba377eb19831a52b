//! The messages that a HUD is showing, and hearing a ship's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Control;
use godot::prelude::*;

/// How many are shown at once.
pub const MOST: usize = 3;
/// How long a message takes to fade at the end of its time, in s.
const FADE: f64 = 0.5;

/// Each message with its age in s, oldest first.
type Board = RefCell<Vec<(GString, f64)>>;

pub struct Messages {
    /// In s.
    pub duration: Cell<f64>,
    board: Rc<Board>,
    /// The ModularShip that is heard, and the connection to it.
    source: RefCell<Option<(InstanceId, Callable)>>,
}

impl Default for Messages {
    fn default() -> Self {
        Self {
            duration: Cell::new(5.0),
            board: Rc::default(),
            source: RefCell::default(),
        }
    }
}

impl Messages {
    pub fn post(&self, message: GString) {
        post(&self.board, message);
    }

    /// Hears `ship` from now on, and no other.
    pub fn listen(&self, hud: &Gd<Control>, ship: Option<InstanceId>) {
        let mut source = self.source.borrow_mut();
        if source.as_ref().map(|(id, _)| *id) == ship {
            return;
        }
        let find = |id| Gd::<Object>::try_from_instance_id(id).ok();
        if let Some((id, receiver)) = source.take()
            && let Some(mut former) = find(id).filter(|it| it.is_connected("announced", &receiver))
        {
            former.disconnect("announced", &receiver);
        }
        if let Some(mut ship) = ship.and_then(find) {
            let board = Rc::clone(&self.board);
            let receiver = Callable::from_linked_fn("ShipHud", hud, move |arguments| {
                if let Some(message) = arguments.first() {
                    post(&board, message.stringify());
                }
            });
            ship.connect("announced", &receiver);
            *source = Some((ship.instance_id(), receiver));
        }
    }

    /// Lets `elapsed` seconds pass. A message's time starts with the first call after its posting.
    pub fn age(&self, elapsed: f64) {
        self.board.borrow_mut().retain_mut(|(_, age)| {
            *age = (*age + elapsed).max(0.0);
            *age < self.duration.get()
        });
    }

    /// Each message with its opacity, oldest first.
    pub fn lines(&self) -> Vec<(GString, f32)> {
        let opacity = |age: f64| ((self.duration.get() - age) / FADE).min(1.0) as f32;
        let board = self.board.borrow();
        let lines = board
            .iter()
            .map(|(text, age)| (text.clone(), opacity(*age)));
        lines.collect()
    }
}

/// A repeat takes the place of the message that it repeats.
fn post(board: &Board, message: GString) {
    if message.is_empty() {
        return;
    }
    let mut board = board.borrow_mut();
    board.retain(|(text, _)| *text != message);
    if board.len() == MOST {
        board.remove(0);
    }
    board.push((message, f64::NEG_INFINITY));
}
