//! Tests the address check by itself. Nothing here opens a connection.

use std::net::{IpAddr, Ipv4Addr};

use crate::{AddressPolicy, Error};

const STRICT: AddressPolicy =
    AddressPolicy { allow_loopback: false, allow_link_local: false, only_loopback: false, own_cluster: None };
const LOOPBACK: AddressPolicy = AddressPolicy { allow_loopback: true, ..STRICT };
const LINK_LOCAL: AddressPolicy = AddressPolicy { allow_link_local: true, ..STRICT };
const OPEN: AddressPolicy = AddressPolicy { allow_loopback: true, ..LINK_LOCAL };

#[tokio::test]
async fn a_sandbox_dials_only_loopback_and_looks_up_no_name() {
    for address in ["192.0.2.1", "10.0.0.1", "2001:db8::1", "64:ff9b::127.0.0.1", "lb.example.test"] {
        assert_says(AddressPolicy::LOOPBACK.resolve(address, 80).await.unwrap_err(), "--only-loopback");
    }
    for address in ["127.0.0.11", "::1", "localhost"] {
        assert!(AddressPolicy::LOOPBACK.resolve(address, 80).await.is_ok(), "{address}");
    }
}

#[test]
fn each_flag_opens_only_its_own_range() {
    assert_eq!(format!("{:?}", AddressPolicy::default()), format!("{STRICT:?}"));
    let loopback = ["127.0.0.1", "127.255.0.9", "::1"];
    let link_local = ["169.254.169.254", "fe80::1", "febf::1", "fd00:ec2::254", "fd20:ce::254", "100.100.100.200"];
    for (addresses, flag, opens, other) in [
        (&loopback[..], "--allow-loopback", LOOPBACK, LINK_LOCAL),
        (&link_local, "--allow-link-local", LINK_LOCAL, LOOPBACK),
    ] {
        for address in addresses.iter().map(|text| text.parse().unwrap()) {
            assert_says(STRICT.check(address).unwrap_err(), flag);
            assert!(opens.check(address).is_ok() && other.check(address).is_err(), "{address}");
        }
    }
    for text in ["0.0.0.0", "0.1.2.3", "::", "224.0.0.1", "ff02::1", "255.255.255.255"] {
        assert!(OPEN.check(text.parse().unwrap()).is_err(), "{text}");
    }
    for text in ["192.0.2.1", "10.0.0.1", "2001:db8::1", "fd00::1"] {
        assert!(STRICT.check(text.parse().unwrap()).is_ok(), "{text}");
    }
}

#[test]
fn a_disguise_changes_no_verdict() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2_000 {
        let (a, b) = [(127, 0), (169, 254), (0, 0), (224, 0), (192, 0), (10, 1)][random.usize(..6)];
        let v4 = Ipv4Addr::new(a, b, random.u8(1..), random.u8(..));
        let wrapped = ["::ffff:", "::", "::ffff:0:", "64:ff9b::", "64:ff9b:1::"].map(|prefix| format!("{prefix}{v4}"));
        let six_to_four = format!("2002:{:x}:{:x}::1", v4.to_bits() >> 16, v4.to_bits() & 0xffff);
        for v6 in wrapped.iter().chain([&six_to_four]).map(|text| text.parse::<IpAddr>().unwrap()) {
            for policy in [STRICT, LOOPBACK, LINK_LOCAL, OPEN] {
                assert_eq!(policy.check(v6).is_ok(), policy.check(v4.into()).is_ok(), "{v6}");
            }
        }
    }
}

#[tokio::test]
async fn a_name_is_judged_by_what_it_resolves_to() {
    assert_says(STRICT.resolve("LocalHost", 80).await.unwrap_err(), "--allow-loopback");
    assert!(LOOPBACK.resolve("localhost", 80).await.unwrap().contains(&([127, 0, 0, 1], 80).into()));
    assert_eq!(STRICT.resolve("192.0.2.1", 443).await.unwrap(), [([192, 0, 2, 1], 443).into()]);
    for text in ["", "a b", "2130706433", "127.1"] {
        assert_says(OPEN.resolve(text, 80).await.unwrap_err(), "neither an IP address nor a hostname");
    }
}

#[track_caller]
fn assert_says(error: Error, part: &str) {
    assert!(error.to_string().contains(part), "{error} does not say {part:?}");
}
