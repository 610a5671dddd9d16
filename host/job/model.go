package job

import (
	"context"

	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/netlist"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/verilate"
	"github.com/pqbench/pqbench/host/vhdl"
)

// Verilog gives a design as flows read it: with its VHDL, if any, translated.
func (r *Runner) Verilog(ctx context.Context, d design.Design) (design.Design, error) {
	return vhdl.ToVerilog(ctx, r.Tools, r.Cache, d)
}

// Model compiles a design for simulation.
func (r *Runner) Model(ctx context.Context, d design.Design, options verilate.Options) (sim.Model, error) {
	d, err := r.simulatable(ctx, d)
	if err != nil {
		return sim.Model{}, err
	}
	return verilate.Core(ctx, r.Tools, r.Cache, d, options)
}

// Width reads the bits of a beat from a design, without compiling it.
func (r *Runner) Width(ctx context.Context, d design.Design) (int, error) {
	d, err := r.simulatable(ctx, d)
	if err != nil {
		return 0, err
	}
	return verilate.Width(ctx, r.Tools, d)
}

// simulatable gives a design in Verilog, with models of the vendor primitives that it names.
func (r *Runner) simulatable(ctx context.Context, d design.Design) (design.Design, error) {
	d, err := r.Verilog(ctx, d)
	if err != nil {
		return d, err
	}
	return netlist.WithPrimitives(ctx, r.Tools, r.Cache, d)
}

// synthesise measures the whole core, then the kernel that its manifest names.
func (r *Runner) synthesise(ctx context.Context, synthesiser flow.Flow, j Job) record.Synthesis {
	d := j.Build.Synth
	synthesis := r.measureDesign(ctx, synthesiser, d)
	if d.Part = j.Build.Kernel; d.Part != "" && synthesis.FlowError == "" {
		synthesis.Kernel = new(r.measureDesign(ctx, synthesiser, d))
	}
	return synthesis
}

// measureDesign turns a failure into a figure-less result, since the verified cycles still stand.
func (r *Runner) measureDesign(ctx context.Context, synthesiser flow.Flow, d design.Design) record.Synthesis {
	var synthesis record.Synthesis
	d, err := r.Verilog(ctx, d)
	if err == nil {
		synthesis, err = synthesiser.Run(ctx, d)
	}
	if err != nil {
		synthesis = synthesiser.Target()
		synthesis.FlowError = err.Error()
	}
	return synthesis
}
