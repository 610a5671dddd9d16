package published

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/record"
)

// A KEM is one design's figures for the operations of a whole KEM.
type KEM struct {
	// Figure has the sums over all three operations, if all are there, and the largest area.
	Figure
	US [3]float64 // of keygen, encaps and decaps
}

// KEMs joins the figures of each design that has a whole KEM's operations.
func KEMs(figures []Figure) []KEM {
	type key struct{ design, scheme, device, flow string }
	var keys []key
	designs := map[key]*[3]Figure{}
	for _, f := range figures {
		if op := slices.Index([]string{golden.KeyGen, golden.Encaps, golden.Decaps}, f.Op); op >= 0 {
			k := key{f.Core, f.Scheme, f.Device, f.Flow}
			if designs[k] == nil {
				keys, designs[k] = append(keys, k), new([3]Figure)
			}
			designs[k][op] = f
		}
	}
	kems := make([]KEM, len(keys))
	for i, k := range keys {
		kems[i] = join(*designs[k])
	}
	return kems
}

func join(ops [3]Figure) KEM {
	var cycles [3]int
	var us [3]float64
	var present []Figure
	for i, f := range ops {
		if cycles[i], us[i] = f.LatencyCycles, f.LatencyUS; f.Op != "" {
			f.SlicesEq = cmp.Or(f.SlicesEq, weighed(f))
			present = append(present, f)
		}
	}
	kem := KEM{US: us, Figure: slices.MaxFunc(present, func(a, b Figure) int {
		return *cmp.Or(a.SlicesEq, new(0)) - *cmp.Or(b.SlicesEq, new(0))
	})}
	kem.Op, kem.Note, kem.LatencyCycles, kem.LatencyUS = "", notes(present), total(cycles), total(us)
	return kem
}

// total is 0, for absent, if any part is.
func total[N int | float64](parts [3]N) N {
	if slices.Contains(parts[:], 0) {
		return 0
	}
	return parts[0] + parts[1] + parts[2]
}

// notes names the operations only if their notes differ.
func notes(ops []Figure) string {
	if !slices.ContainsFunc(ops, func(f Figure) bool { return f.Note != ops[0].Note }) {
		return ops[0].Note
	}
	var all []string
	for _, f := range ops {
		if f.Note != "" {
			all = append(all, f.Op+": "+f.Note)
		}
	}
	return strings.Join(all, " ")
}

// weighed is slices_eq of the resources that a design reports, which flatters one that omits some.
func weighed(f Figure) *int {
	if f.LUT == nil || f.FF == nil {
		return nil
	}
	return new(record.SlicesEq(*f.LUT, *f.FF, *cmp.Or(f.DSP, new(0)), *cmp.Or(f.BRAM36, new(0.0))))
}
