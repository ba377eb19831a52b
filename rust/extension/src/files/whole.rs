//! Writing a file so that a failure leaves the old one as it was.

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess};
use godot::global::Error;
use godot::prelude::*;

pub fn replace_file(path: &GString, text: &str) -> Result<(), Error> {
    let draft = GString::from(&format!("{path}.new"));
    let mut file =
        FileAccess::open(&draft, ModeFlags::WRITE).ok_or_else(FileAccess::get_open_error)?;
    file.store_string(text);
    file.close();
    // A full disk shows only in what the file holds once it is closed.
    let outcome = match FileAccess::get_size(&draft) == text.len() as i64 {
        true => DirAccess::rename_absolute(&draft, path),
        false => Error::ERR_FILE_CANT_WRITE,
    };
    if outcome != Error::OK {
        DirAccess::remove_absolute(&draft);
        return Err(outcome);
    }
    Ok(())
}
