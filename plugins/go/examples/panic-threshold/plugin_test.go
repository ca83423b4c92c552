package main

import (
	"slices"
	"testing"

	"pilotage.dev/sdk/health"
)

func TestHealthCountsOnlyAboveTheThreshold(t *testing.T) {
	endpoints := []health.Endpoint{{Healthy: true, Weight: 100}, {Healthy: false, Weight: 100}}
	for percent, want := range map[uint8][]int{50: {100, 0}, 51: {100, 100}} {
		weights, err := weigh(&health.Input[thresholdParams]{Params: thresholdParams{percent}, Endpoints: endpoints})
		if err != nil || !slices.Equal(weights, want) {
			t.Errorf("at %d%% the weights are %v, with the error %v", percent, weights, err)
		}
	}
}
