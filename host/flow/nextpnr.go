package flow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
)

const (
	routerInput  = "pqbench_netlist.json"
	routerLog    = "nextpnr.log"
	routerReport = "report.json"
)

// A routing is the outcome of one run of nextpnr.
type routing struct {
	dir       string
	overflow  string
	clocksMHz []float64 // one for each clock net, the slowest first
}

// route places and routes the netlist in the cache entry source, with further files and arguments.
func (c chip) route(ctx context.Context, source string, files []design.File, args ...string) (routing, error) {
	tools := c.yosys.Tools
	version, err := tools.Version(ctx, c.router())
	if err != nil {
		return routing{}, err
	}
	args = slices.Concat(
		[]string{"--" + c.part.flag, "--package", c.part.pins, "--timing-allow-fail", "--report", routerReport},
		c.family.routerArgs, args)
	key := cache.Key(version, filepath.Base(source), files, args)
	dir, err := c.yosys.Cache.Dir(ctx, c.router(), key, func(dir string) error {
		if err := design.WriteFiles(dir, files); err != nil {
			return err
		}
		log, err := tools.Run(ctx, dir, c.router(), append(args, "--json", filepath.Join(source, routerInput))...)
		if err != nil && (!errors.As(err, new(*toolchain.Failure)) || routerOverflow(log) == "") {
			return err
		}
		return os.WriteFile(filepath.Join(dir, routerLog), log, 0o644)
	})
	if err != nil {
		return routing{}, err
	}
	return readRouting(dir)
}

func readRouting(dir string) (routing, error) {
	log, err := os.ReadFile(filepath.Join(dir, routerLog))
	if err != nil {
		return routing{}, err
	}
	r := routing{dir: dir, overflow: routerOverflow(log)}
	if r.overflow != "" {
		return r, nil
	}
	var report struct {
		Clocks map[string]struct {
			MHz float64 `json:"achieved"`
		} `json:"fmax"`
	}
	text, err := os.ReadFile(filepath.Join(dir, routerReport))
	if err == nil {
		err = json.Unmarshal(text, &report)
	}
	if err != nil {
		return routing{}, fmt.Errorf("cannot read nextpnr's report (%w): delete %s", err, dir)
	}
	for _, clock := range report.Clocks {
		r.clocksMHz = append(r.clocksMHz, roundToTenth(clock.MHz))
	}
	slices.Sort(r.clocksMHz)
	return r, nil
}

var utilisationLine = regexp.MustCompile(`(?m)^Info: \t *(\w+): *(\d+)/ *(\d+)`)

// routerOverflow reads the table that nextpnr prints between packing and placing.
func routerOverflow(log []byte) string {
	var demands []demand
	for _, line := range utilisationLine.FindAllSubmatch(log, -1) {
		used, _ := strconv.ParseFloat(string(line[2]), 64)
		available, _ := strconv.ParseFloat(string(line[3]), 64)
		demands = append(demands, demand{string(line[1]), used, available})
	}
	return overflow(demands...)
}
