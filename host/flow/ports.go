package flow

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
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

// ports are those of a top module. The clock is empty if no input looks like one.
type ports struct {
	clock string
	data  []port
}

// A core's clock is aclk; a kernel's goes by other names.
var clockName = regexp.MustCompile(`(?i)^(\w_?|sys_?|ap_)?cl(oc)?k(_in?)?$`)

func readPorts(dir, top string) (ports, error) {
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
		return ports{}, fmt.Errorf("cannot read the design's ports (%w): delete %s", err, dir)
	}
	var found ports
	listed := netlist.Modules[top].Ports
	_, isCore := listed["aclk"]
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		p := port{name, listed[name].Direction == "input", len(listed[name].Bits)}
		if name == "aclk" || !isCore && found.clock == "" && p.input && p.width == 1 && clockName.MatchString(name) {
			found.clock = name
		} else {
			found.data = append(found.data, p)
		}
	}
	return found, nil
}

const noClockPort = "no input is named aclk or clk"
