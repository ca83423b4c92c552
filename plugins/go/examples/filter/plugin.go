// This plugin is the placement rule of the benchmarks.
package main

import (
	"pilotage.dev/sdk"
	"pilotage.dev/sdk/placement"
)

func place(input *placement.Input[sdk.NoParams]) (choices []placement.Choice, _ error) {
	for _, cluster := range input.Candidates {
		switch cluster.Label("region") {
		case "region-1", "region-2", "region-3", "region-4", "region-5":
			if cluster.Label("tier") != "tier-0" && cluster.Label("env") == "env-1" {
				choices = append(choices, cluster.Choose())
			}
		}
	}
	return choices, nil
}

func init() { placement.Export(place) }

func main() {}
