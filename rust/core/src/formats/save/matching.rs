//! Finding a save's nodes on a ship that a game's update may have changed.

use std::collections::HashMap;

use super::{Fault, Refusal, Save};
use crate::devices::{hover::Hover, hull::Hull, rocket::Rocket, seat::Seat, thruster::Thruster};
use crate::formats::template::Excerpt;
use crate::ship::{Device, Id};

/// A ship's only node of such a class has the same job under any name. Its only part may not.
const KNOWN_BY_CLASS: [&str; 5] = [
    Hull::CLASS,
    Hover::CLASS,
    Rocket::CLASS,
    Seat::CLASS,
    Thruster::CLASS,
];

/// Nodes of one name, such as each wing's gun, are told apart by up to this many names of their paths.
const LONGEST_ENDING: usize = 6;

/// A device that a save could be of.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    /// Its own.
    pub id: Id,
    /// From the body.
    pub path: &'a str,
    /// The name of its class.
    pub class: &'a str,
}

/// What a save has found on a ship.
#[derive(Debug, Default, PartialEq)]
pub struct Matches<'a> {
    /// Each device with its path in the save, in the order of the candidates.
    pub pairs: Vec<(Id, &'a str)>,
    /// One for each node that has no partner.
    pub warnings: Vec<String>,
}

/// The paths of the items whose class and last `names` names no other has.
fn by_unique_ending<'a>(
    items: impl Iterator<Item = (&'a str, &'a str)>,
    names: usize,
) -> HashMap<(&'a str, &'a str), Option<&'a str>> {
    let mut unique = HashMap::new();
    for (path, class) in items {
        let entry = unique.entry((ending(path, names), class));
        entry.and_modify(|it| *it = None).or_insert(Some(path));
    }
    unique
}

