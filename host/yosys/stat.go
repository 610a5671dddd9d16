package yosys

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Cells counts a design's cells by type.
type Cells map[string]int

// CountCells is the command that writes what ReadCells reads.
const CountCells = "tee -q -o " + statFile + " stat -json"

const statFile = "pqbench_stat.json"

// ReadCells reads what CountCells left in dir.
func ReadCells(dir string) (Cells, error) {
	text, err := os.ReadFile(filepath.Join(dir, statFile))
	if err != nil {
		return nil, err
	}
	var stat struct {
		Design struct {
			Cells Cells `json:"num_cells_by_type"`
		} `json:"design"`
		Modules map[string]struct{} `json:"modules"`
	}
	// Some versions put a heading before the JSON.
	if err := json.Unmarshal(text[max(0, bytes.IndexByte(text, '{')):], &stat); err != nil {
		return nil, fmt.Errorf("cannot read Yosys's count of cells (%w): delete %s", err, dir)
	}
	// An instance of a module that was not flattened is listed beside the cells within it.
	for module := range stat.Modules {
		delete(stat.Design.Cells, strings.TrimPrefix(module, `\`))
	}
	return stat.Design.Cells, nil
}

// WithPrefix counts the cells whose type begins with prefix.
func (c Cells) WithPrefix(prefix string) int {
	total := 0
	for cell, count := range c {
		if strings.HasPrefix(cell, prefix) {
			total += count
		}
	}
	return total
}

// Except lists the types of cell that are not known, as "A, B".
func (c Cells) Except(known func(cell string) bool) string {
	return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(c)), known), ", ")
}

// Weighted sums the cells of the given types, each times its weight.
func (c Cells) Weighted(weights map[string]int) int {
	total := 0
	for cell, weight := range weights {
		total += weight * c[cell]
	}
	return total
}
