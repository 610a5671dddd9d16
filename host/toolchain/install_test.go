package toolchain

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/cache"
)

// machine leaves only the given shell scripts on PATH.
func machine(t *testing.T, programs map[string]string) *Toolchain {
	t.Helper()
	bin := t.TempDir()
	for name, script := range programs {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv("BIN", bin)
	return New(&cache.Cache{Root: t.TempDir()})
}

const provide = `provide() { printf '#!/bin/sh\necho %s\n' "$2" >"$1"; /bin/chmod +x "$1"; }; `

func verilatorAfterSetup(t *testing.T, tools *Toolchain) string {
	t.Helper()
	if err := tools.Install(t.Context(), nil, io.Discard); err != nil {
		t.Fatal(err)
	}
	version, err := tools.Version(t.Context(), "verilator")
	if err != nil {
		t.Fatal(err)
	}
	return version
}

func TestThePinnedToolchainComesFirst(t *testing.T) {
	tools := machine(t, map[string]string{
		"verilator": "echo Verilator 5.020",
		"mamba":     provide + `/bin/mkdir -p "$5/bin"; provide "$5/bin/verilator" 5.052; provide "$5/bin/yosys" 0.69`,
	})
	if version := verilatorAfterSetup(t, tools); version != "5.052" {
		t.Error(version)
	}
}

func TestSuitableToolsOnPathAreTaken(t *testing.T) {
	tools := machine(t, map[string]string{"verilator": "echo Verilator 5.020", "yosys": "echo Yosys 0.33", "g++": "", "make": "", "apt-get": "exit 1"})
	if version := verilatorAfterSetup(t, tools); version != "5.020" {
		t.Error(version)
	}
}

func TestAptReplacesAnOldTool(t *testing.T) {
	tools := machine(t, map[string]string{
		"verilator": "echo Verilator 4.228", "yosys": "echo Yosys 0.33", "g++": "", "make": "",
		"sudo": `exec "$@"`, "env": `shift; exec "$@"`,
		"apt-get": provide + `case "$*" in *install*verilator*) provide "$BIN/verilator" 5.006;; esac`,
	})
	if version := verilatorAfterSetup(t, tools); version != "5.006" {
		t.Error(version)
	}
}

func TestSetupSaysWhatToInstall(t *testing.T) {
	err := machine(t, nil).Install(t.Context(), nil, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "verilator g++ make yosys") {
		t.Error(err)
	}
}

func TestAFailedInstallationIsNotUsed(t *testing.T) {
	tools := machine(t, map[string]string{"conda": `/bin/mkdir -p "$5/bin"; echo "error: no network"; exit 1`})
	if err := tools.Install(t.Context(), nil, io.Discard); err == nil || !strings.Contains(err.Error(), "no network") || tools.Pinned() {
		t.Error(err, tools.Pinned())
	}
}
