package job

import (
	"context"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/netlist"
)

// Netlist gives the circuit whose area the xc7 flow counts, as a design to simulate.
func (r *Runner) Netlist(ctx context.Context, d design.Design) (design.Design, error) {
	d, err := r.Verilog(ctx, d)
	if err != nil {
		return d, err
	}
	return netlist.Design(ctx, r.Tools, r.Cache, d)
}
