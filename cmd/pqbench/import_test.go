package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

const (
	sampleUtilisation = "../../host/vendorreport/testdata/vivado-utilisation.rpt"
	sampleTiming      = "../../host/vendorreport/testdata/vivado-timing.rpt"
)

func TestImportPrintsWhatReportsHold(t *testing.T) {
	pqbench(t, "import", sampleUtilisation, sampleTiming).expect(t, 0, "xc7a35tcsg324-2", "1200", "clock (MHz)  250")
	printed := pqbench(t, "import", "--format", "json", sampleTiming).expect(t, 0).stdout
	records, err := record.Read(strings.NewReader(printed))
	if err != nil || len(records) != 1 || records[0].Kind != record.KindImport || records[0].ClockMHz != 250 || records[0].LUT != nil {
		t.Errorf("got error %v and\n%s", err, printed)
	}
}

func TestImportRefusesBadInput(t *testing.T) {
	pqbench(t, "import").expect(t, exitFailure, "name the reports")
	pqbench(t, "import", "absent.rpt").expect(t, exitFailure, "absent.rpt")
	pqbench(t, "import", "import.go").expect(t, exitFailure, "import.go: not a report")
	pqbench(t, "import", "--clock", "clk", sampleTiming).expect(t, exitFailure, "choose from core_clk")
	pqbench(t, "import", "--scheme", "saber", sampleTiming).expect(t, exitFailure, "--core")
	pqbench(t, "import", "--core", "saber_mul", sampleTiming).expect(t, exitFailure, "different designs", "--scheme")
}

func TestImportJoinsReportsToACoresCycles(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	core, out := filepath.Join(t.TempDir(), "my_core"), t.TempDir()
	pqbench(t, "new", core, "--scheme", "saber").expect(t, 0)
	pqbench(t, "import", "--core", core, "--vectors", "4", "--out", out, sampleUtilisation, sampleTiming).expect(t, 0, "vivado")
	records, _, err := record.Load(out)
	if err != nil || len(records) != 1 {
		t.Fatalf("saved %d records, error %v", len(records), err)
	}
	r := records[0]
	if r.Kind != record.KindImport || r.Verified == 0 || *r.SlicesEq != 900 || r.LatencyUS != float64(r.LatencyCycles)/250 {
		t.Errorf("got %+v", r)
	}
	if !strings.HasPrefix(r.Command, "pqbench import --core "+core+" --scheme saber") {
		t.Errorf("the command is %s", r.Command)
	}
}
