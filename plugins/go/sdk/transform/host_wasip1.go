package transform

import (
	"unsafe"

	"pilotage.dev/sdk/internal/abi"
)

//go:wasmexport pilotage:policy/transform@0.1.0#transform
func call(input string) unsafe.Pointer {
	return abi.ReturnJSON(func() (any, error) { return hook([]byte(input)) })
}
