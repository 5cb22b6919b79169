//! Serving the browser's bundle.

use std::fs;

use warren::server::{Server, ServerOptions, WebBundle};
use warren::transport::signalling::RoomLink;

use crate::support::http::get;
use crate::support::namespace::isolated;
use crate::support::player::{Player, hosting};
use crate::support::{CODE, on_loopback};

const FONTS: [(&str, &str); 3] =
    [("fonts/a.otf", "font/otf"), ("fonts/b.ttf", "font/ttf"), ("fonts/OFL.txt", "text/plain")];

/// Each file holds its own name.
fn serving() -> Server {
    let folder = tempfile::tempdir().unwrap();
    let bundle = folder.path().join("bundle");
    for inner in ["deep", "fonts"] {
        fs::create_dir_all(bundle.join(inner)).unwrap();
    }
    let wasm = ["warren_bg.wasm", "warren_bg.wasm.br", "warren_bg.wasm.gz"];
    for name in ["index.html", "deep/code.js", "notes.txt", "../outside.js"]
        .into_iter()
        .chain(wasm)
        .chain(FONTS.map(|(name, _)| name))
    {
        fs::write(bundle.join(name), name).unwrap();
    }
    Server::start(ServerOptions { page: Some(WebBundle::read(&bundle).unwrap()), ..on_loopback() }).unwrap()
}

#[test]
fn each_browser_gets_the_best_encoding_that_it_reads_and_only_once() {
    let server = serving();
    for (accepted, encoding, ending) in
        [("gzip, deflate, br", "br", ".br"), ("gzip, br;q=0", "gzip", ".gz"), ("zstd", "", "")]
    {
        let accept = format!("Accept-Encoding: {accepted}\r\n");
        let response = get(server.address(), "/warren_bg.wasm", &accept);
        let header = |name| response.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        assert!(response.ends_with(&format!("warren_bg.wasm{ending}")));
        assert_eq!([header("content-type: "), header("content-encoding: ")], ["application/wasm", encoding]);
        let again =
            get(server.address(), "/warren_bg.wasm", &format!("{accept}If-None-Match: {}\r\n", header("etag: ")));
        assert!(again.starts_with("HTTP/1.0 304"));
    }
}

#[test]
fn the_bundle_is_found_under_any_path_and_nothing_else_is() {
    let server = serving();
    for (path, file) in
        [("/", "index.html"), ("/games/warren/?a", "index.html"), ("/games/deep/code.js", "deep/code.js")]
    {
        assert!(get(server.address(), path, "").ends_with(file), "{path}");
    }
    for path in ["/notes.txt", "/../outside.js", "/%2e%2e/outside.js"] {
        assert!(get(server.address(), path, "").starts_with("HTTP/1.0 404"), "{path}");
    }
    assert!(WebBundle::read("src".as_ref()).err().unwrap().to_string().contains("scripts/web"));
}

#[test]
fn the_fonts_and_their_licence_are_served() {
    let server = serving();
    for (file, content_type) in FONTS {
        let response = get(server.address(), &format!("/games/{file}"), "");
        assert!(response.ends_with(file) && response.contains(&format!("content-type: {content_type}")), "{response}");
    }
}

#[test]
fn a_server_with_a_page_makes_the_invitation_one_for_browsers() {
    isolated(|| {
        let server = serving();
        let link = Player::enter(hosting(&server)).link;
        assert_eq!(link.invitation(), format!("http://{}/#room={CODE}", server.address()));
        assert_eq!(link.invitation().parse::<RoomLink>().unwrap().to_string(), link.to_string());
    });
}
