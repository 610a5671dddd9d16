package board

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/yosys"
)

func TestXilinxBuildIsAProjectUntilVivadoRuns(t *testing.T) {
	reports, err := filepath.Abs("../vendorreport/testdata")
	if err != nil {
		t.Fatal(err)
	}
	runner, dir := yosys.Runner{Tools: toolchain.New(&cache.Cache{Root: t.TempDir()})}, filepath.Join(t.TempDir(), "my build")
	plan, path := saberPlan(t, "arty-a7", 32, Settings{ClockMHz: 200}, nil), os.Getenv("PATH")
	t.Setenv("PATH", "")
	build, err := plan.Make(t.Context(), runner, dir)
	if err != nil || build.Routed() {
		t.Fatalf("without Vivado: %+v, %v", build.Synthesis, err)
	}
	expectInFile(t, filepath.Join(dir, VivadoScript), "-top pqbench_uart_top -part xc7a100tcsg324-1", "read_verilog -sv saber_mul.sv")
	expectInFile(t, filepath.Join(dir, SourceDir, "pins.xdc"), "{PACKAGE_PIN A9 IOSTANDARD LVCMOS33 PULLUP true} [get_ports rx_i]", "-period 10.000")
	expectInFile(t, filepath.Join(dir, SourceDir, "board_pkg.sv"), "ClockHz = 200000000", "PllMultiply = 12", "PllOutputDivide = 6")
	expectError(t, build.Flash(t.Context(), runner.Tools, dir, false, nil, nil), "has no pqbench.bit yet")

	t.Setenv("PATH", path)
	t.Setenv("REPORTS", reports)
	mockTool(t, "vivado", `test "$*" = "-mode batch -source build.tcl" && touch pqbench.bit && echo core_clk > clock.txt &&
cp "$REPORTS/vivado-timing.rpt" timing.rpt && cp "$REPORTS/vivado-utilisation.rpt" utilization.rpt`)
	build, err = plan.Make(t.Context(), runner, dir)
	if s := build.Synthesis; err != nil || s.Flow != "vivado+shell" || *s.LUT != 1200 || s.ClockMHz != 250 || s.ClockSource != record.ClockVendor {
		t.Fatalf("with Vivado: %+v, %v", s, err)
	}

	mockTool(t, "openFPGALoader", `printf '[%s]' "$@"`)
	var log strings.Builder
	err = build.Flash(t.Context(), runner.Tools, dir, true, []string{"--verbose"}, &log)
	if want := "[-b][arty_a7_100t][-f][--verbose][" + dir + "/pqbench.bit]"; err != nil || log.String() != want {
		t.Errorf("the loader got %s, want %s (%v)", &log, want, err)
	}
	mockTool(t, "openFPGALoader", "exit 1")
	expectError(t, build.Flash(t.Context(), runner.Tools, dir, false, nil, &log), "plugged in")

	if err := saberPlan(t, "ac701", 32, Settings{}, nil).WriteProject(dir); err != nil {
		t.Fatal(err)
	}
	expectInFile(t, filepath.Join(dir, VivadoScript), "AXI_Stream", "-top pqbench_xdma_top")
	if build, err = Load(dir); err != nil || build.Routed() {
		t.Errorf("another plan took the old bitstream for its own: %+v, %v", build.Synthesis, err)
	}
}
