package placement

import (
	"unsafe"

	"pilotage.dev/sdk/internal/abi"
)

//go:wasmimport pilotage:policy/fleet@0.1.0 read-column
func readColumn(field, key string, result unsafe.Pointer)

//go:wasmimport pilotage:policy/fleet@0.1.0 label-keys
func labelKeys(result unsafe.Pointer)

//go:wasmimport pilotage:policy/fleet@0.1.0 reject
func reject(cluster uint32, reason string)

// The host writes its results here. A goroutine's stack would not do, since it can move while the host allocates.
var results [2]abi.List

type host struct{}

func (host) readColumn(field field, key string) *column {
	readColumn(fieldNames[field], key, unsafe.Pointer(&results))
	return &column{key, appendTexts([]string{""}, results[0]), abi.Items[uint32](results[1])}
}

func (host) labelKeys() []string {
	labelKeys(unsafe.Pointer(&results))
	return appendTexts([]string{}, results[0])
}

func (host) reject(cluster uint32, reason string) { reject(cluster, reason) }

func appendTexts(texts []string, list abi.List) []string {
	for _, text := range abi.Items[abi.List](list) {
		texts = append(texts, abi.Text(text))
	}
	return texts
}

//go:wasmexport pilotage:policy/placement@0.1.0#place
func place(input string, candidates unsafe.Pointer, count uint32) unsafe.Pointer {
	indexes := unsafe.Slice((*uint32)(candidates), count)
	return abi.Return(abi.Guard(func() ([]Choice, error) { return hook([]byte(input), indexes, host{}) }))
}
