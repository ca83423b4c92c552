// This plugin uses whichever of the tenant's own certificates covers the host and lasts longest. With none, it has the
// wildcard issued that the host shares with its siblings.
package main

import (
	"strings"

	"pilotage.dev/sdk"
	"pilotage.dev/sdk/certificate"
)

func choose(input *certificate.Input[sdk.NoParams]) (certificate.Selection, error) {
	var best certificate.Certificate
	for _, own := range input.Certificates {
		if own.Covers(input.Host) && !own.NotAfter.Before(best.NotAfter) {
			best = own
		}
	}
	if best.Name != "" {
		return certificate.Selection{Use: best.Name}, nil
	}
	// A wildcard over the apex would lie outside the zone.
	if input.Host == input.Zone {
		return certificate.Selection{Issue: []string{input.Host}}, nil
	}
	_, parent, _ := strings.Cut(input.Host, ".")
	return certificate.Selection{Issue: []string{"*." + parent}}, nil
}

func init() { certificate.Export(choose) }

func main() {}
