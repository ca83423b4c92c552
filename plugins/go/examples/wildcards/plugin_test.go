package main

import (
	"slices"
	"testing"

	"pilotage.dev/sdk"
	"pilotage.dev/sdk/certificate"
)

func TestAWildcardIsIssuedExceptForTheApex(t *testing.T) {
	for host, want := range map[string]string{"shop.example.com": "*.example.com", "example.com": "example.com"} {
		selection, err := choose(&certificate.Input[sdk.NoParams]{Host: host, Zone: "example.com"})
		if err != nil || !slices.Equal(selection.Issue, []string{want}) {
			t.Errorf("%s gets %v, with the error %v", host, selection, err)
		}
	}
}
