package report

import (
	"fmt"
	"math/rand/v2"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
)

// awkwardNames would be formulas, markup or commands if they were not escaped.
var awkwardNames = []string{
	"=1+1", "<b>", "a_b%", `\input{x}&#$^~`, "[x]|*y*", "</script><img src=x>", "@SUM(1)", "a--b`c\"", "核\x1b[2J",
}

func awkwardRecords() []record.Record {
	var records []record.Record
	for i, name := range awkwardNames {
		records = append(records, measured(name, "firesaber", 100*(i+1), 9000-700*i, 500, 0, func(r *record.Record) {
			r.FlowNote, r.Params = name, design.Params{name: design.ParseValue(name)}
		}))
	}
	return records
}

func presets() []record.Record {
	return append(defaultRun(),
		measured("kyber_ntt:compact", "ml-kem-768", 3900, 700, 560, 1),
		measured("kyber_ntt:fast", "ml-kem-768", 160, 14000, 15000, 48),
		measured("saber_mul:compact", "saber", 4300, 800, 400, 0),
		measured("saber_mul:fast", "saber", 90, 38000, 21000, 0),
		measured("ntru_mul:compact", "ntruhps4096821", 22000, 900, 700, 0),
		measured("ntru_mul:fast", "ntruhps4096821", 260, 61000, 25000, 0),
	)
}

func codesigns() []record.Record {
	var records []record.Record
	for _, core := range defaultRun() {
		for i, op := range []string{"keygen", "encaps", "decaps"} {
			us := func(x float64) record.Estimate { return record.Estimate{Center: x, Low: x * 0.9, High: x * 1.1} }
			r, coreUS := core, core.LatencyUS*float64(3+2*i)
			r.Kind, r.Op = record.KindCodesign, op
			r.Codesign = &record.Codesign{
				CoreCycles: int(coreUS * 250), CoreUS: coreUS, Baseline: "ours", BaselineUS: us(40),
				Host:    record.HostTime{Hashing: us(12), Sampling: us(4), Packing: us(3), Ring: us(1), Total: us(20)},
				Outlook: record.Outlook{Links: []record.LinkTotal{{Link: record.LinkBus, LinkUS: 2, TotalUS: 22 + coreUS}}},
			}
			records = append(records, r)
		}
	}
	return records
}

// manyRecords is a sweep over every scheme and operation, under two flows.
func manyRecords(n int) []record.Record {
	random := rand.New(rand.NewPCG(1, 2))
	var records []record.Record
	for lanes := 1; ; lanes++ {
		for _, scheme := range golden.Schemes() {
			for _, op := range scheme.Ops {
				if len(records) == n {
					return records
				}
				records = append(records, measured("swept:balanced", scheme.Name, 100+random.IntN(9000), 500+random.IntN(50000), 900, 2,
					func(r *record.Record) {
						r.Op, r.Params = op.Name, design.Params{"Lanes": design.Value(fmt.Sprint(lanes)), "Width": "64"}
						r.Tools = map[string]string{"verilator": "5.052"}
						if lanes%2 == 0 {
							r.Flow, r.ClockSource = "vivado", record.ClockVendor
						}
					}))
			}
		}
	}
}
