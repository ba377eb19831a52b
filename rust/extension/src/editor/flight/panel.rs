//! The flight check's controls.

use std::rc::Rc;
use std::time::Instant;

use godot::classes::node::AutoTranslateMode;
use godot::classes::{FoldableContainer, GridContainer, IFoldableContainer, Label, VBoxContainer};
use godot::prelude::*;
use pintle_core::design::{FlightCheck, describe};
use pintle_core::devices::thruster::HalfAxis;
use pintle_core::ship::Id;

use super::labels::{cell, grid, paragraph, rounded, write};
use crate::editor::review::{self, BUDGET};
use crate::survey::{Draft, losses};

/// The table's rows, each an axis in the order in which a pilot would name its halves.
const ROWS: [[HalfAxis; 2]; 6] = {
    use HalfAxis::*;
    [
        [Forward, Back],
        [Left, Right],
        [Up, Down],
        [PitchUp, PitchDown],
        [YawLeft, YawRight],
        [RollLeft, RollRight],
    ]
};

/// More losses than this are only counted.
const MOST_LISTED: usize = 8;

/// The losses of one draft, which are tried a few in each tick.
struct Trial {
    check: FlightCheck,
    untried: std::vec::IntoIter<(Id, StringName)>,
    findings: Vec<String>,
}

#[derive(GodotClass)]
#[class(internal, tool, no_init, base = FoldableContainer)]
pub struct PintleFlightCheck {
    drive: Id,
    draft: Option<Rc<Draft>>,
    trial: Option<Trial>,
    table: Gd<GridContainer>,
    figures: Vec<(HalfAxis, Gd<Label>)>,
    verdict: Gd<Label>,
    losses: Gd<Label>,
    base: Base<FoldableContainer>,
}

#[godot_api]
impl IFoldableContainer for PintleFlightCheck {
    fn physics_process(&mut self, _delta: f64) {
        self.follow_draft();
        self.try_losses();
    }
}

impl PintleFlightCheck {
    pub fn create(drive: Id) -> Gd<Self> {
        let (table, figures) = table();
        let (verdict, losses) = (paragraph("Verdict"), paragraph("Losses"));
        let mut column = VBoxContainer::new_alloc();
        column.add_child(&table);
        column.add_child(&verdict);
        column.add_child(&losses);
        let mut panel = Gd::from_init_fn(|base| Self {
            drive,
            draft: None,
            trial: None,
            table,
            figures,
            verdict,
            losses,
            base,
        });
        panel.set_title("Flight Check");
        panel.set_tooltip_text(
            "The most that the ship can accelerate each way in this node's axes,\n\
             without sliding or turning any other way. Gravity is left out.",
        );
        panel.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        panel.add_child(&column);
        panel.bind_mut().show(None);
        panel.bind_mut().follow_draft();
        panel
    }

    fn follow_draft(&mut self) {
        let draft = review::findings(self.drive).draft;
        if draft.as_ref().map(Rc::as_ptr) == self.draft.as_ref().map(Rc::as_ptr) {
            return;
        }
        self.trial = draft.as_ref().and_then(|draft| {
            Some(Trial {
                check: losses::check(draft, self.drive)?,
                untried: losses::candidates(draft).into_iter(),
                findings: Vec::new(),
            })
        });
        self.draft = draft;
        self.show(self.trial.as_ref().map(|trial| trial.check));
    }

    fn show(&mut self, check: Option<FlightCheck>) {
        self.table.set_visible(check.is_some());
        let Some(check @ FlightCheck { envelope, .. }) = check else {
            self.losses.hide();
            let text = "Move this node beneath a RigidBody3D.";
            return write(&mut self.verdict, text, "warning_color");
        };
        for (half_axis, label) in &mut self.figures {
            let most = envelope.get(*half_axis);
            let (text, color) = match half_axis.words().0 {
                _ if most == 0.0 => ("none".to_owned(), "error_color"),
                "move" => (rounded(most), "font_color"),
                _ => (rounded(most.to_degrees()), "font_color"),
            };
            write(label, &text, color);
        }
        let missing: Vec<_> = envelope.missing().collect();
        let color = match missing.is_empty() {
            true => "success_color",
            false => "error_color",
        };
        write(&mut self.verdict, &check.verdict(), color);
        self.losses.set_visible(missing.len() < HalfAxis::ALL.len());
    }

    fn try_losses(&mut self) {
        let (Some(draft), Some(trial)) = (&self.draft, &mut self.trial) else {
            return;
        };
        let start = Instant::now();
        for (id, name) in trial.untried.by_ref() {
            if let Some(lost) = losses::lost_with(draft, self.drive, &trial.check, id) {
                let finding = format!("Without {name}: cannot {}.", describe(&lost));
                trial.findings.push(finding);
            }
            if start.elapsed() > BUDGET {
                // The old lines stay, dimmed, so that the inspector does not jump during a drag.
                let old = self.losses.get_text().to_string();
                let text = if old.is_empty() { "Checking…" } else { &old };
                return write(&mut self.losses, text, "font_disabled_color");
            }
        }
        let kind = match draft.losses.is_empty() {
            true => "thruster",
            false => "part",
        };
        let mut lines = std::mem::take(&mut trial.findings);
        if lines.len() > MOST_LISTED + 1 {
            let rest = lines.split_off(MOST_LISTED).len();
            lines.push(format!("So would losing any of {rest} more {kind}s."));
        }
        let (text, color) = match lines.is_empty() {
            true => (
                format!("No single {kind}'s loss removes an axis."),
                "success_color",
            ),
            false => (lines.join("\n"), "warning_color"),
        };
        write(&mut self.losses, &text, color);
        self.trial = None;
    }
}

/// The table, and the label of each half-axis's figure. With the units in headings, it fits the
/// inspector's least width.
fn table() -> (Gd<GridContainer>, Vec<(HalfAxis, Gd<Label>)>) {
    let (mut table, mut figures) = (grid(4), Vec::new());
    for half_axis in ROWS.into_iter().flatten() {
        let heading = match half_axis {
            HalfAxis::Forward => Some(["Move", "m/s²", "", "m/s²"]),
            HalfAxis::PitchUp => Some(["Turn", "°/s²", "", "°/s²"]),
            _ => None,
        };
        for (column, text) in heading.into_iter().flatten().enumerate() {
            table.add_child(&cell(text, "accent_color", column % 2 == 1));
        }
        let title = match half_axis.words() {
            ("move", way) => way.to_owned(),
            (verb, way) => format!("{verb} {way}"),
        };
        let title = GString::from(&title).capitalize().to_string();
        let mut figure = cell("", "font_color", true);
        figure.set_name(&title);
        table.add_child(&cell(&title, "font_readonly_color", false));
        table.add_child(&figure);
        figures.push((half_axis, figure));
    }
    (table, figures)
}
