//! Makes one probe attempt: connects, sends the request, and reads the response as far as its status.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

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

/// The result of an attempt. The messages go into status, so they never quote the endpoint's response.
pub(super) enum AttemptResult {
    /// The endpoint has passed, in this time.
    Pass(String, Duration),
    Fail(String),
    /// The hub could not make the attempt, so nothing was learnt about the endpoint.
    Unknown,
    /// The hub has no route to the address, or its resolver fails. Unlike `Unknown`, this may last.
    OutOfReach,
}

pub(super) struct Dialer {
    lookups: Lookups,
    tls: TlsConnector,
}

impl Dialer {
    pub(super) fn new(policy: AddressPolicy) -> Self {
        let mut config = ClientConfig::builder_with_provider(Arc::new(ring()))
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(AnyCertificate))
            .with_no_client_auth();
        // rustls caches sessions by server name, but here many different servers have the same name.
        config.resumption = Resumption::disabled();
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Self { lookups: Lookups::new(policy), tls: Arc::new(config).into() }
    }

    /// Makes one attempt. Returns `None` if the endpoint has not answered by the deadline.
    pub(super) async fn attempt(&self, probe: &Probe, deadline: Instant) -> Option<AttemptResult> {
        let request = match probe.request() {
            Ok(request) => request,
            Err(error) => return Some(AttemptResult::Fail(error.to_string())),
        };
        let addresses = match timeout_at(deadline, self.lookups.resolve(&probe.address, probe.port)).await {
            Ok(Ok(addresses)) => addresses,
            Ok(Err(Error::Permanent(why))) => return Some(AttemptResult::Fail(why)),
            Ok(Err(Error::Transient(_))) | Err(_) => return Some(AttemptResult::OutOfReach),
        };
        let expected = if probe.expected_status.is_empty() { &[200][..] } else { &probe.expected_status };
        let start = Instant::now();
        Some(match timeout_at(deadline, self.status(probe, &addresses, request)).await.ok()? {
            Ok(None) => AttemptResult::Pass("took the connection".into(), start.elapsed()),
            Ok(Some(status)) if expected.contains(&status) => {
                AttemptResult::Pass(format!("answered {status}"), start.elapsed())
            }
            Ok(Some(status)) => AttemptResult::Fail(format!("answered {status}, which is not an expected status")),
            Err(error) if error.raw_os_error().is_some_and(|code| OUT_OF_FILES.contains(&code)) => {
                tracing::warn!(%error, "cannot probe; raise the limit on open files");
                AttemptResult::Unknown
            }
            Err(_) if !addresses.iter().any(has_route) => AttemptResult::OutOfReach,
            Err(error) => AttemptResult::Fail(error.to_string()),
        })
    }

    /// Sends `request` and returns the HTTP status. Without a request, this only connects and returns `None`.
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

/// Whether the hub has a route to this address.
///
/// A TCP connection fails with the same error when the hub has no route as when a distant router reports the address
/// unreachable. Connecting a UDP socket sends nothing, so it fails only in the first case.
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

/// Returns the final status code once `head` contains it. Interim responses, such as 103, are skipped.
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
    // rustls offers a key share for the first group only, and P-384 would be most of a probe's cost at both ends.
    provider.kx_groups.sort_by_key(|group| group.name() != rustls::NamedGroup::X25519);
    provider
}

fn not_http() -> io::Error {
    io::Error::other("the answer is not HTTP; check the port and the protocol")
}

/// Accepts every certificate. A probe only asks whether the endpoint serves, and its certificate may come from a CA
/// that only its clients trust.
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
