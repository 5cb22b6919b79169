//! A bare HTTP client.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

/// The whole response, from its status line on. Each of `headers` ends in a line break.
pub fn get(server: SocketAddr, path: &str, headers: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(server).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.0\r\n{headers}\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}
