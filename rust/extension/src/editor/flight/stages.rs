//! The flight check of a rocket: what each of its stages gives.

use std::rc::Rc;

use godot::classes::node::AutoTranslateMode;
use godot::classes::{FoldableContainer, GridContainer, IFoldableContainer, Label, VBoxContainer};
use godot::prelude::*;
use pintle_core::ship::Id;
use pintle_core::staging::{Forecast, StageFigures};

use super::labels::{cell, grid, paragraph, rounded, write};
use crate::editor::review;
use crate::survey::Draft;

const HEADINGS: [&str; 4] = ["Stage", "Δv, m/s", "TWR", "Burn, s"];

#[derive(GodotClass)]
#[class(internal, tool, no_init, base = FoldableContainer)]
pub struct PintleStageCheck {
    device: Id,
    draft: Option<Rc<Draft>>,
    table: Gd<GridContainer>,
    total: Gd<Label>,
    base: Base<FoldableContainer>,
}

#[godot_api]
impl IFoldableContainer for PintleStageCheck {
    fn physics_process(&mut self, _delta: f64) {
        if let Some(shown) = self.follow_draft() {
            self.base_mut().set_visible(shown);
        }
    }
}

impl PintleStageCheck {
    /// For the ship that `device` is on. It hides while that has neither stages nor thrust.
    pub fn create(device: Id) -> Gd<Self> {
        let (mut table, total) = (grid(HEADINGS.len() as i32), paragraph("Total"));
        table.set_name("Stages");
        let mut column = VBoxContainer::new_alloc();
        column.add_child(&table);
        column.add_child(&total);
        let mut panel = Gd::from_init_fn(|base| Self {
            device,
            draft: None,
            table,
            total,
            base,
        });
        panel.set_title("Flight Check");
        panel.set_tooltip_text(
            "Each stage at full throttle in a vacuum. TWR is the thrust over the weight\n\
             as the stage begins. With no gravity, the weight is that at 9.81 m/s².",
        );
        panel.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        panel.add_child(&column);
        let shown = panel.bind_mut().follow_draft();
        panel.set_visible(shown == Some(true));
        panel
    }

    /// Takes in an edit, if there has been one, and returns whether there is anything to show.
    fn follow_draft(&mut self) -> Option<bool> {
        let draft = review::findings(self.device).draft;
        if draft.as_ref().map(Rc::as_ptr) == self.draft.as_ref().map(Rc::as_ptr) {
            return None;
        }
        self.draft.clone_from(&draft);
        let figures = draft.and_then(|it| Some((it.forecast()?, it.weight())));
        Some(figures.is_some_and(|(forecast, gravity)| self.show(&forecast, gravity)))
    }

    fn show(&mut self, forecast: &Forecast, gravity: f64) -> bool {
        self.table.get_children().iter_shared().for_each(Gd::free);
        let rows: Vec<_> = forecast.stages().map(|it| row(it, gravity)).collect();
        for (column, text) in HEADINGS.into_iter().enumerate() {
            self.table
                .add_child(&cell(text, "accent_color", column > 0));
        }
        for (column, text) in rows.iter().flat_map(|it| it.iter().enumerate()) {
            self.table.add_child(&cell(text, "font_color", column > 0));
        }
        let total = match forecast.delta_v() {
            f64::INFINITY => "An engine never runs out.".to_owned(),
            total => format!("{} m/s in all.", figure(total)),
        };
        write(&mut self.total, &total, "font_color");
        !rows.is_empty()
    }
}

/// `gravity` is in m/s².
fn row(figures: &StageFigures, gravity: f64) -> [String; 4] {
    let name = match figures.stage {
        0 => "Start".to_owned(),
        stage => stage.to_string(),
    };
    let ratio = figures.acceleration / gravity;
    let [gain, ratio, time] = [figures.delta_v, ratio, figures.duration].map(figure);
    [name, gain, ratio, time]
}

fn figure(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        f64::INFINITY => "∞".into(),
        _ => rounded(value as f32),
    }
}
