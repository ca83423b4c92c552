//! Signed exchanges with a primary server, over TCP. A tenant chooses the server, so every exchange has a limit on its
//! time and size.

use std::fmt::Display;
use std::time::{Duration, SystemTime};

use hickory_proto::op::{Message, Query, ResponseCode};
use hickory_proto::rr::rdata::tsig::TsigError;
use hickory_proto::rr::{RData, RecordType, TSigVerifier};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::Rfc2136;
use crate::edits::Records;
use crate::wire::{read_frame, record_set, wire_name, write_frame};
use crate::{Error, Result};

const STEP_DEADLINE: Duration = Duration::from_secs(10);
const TRANSFER_DEADLINE: Duration = Duration::from_secs(60);
const MAX_RECORDS: usize = 100_000;
const MAX_TRANSFER_BYTES: usize = 16 << 20;

pub(super) struct Connection<'a> {
    provider: &'a Rfc2136,
    stream: TcpStream,
    received_bytes: usize,
}

impl<'a> Connection<'a> {
    pub(super) async fn open(provider: &'a Rfc2136) -> Result<Self> {
        let connect = async {
            let addresses = provider.policy.resolve(&provider.host, provider.port).await?;
            TcpStream::connect(addresses.as_slice()).await.map_err(|error| provider.transient_error(error))
        };
        let stream = timeout(STEP_DEADLINE, connect).await.map_err(|_| provider.transient_error("no answer"))??;
        Ok(Self { provider, stream, received_bytes: 0 })
    }

    /// Queries the zone's serial. This fails unless the server is authoritative for exactly this zone.
    pub(super) async fn serial(&mut self) -> Result<u32> {
        let response = self.exchange(self.question(RecordType::SOA)).await?;
        let domain = &self.provider.zone.domain;
        if response.response_code == ResponseCode::ServFail {
            return Err(self.provider.transient_error(format!("it answers SERVFAIL for {domain}")));
        }
        let serial = response.answers.iter().find_map(|record| match &record.data {
            RData::SOA(soa) if response.authoritative && record.name == wire_name(domain) => Some(soa.serial),
            _ => None,
        });
        serial.ok_or_else(|| {
            self.provider.permanent_error(format!("does not serve the zone {domain}; create it there first"))
        })
    }

    /// Transfers the zone (RFC 5936), and returns its serial and its records.
    pub(super) async fn transfer(&mut self) -> Result<(u32, Records)> {
        let provider = self.provider;
        let transfer = timeout(TRANSFER_DEADLINE, self.read_transfer()).await;
        transfer.map_err(|_| provider.transient_error("the zone transfer takes too long"))?
    }

    async fn read_transfer(&mut self) -> Result<(u32, Records)> {
        let mut verifier = self.send(self.question(RecordType::AXFR)).await?;
        let (mut serial, mut records, mut count) = (None, Records::new(), 0);
        loop {
            let response = self.receive(&mut verifier).await?;
            match response.response_code {
                ResponseCode::NoError => {}
                ResponseCode::ServFail => return Err(self.provider.transient_error("the zone transfer failed")),
                _ => {
                    return Err(self
                        .provider
                        .permanent_error("refuses to transfer the zone; let the key do so (allow-transfer)"));
                }
            }
            count += response.answers.len();
            if count > MAX_RECORDS || self.received_bytes > MAX_TRANSFER_BYTES {
                return Err(self.provider.permanent_error("has too large a zone; delegate a smaller one to Pilotage"));
            }
            for record in &response.answers {
                match (&record.data, serial) {
                    (RData::SOA(_), Some(serial)) => return Ok((serial, records)),
                    (RData::SOA(soa), None) => serial = Some(soa.serial),
                    // The server maintains DNSSEC records itself, and they do not conflict with a CNAME.
                    _ if matches!(record.record_type(), RecordType::RRSIG | RecordType::NSEC | RecordType::NSEC3) => {}
                    _ => {
                        let set = record_set(record);
                        let values = set.values.clone();
                        records.entry(set.key.clone()).or_insert(set).values.extend(values);
                    }
                }
            }
        }
    }

