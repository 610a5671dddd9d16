package sweep

import (
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"
)

var (
	memAvailable = regexp.MustCompile(`(?m)^MemAvailable:\s+(\d+) kB`)
	ownGroup     = regexp.MustCompile(`(?m)^0::(/.*)$`)
)

// Workers is how many of the wanted jobs fit into memory at once, and at least one. It goes by what
// Linux tells under root of the free memory and of the limits on this process's control group.
func Workers(root fs.FS, wanted int, gibPerJob float64) int {
	read := func(name string) string {
		data, _ := fs.ReadFile(root, name)
		return strings.TrimSpace(string(data))
	}
	free := math.Inf(1)
	bound := func(text string, unit float64) {
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			free = min(free, float64(n)*unit)
		}
	}
	if match := memAvailable.FindStringSubmatch(read("proc/meminfo")); match != nil {
		bound(match[1], 1<<10)
	}
	bound(read("sys/fs/cgroup/memory/memory.limit_in_bytes"), 1) // version 1 of control groups
	bound(read("sys/fs/cgroup/memory.max"), 1)
	if match := ownGroup.FindStringSubmatch(read("proc/self/cgroup")); match != nil {
		for group := match[1]; group != "/"; group = path.Dir(group) {
			bound(read(path.Join("sys/fs/cgroup", group, "memory.max")), 1)
		}
	}
	return int(max(1, min(float64(wanted), free/(gibPerJob*(1<<30)))))
}
