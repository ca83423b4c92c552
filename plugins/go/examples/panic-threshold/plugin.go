// This plugin ignores health once less than params.percent of the weight is healthy. The few that are left would be
// overrun, and it is more likely the check that is broken.
package main

import "pilotage.dev/sdk/health"

type thresholdParams struct {
	Percent uint8 `json:"percent"`
}

func weigh(input *health.Input[thresholdParams]) ([]int, error) {
	total, healthy := 0, 0
	for _, endpoint := range input.Endpoints {
		total += endpoint.Weight
		if endpoint.Healthy {
			healthy += endpoint.Weight
		}
	}
	panics := healthy*100 < total*int(input.Params.Percent)
	weights := make([]int, len(input.Endpoints))
	for index, endpoint := range input.Endpoints {
		if endpoint.Healthy || panics {
			weights[index] = endpoint.Weight
		}
	}
	return weights, nil
}

func init() { health.Export(weigh) }

func main() {}
