//! The server's UDP and TCP listeners. The number of open sockets is bounded, whatever the clients do.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream, UdpSocket};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::answer::{Transport, respond};
use super::zones::ServedZones;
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

pub(super) async fn serve_udp(socket: UdpSocket, served: Arc<ServedZones>) {
    let mut buffer = vec![0; 4096];
    loop {
        match socket.recv_from(&mut buffer).await {
            Ok((length, client)) => {
                if let Some(response) = respond(&served, &buffer[..length], Transport::Udp) {
                    // The client asks again if the response is lost.
                    let _ = socket.send_to(&response, client).await;
                }
            }
            Err(error) => pause(&error).await,
        }
    }
}

pub(super) async fn serve_tcp(listener: TcpListener, served: Arc<ServedZones>) {
    let mut tasks = JoinSet::new();
    let mut open = VecDeque::<AbortHandle>::new();
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                while tasks.try_join_next().is_some() {}
                open.retain(|task| !task.is_finished());
                // Close the oldest connection, so that idle connections cannot lock other clients out.
                if open.len() >= MAX_CONNECTIONS
                    && let Some(oldest) = open.pop_front()
                {
                    oldest.abort();
                }
                open.push_back(tasks.spawn(serve_connection(stream, served.clone())));
            }
            Err(error) => pause(&error).await,
        }
    }
}

async fn serve_connection(mut stream: TcpStream, served: Arc<ServedZones>) {
    while let Ok(Ok(())) = timeout(EXCHANGE_DEADLINE, exchange(&mut stream, &served)).await {}
}

async fn exchange(stream: &mut TcpStream, served: &ServedZones) -> io::Result<()> {
    let request = read_frame(stream).await?;
    let response = respond(served, &request, Transport::Tcp).ok_or(io::ErrorKind::InvalidData)?;
    write_frame(stream, &response).await
}

async fn pause(error: &io::Error) {
    tracing::warn!(%error, "the DNS server cannot take a request");
    sleep(PAUSE_AFTER_ERROR).await;
}
