package driver

import "context"

// ResetCycles is how long a reset holds aresetn low, at the least.
const ResetCycles = 8

// CycleControl is what only a simulated Device offers: a say over single cycles.
type CycleControl interface {
	// PowerUp starts the core afresh under the given conditions, and resets it.
	PowerUp(ctx context.Context, conditions Conditions) error
	// Interrupt offers a request, and resets the core that many cycles later.
	Interrupt(ctx context.Context, request Request, cycles int) error
}

// Conditions are the surroundings of a simulated core.
type Conditions struct {
	Seed          uint64 // of the start state, the gaps and the stalls
	Start         StartState
	GapPercent    int    // how often the source pauses between beats
	StallPercent  int    // how often the sink is not ready
	LongestPause  int    // a gap or stall lasts up to this many cycles; short ones are the most common
	WaitForValid  bool   // the sink turns ready only after it has seen tvalid
	TimeoutCycles int    // the core has hung once it has moved no beat for this long
	LongestIdle   int    // how long an idle core is given to turn ready; 0 is long enough to time it
	Waveform      string // the path of a VCD file to write, on a model built for that
}

// StartState is what the registers and memories hold at power-up.
type StartState uint8

// The start states.
const (
	StartRandom StartState = iota
	StartOnes
	StartZeros
)
