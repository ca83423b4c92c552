//! A scripted web server, for what the real registry does not do: tokens, redirects and misbehaviour.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

pub(crate) struct Server {
    /// `127.0.0.1:PORT`.
    pub(crate) host: String,
    requests: Arc<Mutex<Vec<String>>>,
}

/// Append this to an answer, and the server keeps the connection open without sending more.
pub(crate) const STALL: &[u8] = b"<stall>";

impl Server {
    /// `answer` gets each request as text, and gives the bytes to send back.
    pub(crate) fn start(answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self::at("127.0.0.1:0", answer)
    }

    pub(crate) fn at(address: &str, answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind(address).expect("the port is free");
        let host = listener.local_addr().expect("it has an address").to_string();
        let (requests, answer) = (Arc::<Mutex<Vec<String>>>::default(), Arc::new(answer));
        let seen = requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (seen, answer) = (seen.clone(), answer.clone());
                std::thread::spawn(move || {
                    let request = read_request(&stream);
                    seen.lock().expect("no thread has panicked").push(request.clone().unwrap_or_default());
                    let bytes = request.map_or_else(|| reply("400 Bad Request", "", b""), |it| answer(&it));
                    let _ = stream.write_all(bytes.strip_suffix(STALL).unwrap_or(&bytes));
                    if bytes.ends_with(STALL) {
                        let _ = stream.read(&mut [0]);
                    }
                });
            }
        });
        Self { host, requests }
    }

    /// Every request so far. A TLS handshake shows as an empty string.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.requests.lock().expect("no thread has panicked").clone()
    }
}

fn read_request(stream: &TcpStream) -> Option<String> {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    reader.fill_buf().ok()?.first().filter(|byte| byte.is_ascii_uppercase())?;
    while reader.read_line(&mut request).ok()? > 2 {}
    let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).ok()?;
    Some(request)
}

/// A whole answer, with at most one further header.
pub(crate) fn reply(status: &str, header: &str, body: &[u8]) -> Vec<u8> {
    let header = if header.is_empty() { String::new() } else { format!("{header}\r\n") };
    let head = format!("HTTP/1.1 {status}\r\n{header}connection: close\r\ncontent-length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

pub(crate) fn redirect(url: &str) -> Vec<u8> {
    reply("307 Temporary Redirect", &format!("location: {url}"), b"")
}
