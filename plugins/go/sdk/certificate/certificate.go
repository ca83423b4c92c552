// Package certificate is for the hook that decides which certificate serves a listener.
package certificate

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"pilotage.dev/sdk/internal/abi"
)

// Input is what the hook is given.
type Input[P any] struct {
	Params P `json:"-"`
	// Host is the listener's hostname, which may start with "*.".
	Host string
	// Zone is the domain of the host's zone.
	Zone string
	// Certificates are the tenant's own, sorted by name.
	Certificates []Certificate
	Listener     json.RawMessage
	Gateway      json.RawMessage
	// Now is the time, rounded down to the policy's tick. Without a tick it is zero.
	Now time.Time
}

// Certificate is a TLS Secret of the tenant's. Its key never reaches a plugin.
type Certificate struct {
	Name                string
	DNSNames            []string
	NotBefore, NotAfter time.Time
	Issuer              string
	// KeyType is RSA, ECDSA, Ed25519 or Other.
	KeyType string
}

// Covers says whether the certificate is valid for a host. A * in its names stands for exactly one label.
func (c Certificate) Covers(host string) bool {
	_, parent, _ := strings.Cut(host, ".")
	return slices.Contains(c.DNSNames, host) || slices.Contains(c.DNSNames, "*."+parent)
}

// Selection is the hook's answer. Set either Use or Issue.
type Selection struct {
	// Use is the name of one of the input's certificates.
	Use string `json:"use,omitempty"`
	// Issue has the names for which a certificate should be issued.
	Issue []string `json:"issue,omitempty"`
	// IssuerRef replaces the policy's issuer.
	IssuerRef *IssuerRef `json:"issuerRef,omitempty"`
}

// IssuerRef names an issuer, as in a policy.
type IssuerRef struct {
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
	Name  string `json:"name,omitempty"`
}

var hook = func([]byte) (any, error) { return nil, abi.Unregistered("certificate") }

// Export makes a function the plugin's certificate hook. Call it from init.
func Export[P any](choose func(*Input[P]) (Selection, error)) {
	abi.AcceptParams[P]()
	hook = func(text []byte) (any, error) {
		var input Input[P]
		if err := abi.ReadInput(text, &input, &input.Params); err != nil {
			return nil, err
		}
		return choose(&input)
	}
}
