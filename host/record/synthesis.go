package record

import "math"

// ClockSource tells how a clock was got.
type ClockSource string

// The sources of a clock.
const (
	ClockEstimate ClockSource = "estimate"
	ClockRouted   ClockSource = "routed"
	ClockVendor   ClockSource = "vendor"
	ClockBoard    ClockSource = "board"
)

// Synthesis is the area and clock of one design under one flow, in that flow's own units.
type Synthesis struct {
	Flow        string `json:"flow,omitempty"`
	Device      string `json:"device,omitempty"`
	FlowVersion string `json:"flow_version,omitempty"` // of the synthesis tool
	FlowError   string `json:"flow_error,omitempty"`   // why there is no area
	FlowNote    string `json:"flow_note,omitempty"`    // what the figures assume
	FlowLog     string `json:"-"`                      // this machine's log of the critical path

	// Every FPGA has these, but a LUT or DSP of one family is not that of another.
	LUT      *int   `json:"lut,omitempty"`
	FF       *int   `json:"ff,omitempty"`
	DSP      *int   `json:"dsp,omitempty"`
	Overflow string `json:"overflow,omitempty"` // what does not fit the device

	// Xilinx
	BRAM36   *float64 `json:"bram36,omitempty"`
	URAM     *int     `json:"uram,omitempty"`
	SlicesEq *int     `json:"slices_eq,omitempty"`

	// Lattice
	EBR    *int `json:"ebr,omitempty"` // blocks of 4 kbit on iCE40, 18 kbit on ECP5
	LUT4Eq *int `json:"lut4_eq,omitempty"`

	// Intel
	LogicElements *int `json:"logic_elements,omitempty"`
	ALMs          *int `json:"alms,omitempty"`
	MemoryBits    *int `json:"memory_bits,omitempty"`
	RAMBlocks     *int `json:"ram_blocks,omitempty"`

	// ASIC
	AreaUM2 float64 `json:"area_um2,omitzero"`
	GateEq  *int    `json:"gate_eq,omitempty"`

	ClockMHz    float64     `json:"clock_mhz,omitzero"`
	ClockSource ClockSource `json:"clock_source,omitempty"`
	SeedsMHz    []float64   `json:"seeds_mhz,omitempty"` // by placement seed; the clock is their median
	LogicNS     float64     `json:"logic_ns,omitzero"`
	PeriodNS    float64     `json:"period_ns,omitzero"` // the constraint
	SlackNS     *float64    `json:"wns_ns,omitempty"`
	NoClock     string      `json:"no_clock,omitempty"` // why there is no clock

	PowerMW    float64  `json:"power_mw,omitzero"`
	DynamicMW  *float64 `json:"dynamic_mw,omitempty"`
	StaticMW   *float64 `json:"static_mw,omitempty"`
	PJPerCycle float64  `json:"pj_per_cycle,omitzero"`

	Kernel *Synthesis `json:"kernel,omitempty"` // the module inside a wrapper, on its own
}

// Area is the one number that the flow's designs are ranked by, and its unit.
// The unit is empty where no area was measured.
func (s Synthesis) Area() (area float64, unit string) {
	totals := present([]counted{
		{"slices_eq", s.SlicesEq}, {"lut4_eq", s.LUT4Eq}, {"GE", s.GateEq},
		{"ALM", s.ALMs}, {"LE", s.LogicElements},
	})
	if len(totals) == 0 {
		return 0, ""
	}
	return totals[0].Used, totals[0].Name
}

// A Resource is one kind of thing that a design takes up, under its column heading.
type Resource struct {
	Name string
	Used float64
}

// Resources lists the measured parts of the area, in the order of a table's columns.
func (s Synthesis) Resources() []Resource {
	resources := present([]counted{{"LUT", s.LUT}, {"FF", s.FF}, {"DSP", s.DSP}})
	if s.BRAM36 != nil {
		resources = append(resources, Resource{"BRAM", *s.BRAM36})
	}
	if s.AreaUM2 != 0 {
		resources = append(resources, Resource{"µm²", s.AreaUM2})
	}
	return append(resources, present([]counted{{"URAM", s.URAM}, {"EBR", s.EBR}, {"RAM bits", s.MemoryBits}})...)
}

type counted struct {
	name  string
	count *int
}

func present(counts []counted) []Resource {
	var resources []Resource
	for _, c := range counts {
		if c.count != nil {
			resources = append(resources, Resource{c.name, float64(*c.count)})
		}
	}
	return resources
}

// SlicesEq weighs the resources of a Xilinx part into one area.
func SlicesEq(lut, ff, dsp int, bram36 float64) int {
	return int(math.RoundToEven(float64(lut)/4 + float64(ff)/8 + 100*float64(dsp) + 200*bram36))
}
