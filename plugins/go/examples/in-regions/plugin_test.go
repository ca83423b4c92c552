package main

import (
	"slices"
	"testing"

	"pilotage.dev/sdk"
	"pilotage.dev/sdk/placement"
)

func TestOnlyTheListedRegionsAreChosen(t *testing.T) {
	input := placement.NewInput(regionParams{Regions: []string{"eu"}},
		sdk.Cluster{Name: "eu-1", Labels: map[string]string{"region": "eu"}},
		sdk.Cluster{Name: "ap-1", Labels: map[string]string{"region": "ap"}},
	)
	choices, err := place(input)
	if names := input.Names(choices); err != nil || !slices.Equal(names, []string{"eu-1"}) {
		t.Errorf("chose %v, with the error %v", names, err)
	}
	if reason := input.Rejections()["ap-1"]; reason != `region "ap" is not wanted` {
		t.Errorf("ap-1 is left out because %q", reason)
	}
}
