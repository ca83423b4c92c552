// Package health is for the hook that decides the share of a host's traffic that each endpoint gets.
package health

import (
	"encoding/json"
	"time"

	"pilotage.dev/sdk"
	"pilotage.dev/sdk/internal/abi"
)

// Input is what the hook is given.
type Input[P any] struct {
	Params    P `json:"-"`
	Host      string
	Endpoints []Endpoint
	Gateway   json.RawMessage
	// Now is the time, rounded down to the policy's tick. Without a tick it is zero.
	Now time.Time
}

// Endpoint is one address of one cluster.
type Endpoint struct {
	Cluster sdk.Cluster
	Address string
	Healthy bool
	// Weight is the cluster's placement weight, split among its addresses.
	Weight         int
	AttachedRoutes int
	// Published says whether it is in DNS now.
	Published bool
	// Since is when its verdict last changed.
	Since time.Time
	// Flaps is how often its verdict has changed in the last hour.
	Flaps int
	// Latency is how long its probe takes, in coarse steps. It is zero until one has passed.
	Latency time.Duration
}

// UnmarshalJSON reads an endpoint, whose latency is text such as 0.02s.
func (e *Endpoint) UnmarshalJSON(text []byte) (err error) {
	type plain Endpoint
	fields := struct {
		*plain
		Latency string
	}{plain: (*plain)(e)}
	if err = json.Unmarshal(text, &fields); err == nil {
		e.Latency, err = time.ParseDuration(fields.Latency)
	}
	return err
}

var hook = func([]byte) (any, error) { return nil, abi.Unregistered("health") }

// Export makes a function the plugin's health hook. Call it from init. The function returns a weight from 0 to 255 for
// each endpoint, in order, and 0 withdraws it.
func Export[P any](weigh func(*Input[P]) ([]int, error)) {
	abi.AcceptParams[P]()
	hook = func(text []byte) (any, error) {
		var input Input[P]
		if err := abi.ReadInput(text, &input, &input.Params); err != nil {
			return nil, err
		}
		weights, err := weigh(&input)
		return map[string][]int{"weights": weights}, err
	}
}
