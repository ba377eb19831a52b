//! Checks that Godot could load a web library, by reading its sections.

use anyhow::{Context, Result, ensure};
use wasmparser::{Parser, Payload, TypeRef};

use super::inspect::ENTRY;

/// Fails unless `bytes` are Pintle's kind of side module, for a game with `threads` or without.
pub fn ensure_loadable(bytes: &[u8], threads: bool) -> Result<()> {
    let (mut is_side_module, mut has_entry, mut shares_memory) = (false, false, false);
    for payload in Parser::new(0).parse_all(bytes) {
        match payload.context("it is not WebAssembly")? {
            Payload::CustomSection(section) => is_side_module |= section.name() == "dylink.0",
            Payload::ExportSection(exports) => {
                for export in exports {
                    has_entry |= export?.name == ENTRY;
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports {
                    let kind = import?.ty;
                    shares_memory |= matches!(kind, TypeRef::Memory(it) if it.shared);
                    ensure!(
                        !matches!(kind, TypeRef::Tag(_)),
                        "it needs exceptions, which Godot's templates lack"
                    );
                }
            }
            _ => {}
        }
    }
    ensure!(is_side_module, "it is not a side module");
    ensure!(has_entry, "it does not export {ENTRY}");
    let kind = if shares_memory { "with" } else { "without" };
    ensure!(shares_memory == threads, "it is built {kind} threads");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &[u8] = b"\0asm\x01\0\0\0";
    const DYLINK: &[u8] = b"\0\x09\x08dylink.0";
    const SHARED_MEMORY: &[u8] = b"\x02\x09\x01\x01e\x01m\x02\x03\x01\x01";
    const EXPORT: &[u8] = b"\x07\x13\x01\x0fgdext_rust_init\0\0";

    fn refusal(sections: &[&[u8]], threads: bool) -> String {
        let outcome = ensure_loadable(&sections.concat(), threads);
        outcome.err().map(|it| it.to_string()).unwrap_or_default()
    }

    #[test]
    fn a_library_suits_either_a_game_with_threads_or_one_without() {
        let (plain, threaded) = (
            [HEAD, DYLINK, EXPORT],
            [HEAD, DYLINK, SHARED_MEMORY, EXPORT],
        );
        assert_eq!(refusal(&plain, false), "");
        assert_eq!(refusal(&threaded, true), "");
        assert_eq!(refusal(&plain, true), "it is built without threads");
        assert_eq!(refusal(&threaded, false), "it is built with threads");
    }

    #[test]
    fn other_files_are_refused() {
        assert_eq!(refusal(&[b"some words"], false), "it is not WebAssembly");
        assert_eq!(refusal(&[HEAD, EXPORT], false), "it is not a side module");
        assert!(refusal(&[HEAD, DYLINK], false).contains("does not export"));
    }
}
