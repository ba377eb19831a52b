//! Reporting the hits of a weapon that has been freed.

use fnv::FnvHashMap;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use pintle_core::ship::Id;

use crate::engine::{find, object_argument};
use crate::runtime::Context;

/// The signals by which a weapon tells of a hit.
#[derive(Clone, Copy, PartialEq)]
pub enum Report {
    Hit,
    Struck,
}

impl Report {
    pub fn signal(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Struck => "struck",
        }
    }
}

/// What was connected to one of them.
#[derive(Clone)]
pub struct Connection {
    report: Report,
    callable: Callable,
    flags: u64,
}

impl Connection {
    fn has(&self, flag: ConnectFlags) -> bool {
        self.flags & flag.ord() != 0
    }

    /// Calls it as the signal would have, unless its object or a bound one has gone too.
    pub fn call(&self, cx: &mut Context, arguments: &[Variant]) {
        let is_freed = |it: Variant| {
            object_argument::<Object>(&it).is_err() && it.get_type() == VariantType::OBJECT
        };
        let is_whole = !self
            .callable
            .get_bound_arguments()
            .iter_shared()
            .any(is_freed);
        match self.callable.is_valid() && is_whole {
            true if self.has(ConnectFlags::DEFERRED) => self.callable.call_deferred(arguments),
            true => _ = cx.outside(|| self.callable.call(arguments)),
            false => {}
        }
    }
}

/// Each weapon that has shots in the air: how many, and its connections as it left the tree.
#[derive(Default)]
pub struct Listeners(FnvHashMap<Id, (usize, Vec<Connection>)>);

impl Listeners {
    pub fn has_shots(&self, weapon: Id) -> bool {
        self.0.contains_key(&weapon)
    }

    pub fn add_shot(&mut self, weapon: Id) {
        self.0.entry(weapon).or_default().0 += 1;
    }

    pub fn remove_shot(&mut self, cx: &Context, weapon: Id) {
        if let Some((count, connections)) = self.0.get_mut(&weapon) {
            *count -= 1;
            if *count == 0 {
                release(cx, std::mem::take(connections));
                self.0.remove(&weapon);
            }
        }
    }

    /// Notes a weapon's connections, if it has shots in the air.
    pub fn note(&mut self, cx: &Context, weapon: Id) -> Option<()> {
        let (_, connections) = self.0.get_mut(&weapon)?;
        let node = find::<Object>(weapon)?;
        let listed = [Report::Hit, Report::Struck]
            .into_iter()
            .flat_map(|report| {
                let list = node.get_signal_connection_list(report.signal());
                list.iter_shared()
                    .map(|it| (report, it))
                    .collect::<Vec<_>>()
            });
        let present = listed.filter_map(|(report, it)| {
            Some(Connection {
                report,
                callable: it.get("callable")?.try_to().ok()?,
                flags: it.get("flags")?.try_to::<u32>().ok()?.into(),
            })
        });
        release(cx, std::mem::replace(connections, present.collect()));
        Some(())
    }

    /// Those to call for one hit.
    pub fn take(&mut self, weapon: Id, report: Report) -> Vec<Connection> {
        self.0.get_mut(&weapon).map_or_else(Vec::new, |(_, all)| {
            let due = all
                .iter()
                .filter(|it| it.report == report)
                .cloned()
                .collect();
            all.retain(|it| it.report != report || !it.has(ConnectFlags::ONE_SHOT));
            due
        })
    }
}

/// A callable may be the last to hold an object, whose script hears of its end.
fn release(cx: &Context, connections: Vec<Connection>) {
    if !connections.is_empty() {
        cx.queue(move |_| drop(connections));
    }
}
