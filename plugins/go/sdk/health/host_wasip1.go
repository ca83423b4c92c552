package health

import (
	"unsafe"

	"pilotage.dev/sdk/internal/abi"
)

//go:wasmexport pilotage:policy/health@0.1.0#weigh
func call(input string) unsafe.Pointer {
	return abi.ReturnJSON(func() (any, error) { return hook([]byte(input)) })
}