fn ending(path: &str, names: usize) -> &str {
    let cut = path.rmatch_indices('/').nth(names - 1);
    cut.map_or(path, |(slash, _)| &path[slash + 1..])
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

impl Save {
    /// Pairs nodes by path, the rest by a class and an end of the path that is unique on both sides,
    /// and then a renamed hull, drive or seat.
    /// It refuses a ship on which most of the save finds nothing.
    pub fn match_ship<'a>(&'a self, ship: &[Candidate<'a>]) -> Result<Matches<'a>, Refusal> {
        let mut left: HashMap<&str, &str> = self
            .nodes
            .iter()
            .map(|(path, node)| (path.as_str(), node.class))
            .collect();
        let mut take = |it: &Candidate<'a>| {
            let (&path, _) = left
                .get_key_value(it.path)
                .filter(|(_, class)| **class == it.class)?;
            left.remove(path).map(|_| path)
        };
        let mut found: Vec<_> = ship.iter().map(|it| (it, take(it))).collect();

        for names in 1..=LONGEST_ENDING {
            let saved = by_unique_ending(left.iter().map(|(&path, &class)| (path, class)), names);
            let unpaired = found.iter().filter(|(_, path)| path.is_none());
            let present = by_unique_ending(unpaired.map(|(it, _)| (it.path, it.class)), names);
            for (it, path) in found.iter_mut().filter(|(_, path)| path.is_none()) {
                let key = (ending(it.path, names), it.class);
                *path = present.get(&key).and_then(|it| it.and(*saved.get(&key)?));
                path.map(|path| left.remove(path));
            }
        }

        // These are no sign that the save is of this ship.
        let mut renamed = Vec::new();
        for class in KNOWN_BY_CLASS {
            if let Some((it, path @ None)) = only(found.iter_mut().filter(|it| it.0.class == class))
                && let Some((old, _)) = only(self.nodes.iter().filter(|it| it.1.class == class))
            {
                *path = left.remove(old.as_str()).map(|_| old.as_str());
                let (old, new) = (Excerpt(old), Excerpt(it.path));
                renamed.push(format!(
                    "the save's {class} \"{old}\" is taken for \"{new}\""
                ));
            }
        }

        // A part that was lost, and is not here either, is as the save has it.
        let is_lost = |node: &super::Node| node.condition(Id::default()).is_some_and(|it| it.gone);
        let missing = (self.nodes.iter())
            .filter(|(path, node)| left.contains_key(path.as_str()) && !is_lost(node))
            .map(|(path, node)| format!("this ship has no {} \"{}\"", node.class, Excerpt(path)));
        let mut matches = Matches {
            pairs: found
                .iter()
                .filter_map(|(it, path)| Some((it.id, (*path)?)))
                .collect(),
            warnings: missing.collect(),
        };
        if let Some(first) = matches.warnings.first()
            && matches.warnings.len() > matches.pairs.len() - renamed.len()
        {
            let (count, all) = (matches.warnings.len(), self.nodes.len());
            let cause = format!(
                "the state is for another ship: {count} of its {all} nodes have no match; {first}"
            );
            return Err(Refusal::new(Fault::OtherShip, cause));
        }
        matches.warnings.append(&mut renamed);
        let new = found.iter().filter(|(_, path)| path.is_none());
        matches.warnings.extend(new.map(|(it, _)| {
            let path = Excerpt(it.path);
            format!(
                "the save has nothing for {} \"{path}\", which is left as it is",
                it.class
            )
        }));
        Ok(matches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::save::tests::VERSION_1;

    const GUN: &str = "Wing/Kanone Süd";

    /// Matches `save` to its own ship, less the `removed` paths and with the `added` paths and
    /// classes. Returns the saved path that each of those has found, and the warnings.
    fn matched(
        save: &Save,
        removed: &[&str],
        added: &[(&str, &str)],
    ) -> Result<(Vec<Option<String>>, Vec<String>), Refusal> {
        let saved = save
            .nodes
            .iter()
            .map(|(path, it)| (path.as_str(), it.class));
        let kept = saved.filter(|it| !removed.contains(&it.0));
        let candidate = |((path, class), number)| Candidate {
            id: Id::numbered(number),
            path,
            class,
        };
        let ship: Vec<_> = added
            .iter()
            .copied()
            .chain(kept)
            .zip(1..)
            .map(candidate)
            .collect();
        let Matches { pairs, warnings } = save.match_ship(&ship)?;
        assert!(pairs.is_sorted_by_key(|pair| pair.0));
        let partner =
            |it: &Candidate| Some(pairs.iter().find(|pair| pair.0 == it.id)?.1.to_owned());
        let (added, kept) = ship.split_at(added.len());
        for it in kept {
            assert_eq!(partner(it).as_deref(), Some(it.path));
        }
        Ok((added.iter().map(partner).collect(), warnings))
    }

    fn save() -> Save {
        Save::read(VERSION_1).unwrap()
    }

    #[track_caller]
    fn assert_unmatched(save: &Save, removed: &[&str], added: &[(&str, &str)], words: &[&str]) {
        let (partners, warnings) = matched(save, removed, added).unwrap();
        assert_eq!(partners, vec![None; added.len()]);
        assert_eq!(warnings.len(), words.len(), "{warnings:?}");
        for (warning, words) in warnings.iter().zip(words) {
            assert!(warning.contains(words), "no {words} in: {warning}");
        }
    }

    #[test]
    fn the_same_ship_matches_with_no_warning() {
        assert_unmatched(&save(), &[], &[], &[]);
    }

    #[test]
    fn an_added_or_a_removed_node_draws_a_warning_and_the_rest_match() {
        assert_unmatched(&save(), &["Fin"], &[], &["no ShipPart \"Fin\""]);
        for path in ["Tail", "Wing/Fin"] {
            let words = format!("nothing for ShipPart \"{path}\"");
            assert_unmatched(&save(), &[], &[(path, "ShipPart")], &[&words]);
        }
    }

    #[test]
    fn a_lost_part_is_not_missed() {
        assert_unmatched(&save(), &["Wing"], &[], &[]);
    }

    #[test]
    fn a_node_of_another_name_or_class_is_another_node() {
        for (path, class) in [("Tail", "ShipPart"), ("Fin", "HoverPad")] {
            let new = format!("nothing for {class} \"{path}\"");
            assert_unmatched(
                &save(),
                &["Fin"],
                &[(path, class)],
                &["no ShipPart \"Fin\"", &new],
            );
        }
    }

    #[test]
    fn a_moved_node_is_found_by_its_name_and_class() {
        let moved = [
            ("Turret/Kanone Süd", "ShipWeapon"),
            ("Wing/Fin", "ShipPart"),
        ];
        let partners = vec![Some(GUN.into()), Some("Fin".into())];
        assert_eq!(
            matched(&save(), &[GUN, "Fin"], &moved),
            Ok((partners, vec![]))
        );
    }

    #[test]
    fn twins_in_a_renamed_group_are_told_apart_by_their_parents() {
        let (mut save, old) = (save(), ["Parts/Left/Gun", "Parts/Right/Gun"]);
        for path in old {
            save.nodes.insert(path.into(), save.nodes[GUN].clone());
        }
        let new = ["Kit/Right/Gun", "Kit/Left/Gun"].map(|path| (path, "ShipWeapon"));
        let partners = vec![Some(old[1].into()), Some(old[0].into())];
        assert_eq!(matched(&save, &old, &new), Ok((partners, vec![])));
    }

    #[test]
    fn a_renamed_hull_is_found_unless_there_are_two() {
        let (partners, warnings) = matched(&save(), &["Hull"], &[("Core", "ModularShip")]).unwrap();
        assert_eq!(partners, [Some("Hull".into())]);
        assert_eq!(
            warnings,
            ["the save's ModularShip \"Hull\" is taken for \"Core\""]
        );
        let two = [("Fore", "ModularShip"), ("Aft", "ModularShip")];
        assert_unmatched(&save(), &["Hull"], &two, &["\"Hull\"", "Fore", "Aft"]);
    }

    #[test]
    fn a_name_that_comes_twice_on_either_side_is_not_guessed_at() {
        let twins = [("A/Fin", "ShipPart"), ("B/Fin", "ShipPart")];
        assert_unmatched(&save(), &["Fin"], &twins, &["\"Fin\"", "A/Fin", "B/Fin"]);
        let mut save = save();
        save.nodes
            .insert("Wing/Fin".into(), save.nodes["Fin"].clone());
        let words = ["\"Fin\"", "Wing/Fin", "A/Fin"];
        assert_unmatched(&save, &["Fin", "Wing/Fin"], &twins[..1], &words);
    }

    #[test]
    fn a_ship_that_lacks_most_of_the_save_is_another_ship() {
        let mut save = save();
        save.nodes.remove(GUN);
        let removed = ["Fin", "Hover", "Hull", "Jet", "Pad", "Rocket"];
        assert_unmatched(&save, &removed[..5], &[], &removed[..5]);
        let refusal = matched(&save, &removed, &[]).unwrap_err();
        assert_eq!(refusal.fault, Fault::OtherShip);
        assert!(refusal.cause.contains("6 of its 10"), "{refusal}");
        assert!(refusal.cause.contains("no ShipPart \"Fin\""), "{refusal}");
    }
}
