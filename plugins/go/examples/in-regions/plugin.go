// This plugin chooses the clusters in params.regions, the earlier region first.
package main

import (
	"errors"
	"fmt"
	"slices"

	"pilotage.dev/sdk/placement"
)

type regionParams struct {
	Regions []string `json:"regions"`
}

func (p regionParams) Validate() error {
	if p.Regions == nil {
		return errors.New("params.regions: is required")
	}
	return nil
}

func place(input *placement.Input[regionParams]) (choices []placement.Choice, _ error) {
	for _, cluster := range input.Candidates {
		region := cluster.Label("region")
		if rank := slices.Index(input.Params.Regions, region); rank >= 0 {
			choices = append(choices, cluster.Choose().WithScore(float64(-rank)))
		} else {
			cluster.Reject(fmt.Sprintf("region %q is not wanted", region))
		}
	}
	return choices, nil
}

func init() { placement.Export(place) }

func main() {}
