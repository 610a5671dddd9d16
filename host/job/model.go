package job

import (
	"context"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/verilate"
)

// Model compiles a design for simulation.
func (r *Runner) Model(ctx context.Context, d design.Design, options verilate.Options) (sim.Model, error) {
	return verilate.Core(ctx, r.Tools, r.Cache, d, options)
}

// synthesise turns a failure into a figure-less result, since the verified cycles still stand.
func (r *Runner) synthesise(ctx context.Context, synthesiser flow.Flow, j Job) record.Synthesis {
	synthesis, err := synthesiser.Run(ctx, j.Build.Synth)
	if err != nil {
		synthesis = synthesiser.Target()
		synthesis.FlowError = err.Error()
	}
	return synthesis
}
