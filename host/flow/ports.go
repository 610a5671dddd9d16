package flow

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const portsFile = "pqbench_ports.json"

// listPorts discards all but the top module's ports, and writes what readPorts reads.
func listPorts(top string) []string {
	return []string{"blackbox " + top, fmt.Sprintf("delete =* =%s %%d", top), "write_json " + portsFile}
}

type port struct {
	name  string
	input bool
	width int
}

// readPorts lists all ports but the clock.
func readPorts(dir, top string) ([]port, error) {
	var netlist struct {
		Modules map[string]struct {
			Ports map[string]struct {
				Direction string            `json:"direction"`
				Bits      []json.RawMessage `json:"bits"`
			} `json:"ports"`
		} `json:"modules"`
	}
	text, err := os.ReadFile(filepath.Join(dir, portsFile))
	if err == nil {
		err = json.Unmarshal(text, &netlist)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the design's ports (%w): delete %s", err, dir)
	}
	var ports []port
	listed := netlist.Modules[top].Ports
	delete(listed, "aclk")
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		ports = append(ports, port{name, listed[name].Direction == "input", len(listed[name].Bits)})
	}
	return ports, nil
}
