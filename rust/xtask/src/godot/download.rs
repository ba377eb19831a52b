//! Downloads a zip file whose checksum is known.

use std::fs::File;
use std::io::{self, Seek};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};
use ureq::Agent;
use zip::ZipArchive;

/// Fetches `url` into a nameless temporary file, showing a progress bar, and opens it only if its
/// SHA-512 is `sha512`.
pub fn zip(url: &str, sha512: &str) -> Result<ZipArchive<File>> {
    eprintln!("Downloading {url}");
    let mut file = fetch(url).with_context(|| format!("cannot download {url}"))?;
    file.rewind()?;
    let mut hasher = Sha512::new();
    io::copy(&mut file, &mut hasher)?;
    let actual = format!("{:x}", hasher.finalize());
    ensure!(
        actual == sha512,
        "{url} has the wrong checksum: its SHA-512 is {actual}, not {sha512}"
    );
    Ok(ZipArchive::new(file)?)
}

fn fetch(url: &str) -> Result<File> {
    let patience = Some(Duration::from_secs(30));
    let config = Agent::config_builder()
        .timeout_connect(patience)
        .timeout_recv_body(Some(Duration::from_secs(2 * 3600)));
    let body = config.build().new_agent().get(url).call()?.into_body();
    let bar = body
        .content_length()
        .map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.set_style(ProgressStyle::with_template(
        "{bar:40} {bytes} of {total_bytes}, {eta} left",
    )?);
    let mut file = tempfile::tempfile()?;
    io::copy(&mut bar.wrap_read(body.into_reader()), &mut file)?;
    bar.finish_and_clear();
    Ok(file)
}
