// Package flow measures the area and clock of a design, by one of several synthesis flows.
package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/yosys"
)

// A Flow measures designs for one device.
type Flow interface {
	// Target names the flow and its device, and runs no tool.
	Target() record.Synthesis
	// Run measures a design. One that does not fit or cannot be timed is no error: the result
	// says so. With an error comes the Target.
	Run(ctx context.Context, d design.Design) (record.Synthesis, error)
}

// Options choose a flow and set it up. The zero value is the default flow.
type Options struct {
	Name   string `json:"name,omitempty"`
	Device string `json:"device,omitempty"`
	Seeds  int    `json:"seeds,omitempty"` // how many placements ice40 and ecp5 try

	Liberty  string  `json:"liberty,omitempty"`  // the path of asic's cell library
	Activity float64 `json:"activity,omitempty"` // the transitions per net and cycle that asic assumes
}

// Default is the flow that needs nothing but Yosys.
const Default = "xc7"

// A Kind is a flow that Options can name.
type Kind struct {
	Name, Summary string
	open          func(Options, yosys.Runner) (Flow, error)
}

// Kinds lists the flows.
func Kinds() []Kind {
	return []Kind{
		{"xc7", "Artix-7 estimate by Yosys, without routing", newXC7},
		{"ice40", "iCE40, placed and routed by nextpnr", ice40.open},
		{"ecp5", "ECP5, placed and routed by nextpnr", ecp5.open},
		{"asic", "standard cells by Yosys and OpenSTA, before layout", newASIC},
		{"vivado", "Vivado out of context, at the highest clock that it meets", newVivado},
	}
}

// Names lists the flows' names.
func Names() []string {
	var names []string
	for _, kind := range Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

// New checks the options and returns their flow. It runs no tool.
func New(options Options, tools *toolchain.Toolchain, store *cache.Cache) (Flow, error) {
	i := slices.Index(Names(), strings.ToLower(cmp.Or(options.Name, Default)))
	if i < 0 {
		return nil, fmt.Errorf("unknown flow %q: choose from %s", options.Name, strings.Join(Names(), ", "))
	}
	if options.Seeds < 0 || !(options.Activity >= 0 && options.Activity <= 2) {
		return nil, errors.New("--route-seeds takes a positive number, and --activity one between 0 and 2")
	}
	return Kinds()[i].open(options, yosys.Runner{Tools: tools, Cache: store})
}

// measured has fill add figures to a flow's target, once its programs are known to be there.
func measured(
	ctx context.Context, flow interface{ Target() record.Synthesis },
	tools *toolchain.Toolchain, programs []string, fill func(*record.Synthesis) error,
) (record.Synthesis, error) {
	versions := make([]string, len(programs))
	for i, program := range programs {
		version, err := tools.Version(ctx, program)
		if err != nil {
			return flow.Target(), err
		}
		versions[i] = program + " " + version
	}
	result := flow.Target()
	result.FlowVersion = strings.Join(versions, ", ")
	if err := fill(&result); err != nil {
		return flow.Target(), err
	}
	return result, nil
}

var (
	// flatten makes one module even of a design that asks to keep its hierarchy.
	flatten = []string{"setattr -mod -unset keep_hierarchy", "setattr -unset keep_hierarchy", "flatten"}
	// prepare also removes the cells of $display and assertions, which no device has.
	prepare = slices.Concat([]string{"proc", "delete t:$print t:$check t:$assert t:$assume t:$cover"}, flatten)
)

// Reasons for giving no clock.
const (
	notRouted = "the design does not fit, and was not routed"
	areaOnly  = "this flow gives only the area of a kernel"
)

// A demand is how much of one resource a design uses, and how much its device has.
type demand struct {
	resource        string
	used, available float64
}

// overflow says what does not fit; it is empty if all does.
func overflow(demands ...demand) string {
	var excess []string
	for _, d := range demands {
		if d.used > d.available {
			excess = append(excess, fmt.Sprintf("%.10g %s of %.10g", d.used, d.resource, d.available))
		}
	}
	return strings.Join(excess, ", ")
}

func roundToTenth(x float64) float64 { return math.Round(10*x) / 10 }
