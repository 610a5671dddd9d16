package toolchain

import (
	"fmt"
	"slices"
)

// Base is the group of tools that simulation and the xc7 flow need.
const Base = "base"

// A Tool is a program that some feature needs.
type Tool struct {
	Name        string
	Group       string   // what `setup --with` calls it
	Purpose     string   // the feature
	Aside       bool     // it has no part in any measurement
	debian      []string // the packages that provide it
	versionFlag string   // if not --version
	oldest      string   // the oldest version known to work
	pinned      string   // the version that comes from conda-forge
}

// Tools lists every tool that setup can install.
var Tools = []Tool{
	{Name: "verilator", Group: Base, Purpose: "simulation", debian: []string{"verilator", "g++", "make"}, oldest: "5.006", pinned: "5.052"},
	{Name: "yosys", Group: Base, Purpose: "synthesis", debian: []string{"yosys"}, versionFlag: "-V", oldest: "0.23", pinned: "0.69"},
	{Name: "ghdl", Group: "vhdl", Purpose: "VHDL sources", debian: []string{"ghdl"}},
	{Name: "iverilog", Group: "icarus", Purpose: "exported testbenches", Aside: true, debian: []string{"iverilog"}, versionFlag: "-V"},
	{Name: "nextpnr-ice40", Group: "ice40", Purpose: "iCE40 flow and boards", debian: []string{"nextpnr-ice40", "fpga-icestorm"}},
	{Name: "nextpnr-ecp5", Group: "ecp5", Purpose: "ECP5 flow and boards", debian: []string{"nextpnr-ecp5", "fpga-trellis"}},
	{Name: "sta", Group: "asic", Purpose: "ASIC flow", debian: []string{"opensta", "qflow-tech-osu018"}, versionFlag: "-version"},
	{Name: "openFPGALoader", Group: "flash", Purpose: "loading a board", Aside: true, debian: []string{"openfpgaloader"}, versionFlag: "--Version"},
}

// pinnedPackages bring their own C++ compiler and make.
func pinnedPackages() []string {
	var packages []string
	for _, tool := range Tools {
		if tool.pinned != "" {
			packages = append(packages, tool.Name+"="+tool.pinned)
		}
	}
	return packages
}

// Groups lists the optional groups of tools.
func Groups() []string {
	var groups []string
	for _, tool := range Tools {
		if tool.Group != Base {
			groups = append(groups, tool.Group)
		}
	}
	return groups
}

func lookup(name string) (Tool, bool) {
	i := slices.IndexFunc(Tools, func(tool Tool) bool { return tool.Name == name })
	if i < 0 {
		return Tool{}, false
	}
	return Tools[i], true
}

func remedy(name string) string {
	switch tool, ok := lookup(name); {
	case !ok:
		return "install it and put it on PATH"
	case tool.Group == Base:
		return "run `pqbench setup`"
	default:
		return fmt.Sprintf("run `pqbench setup --with %s`", tool.Group)
	}
}
