//! Filters the routes that go to a shared cluster.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::{ObjectId, PackedObject};
use pilotage_model::text::quote;
use pilotage_model::{AllowedNamespaces, GatewaySpec, RouteSpec};
use serde_json::Value;

use super::{FilterState, MAX_NAMES_BYTES, TenantFilter, not_permitted};
use crate::hostnames::ClaimRequest;
use crate::problem::FieldError;
use crate::route::{Parent, is_open_to_many_hosts, served_hosts};
use crate::stages::render::routes_by_original;

impl TenantFilter<'_> {
    /// Returns the routes that may stay beside these other objects. A wrong edit of a route must not cost the hosts that it
    /// has by right, so the cluster keeps its last version of one that is denied, if that version still passes.
    pub(super) fn filter_routes(&mut self, others: &[PackedObject], state: &mut FilterState<'_>) -> Vec<PackedObject> {
        let (rendered, stored) = (state.rendered, state.stored);
        let parents: LazyCell<HashMap<&ObjectId, Value>, _> =
            LazyCell::new(|| others.iter().filter_map(|object| Some((object.id()?, object.unpack()))).collect());
        let old_copies = LazyCell::new(|| routes_by_original(stored.map_or(&[], |stored| &stored.objects)));
        let mut routes = Vec::new();
        for route in rendered.objects.iter().filter(|object| object.is_route()) {
            let Some(original) = route.original() else { continue };
            let Err(error) = self.admit_route(route, &original, &parents, state) else {
                routes.push(route.clone());
                continue;
            };
            state.depends_on_stored = true;
            let old = old_copies.get(&original).filter(|old| self.admit_route(old, &original, &parents, state).is_ok());
            routes.extend(old.map(|old| PackedObject::clone(old)));
            self.denied_routes.insert(original, error);
        }
        routes
    }

    fn admit_route(
        &mut self,
        route: &PackedObject,
        original: &ObjectId,
        parents: &HashMap<&ObjectId, Value>,
        state: &mut FilterState<'_>,
    ) -> Result<(), FieldError> {
        let (Some(id), object) = (route.id(), route.unpack()) else { return Ok(()) };
        let (inputs, spec) = (self.context.inputs, RouteSpec::of(&object));
        if original.key.namespace == inputs.settings.hub_namespace {
            return Ok(());
        }
        // With an @, Traefik takes a name for that of any namespace's object, or of its own API.
        let backends = spec.backends(&id.key.namespace);
        let mut referenced = backends.iter().map(|backend| backend.key.name.as_str()).chain(spec.extension_names());
        if let Some(name) = referenced.find(|name| name.contains('@')) {
            let message = format!("is not delivered to shared clusters, where {} could be another team's", quote(name));
            return Err(FieldError::new(FieldError::REF_NOT_PERMITTED, "spec.rules", message));
        }

        // The hostname of a listener has been claimed already, unless the admin's gateway lends it out.
        let is_guest = inputs.gateway.key().namespace == inputs.settings.hub_namespace;
        let hostnames: Vec<&str> = spec.hostnames().collect();
        let mut hosts = BTreeSet::new();
        for parent in Parent::all_of(&object) {
            for listener in parents.get(&parent.id).into_iter().flat_map(|object| GatewaySpec::of(object).listeners()) {
                let is_unclaimed =
                    if is_guest { is_open_to_many_hosts(listener) } else { listener.hostname().is_none() };
                // A transform can select by any label, and the hub does not know those of the cluster's Namespace.
                let may_attach = matches!(listener.route_namespaces(), AllowedNamespaces::Selector(_))
                    || parent.allows(listener, id, BTreeMap::new);
                if is_unclaimed && parent.selects(listener) && may_attach {
                    hosts.extend(served_hosts(listener, &hostnames).into_iter().flatten());
                }
            }
        }
        if state.names_bytes + hosts.iter().map(|host| host.len()).sum::<usize>() > MAX_NAMES_BYTES {
            return Err(not_permitted(
                "spec.hostnames",
                &format!("a gateway's names can have {MAX_NAMES_BYTES} bytes together"),
            ));
        }
        for host in &hosts {
            let namespaces = BTreeSet::from([original.key.namespace.clone()]);
            let denial = match is_guest {
                true => self.ask(ClaimRequest { name: (*host).to_owned(), namespaces, is_served: false, is_guest }),
                false => self.deny(host, namespaces, false),
            };
            denial.map_or(Ok(()), |why| Err(not_permitted("spec.hostnames", &why)))?;
        }
        if !is_guest {
            for host in hosts {
                state.claim(host.to_owned());
            }
        }
        Ok(())
    }
}
