//! The download, against a server on the loopback interface.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::{fs, thread};

use sha2::{Digest, Sha512};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// A zip file that holds one program, and its checksum.
fn release() -> (Vec<u8>, String) {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(
        "godot",
        SimpleFileOptions::default().unix_permissions(0o755),
    )
    .unwrap();
    zip.write_all(b"the editor").unwrap();
    let bytes = zip.finish().unwrap().into_inner();
    let sha512 = format!("{:x}", Sha512::digest(&bytes));
    (bytes, sha512)
}

/// Answers one request and then closes. Returns the URL.
fn serve_once(head: &str, length: usize, body: &[u8]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/godot.zip", listener.local_addr().unwrap());
    let head = format!("HTTP/1.1 {head}\r\nContent-Length: {length}\r\n\r\n");
    let response = [head.as_bytes(), body].concat();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(&response).unwrap();
    });
    url
}

fn cache() -> (TempDir, PathBuf) {
    let cache = TempDir::with_prefix("a cache ").unwrap();
    let folder = cache.path().join("godot-4.6.3");
    (cache, folder)
}

#[test]
fn a_release_is_followed_through_a_redirect_and_downloaded_only_once() {
    let ((bytes, sha512), (_cache, folder)) = (release(), cache());
    let storage = serve_once("200 OK", bytes.len(), &bytes);
    let url = serve_once(&format!("302 Found\r\nLocation: {storage}"), 0, b"");
    unpack_once(&url, &sha512, &folder).unwrap();
    unpack_once(&url, &sha512, &folder).unwrap();
    assert_eq!(fs::read(folder.join("godot")).unwrap(), b"the editor");
    #[cfg(unix)]
    assert!(which::which(folder.join("godot")).is_ok(), "not executable");
}

#[test]
fn an_altered_release_is_not_unpacked() {
    let ((mut bytes, sha512), (_cache, folder)) = (release(), cache());
    bytes.push(0);
    let error = unpack_once(&serve_once("200 OK", bytes.len(), &bytes), &sha512, &folder);
    assert!(error.unwrap_err().to_string().contains("wrong checksum"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_missing_release_names_the_url_and_the_status() {
    let ((_, sha512), (_cache, folder)) = (release(), cache());
    let url = serve_once("404 Not Found", 0, b"");
    let error = format!("{:#}", unpack_once(&url, &sha512, &folder).unwrap_err());
    assert!(error.contains(&url) && error.ends_with("404"), "{error}");
}

#[test]
fn a_download_that_broke_off_starts_again() {
    let ((bytes, sha512), (_cache, folder)) = (release(), cache());
    let broken = serve_once("200 OK", bytes.len(), &bytes[..20]);
    let error = unpack_once(&broken, &sha512, &folder).unwrap_err();
    assert!(error.to_string().contains("cannot download"), "{error}");
    unpack_once(&serve_once("200 OK", bytes.len(), &bytes), &sha512, &folder).unwrap();
    assert!(folder.join("godot").exists());
}
