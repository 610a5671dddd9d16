package xdma

import "unsafe"

// aligned returns a buffer for one transfer that starts on a page, as the driver's own tools use.
func aligned() []byte {
	const page = 4096
	memory := make([]byte, transferBytes+page)
	skip := -uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % page
	return memory[skip : skip+transferBytes]
}
