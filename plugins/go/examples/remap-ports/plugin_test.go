package main

import (
	"slices"
	"testing"

	"pilotage.dev/sdk/transform"
)

func TestOnlyAMappedPortMoves(t *testing.T) {
	patch, err := remap(&transform.Input[portParams]{
		Params: portParams{Ports: map[uint16]uint16{443: 8443}},
		Object: []byte(`{"spec": {"listeners": [{"port": 80}, {"port": 443}]}}`),
	})
	want := []transform.Operation{{Op: "replace", Path: "/spec/listeners/1/port", Value: uint16(8443)}}
	if err != nil || !slices.Equal(patch.JSON, want) {
		t.Errorf("the patch is %v, with the error %v", patch, err)
	}
}
