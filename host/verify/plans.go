package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// A planner lays out the trials of each check for one operation. Each check draws from a range of
// the seed's vectors of its own, so that it repeats exactly when run alone.
type planner struct {
	scheme  *golden.Scheme
	op      *golden.Op
	plain   driver.Conditions
	count   int             // of random vectors
	width   int             // of a beat
	typical driver.Response // to an undisturbed request, which sets the scale of time
}

const vectorsPerCheck = 1 << 10

func (p planner) random(check, count int) []vectors.Vector {
	return slices.Collect(measure.RandomVectors(p.scheme, p.op, p.plain.Seed, -(check+1)*vectorsPerCheck, count))
}

// few is the length of a trial: enough to fill any pipeline, and less for a slow core.
func (p planner) few() int {
	const cyclesPerTrial, least, most = 20_000, 3, 8
	if p.op.IsKEM() {
		return p.unlessSlow(least, 2)
	}
	return min(max(cyclesPerTrial/int(p.typical.Latency()), least), most)
}

// unlessSlow picks the lesser effort for a long KEM operation, whose model is large and slow too.
func (p planner) unlessSlow(usual, lesser int) int {
	if p.op.IsKEM() && p.typical.Latency() > 4_000 {
		return lesser
	}
	return usual
}

func (p planner) corners() []trial {
	all := slices.Concat(vectors.Corners(p.scheme, p.op), vectors.SmallValues(p.scheme, p.op))
	return []trial{trial{conditions: p.plain}.with(all...)}
}

func (p planner) randomVectors() []trial {
	alone := min(p.count, 4)
	return []trial{
		{conditions: p.plain, vectors: measure.RandomVectors(p.scheme, p.op, p.plain.Seed, 0, alone)},
		{
			setting: "back to back", conditions: p.plain, pace: driver.BackToBack,
			vectors: measure.RandomVectors(p.scheme, p.op, p.plain.Seed, alone, p.count-alone),
		},
	}
}

// disturbed makes a back-to-back trial of each setting, with other pauses each.
func (p planner) disturbed(check int, settings map[string]driver.Conditions) []trial {
	var trials []trial
	for i, setting := range slices.Sorted(maps.Keys(settings)) {
		conditions := settings[setting]
		conditions.Seed, conditions.TimeoutCycles = p.plain.Seed+uint64(i), p.plain.TimeoutCycles
		trials = append(trials, trial{setting: setting, conditions: conditions, pace: driver.BackToBack}.with(p.random(check, p.few())...))
	}
	return trials
}

// longPause lets all else in the core run dry, or fill up.
func (p planner) longPause() int { return 4 * int(p.typical.Latency()) }

// rarely is the percentage that gives a few pauses in a packet of that many cycles.
func rarely(cycles uint64) int { return int(min(max(400/(cycles+1), 1), 50)) }

func (p planner) gaps() []trial {
	return p.disturbed(1, map[string]driver.Conditions{
		"with a gap after every beat": {GapPercent: 100},
		"with short gaps":             {GapPercent: 30, LongestPause: 8},
		"with long gaps":              {GapPercent: rarely(p.typical.Loaded - p.typical.Offered), LongestPause: p.longPause()},
	})
}

func (p planner) backPressure() []trial {
	return p.disturbed(2, map[string]driver.Conditions{
		"with short stalls":                 {StallPercent: 30, LongestPause: 8},
		"with a slow sink":                  {StallPercent: 100, LongestPause: 16 + p.longPause()/int(p.typical.LastOut-p.typical.FirstOut+1)*4},
		"with long stalls":                  {StallPercent: rarely(p.typical.LastOut - p.typical.FirstOut), LongestPause: p.longPause()},
		"with a sink that waits for tvalid": {WaitForValid: true},
		"with gaps and stalls":              {GapPercent: 25, StallPercent: 50, LongestPause: 32},
	})
}

func (p planner) startStates() []trial {
	first := p.random(3, 2)
	ones := p.plain
	ones.Start = driver.StartOnes
	zeros := p.plain
	zeros.Start = driver.StartZeros
	trials := []trial{
		trial{setting: "from a start state of all ones", conditions: ones}.with(first...),
		trial{setting: "from a start state of all zeros", conditions: zeros}.with(first[0]),
	}
	for i := range uint64(p.unlessSlow(5, 2)) {
		conditions := p.plain
		conditions.Seed += 1 + i
		trials = append(trials, trial{setting: fmt.Sprintf("from random start state %d", i+1), conditions: conditions}.with(first[0]))
	}
	return trials
}

// resets cuts a request short in each of its phases, and at their borders.
func (p planner) resets() []trial {
	all := p.random(4, p.unlessSlow(3, 2))
	r := p.typical
	loaded, firstOut, lastOut := int(r.Loaded-r.Offered), int(r.FirstOut-r.Offered), int(r.LastOut-r.Offered)
	cuts := []int{1, loaded/3 + 1, loaded*3/4 + 1, loaded + 1, (2*loaded+firstOut)/3 + 1, (loaded + 3*firstOut) / 4, firstOut, (firstOut + lastOut) / 2, lastOut}
	slices.Sort(cuts)
	var trials []trial
	for _, cut := range slices.Compact(cuts) {
		trials = append(trials, trial{
			setting:    fmt.Sprintf("after a reset %d cycles into a request", cut),
			conditions: p.plain, victim: all[0], cutAfter: cut, pace: driver.BackToBack,
		}.with(all[1:]...))
	}
	return trials
}

// mixed sends every operation right behind every other, at full rate and then with pauses.
func (p planner) mixed(others []*golden.Op, simulated bool) []trial {
	own := p.random(5, len(others)+1)
	sequence := own[:1:1]
	for i, other := range others {
		p.op = other
		sequence = append(sequence, p.random(5, 1)[0], own[i+1])
	}
	return withPauses(trial{setting: "among other operations", conditions: p.plain, pace: driver.BackToBack}.with(sequence...), simulated)
}

// withPauses gives a trial, and on the simulator the same again with gaps and stalls.
func withPauses(t trial, simulated bool) []trial {
	trials := []trial{t}
	if simulated {
		paused := t
		paused.setting += ", with gaps and stalls"
		paused.conditions.GapPercent, paused.conditions.StallPercent, paused.conditions.LongestPause = 10, 50, 64
		trials = append(trials, paused)
	}
	return trials
}

// netlist repeats the vectors on the synthesised circuit, whose registers start as an FPGA's do.
func (p planner) netlist() []trial {
	return slices.Concat(p.corners(), p.randomVectors(), p.backPressure()[:1], p.resets()[:1])
}
