package verilate

import (
	"errors"
	"fmt"
	"math/bits"
	"os"
	"regexp"
	"slices"
	"strconv"
)

// A Port is one port of a top module.
type Port struct {
	Name      string
	Direction string // input, output or inout
	Width     int
}

// Only these lines of the generated header list the ports in every version of Verilator.
var portLine = regexp.MustCompile(`VL_(INOUT|IN|OUT)(?:8|16|64|W)?\(&(\w+),(-?\d+),(-?\d+)`)

func readPorts(header string) ([]Port, error) {
	text, err := os.ReadFile(header)
	if err != nil {
		return nil, err
	}
	directions := map[string]string{"IN": "input", "OUT": "output", "INOUT": "inout"}
	var ports []Port
	for _, match := range portLine.FindAllStringSubmatch(string(text), -1) {
		high, _ := strconv.Atoi(match[3])
		low, _ := strconv.Atoi(match[4])
		ports = append(ports, Port{Name: match[2], Direction: directions[match[1]], Width: max(high-low, low-high) + 1})
	}
	return ports, nil
}

// contractWidth checks the ports against the core contract, and returns the width of a beat.
// Further outputs do no harm; a further input would float.
func contractWidth(ports []Port) (int, error) {
	width := 0
	if data, ok := find(ports, "s_axis_tdata"); ok {
		width = data.Width
	}
	contract := []Port{
		{"aclk", "input", 1}, {"aresetn", "input", 1},
		{"s_axis_tdata", "input", width}, {"s_axis_tvalid", "input", 1}, {"s_axis_tready", "output", 1},
		{"s_axis_tlast", "input", 1}, {"s_axis_tuser", "input", 8},
		{"m_axis_tdata", "output", width}, {"m_axis_tvalid", "output", 1}, {"m_axis_tready", "input", 1},
		{"m_axis_tlast", "output", 1}, {"m_axis_tuser", "output", 8},
	}
	var faults []error
	if width != 0 && (width < 16 || width > 512 || bits.OnesCount(uint(width)) != 1) {
		faults = append(faults, fmt.Errorf("  s_axis_tdata has %d bits: make it a power of two from 16 to 512", width))
	}
	for _, want := range contract {
		switch got, ok := find(ports, want.Name); {
		case !ok:
			faults = append(faults, fmt.Errorf("  %s is missing: add it as an %s", want.Name, want.Direction))
		case got != want && want.Width != 0:
			faults = append(faults, fmt.Errorf("  %s is an %s of %d bits: make it an %s of %d", got.Name, got.Direction, got.Width, want.Direction, want.Width))
		}
	}
	for _, port := range ports {
		if _, ok := find(contract, port.Name); !ok && port.Direction != "output" {
			faults = append(faults, fmt.Errorf("  %s is an %s that nothing would drive: tie it off in a wrapper", port.Name, port.Direction))
		}
	}
	if faults != nil {
		return 0, fmt.Errorf("the top module's ports break the core contract:\n%w", errors.Join(faults...))
	}
	return width, nil
}

func find(ports []Port, name string) (Port, bool) {
	i := slices.IndexFunc(ports, func(p Port) bool { return p.Name == name })
	if i < 0 {
		return Port{}, false
	}
	return ports[i], true
}
