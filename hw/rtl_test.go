package hw_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// distinctBuilds lists every build of the cores under the folders, less those of a design
// already listed.
func distinctBuilds(t *testing.T, folders ...string) (builds []manifest.Build) {
	t.Helper()
	seen := map[string]bool{}
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Name() != manifest.FileName {
				return err
			}
			core, _, err := manifest.Open("./" + filepath.Dir(path))
			if err != nil {
				return err
			}
			for _, preset := range append(slices.Clone(core.Presets), core.DefaultPreset) {
				for _, scheme := range core.Schemes(preset) {
					build, err := core.Build(preset, scheme, nil)
					if err != nil {
						return err
					}
					if key := cache.Key(build.Sim); !seen[key] {
						seen[key], builds = true, append(builds, build)
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(builds) == 0 {
		t.Fatal("no cores in", folders)
	}
	return builds
}

// passes runs a tool on a design, unless this version of it has passed the same design before.
func passes(t *testing.T, d design.Design, tool, versionFlag string, args ...string) {
	t.Helper()
	tools, store := toolchaintest.Require(t, tool)
	version, err := tools.Run(t.Context(), "", tool, versionFlag)
	if err == nil {
		_, err = store.Dir(t.Context(), "test", cache.Key(version, args, d), func(string) error {
			dir := t.TempDir()
			if err := d.Stage(dir); err != nil {
				return err
			}
			output, err := tools.Run(t.Context(), dir, tool, args...)
			if err != nil {
				t.Logf("%s", output)
			}
			return err
		})
	}
	if err != nil {
		t.Error(err)
	}
}

func name(b manifest.Build) string { return strings.Join([]string{b.Core, b.Preset, b.Scheme}, "_") }

// oldest names a tool in PQBENCH_OLDEST_TOOLS, a folder with Verilator 5.006 and Yosys 0.23, the
// oldest that pqbench supports.
func oldest(t *testing.T, tool string) string {
	folder := os.Getenv("PQBENCH_OLDEST_TOOLS")
	if folder == "" && os.Getenv("CI") == "" {
		t.Skip("PQBENCH_OLDEST_TOOLS is not set")
	}
	return filepath.Join("/", folder, tool)
}

// onePerPreset keeps one scheme of each preset, since schemes change only sizes.
func onePerPreset(builds []manifest.Build) []manifest.Build {
	return slices.CompactFunc(builds, func(a, b manifest.Build) bool { return a.Core == b.Core && a.Preset == b.Preset })
}

var foldersWithCores = []string{"rtl", "../examples", "../cmd", "../host", "../driver"}

func lint(t *testing.T, verilator string, builds []manifest.Build) {
	for _, build := range builds {
		d := build.Sim
		if slices.ContainsFunc(d.SourceNames(), func(name string) bool { return strings.Contains(name, ".vhd") }) {
			continue
		}
		t.Run(name(build), func(t *testing.T) {
			t.Parallel()
			// Verilator 5.032 can crash in the optimisation of variables' lifetimes, which finds no lint.
			args := []string{"--lint-only", "-Wall", "-fno-life", "--top-module", d.Top}
			for _, param := range d.Params.Names() {
				args = append(args, fmt.Sprintf("-G%s=%s", param, d.Params[param]))
			}
			passes(t, d, verilator, "--version", append(args, d.SourceNames()...)...)
		})
	}
}

func elaborate(t *testing.T, yosys string) {
	for _, build := range onePerPreset(distinctBuilds(t, "rtl")) {
		d := build.Synth
		script := "read_verilog -sv -defer " + strings.Join(d.SourceNames(), " ") + ";"
		for _, param := range d.Params.Names() {
			script += fmt.Sprintf(` chparam -set %s %s $abstract\%s;`, param, d.Params[param], d.Top)
		}
		t.Run(name(build), func(t *testing.T) {
			t.Parallel()
			passes(t, d, yosys, "-V", "-q", "-e", "implicitly declared", "-p", script+" hierarchy -check -top "+d.Top)
		})
	}
}

func TestLint(t *testing.T) { lint(t, "verilator", distinctBuilds(t, foldersWithCores...)) }

func TestLintWithTheOldestVerilator(t *testing.T) {
	lint(t, oldest(t, "verilator"), onePerPreset(distinctBuilds(t, foldersWithCores...)))
}

func TestYosysReadsEveryCore(t *testing.T) { elaborate(t, "yosys") }

func TestTheOldestYosysReadsEveryCore(t *testing.T) { elaborate(t, oldest(t, "yosys")) }
