package flow

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pqbench/pqbench/host/yosys"
)

const (
	// DefaultLiberty is where Debian's qflow-tech-osu018 puts the OSU 180 nm library.
	DefaultLiberty  = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"
	maxLibertyBytes = 512 << 20
)

// A library is a Liberty file, with what the flow itself has to know of it.
type library struct {
	name      string
	text      []byte
	areas     map[string]float64 // by cell
	nand2Area float64            // of the smallest, which is one gate equivalent
	buffer    string             // the smallest, which stands for whatever drives a block of logic
}

var (
	libertyComment = regexp.MustCompile(`/\*(?s:.*?)\*/`)
	libraryName    = regexp.MustCompile(`\blibrary\s*\(\s*"?([^\s")]+)`)
	cellStart      = regexp.MustCompile(`\bcell\s*\(\s*"?`)
	cellName       = regexp.MustCompile(`^\w+`)
	cellArea       = regexp.MustCompile(`\barea\s*:\s*"?([\d.eE+-]+)`)
	cellFunction   = regexp.MustCompile(`\bfunction\s*:\s*"([^"]*)"`)
	cellUnsuited   = regexp.MustCompile(`\bdont_use\s*:\s*"?true|\bthree_state\b|\b(ff|latch|statetable)\s*\(|\bis_(level_shifter|isolation_cell)\b`)
	pinName        = regexp.MustCompile(`\w+`)

	// These match a function once its pins are all x and its spaces are gone.
	bufferFunction = regexp.MustCompile(`^\(*x\)*$`)
	nand2Function  = regexp.MustCompile(`^\(*(!\(x[*&]?x\)|\(x[*&]?x\)'|(!x|x')\)?[|+]\(?(!x|x'))\)*$`)
)

func readLibrary(path string) (library, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxLibertyBytes {
		return library{}, fmt.Errorf("%s is larger than %d MiB: give the library of one corner", path, maxLibertyBytes>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return library{}, fmt.Errorf("no cell library (%w): name a Liberty file with --liberty, or run `pqbench setup --with asic`", err)
	}
	lib, err := parseLibrary(text)
	if err != nil {
		return lib, fmt.Errorf("%s: %w", path, err)
	}
	return lib, nil
}

func parseLibrary(text []byte) (library, error) {
	lib := library{text: []byte(strings.TrimPrefix(string(text), "\uFEFF"))}
	parts := cellStart.Split(libertyComment.ReplaceAllString(string(text), " "), -1)
	name := libraryName.FindStringSubmatch(parts[0])
	if name == nil {
		return lib, errors.New("not a Liberty file: give the plain text of a .lib, not a .db or .gz")
	}
	lib.name, lib.areas = name[1], map[string]float64{}
	var bufferArea float64
	for _, cell := range parts[1:] {
		areaText, functions := cellArea.FindStringSubmatch(cell), cellFunction.FindAllStringSubmatch(cell, 2)
		if areaText == nil {
			continue
		}
		area, _ := strconv.ParseFloat(areaText[1], 64)
		lib.areas[cellName.FindString(cell)] = area
		if len(functions) != 1 {
			continue
		}
		function := strings.ReplaceAll(pinName.ReplaceAllString(functions[0][1], "x"), " ", "")
		constant := !strings.ContainsFunc(functions[0][1], func(r rune) bool { return r >= 'A' })
		smallest := func(known float64) bool {
			return area > 0 && (known == 0 || area < known) && !constant && !cellUnsuited.MatchString(cell)
		}
		switch {
		case nand2Function.MatchString(function) && smallest(lib.nand2Area):
			lib.nand2Area = area
		case bufferFunction.MatchString(function) && smallest(bufferArea):
			lib.buffer, bufferArea = cellName.FindString(cell), area
		}
	}
	if lib.nand2Area == 0 || lib.buffer == "" {
		return lib, errors.New("it lacks a buffer or a two-input NAND with an area: give a library of standard cells")
	}
	return lib, nil
}

// area sums the cells' areas, which the JSON of Yosys 0.23 leaves out.
func (l library) area(cells yosys.Cells) (float64, error) {
	if unmapped := cells.Except(func(cell string) bool { _, known := l.areas[cell]; return known }); unmapped != "" {
		return 0, fmt.Errorf("the library has no cell for %s: remove latches, tristates and empty modules from the design", unmapped)
	}
	var area float64
	for _, cell := range slices.Sorted(maps.Keys(cells)) {
		area += float64(cells[cell]) * l.areas[cell]
	}
	return area, nil
}
