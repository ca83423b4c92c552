//! One request, read as far as its status.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;

use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, SignatureScheme};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_rustls::TlsConnector;

use super::Probe;
use super::lookups::Lookups;
use crate::{AddressPolicy, Error};

const MAX_HEAD: usize = 16_384;
/// ENFILE and EMFILE, which have these numbers on every Unix.
const OUT_OF_FILES: [i32; 2] = [23, 24];

/// The result of an attempt. The texts hold nothing that the endpoint wrote.
pub(super) enum Finding {
    Pass(String),
    Fail(String),
    /// The hub could not ask, which says nothing about the endpoint.
    Unknown,
    /// Likewise, but it may last: the hub has no route to the address, or no resolver for it.
    OutOfReach,
}

pub(super) struct Dialler {
    lookups: Lookups,
    tls: TlsConnector,
}

impl Dialler {
    pub(super) fn new(policy: AddressPolicy) -> Self {
        let mut config = ClientConfig::builder_with_provider(Arc::new(ring()))
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(AnyCertificate))
            .with_no_client_auth();
        // Sessions are kept by name, and one name is many servers here.
        config.resumption = Resumption::disabled();
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Self { lookups: Lookups::new(policy), tls: Arc::new(config).into() }
    }

    /// `None` if the endpoint has not answered by the deadline.
    pub(super) async fn attempt(&self, probe: &Probe, deadline: Instant) -> Option<Finding> {
        let request = match probe.request() {
            Ok(request) => request,
            Err(error) => return Some(Finding::Fail(error.to_string())),
        };
        let addresses = match timeout_at(deadline, self.lookups.resolve(&probe.address, probe.port)).await {
            Ok(Ok(addresses)) => addresses,
            Ok(Err(Error::Permanent(why))) => return Some(Finding::Fail(why)),
            Ok(Err(Error::Transient(_))) | Err(_) => return Some(Finding::OutOfReach),
        };
        let expected = if probe.expected_status.is_empty() { &[200][..] } else { &probe.expected_status };
        Some(match timeout_at(deadline, self.status(probe, &addresses, request)).await.ok()? {
            Ok(None) => Finding::Pass("took the connection".into()),
            Ok(Some(status)) if expected.contains(&status) => Finding::Pass(format!("answered {status}")),
            Ok(Some(status)) => Finding::Fail(format!("answered {status}, which is not an expected status")),
            Err(error) if error.raw_os_error().is_some_and(|code| OUT_OF_FILES.contains(&code)) => {
                tracing::warn!(%error, "cannot probe; raise the limit on open files");
                Finding::Unknown
            }
            Err(_) if !addresses.iter().any(has_route) => Finding::OutOfReach,
            Err(error) => Finding::Fail(error.to_string()),
        })
    }

    /// Without a request it only connects, and there is no status.
    async fn status(
        &self,
        probe: &Probe,
        addresses: &[SocketAddr],
        request: Option<String>,
    ) -> io::Result<Option<u16>> {
        let stream = TcpStream::connect(addresses).await?;
        let Some(request) = request else { return Ok(None) };
        stream.set_nodelay(true)?;
        if !probe.https {
            return exchange(stream, &request).await.map(Some);
        }
        let name = ServerName::try_from(probe.concrete_host()).map_err(io::Error::other)?;
        let stream = self.tls.connect(name, stream).await;
        exchange(stream.map_err(|error| io::Error::other(format!("TLS failed: {error}")))?, &request).await.map(Some)
    }
}

/// A distant router's "unreachable" gives the same error as a route that the hub lacks. Connecting a UDP socket
/// sends nothing, so it fails only for the second.
fn has_route(address: &SocketAddr) -> bool {
    let any: IpAddr = if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    UdpSocket::bind((any, 0)).and_then(|socket| socket.connect(address)).is_ok()
}

async fn exchange(mut stream: impl AsyncRead + AsyncWrite + Unpin, request: &str) -> io::Result<u16> {
    stream.write_all(request.as_bytes()).await?;
    stream.flush().await?;
    let mut head = Vec::with_capacity(512);
    while head.len() < MAX_HEAD {
        if stream.read_buf(&mut head).await? == 0 {
            return Err(io::Error::other("the connection was closed without an answer"));
        }
        if let Some(status) = final_status(&head)? {
            return Ok(status);
        }
    }
    Err(not_http())
}

/// Skips interim responses, such as 103.
fn final_status(mut head: &[u8]) -> io::Result<Option<u16>> {
    loop {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut response = httparse::Response::new(&mut headers);
        match (response.parse(head), response.code) {
            (_, Some(status @ (101 | 200..))) => return Ok(Some(status)),
            (Ok(httparse::Status::Complete(length)), _) => head = &head[length..],
            (Ok(httparse::Status::Partial), _) => return Ok(None),
            (Err(_), _) => return Err(not_http()),
        }
    }
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but it is the one TLS provider that we link")]
fn ring() -> CryptoProvider {
    let mut provider = rustls::crypto::ring::default_provider();
    // The first group is the one offered, and P-384 would be most of a probe's cost at both ends.
    provider.kx_groups.sort_by_key(|group| group.name() != rustls::NamedGroup::X25519);
    provider
}

fn not_http() -> io::Error {
    io::Error::other("the answer is not HTTP; check the port and the protocol")
}

/// A probe asks whether the endpoint serves. Its certificate may come from a CA that only its clients trust.
#[derive(Debug)]
struct AnyCertificate;

type Verified<T> = Result<T, rustls::Error>;

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Verified<ServerCertVerified> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        ring().signature_verification_algorithms.supported_schemes()
    }
}
