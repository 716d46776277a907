package work

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

func advise[T any](array []T) {
	var element T
	start := unsafe.Pointer(unsafe.SliceData(array))
	memory := unsafe.Slice((*byte)(start), uintptr(cap(array))*unsafe.Sizeof(element))
	if len(memory) >= 4<<20 {
		// Madvise needs an address at the start of a page, so we skip the bytes before the first such address.
		_ = unix.Madvise(memory[-uintptr(start)%uintptr(os.Getpagesize()):], unix.MADV_HUGEPAGE) // a refusal costs only speed
	}
}
