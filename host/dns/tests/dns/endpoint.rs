//! A web server on loopback whose answer depends on the Host header. A benchmark uses this file too.

use std::sync::Arc;

use anyhow::Result;
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpSocket;
use tokio_rustls::TlsAcceptor;

/// Starts the server, and returns its port. `answer` gets the SNI and the request's head, and returns the text to send.
/// The connection then stays open until the client closes it.
pub(crate) async fn serve(
    https: bool,
    answer: impl Fn(Option<&str>, &str) -> String + Clone + Send + Sync + 'static,
) -> Result<u16> {
    let identity = rcgen::generate_simple_self_signed(["another-name.test".to_owned()])?;
    let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    #[expect(deprecated, reason = "ring is the one TLS provider that we link")]
    let mut ring = rustls::crypto::ring::default_provider();
    // Common proxies choose X25519, whereas this provider would ask for P-384.
    ring.kx_groups.retain(|group| group.name() == rustls::NamedGroup::X25519);
    let config = ServerConfig::builder_with_provider(ring.into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.into()], key.into())?;
    let acceptor = TlsAcceptor::from(Arc::new(config));
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    // This one socket stands in for many servers, so it needs more than the default backlog.
    let listener = socket.listen(4_096)?;
    let port = listener.local_addr()?.port();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let (acceptor, answer) = (acceptor.clone(), answer.clone());
            tokio::spawn(async move {
                stream.set_nodelay(true)?;
                if !https {
                    return converse(stream, |head| answer(None, head)).await;
                }
                let stream = acceptor.accept(stream).await?;
                let name = stream.get_ref().1.server_name().map(str::to_owned);
                converse(stream, |head| answer(name.as_deref(), head)).await
            });
        }
    });
    Ok(port)
}

async fn converse(mut stream: impl AsyncRead + AsyncWrite + Unpin, answer: impl Fn(&str) -> String) -> Result<()> {
    let mut head = Vec::new();
    while stream.read_buf(&mut head).await? > 0 {
        if head.ends_with(b"\r\n\r\n") {
            stream.write_all(answer(std::str::from_utf8(&head)?).as_bytes()).await?;
            stream.flush().await?;
        }
    }
    Ok(())
}

/// A response whose body never comes.
pub(crate) fn status(code: u16) -> String {
    format!("HTTP/1.1 {code} X\r\nContent-Length: 1000000\r\nLocation: /elsewhere\r\n\r\n")
}
