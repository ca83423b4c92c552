//! One request, read as far as its status.

use std::io;
use std::sync::Arc;

use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, SignatureScheme};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::Probe;
use super::lookups::Lookups;
use crate::AddressPolicy;

const MAX_HEAD: usize = 16_384;
/// ENFILE and EMFILE, which have these numbers on every Unix.
const OUT_OF_FILES: [i32; 2] = [23, 24];

/// The result of an attempt. The texts hold nothing that the endpoint wrote.
pub(super) enum Finding {
    Pass(String),
    Fail(String),
    /// The hub could not ask, which says nothing about the endpoint.
    Unknown,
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

    pub(super) async fn attempt(&self, probe: &Probe) -> Finding {
        let expected = if probe.expected_status.is_empty() { &[200][..] } else { &probe.expected_status };
        match self.status(probe).await {
            Ok(status) if expected.contains(&status) => Finding::Pass(format!("answered {status}")),
            Ok(status) => Finding::Fail(format!("answered {status}, which is not an expected status")),
            Err(error) if error.raw_os_error().is_some_and(|code| OUT_OF_FILES.contains(&code)) => {
                tracing::warn!(%error, "cannot probe; raise the limit on open files");
                Finding::Unknown
            }
            Err(error) => Finding::Fail(error.to_string()),
        }
    }

    async fn status(&self, probe: &Probe) -> io::Result<u16> {
        let request = probe.request().map_err(io::Error::other)?;
        let addresses = self.lookups.resolve(&probe.address, probe.port).await.map_err(io::Error::other)?;
        let stream = TcpStream::connect(addresses.as_slice()).await?;
        stream.set_nodelay(true)?;
        if !probe.https {
            return exchange(stream, &request).await;
        }
        let name = ServerName::try_from(probe.concrete_host()).map_err(io::Error::other)?;
        let stream = self.tls.connect(name, stream).await;
        exchange(stream.map_err(|error| io::Error::other(format!("TLS failed: {error}")))?, &request).await
    }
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
