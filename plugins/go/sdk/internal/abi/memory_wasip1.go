package abi

import (
	"encoding/json"
	"unsafe"
)

const chunkBytes = 64 << 10

// An instance serves one call, so nothing that the host has a pointer to is ever freed.
var (
	retained []unsafe.Pointer
	chunk    []byte
)

//go:wasmexport cabi_realloc
func realloc(old unsafe.Pointer, oldSize, _, size uint32) unsafe.Pointer {
	aligned := int(size+8) &^ 7
	if aligned > len(chunk) {
		chunk = make([]byte, max(aligned, chunkBytes))
		retained = append(retained, unsafe.Pointer(&chunk[0]))
	}
	block := chunk[:aligned]
	chunk = chunk[aligned:]
	if oldSize > 0 {
		copy(block, unsafe.Slice((*byte)(old), oldSize))
	}
	return unsafe.Pointer(&block[0])
}

// List is a list or a string as the component model lays it out.
type List struct{ Address, Length uint32 }

// Items gives the items of a list that the host has written.
func Items[T any](list List) []T {
	return unsafe.Slice((*T)(unsafe.Add(nil, list.Address)), list.Length)
}

// Text gives a string that the host has written.
func Text(list List) string {
	return unsafe.String((*byte)(unsafe.Add(nil, list.Address)), list.Length)
}

var returned struct {
	isError uint32
	value   List
}

// Return lays out the result of an export: the error if there is one, and otherwise the items.
func Return[T any](items []T, err error) unsafe.Pointer {
	start, length := unsafe.Pointer(unsafe.SliceData(items)), len(items)
	returned.isError = 0
	if err != nil {
		// The host refuses a string that is not UTF-8, and converting to runes replaces what is not.
		message := string([]rune(err.Error()))
		start, length, returned.isError = unsafe.Pointer(unsafe.StringData(message)), len(message), 1
	}
	retained = append(retained, start)
	returned.value = List{uint32(uintptr(start)), uint32(length)}
	return unsafe.Pointer(&returned)
}

// ReturnJSON runs a hook that answers with JSON, and lays out its result.
func ReturnJSON(hook func() (any, error)) unsafe.Pointer {
	return Return(Guard(func() ([]byte, error) {
		answer, err := hook()
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}))
}

//go:wasmexport pilotage:policy/params@0.1.0#check
func check(params string) unsafe.Pointer {
	return Return(Guard(func() ([]byte, error) { return nil, CheckParams([]byte(params)) }))
}
