package pages

import "syscall"

// adviseHuge marks the huge pages that hold some bytes. They may hold other objects too, whose
// contents advice does not change. A refusal costs only speed.
func adviseHuge(address, bytes uintptr) {
	const hugePage = 2 << 20
	first, end := address&^(hugePage-1), (address+bytes+hugePage-1)&^(hugePage-1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, first, end-first, syscall.MADV_HUGEPAGE)
}
