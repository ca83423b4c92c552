//! The server's sockets. Nothing that a client does can use more than a fixed number of them.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream, UdpSocket};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::Catalog;
use super::answer::{Transport, respond};
use crate::wire::{read_frame, write_frame};

const MAX_CONNECTIONS: usize = 256;
const EXCHANGE_DEADLINE: Duration = Duration::from_secs(10);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

pub(super) async fn bind(address: SocketAddr) -> io::Result<(UdpSocket, TcpListener, SocketAddr)> {
    let mut tries_left = if address.port() == 0 { 20 } else { 0 };
    loop {
        let tcp = TcpListener::bind(address).await?;
        let bound = tcp.local_addr()?;
        match UdpSocket::bind(bound).await {
            Err(_) if tries_left > 0 => tries_left -= 1,
            udp => return Ok((udp?, tcp, bound)),
        }
    }
}

pub(super) async fn serve_udp(socket: UdpSocket, catalog: Arc<Catalog>) {
    let mut buffer = vec![0; 4096];
    loop {
        match socket.recv_from(&mut buffer).await {
            Ok((length, client)) => {
                if let Some(response) = respond(&catalog, &buffer[..length], Transport::Udp) {
                    // The client asks again if this is lost.
                    let _ = socket.send_to(&response, client).await;
                }
            }
            Err(error) => pause(&error).await,
        }
    }
}

pub(super) async fn serve_tcp(listener: TcpListener, catalog: Arc<Catalog>) {
    let mut tasks = JoinSet::new();
    let mut open = VecDeque::<AbortHandle>::new();
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                while tasks.try_join_next().is_some() {}
                open.retain(|task| !task.is_finished());
                // The oldest makes way, so that idle connections cannot lock others out.
                if open.len() >= MAX_CONNECTIONS
                    && let Some(oldest) = open.pop_front()
                {
                    oldest.abort();
                }
                open.push_back(tasks.spawn(converse(stream, catalog.clone())));
            }
            Err(error) => pause(&error).await,
        }
    }
}

async fn converse(mut stream: TcpStream, catalog: Arc<Catalog>) {
    while let Ok(Ok(())) = timeout(EXCHANGE_DEADLINE, exchange(&mut stream, &catalog)).await {}
}

async fn exchange(stream: &mut TcpStream, catalog: &Catalog) -> io::Result<()> {
    let request = read_frame(stream).await?;
    let response = respond(catalog, &request, Transport::Tcp).ok_or(io::ErrorKind::InvalidData)?;
    write_frame(stream, &response).await
}

async fn pause(error: &io::Error) {
    tracing::warn!(%error, "the DNS server cannot take a request");
    sleep(PAUSE_AFTER_ERROR).await;
}
