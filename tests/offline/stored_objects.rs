//! The GatewayPlacement and the Deliveries that one decision stores for the next.

use crate::hub::Hub;
use crate::*;

#[test]
fn a_new_cluster_that_sorts_first_touches_no_other_delivery() {
    let fleet = (0..150).map(|index| cluster(&format!("m-{index}"), ""));
    let mut hub = Hub::new(&fleet.chain([gateway(), placement("")]).collect::<Vec<_>>());
    let before = hub.reconcile();
    hub.apply(&cluster("a", ""));
    let after = hub.reconcile();
    assert_eq!((before.len(), &after[1]["spec"]["cluster"], &after[2..]), (151, &json!("a"), &before[1..]));
}

#[test]
fn a_preview_of_stored_objects_shows_the_move_that_is_under_way() {
    let mut hub = Hub::new(&with_four_clusters([gateway_selecting("!region")]));
    hub.reconcile();
    hub.apply(&gateway_selecting("region=us"));
    let stored = hub.reconcile();
    assert_eq!(hub.delivered(), ["lab", "us-1"]);

    let planned = plan(&with_four_clusters(stored.into_iter().chain([gateway_selecting("region=us")])));
    assert_eq!(planned.assert_chosen(&["us-1"]).gateway()["draining"], json!(["lab"]));
}
