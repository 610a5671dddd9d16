package job

import (
	"context"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/verilate"
)

// Model compiles a design for simulation.
func (r *Runner) Model(ctx context.Context, d design.Design, options verilate.Options) (sim.Model, error) {
	return verilate.Core(ctx, r.Tools, r.Cache, d, options)
}

// Synthesisable turns a design into what the flows read.
func (r *Runner) Synthesisable(_ context.Context, d design.Design) (design.Design, error) {
	return d, nil
}
