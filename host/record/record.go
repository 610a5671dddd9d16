// Package record defines what pqbench measures and stores. A figure that was not measured is
// absent: a nil pointer where zero is a possible figure, and zero elsewhere.
package record

import (
	"fmt"

	"github.com/pqbench/pqbench/host/design"
)

// Kind tells which command's measurement a record holds.
type Kind string

// The kinds of record.
const (
	KindCore      Kind = "core"
	KindCodesign  Kind = "codesign"
	KindHandshake Kind = "handshake"
	KindImport    Kind = "import"
)

// Status is the verdict on a measurement.
type Status string

// The verdicts. Wrong and Hung are the core's fault; Error is any other failure.
const (
	OK    Status = "ok"
	Wrong Status = "wrong"
	Hung  Status = "hung"
	Error Status = "error"
)

// A Record is one measurement.
type Record struct {
	Kind           Kind          `json:"kind"`
	Status         Status        `json:"status"`
	Core           string        `json:"core,omitempty"`
	Preset         string        `json:"preset,omitempty"`
	Params         design.Params `json:"params,omitempty"`
	Scheme         string        `json:"scheme,omitempty"`
	Op             string        `json:"op,omitempty"`
	Target         string        `json:"target,omitempty"` // the link, without its port
	Board          string        `json:"board,omitempty"`
	SimulatedBoard bool          `json:"simulated_board,omitempty"`
	Converted      string        `json:"converted,omitempty"` // what the host converted for the core
	Message        string        `json:"message,omitempty"`   // why the status is not ok

	Verified   int  `json:"verified,omitzero"`
	Mismatches *int `json:"mismatches,omitempty"`
	Cycles
	Synthesis
	Link

	LatencyUS float64 `json:"latency_us,omitzero"`
	OpsPerS   float64 `json:"ops_per_s,omitzero"`
	EnergyNJ  float64 `json:"energy_nj,omitzero"` // per operation, back to back

	Codesign  *Codesign  `json:"codesign,omitempty"`
	Handshake *Handshake `json:"handshake,omitempty"`

	Provenance
}

// Cycles are counted by the harness or the board's shell.
type Cycles struct {
	LatencyCycles    int     `json:"latency_cycles,omitzero"`     // the median
	LatencyMinCycles int     `json:"latency_min_cycles,omitzero"` // only where cycles vary
	LatencyMaxCycles int     `json:"latency_max_cycles,omitzero"`
	LoadCycles       *int    `json:"load_cycles,omitempty"`
	ComputeCycles    *int    `json:"compute_cycles,omitempty"`
	UnloadCycles     *int    `json:"unload_cycles,omitempty"`
	IntervalCycles   float64 `json:"interval_cycles,omitzero"`
}

// Link is what the host saw of a board.
type Link struct {
	RunningMHz  float64 `json:"running_mhz,omitzero"` // the clock that the board ran at
	HostOpsPerS float64 `json:"host_ops_per_s,omitzero"`
	Retries     *int    `json:"retries,omitempty"`
}

// Provenance is what it takes to repeat a measurement.
type Provenance struct {
	CorePath   string            `json:"core_path,omitempty"` // a user's core, as it was named
	SourceHash string            `json:"source_hash,omitempty"`
	Seed       *uint64           `json:"seed,omitempty"`
	Tools      map[string]string `json:"tools,omitempty"` // name to version
	Command    string            `json:"command,omitempty"`
}

// Identity is the same for two records just when one is a rerun of the other.
func (r Record) Identity() string {
	return fmt.Sprintf("%q", []string{
		string(r.Kind), r.Core, r.Preset, r.Params.String(), r.Scheme, r.Op,
		r.Target, fmt.Sprint(r.SimulatedBoard), r.Flow, r.Device,
	})
}

// Name is the core as the command line takes it, with its preset.
func (r Record) Name() string {
	if r.Preset == "" {
		return r.Core
	}
	return r.Core + ":" + r.Preset
}

// Derive fills in the figures that follow from cycles and clock.
func (r *Record) Derive() {
	r.LatencyUS, r.OpsPerS, r.EnergyNJ = 0, 0, r.PJPerCycle*r.IntervalCycles/1000
	if r.ClockMHz == 0 {
		return
	}
	r.LatencyUS = float64(r.LatencyCycles) / r.ClockMHz
	if r.IntervalCycles > 0 {
		r.OpsPerS = r.ClockMHz * 1e6 / r.IntervalCycles
	}
}
