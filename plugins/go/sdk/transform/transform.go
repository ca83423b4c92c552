// Package transform is for the hook that decides the form in which one cluster gets an object.
package transform

import (
	"encoding/json"
	"time"

	"pilotage.dev/sdk"
	"pilotage.dev/sdk/internal/abi"
)

// Input is what the hook is given.
type Input[P any] struct {
	Params  P `json:"-"`
	Cluster sdk.Cluster
	// Object is the object as earlier transforms left it.
	Object  json.RawMessage
	Gateway json.RawMessage
	// Now is the time, rounded down to the policy's tick. Without a tick it is zero.
	Now time.Time
}

// Patch is the change to make. Set one of its fields, or neither for no change.
type Patch struct {
	// JSON is a JSON Patch (RFC 6902).
	JSON []Operation `json:"jsonPatch,omitempty"`
	// Merge is a JSON Merge Patch (RFC 7386): nil removes a field, and a list is replaced whole.
	Merge map[string]any `json:"mergePatch,omitempty"`
}

// Operation is one step of a JSON Patch.
type Operation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	From  string `json:"from,omitempty"`
	Value any    `json:"value"`
}

var hook = func([]byte) (any, error) { return nil, abi.Unregistered("transform") }

// Export makes a function the plugin's transform hook. Call it from init.
func Export[P any](transform func(*Input[P]) (Patch, error)) {
	abi.AcceptParams[P]()
	hook = func(text []byte) (any, error) {
		var input Input[P]
		if err := abi.ReadInput(text, &input, &input.Params); err != nil {
			return nil, err
		}
		return transform(&input)
	}
}
