//go:build long

package main

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// What is installed is the last commit, not the work tree.
func TestAnInstalledProgramNeedsNoCheckout(t *testing.T) {
	toolchaintest.Require(t, "verilator", "yosys", "git", "go", "make")
	origin, err := filepath.Abs(checkout)
	noError(t, err)
	platform := runtime.GOOS + "-" + runtime.GOARCH
	archive := "pqbench-" + platform
	for way, c := range map[string]struct{ install, folder string }{
		"go install": {`GOBIN="$PWD/../installed" go install ./cmd/pqbench`, "installed"},
		"archive":    {"make dist PLATFORMS=" + platform + "; tar -xzf dist/" + archive + ".tar.gz -C ..", archive},
	} {
		t.Run(way, func(t *testing.T) {
			d := &desk{t: t, dir: t.TempDir()}
			d.setenv("ORIGIN", "file://"+origin)
			d.sh(`git clone "$ORIGIN" clone; cd clone; `+c.install+"; cd ..; rm -rf clone; mkdir empty").expect(t, 0)
			if way == "archive" {
				d.sh("cd "+archive+"; ls docs/install.md LICENSE licences/*circl*; bash -n completion/pqbench.bash").expect(t, 0)
			}
			d.setenv("PATH", d.path(c.folder)+string(os.PathListSeparator)+os.Getenv("PATH"))
			d.dir = d.path("empty")
			d.sh("pqbench --version").expect(t, 0, "pqbench version v")
			d.sh("pqbench run").expect(t, 0, "kyber_ntt:balanced", "saber_mul:balanced", "ntru_mul:balanced", "#1")
			d.coldCache()
			d.sh("pqbench new my_core --scheme saber; pqbench verify ./my_core").expect(t, 0, "7 passed")
		})
	}
}
