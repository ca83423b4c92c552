// This plugin moves listeners to the ports that a data plane can bind, as in params: {ports: {"443": 8443}}.
package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"pilotage.dev/sdk/transform"
)

type portParams struct {
	Ports map[uint16]uint16 `json:"ports"`
}

func (p portParams) Validate() error {
	for _, port := range p.Ports {
		if port == 0 {
			return errors.New("params.ports: a port cannot be 0")
		}
	}
	return nil
}

func remap(input *transform.Input[portParams]) (patch transform.Patch, _ error) {
	var object struct {
		Spec struct{ Listeners []struct{ Port uint16 } }
	}
	if err := json.Unmarshal(input.Object, &object); err != nil {
		return patch, err
	}
	for index, listener := range object.Spec.Listeners {
		if port, isMapped := input.Params.Ports[listener.Port]; isMapped {
			path := fmt.Sprintf("/spec/listeners/%d/port", index)
			patch.JSON = append(patch.JSON, transform.Operation{Op: "replace", Path: path, Value: port})
		}
	}
	return patch, nil
}

func init() { transform.Export(remap) }

func main() {}
