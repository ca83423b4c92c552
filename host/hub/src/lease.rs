//! Reads and times Leases, which the hub uses for leader election and for agents' heartbeats.

use std::time::Duration;

use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

/// How often the leader renews its Lease.
pub(crate) fn renewal_period(lease_duration: Duration) -> Duration {
    lease_duration / 6
}

/// How long a name server goes without a sign of the leader before it probes by itself.
pub(crate) fn name_server_patience(lease_duration: Duration) -> Duration {
    renewal_period(lease_duration) * 3
}

/// Parses the metadata and the spec separately. Tenants can write a time into the spec that is out of range for
/// our clock type, and such a Lease must not look as if it did not exist.
pub(crate) fn parse(object: &Value) -> Lease {
    Lease {
        metadata: ObjectMeta::deserialize(&object["metadata"]).unwrap_or_default(),
        spec: LeaseSpec::deserialize(&object["spec"]).ok(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn a_lease_with_a_time_out_of_range_keeps_its_metadata() {
        let object =
            json!({"metadata": {"resourceVersion": "7"}, "spec": {"renewTime": "9999-12-31T23:59:59.000000Z"}});
        let lease = super::parse(&object);
        assert_eq!((lease.metadata.resource_version.as_deref(), lease.spec), (Some("7"), None));
    }
}
