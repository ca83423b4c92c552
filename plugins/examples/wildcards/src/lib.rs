//! Uses whichever of the tenant's own certificates covers the host and lasts longest. With none, it
//! has the wildcard issued that the host shares with its siblings.

use pilotage_sdk::{CertificateRequest, Result, Selection};

fn select(input: &CertificateRequest) -> Result<Selection> {
    let covering = input.certificates.iter().filter(|certificate| certificate.covers(&input.host));
    if let Some(own) = covering.max_by_key(|certificate| &certificate.not_after) {
        return Ok(Selection::Use(own.name.clone()));
    }
    // A wildcard over the apex would lie outside the zone.
    let name = match input.host.split_once('.') {
        Some((_, parent)) if input.host != input.zone => format!("*.{parent}"),
        _ => input.host.clone(),
    };
    Ok(Selection::Issue(vec![name]))
}

pilotage_sdk::export!(certificate: select);

#[test]
fn an_own_certificate_comes_before_a_new_wildcard() {
    use pilotage_sdk::{Certificate, NoParams};

    let mut input = CertificateRequest::new(NoParams {}, "1.a.b.com", "b.com");
    input.certificates.push(Certificate::new("too-high", &["*.b.com"], "2040-01-01T00:00:00Z"));
    assert_eq!(select(&input).unwrap(), Selection::Issue(vec!["*.a.b.com".into()]));
    input.certificates.push(Certificate::new("long", &["*.a.b.com"], "2031-01-01T00:00:00Z"));
    input.certificates.push(Certificate::new("short", &["1.a.b.com"], "2030-01-01T00:00:00Z"));
    assert_eq!(select(&input).unwrap(), Selection::Use("long".into()));
    let apex = CertificateRequest::new(NoParams {}, "b.com", "b.com");
    assert_eq!(select(&apex).unwrap(), Selection::Issue(vec!["b.com".into()]));
}