    /// Sends an update, and returns the server's response code.
    ///
    /// When Knot's ACL denies an update, Knot answers as if it did not know the key, and closes the connection. The key
    /// has just worked for the serial query, so such a refusal counts against this one update, and the connection is
    /// opened again.
    pub(super) async fn update(&mut self, request: Message) -> Result<ResponseCode> {
        let mut verifier = self.send(request).await?;
        let (response, bytes) = self.read().await?;
        match response.response_code {
            ResponseCode::NotAuth | ResponseCode::Refused => *self = Self::open(self.provider).await?,
            _ => self.verify(&response, &bytes, &mut verifier)?,
        }
        Ok(response.response_code)
    }

    async fn exchange(&mut self, request: Message) -> Result<Message> {
        let mut verifier = self.send(request).await?;
        self.receive(&mut verifier).await
    }

    fn question(&self, kind: RecordType) -> Message {
        let mut message = Message::query();
        message.add_query(Query::query(wire_name(&self.provider.zone.domain), kind));
        message
    }

    async fn send(&mut self, mut request: Message) -> Result<TSigVerifier> {
        let provider = self.provider;
        let verifier = request.finalize(&provider.signer, now()).ok().flatten();
        let (verifier, bytes) = verifier
            .zip(request.to_vec().ok())
            .ok_or_else(|| provider.transient_error("the request cannot be signed"))?;
        with_deadline(provider, write_frame(&mut self.stream, &bytes)).await?;
        Ok(verifier)
    }

    async fn receive(&mut self, verifier: &mut TSigVerifier) -> Result<Message> {
        let (response, bytes) = self.read().await?;
        self.verify(&response, &bytes, verifier).map(|()| response)
    }

    async fn read(&mut self) -> Result<(Message, Vec<u8>)> {
        let provider = self.provider;
        let bytes = with_deadline(provider, read_frame(&mut self.stream)).await?;
        self.received_bytes += bytes.len();
        let response = Message::from_vec(&bytes).map_err(|_| provider.transient_error("its answer is not DNS"))?;
        Ok((response, bytes))
    }

    fn verify(&self, response: &Message, bytes: &[u8], verifier: &mut TSigVerifier) -> Result<()> {
        let provider = self.provider;
        let Some(signature) = response.signature().map(|record| &record.data) else {
            return Err(provider.permanent_error("did not sign its answer; give it the TSIG key"));
        };
        let is_skewed = signature.time.abs_diff(now()) > provider.signer.fudge().into();
        let problem = match signature.error {
            Some(TsigError::BadKey) => "does not know the TSIG key; check its name and algorithm in the Secret",
            Some(TsigError::BadTime) => CLOCKS_DIFFER,
            Some(_) => "refuses the TSIG signature; check the key in the Secret",
            None if is_skewed => CLOCKS_DIFFER,
            None if verifier.verify(bytes).is_err() => "signed its answer wrongly; check the key in the Secret",
            None => return Ok(()),
        };
        Err(provider.permanent_error(problem))
    }
}

const CLOCKS_DIFFER: &str = "has a clock more than five minutes from the hub's; set both right";

async fn with_deadline<T>(provider: &Rfc2136, io: impl Future<Output = std::io::Result<T>>) -> Result<T> {
    let result = timeout(STEP_DEADLINE, io).await.map_err(|_| provider.transient_error("no answer"))?;
    result.map_err(|error| provider.transient_error(error))
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl Rfc2136 {
    fn transient_error(&self, cause: impl Display) -> Error {
        Error::Transient(format!("cannot use the DNS server {}, port {}: {cause}", self.host, self.port))
    }

    fn permanent_error(&self, problem: impl Display) -> Error {
        Error::Permanent(format!("the DNS server {} {problem}", self.host))
    }
}
