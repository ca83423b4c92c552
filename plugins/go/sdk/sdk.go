// Package sdk has what the hooks of a Pilotage plugin share.
//
// Each hook has a package of its own: placement, transform, certificate and health. A plugin serves those that it
// imports, and passes each a function from init. Whatever it prints goes to its log. An error or a panic holds the last
// good result, and its text reaches the Gateway's status.
//
// A hook's input is generic in the type of the policy's params. Params that do not fit the type are refused, and so are
// those whose method Validate() error, if the type has one, returns an error.
//
// Nothing here needs WebAssembly, so hooks can be tested with go test.
package sdk

import "time"

// NoParams is the params of a hook that takes none.
type NoParams struct{}

// Cluster is the cluster that an object is delivered to or that an endpoint is in, or a member of a test's fleet.
type Cluster struct {
	Name        string
	Labels      map[string]string
	Annotations map[string]string
	// Properties are what its agent reports, such as allocatable-cpu.
	Properties map[string]string
	// Shared says whether the admin offers it to all tenants.
	Shared bool
	// Placed says whether the gateway was placed on it last time.
	Placed bool
	// Ready says whether its agent is alive.
	Ready bool

	// Only the placement hook sees State, Since and Gateways, so they are set only in a test's fleet.
	State    string
	Since    time.Time
	Gateways []string
}
