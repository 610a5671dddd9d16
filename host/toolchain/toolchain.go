// Package toolchain installs, finds and runs the outside tools.
package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pqbench/pqbench/host/cache"
)

// ErrMissing is wrapped by the error for a tool that is not installed.
var ErrMissing = errors.New("not installed")

// A Toolchain is the pinned tools in the cache, where installed, ahead of those on PATH.
type Toolchain struct {
	cache    *cache.Cache
	mu       sync.Mutex
	versions map[string]string
}

// New returns the toolchain of a cache.
func New(c *cache.Cache) *Toolchain {
	return &Toolchain{cache: c, versions: map[string]string{}}
}

func (t *Toolchain) pinnedPrefix() string {
	return filepath.Join(t.cache.Root, "toolchain", cache.Key(pinnedPackages())[:8])
}

// installedMark is written last, since a conda prefix cannot be renamed into place.
func (t *Toolchain) installedMark() string { return filepath.Join(t.pinnedPrefix(), ".installed") }

// Pinned reports whether the pinned toolchain is installed.
func (t *Toolchain) Pinned() bool {
	_, err := os.Stat(t.installedMark())
	return err == nil
}

// Path locates a program.
func (t *Toolchain) Path(tool string) (string, error) {
	if t.Pinned() && !filepath.IsAbs(tool) {
		if path, err := exec.LookPath(filepath.Join(t.pinnedPrefix(), "bin", tool)); err == nil {
			return path, nil
		}
	}
	if path, err := exec.LookPath(tool); err == nil {
		return path, nil
	}
	return "", fmt.Errorf("%s is %w: %s", tool, ErrMissing, remedy(tool))
}

// environment puts the pinned tools first, since they call their own compiler and make.
func (t *Toolchain) environment() []string {
	env := os.Environ()
	if t.Pinned() {
		bin := filepath.Join(t.pinnedPrefix(), "bin")
		env = slices.DeleteFunc(env, func(pair string) bool { return strings.HasPrefix(pair, "VERILATOR_ROOT=") })
		env = append(env, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	// A parent make's job server and variables are not meant for the makes that we start.
	return append(env, "MAKEFLAGS=", "MFLAGS=", "LC_ALL=C")
}

var versionNumber = regexp.MustCompile(`\d+\.\d+[\d.]*(\+\d+)?`)

// Version gives a tool's version number, such as "5.052".
func (t *Toolchain) Version(ctx context.Context, tool string) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if version, ok := t.versions[tool]; ok {
		return version, nil
	}
	known, _ := lookup(tool)
	if known.pinned != "" && t.Pinned() {
		return known.pinned, nil // asking would take longer than all else in a cached run
	}
	flag := cmp.Or(known.versionFlag, "--version")
	output, err := t.Run(ctx, "", tool, flag)
	if err != nil && !errors.As(err, new(*Failure)) { // some tools print their version and fail
		return "", err
	}
	version := versionNumber.Find(output)
	if version == nil {
		return "", errors.Join(fmt.Errorf("%s %s printed no version: %s", tool, flag, output), err)
	}
	t.versions[tool] = string(version)
	return string(version), nil
}
