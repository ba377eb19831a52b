//! Serves one folder on 127.0.0.1.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

/// Dropping this ends the server.
pub struct Site(Arc<Server>);

impl Site {
    pub fn serve(folder: &Path) -> Result<Self> {
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?);
        let (own, folder) = (Arc::clone(&server), folder.to_owned());
        thread::spawn(move || {
            for request in own.incoming_requests() {
                let name = Path::new(request.url()).file_name().unwrap_or_default();
                let file = folder.join(name);
                // It fails only if the browser has gone.
                thread::spawn(move || answer(request, file));
            }
        });
        Ok(Self(server))
    }

    pub fn address(&self) -> String {
        format!("http://{}", self.0.server_addr())
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(request: Request, file: PathBuf) -> Result<()> {
    let Ok(contents) = File::open(&file) else {
        return Ok(request.respond(Response::empty(404))?);
    };
    let kind = match file.extension().and_then(|it| it.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let mut response = Response::from_file(contents);
    // Without the last two, a browser refuses threads.
    for (name, value) in [
        ("Content-Type", kind),
        ("Cross-Origin-Opener-Policy", "same-origin"),
        ("Cross-Origin-Embedder-Policy", "require-corp"),
    ] {
        response.add_header(Header::from_bytes(name, value).ok().context(name)?);
    }
    Ok(request.respond(response)?)
}
