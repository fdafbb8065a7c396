// Package machine tells how much memory there is, so that work which needs more can be refused.
package machine

import (
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/pbnjay/memory"
)

// Memory returns the least of the machine's memory, a container's and GOMEMLIMIT.
func Memory() uint64 {
	limit := uint64(debug.SetMemoryLimit(-1))
	if total := memory.TotalMemory(); total > 0 {
		limit = min(limit, total)
	}
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max") // absent, or "max", if there is no limit
	if container, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
		limit = min(limit, container)
	}
	return limit
}

// ByteSize writes a size with three digits and a unit.
func ByteSize(bytes float64) string {
	units := []string{"bytes", "kB", "MB", "GB", "TB", "PB"}
	for len(units) > 1 && bytes >= 999.5 {
		bytes, units = bytes/1000, units[1:]
	}
	if bytes >= 999.5 {
		return "over 1000 " + units[0]
	}
	return fmt.Sprintf("%.3g %s", bytes, units[0])
}
