// Package placement is for the hook that decides which clusters get a gateway.
package placement

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"pilotage.dev/sdk"
	"pilotage.dev/sdk/internal/abi"
)

// Input is what the hook is given.
type Input[P any] struct {
	Params P `json:"-"`
	// Candidates are the clusters to choose from, sorted by name.
	Candidates []Candidate `json:"-"`
	Gateway    json.RawMessage
	// Now is the time, rounded down to the policy's tick. Without a tick it is zero.
	Now time.Time
}

// Choice is a cluster that the hook keeps, from Candidate.Choose. It is laid out as the host reads it.
type Choice struct {
	cluster   uint32
	score     float64
	hasWeight bool
	weight    uint8
}

// WithScore sets the score. With a count, the higher score wins.
func (c Choice) WithScore(score float64) Choice {
	c.score = score
	return c
}

// WithWeight sets the cluster's share of DNS answers.
func (c Choice) WithWeight(weight uint8) Choice {
	c.hasWeight, c.weight = true, weight
	return c
}

// Candidate is a cluster that the hook may choose. Only the fields that are read cost anything.
type Candidate struct {
	fleet *fleet
	index uint32
}

// Choose keeps the cluster.
func (c Candidate) Choose() Choice { return Choice{cluster: c.index} }

// Reject records why the cluster is left out, for pilotage explain.
func (c Candidate) Reject(reason string) {
	if c.fleet.explains {
		c.fleet.source.reject(c.index, strings.ToValidUTF8(reason, "?"))
	}
}

// Name is the cluster's name.
func (c Candidate) Name() string { return c.read(name, "") }

// Label is the value of a label, or "" if the cluster lacks it.
func (c Candidate) Label(key string) string { return c.read(labels, key) }

// HasLabel tells a label that is absent from one that is empty.
func (c Candidate) HasLabel(key string) bool { return c.fleet.column(labels, key).codes[c.index] != 0 }

// Labels fetches every label of the fleet, so prefer Label.
func (c Candidate) Labels() map[string]string {
	all := map[string]string{}
	for _, key := range c.fleet.labelKeys() {
		if c.HasLabel(key) {
			all[key] = c.Label(key)
		}
	}
	return all
}

// Annotation is the value of an annotation, or "".
func (c Candidate) Annotation(key string) string { return c.read(annotations, key) }

// Property is the value of something that the cluster's agent reports, such as allocatable-cpu, or "".
func (c Candidate) Property(key string) string { return c.read(properties, key) }

// Shared says whether the admin offers the cluster to all tenants.
func (c Candidate) Shared() bool { return c.read(shared, "") == "true" }

// Placed says whether the gateway was placed on the cluster last time.
func (c Candidate) Placed() bool { return c.read(placed, "") == "true" }

// Ready says whether the cluster's agent is alive.
func (c Candidate) Ready() bool { return c.read(ready, "") == "true" }

// State is the gateway's state there, as in status. It is empty if the gateway is not there.
func (c Candidate) State() string { return c.read(state, "") }

// Since is when that state began.
func (c Candidate) Since() time.Time {
	began, _ := time.Parse(time.RFC3339, c.read(since, ""))
	return began
}

// Gateways are the names of the tenant's gateways there that are older than this one, sorted.
func (c Candidate) Gateways() []string {
	return strings.FieldsFunc(c.read(gateways, ""), func(r rune) bool { return r == ',' })
}

func (c Candidate) read(field field, key string) string {
	column := c.fleet.column(field, key)
	return column.values[column.codes[c.index]]
}

var hook = func([]byte, []uint32, source) ([]Choice, error) { return nil, abi.Unregistered("placement") }

// Export makes a function the plugin's placement hook. Call it from init.
func Export[P any](place func(*Input[P]) ([]Choice, error)) {
	abi.AcceptParams[P]()
	hook = func(text []byte, indexes []uint32, source source) ([]Choice, error) {
		var input struct {
			Input[P]
			Explain bool
		}
		if err := abi.ReadInput(text, &input, &input.Input.Params); err != nil {
			return nil, err
		}
		input.Candidates = candidates(indexes, &fleet{source: source, explains: input.Explain})
		return place(&input.Input)
	}
}

func candidates(indexes []uint32, fleet *fleet) []Candidate {
	all := make([]Candidate, len(indexes))
	for position, index := range indexes {
		all[position] = Candidate{fleet, index}
	}
	return all
}

// NewInput makes an input for a test, with all of the clusters as candidates.
func NewInput[P any](params P, clusters ...sdk.Cluster) *Input[P] {
	byName := func(one, other sdk.Cluster) int { return strings.Compare(one.Name, other.Name) }
	source := &testSource{slices.SortedFunc(slices.Values(clusters), byName), map[string]string{}}
	indexes := make([]uint32, len(clusters))
	for index := range indexes {
		indexes[index] = uint32(index)
	}
	return &Input[P]{Params: params, Candidates: candidates(indexes, &fleet{source: source, explains: true})}
}

// Names gives the names of the chosen clusters, for an input from NewInput.
func (input *Input[P]) Names(choices []Choice) (names []string) {
	for _, choice := range choices {
		names = append(names, input.Candidates[choice.cluster].Name())
	}
	return names
}

// Rejections gives the reasons that were passed to Candidate.Reject by cluster name, for an input from NewInput.
func (input *Input[P]) Rejections() map[string]string {
	if len(input.Candidates) == 0 {
		return nil
	}
	return input.Candidates[0].fleet.source.(*testSource).rejections
}
