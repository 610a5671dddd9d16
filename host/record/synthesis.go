package record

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

	LUT      *int     `json:"lut,omitempty"`
	FF       *int     `json:"ff,omitempty"`
	DSP      *int     `json:"dsp,omitempty"`
	BRAM36   *float64 `json:"bram36,omitempty"`
	SlicesEq *int     `json:"slices_eq,omitempty"`
	Overflow string   `json:"overflow,omitempty"` // what does not fit the device

	ClockMHz    float64     `json:"clock_mhz,omitzero"`
	ClockSource ClockSource `json:"clock_source,omitempty"`
	LogicNS     float64     `json:"logic_ns,omitzero"`
	NoClock     string      `json:"no_clock,omitempty"` // why there is no clock

	Kernel *Synthesis `json:"kernel,omitempty"` // the module inside a wrapper, on its own
}

// Area is the one number that the flow's designs are ranked by, and its unit.
// The unit is empty where no area was measured.
func (s Synthesis) Area() (area float64, unit string) {
	if s.SlicesEq != nil {
		return float64(*s.SlicesEq), "slices_eq"
	}
	return 0, ""
}
