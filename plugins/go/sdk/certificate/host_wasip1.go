package certificate

import (
	"unsafe"

	"pilotage.dev/sdk/internal/abi"
)

//go:wasmexport pilotage:policy/certificate@0.1.0#select
func call(input string) unsafe.Pointer {
	return abi.ReturnJSON(func() (any, error) { return hook([]byte(input)) })
}
