package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A desk is a user's empty folder, with pqbench on PATH as a program of its own.
type desk struct {
	t        testing.TB
	dir, bin string
	env      []string
}

func newDesk(t testing.TB) *desk {
	t.Helper()
	d := &desk{t: t, dir: t.TempDir(), bin: t.TempDir()}
	self, err := os.Executable()
	noError(t, err)
	noError(t, os.Symlink(self, filepath.Join(d.bin, "pqbench")))
	d.setenv("PATH", d.bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	return d
}

func (d *desk) setenv(name, value string) { d.env = append(d.env, name+"="+value) }

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

// coldCache gives the desk a cache that has only the tools and Verilator's run-time library.
func (d *desk) coldCache() string {
	d.t.Helper()
	_, shared := toolchaintest.Require(d.t, "verilator", "yosys")
	root := d.t.TempDir()
	for _, kept := range []string{"toolchain", "runtime"} {
		noError(d.t, os.MkdirAll(filepath.Join(shared.Root, kept), 0o755))
		noError(d.t, os.Symlink(filepath.Join(shared.Root, kept), filepath.Join(root, kept)))
	}
	d.setenv("PQBENCH_CACHE", root)
	return root
}

func (d *desk) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), d.env...)
	return cmd
}

// sh runs a script as the user would type it.
func (d *desk) sh(script string) outcome {
	d.t.Helper()
	var stdout, stderr strings.Builder
	cmd := d.command(script)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		noError(d.t, err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// copyIn copies a folder of the checkout.
func (d *desk) copyIn(from, to string) {
	d.t.Helper()
	noError(d.t, os.CopyFS(d.path(to), os.DirFS(from)))
}
