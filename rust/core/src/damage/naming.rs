//! Which part a shape or a model belongs to, going by its name.

/// The part names that a node called `name` answers to, longest first: `<part>`, `<part><digits>`
/// and `<part>_<anything>`.
pub fn owner_names(name: &str) -> impl Iterator<Item = &str> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let shorter = name
        .char_indices()
        .rev()
        .filter(move |&(at, c)| at > 0 && (c == '_' || at >= stem))
        .filter_map(|(at, _)| name.get(..at));
    std::iter::once(name).chain(shorter)
}
