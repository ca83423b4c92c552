//! The sandbox's addresses and ports.
//!
//! Ports are allocated in blocks, below the range that systems use for outgoing connections. A sandbox reserves a block
//! by binding its first port for UDP. The watchdog keeps that socket open, so no other sandbox of any user takes a port
//! before its server has bound it, or while that server is stopped.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, UdpSocket};

use serde::{Deserialize, Serialize};

use crate::error::StepContext;
use crate::{Error, HUB, Result};

const MAX_CLUSTERS: usize = 100;
const FIRST_PORT: u16 = 20_000;
const BLOCK_SIZE: u16 = 128;
const BLOCKS: u16 = 78;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Network {
    base: u16,
    clusters: u8,
    /// Whether the hub has a data plane too.
    #[serde(default)]
    hub_serves: bool,
}

/// The hub or a cluster.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) api_port: u16,
    /// The address of the member's data plane, if it has one.
    pub(crate) address: Option<Ipv4Addr>,
}

impl Network {
    /// Finds a free block, which stays reserved while the socket is open.
    pub(crate) fn reserve(clusters: usize, hub_serves: bool) -> Result<(Self, UdpSocket)> {
        if clusters > MAX_CLUSTERS {
            let message = format!("a sandbox has at most {MAX_CLUSTERS} clusters, not {clusters}; ask for fewer");
            return Err(Error::Invalid(message));
        }
        let clusters = clusters as u8;
        // Start at a block that depends on the pid, so that the clients of a sandbox that has just ended are unlikely
        // to reach the new one.
        let start = (std::process::id() % u32::from(BLOCKS)) as u16;
        for block in (start..BLOCKS).chain(0..start) {
            let network = Self { base: FIRST_PORT + block * BLOCK_SIZE, clusters, hub_serves };
            if let Ok(reservation) = UdpSocket::bind((Ipv4Addr::LOCALHOST, network.base))
                && network.is_free()?
            {
                return Ok((network, reservation));
            }
        }
        Err(Error::NoPorts { first: FIRST_PORT, last: FIRST_PORT + BLOCKS * BLOCK_SIZE - 1 })
    }

    fn is_free(self) -> Result<bool> {
        let mut sockets = vec![(Ipv4Addr::LOCALHOST, self.etcd_port()), (Ipv4Addr::LOCALHOST, self.etcd_peer_port())];
        let addresses = [self.dns_address(), self.webhook_address(), self.metrics_address(), self.redis_address()];
        sockets.extend(addresses.map(|address| (Ipv4Addr::LOCALHOST, address.port())));
        for member in self.members() {
            sockets.push((Ipv4Addr::LOCALHOST, member.api_port));
            if let Some(ip) = member.address {
                sockets.extend([self.http_port(), self.https_port(), self.backend_port()].map(|port| (ip, port)));
            }
        }
        for (ip, port) in sockets {
            match TcpListener::bind((ip, port)) {
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::AddrInUse => return Ok(false),
                Err(error) if error.kind() == ErrorKind::AddrNotAvailable => return Err(Error::NoAddress(ip)),
                Err(error) => return Err(error).during(format!("listen on {ip}:{port}")),
            }
        }
        Ok(true)
    }

    pub(crate) fn http_port(self) -> u16 {
        self.base
    }

    pub(crate) fn https_port(self) -> u16 {
        self.base + 1
    }

    pub(crate) fn etcd_port(self) -> u16 {
        self.base + 2
    }

    pub(crate) fn etcd_peer_port(self) -> u16 {
        self.base + 3
    }

    pub(crate) fn dns_address(self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.base + 4).into()
    }

    pub(crate) fn webhook_address(self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.base + 5).into()
    }

    pub(crate) fn metrics_address(self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.base + 6).into()
    }

    pub(crate) fn backend_port(self) -> u16 {
        self.base + 7
    }

    pub(crate) fn redis_address(self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.base + 8).into()
    }

    /// The hub, then the clusters.
    pub(crate) fn members(self) -> impl Iterator<Item = Member> {
        (0..=self.clusters).map(move |number| Member {
            name: if number == 0 { HUB.into() } else { format!("cluster-{number}") },
            api_port: self.base + 10 + u16::from(number),
            address: (number > 0 || self.hub_serves).then(|| Ipv4Addr::new(127, 0, 0, 10 + number)),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn sandboxes_that_start_together_get_different_ports() {
        let threads: Vec<_> = (0..8).map(|_| std::thread::spawn(|| Network::reserve(0, false).unwrap())).collect();
        let reserved: Vec<_> = threads.into_iter().map(|thread| thread.join().unwrap()).collect();
        assert_eq!(reserved.iter().map(|(network, _)| network.base).collect::<BTreeSet<_>>().len(), 8);
    }

    #[test]
    fn a_block_with_a_busy_port_is_not_free() {
        let (network, _reservation) = Network::reserve(0, false).unwrap();
        let _busy = TcpListener::bind((Ipv4Addr::LOCALHOST, network.etcd_peer_port()));
        assert!(!network.is_free().unwrap());
    }

    #[test]
    fn the_largest_sandbox_fits_its_block() {
        let largest = Network { base: FIRST_PORT, clusters: MAX_CLUSTERS as u8, hub_serves: true };
        assert!(largest.members().all(|member| member.api_port < FIRST_PORT + BLOCK_SIZE));
        assert!(Network::reserve(MAX_CLUSTERS + 1, false).unwrap_err().to_string().contains("at most 100 clusters"));
    }
}
