// Package abi carries calls between the host and a plugin's functions.
package abi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
)

// checks has, for each hook that the plugin serves, the test of whether it takes some params.
var checks []func(params []byte) error

// AcceptParams notes that one of the plugin's hooks takes params of the type P.
func AcceptParams[P any]() {
	checks = append(checks, func(params []byte) error { return ReadParams(params, new(P)) })
}

// CheckParams accepts the params that any one of the hooks takes. Otherwise it gives the error of the first
// hook that at least knows their fields.
func CheckParams(params []byte) (first error) {
	for _, check := range checks {
		err := check(params)
		if err == nil {
			return nil
		}
		if first == nil || strings.Contains(first.Error(), "unknown field") {
			first = err
		}
	}
	return first
}

// ReadParams decodes params strictly, so that a misspelt field is not ignored.
func ReadParams(params []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(params))
	decoder.DisallowUnknownFields()
	var mismatch *json.UnmarshalTypeError
	if err := decoder.Decode(into); errors.As(err, &mismatch) {
		return fmt.Errorf("%s: cannot be %s, since it is read as %s",
			strings.TrimSuffix("params."+mismatch.Field, "."), mismatch.Value, mismatch.Type)
	} else if err != nil {
		return fmt.Errorf("params: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if params, ok := into.(interface{ Validate() error }); ok {
		return params.Validate()
	}
	return nil
}

// ReadInput decodes a hook's input, and its params as ReadParams does.
func ReadInput(input []byte, into, params any) error {
	var outer struct{ Params json.RawMessage }
	if err := errors.Join(json.Unmarshal(input, &outer), json.Unmarshal(input, into)); err != nil {
		return err
	}
	return ReadParams(outer.Params, params)
}

// Guard runs a hook, and turns a panic into an error that names its line. It also prints the stack.
func Guard[T any](hook func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the plugin panicked: %v (%s)", cause, printStack())
		}
	}()
	return hook()
}

// printStack prints the frames of the plugin's own code, and returns the place of the innermost.
func printStack() (innermost string) {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "pilotage.dev/sdk/") {
			continue
		}
		place := fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		fmt.Printf("at %s (%s)\n", strings.TrimPrefix(frame.Function, "main."), place)
		if innermost == "" {
			innermost = place
		}
	}
	return innermost
}

// Unregistered is the error of a hook whose package is imported, but was given no function.
func Unregistered(hook string) error {
	return fmt.Errorf("the plugin imports %s, but has no function for it; call %[1]s.Export from init, not from main", hook)
}
