package verify

import (
	"math/bits"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

// rejections ends on a valid ciphertext, which shows a verdict that sticks.
func (p planner) rejections() []trial {
	all := append(vectors.Rejections(p.scheme, p.count), p.random(7, 1)...)
	return []trial{trial{conditions: p.plain, pace: driver.BackToBack}.with(all...)}
}

// refusals puts a sound request between each two bad ones. The operations take turns at it, so that
// each has just left its secrets in the core before some refusal, and has to work after another.
func (p planner) refusals(others []*golden.Op, simulated bool) []trial {
	ops := append([]*golden.Op{p.op}, others...)
	sound := func(i int) vectors.Vector {
		return vectors.Random(p.scheme, ops[i%len(ops)], p.plain.Seed, i-9*vectorsPerCheck)
	}
	interleaved := func(setting string, bad []vectors.Vector) trial {
		sequence := []vectors.Vector{sound(0)}
		for i, v := range bad {
			sequence = append(sequence, v, sound(i+1))
		}
		return trial{setting: setting, conditions: p.plain, pace: driver.BackToBack}.with(sequence...)
	}
	bad := p.wrongLengths(simulated)
	trials := withPauses(interleaved("among requests of wrong lengths", bad), simulated)
	keys := vectors.RefusedKeys(p.scheme, p.op)
	if len(keys) > 0 {
		trials = append(trials, interleaved("among refused keys", keys))
	}
	// A core that has seen nothing sound yet, and refusals with nothing between them.
	bad = append(bad, keys[:min(len(keys), 2)]...)
	return append(trials, trial{setting: "with only bad requests before it", conditions: p.plain}.with(append(bad, sound(0))...))
}

func (p planner) beats(fields ...golden.Field) int {
	return driver.Beats(golden.Lengths(fields), p.width)
}

// wrongLengths ends a request after its first beat, after its first operand, and a beat early or late.
func (p planner) wrongLengths(simulated bool) (bad []vectors.Vector) {
	right := p.beats(p.op.Operands...)
	lengths := []int{1, p.beats(p.op.Operands[0]), right - 1, right + 1}
	if simulated { // a board could not buffer these
		// A counter of beats that wraps would take this one for whole.
		keyGen, encaps, decaps := p.scheme.KEMOps()
		longest := max(p.beats(keyGen.Operands...), p.beats(encaps.Operands...), p.beats(decaps.Operands...))
		lengths = append(lengths, 2*right, right+1<<bits.Len(uint(longest)))
	}
	seen := map[int]bool{0: true, right: true}
	for i, v := range p.random(9, len(lengths)) {
		if !seen[lengths[i]] {
			seen[lengths[i]] = true
			bad = append(bad, v.WithExtraBeats(lengths[i]-right))
		}
	}
	return bad
}
