package board

import (
	"fmt"
	"math"
)

// A Clock is what the shell and the core run on.
type Clock struct {
	Hz  int  `json:"hz"`
	PLL *PLL `json:"pll,omitempty"` // nil for the board's own clock
}

// MHz gives the frequency as users state it.
func (c Clock) MHz() float64 { return float64(c.Hz) / 1e6 }

// A PLL makes a clock of input / InputDivide * Multiply / OutputDivide.
type PLL struct {
	InputDivide  int `json:"input_divide"`
	Multiply     int `json:"multiply"`
	OutputDivide int `json:"output_divide"`
}

type span struct{ least, most float64 }

func (s span) holds(x float64) bool { return x >= s.least && x <= s.most }

// pllLimits are a family's ranges, in MHz, for its slowest speed grade.
type pllLimits struct {
	phase, oscillator, output span
	most                      PLL
	allows                    func(PLL) bool
}

var plls = map[string]pllLimits{
	ICE40: {span{10, 133}, span{533, 1066}, span{16, 275}, PLL{16, 128, 64}, func(p PLL) bool {
		return p.OutputDivide > 1 && p.OutputDivide&(p.OutputDivide-1) == 0
	}},
	// The feedback divider sits behind the output divider.
	ECP5: {span{3.125, 400}, span{400, 800}, span{3.125, 400}, PLL{128, 256, 128}, func(p PLL) bool {
		return p.Multiply%p.OutputDivide == 0 && p.Multiply/p.OutputDivide <= 80
	}},
	XC7: {span{10, 450}, span{600, 1200}, span{4.69, 464}, PLL{106, 64, 128}, func(p PLL) bool { return p.Multiply > 1 }},
}

// Clock gives the fastest clock of the board that does not exceed mhz; zero stands for its own.
func (b Board) Clock(mhz float64) (Clock, error) {
	if mhz == 0 || mhz == b.ClockMHz {
		return Clock{Hz: b.ClockHz()}, nil
	}
	limits, hasPLL := plls[b.Family]
	if !hasPLL {
		limits.output = span{0.1, 1000} // a generic board runs at any speed
	}
	if !limits.output.holds(mhz) {
		return Clock{}, fmt.Errorf("%s cannot run at %v MHz: choose a clock from %v to %v MHz, or leave it out for the board's own %v MHz",
			b.Name, mhz, limits.output.least, limits.output.most, b.ClockMHz)
	}
	wanted := int(math.Round(mhz * 1e6))
	if !hasPLL {
		return Clock{Hz: wanted}, nil
	}
	var best Clock
	for input := 1; input <= limits.most.InputDivide; input++ {
		phase := b.ClockMHz / float64(input)
		for multiply := limits.most.Multiply; multiply > 0 && limits.phase.holds(phase); multiply-- {
			oscillator := phase * float64(multiply)
			for output := 1; output <= limits.most.OutputDivide && limits.oscillator.holds(oscillator); output++ {
				pll, out := PLL{input, multiply, output}, oscillator/float64(output)
				if hz := int(math.Round(out * 1e6)); hz > best.Hz && hz <= wanted && limits.output.holds(out) && limits.allows(pll) {
					best = Clock{Hz: hz, PLL: &pll}
				}
			}
		}
	}
	if best.PLL == nil {
		return best, fmt.Errorf("the PLL of %s makes nothing at or below %v MHz from its %v MHz: choose a higher clock, or leave it out", b.Name, mhz, b.ClockMHz)
	}
	return best, nil
}
