package flow

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/yosys"
)

const (
	routingAllowance = 1.4 // Yosys knows the delays of cells, and none of wires
	shortestPeriodNS = 4.0
	timingLimit      = 10 * time.Minute // sta never ends on a loop
	criticalPathFile = "critical_path.txt"
)

var xc7ClockChecks = slices.Concat(flatten, []string{
	"splitnets -ports",
	"opt_clean -purge",
	"select -set clocks t:FD* %ci1:+[C] t:* %ci1:+[CLK,WCLK,CLKARDCLK,CLKBWRCLK] %u w:* %i",
	"select -set drivers @clocks %ci*:+BUFG,IBUF,IBUFG,INV[I,O] w:* %i %ci1 c:* %i",
}, clockChecks(
	"t:LD*",
	"@drivers t:INV %i t:FD*_1 t:RAM*_1 r:IS_C_INVERTED=1'b1 r:IS_*CLK*_INVERTED=1'b1",
	"@drivers t:INV %d t:BUFG %d t:IBUF* %d",
	"-all_cell_types t:LUT* t:MUXF* t:INV %u %u %x1",
))

// A substitution is a regular expression and its replacement, as plain data for a cache key.
type substitution struct{ Pattern, Replacement string }

func (s substitution) apply(text []byte) []byte {
	return regexp.MustCompile(s.Pattern).ReplaceAll(text, []byte(s.Replacement))
}

var (
	// In Yosys's model, a DSP's C register hides the longer path from A and B.
	mendDSPTiming = substitution{
		`\(CREG != 0\)(\s+\\P(COUT)?\.arrival)`, "(CREG != 0 && (MREG != 0 || AREG + BREG == 0))$1",
	}
	// Paths from an asynchronous reset do not bound the clock.
	cutAsyncResets = substitution{`\.(CLR|PRE)\(.*\)`, ".$1(1'b0)"}

	latestArrival = regexp.MustCompile(`Latest arrival time in '.*' is (\d+)`)
)

// time finds the longest path of the netlist in synthesized. It takes a Yosys of its own, since
// straight after synth_xilinx, sta drops every path through a carry chain.
func (f xc7) time(ctx context.Context, synthesized, top string, result *record.Synthesis) error {
	commands := []string{"read_verilog -lib -specify cells.v", "read_verilog netlist.v", "hierarchy -top " + top, "flatten", "sta"}
	key := cache.Key(filepath.Base(synthesized), commands, mendDSPTiming, cutAsyncResets)
	dir, err := f.yosys.Cache.Dir(ctx, "xc7-timing", key, func(dir string) error {
		limited, cancel := context.WithTimeout(ctx, timingLimit)
		defer cancel()
		return f.runSTA(limited, dir, synthesized, commands)
	})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		result.NoClock = fmt.Sprintf("timing did not end in %v, as on a combinational loop", timingLimit)
		return nil
	}
	if err != nil {
		return err
	}
	result.FlowLog = filepath.Join(dir, criticalPathFile)
	path, err := os.ReadFile(result.FlowLog)
	if err != nil {
		return err
	}
	arrival := latestArrival.FindSubmatch(path)
	if arrival == nil {
		result.NoClock = "the design has no timing path"
		return nil
	}
	picoseconds, err := strconv.Atoi(string(arrival[1]))
	result.LogicNS = float64(picoseconds) / 1000
	result.ClockMHz = roundToTenth(1000 / max(shortestPeriodNS, routingAllowance*result.LogicNS))
	result.ClockSource = record.ClockEstimate
	return err
}

func (f xc7) runSTA(ctx context.Context, dir, synthesized string, commands []string) error {
	models, err := f.yosys.Shipped(ctx, yosys.XilinxCells)
	if err != nil {
		return err
	}
	netlist, err := os.ReadFile(filepath.Join(synthesized, netlistFile))
	if err != nil {
		return err
	}
	err = design.WriteFiles(dir, []design.File{
		{Name: "cells.v", Content: mendDSPTiming.apply(models)},
		{Name: "netlist.v", Content: cutAsyncResets.apply(netlist)},
	})
	if err != nil {
		return err
	}
	output, err := f.yosys.Script(ctx, dir, commands...)
	if err != nil {
		return err
	}
	var path []byte
	if start := latestArrival.FindIndex(output); start != nil {
		path, _, _ = bytes.Cut(output[start[0]:], []byte("End of script"))
	}
	return os.WriteFile(filepath.Join(dir, criticalPathFile), nameEndpoint(path, netlist), 0o644)
}

var (
	endpointLine = regexp.MustCompile(`^.*\n *\d+ (\S+) \(FD.*`)
	registerPin  = regexp.MustCompile(`\.Q\((.*)\)`)
)

// nameEndpoint adds the register at which a path ends, for which sta has only a number.
func nameEndpoint(path, netlist []byte) []byte {
	endpoint := endpointLine.FindSubmatch(path)
	if endpoint == nil {
		return path
	}
	_, pins, _ := bytes.Cut(netlist, fmt.Appendf(nil, " %s (\n", endpoint[1]))
	register := registerPin.FindSubmatch(pins)
	if register == nil {
		return path
	}
	return fmt.Appendf(nil, "%s, the register %s%s", endpoint[0], register[1], path[len(endpoint[0]):])
}
