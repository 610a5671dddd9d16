// Package board puts a core in the shell, builds and loads its bitstream, and keeps what is known
// of each build, so that a board's records can be joined to it.
package board

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/hw"
)

// The families of FPGA.
const (
	ICE40 = "ice40"
	ECP5  = "ecp5"
	XC7   = "xc7"
)

// A Board is the content of a board file, whose name is the board's.
type Board struct {
	Name        string  `toml:"-" json:"name"`
	Description string  `toml:"description" json:"-"`
	Link        string  `toml:"link" json:"link"`
	Family      string  `toml:"family" json:"family"`
	Device      string  `toml:"device" json:"device"`
	Package     string  `toml:"package" json:"package,omitempty"`
	ClockMHz    float64 `toml:"clock_mhz" json:"clock_mhz"`
	PLLPad      bool    `toml:"pll_pad" json:"pll_pad,omitempty"`
	IOStandard  string  `toml:"io_standard" json:"io_standard"`
	BufferBytes int     `toml:"buffer_bytes" json:"buffer_bytes"` // for requests; responses get half
	Loader      string  `toml:"loader" json:"loader,omitempty"`   // its name in openFPGALoader
	Pins        Pins    `toml:"pins" json:"pins"`
}

// Pins are as the FPGA sees them.
type Pins struct {
	Clock Pin `toml:"clock" json:"clock"`
	RX    Pin `toml:"rx" json:"rx,omitempty"`
	TX    Pin `toml:"tx" json:"tx,omitempty"`
	Reset Pin `toml:"reset" json:"reset,omitempty"`
}

// A Pin is a ball's name or a lead's number.
type Pin string

// UnmarshalText takes a number as well as a string, in either case.
func (p *Pin) UnmarshalText(text []byte) error {
	*p = Pin(strings.ToUpper(string(text)))
	return nil
}

// ClockHz is the frequency of the board's own clock.
func (b Board) ClockHz() int { return int(math.Round(b.ClockMHz * 1e6)) }

// PeriodNS is the period of the board's own clock.
func (b Board) PeriodNS() float64 { return 1e3 / b.ClockMHz }

// Generic is a board that exists only in simulation. It has room for any core, and as few cycles
// to a bit as the shell allows, since each must be simulated.
func Generic(link string, baud int) Board {
	b := Board{Name: "generic", Link: link, ClockMHz: 125, BufferBytes: 256 << 10}
	if link == driver.LinkUART {
		b.ClockMHz = float64(fewestCyclesPerBit*baud) / 1e6
	}
	return b
}

const (
	extension    = ".toml"
	maxFileBytes = 4 << 10
)

// Builtin lists the boards that ship with pqbench, by name.
func Builtin() ([]Board, error) {
	files, err := fs.Glob(hw.FS, "boards/*"+extension)
	if err != nil {
		return nil, err
	}
	boards := make([]Board, len(files))
	for i, file := range files {
		if boards[i], err = load(hw.FS, file); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return boards, nil
}

// Open finds a built-in board by its name, or reads a board file.
func Open(spec string) (Board, error) {
	if strings.Contains(spec, "/") || strings.EqualFold(filepath.Ext(spec), extension) {
		b, err := load(os.DirFS(filepath.Dir(spec)), filepath.Base(spec))
		if err != nil {
			return b, fmt.Errorf("%s: %w", spec, err)
		}
		return b, nil
	}
	boards, err := Builtin()
	if err != nil {
		return Board{}, err
	}
	var names []string
	for _, b := range boards {
		if golden.SameName(b.Name, spec) {
			return b, nil
		}
		names = append(names, b.Name)
	}
	return Board{}, fmt.Errorf("unknown board %q; choose from %s, or name a board file, as in ./my_board.toml", spec, strings.Join(names, ", "))
}

// pasted undoes the line ends and no-break spaces that TOML does not take.
var pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

func load(files fs.FS, name string) (Board, error) {
	file, err := files.Open(name)
	if err != nil {
		return Board{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return Board{}, err
	}
	if len(text) > maxFileBytes {
		return Board{}, fmt.Errorf("a board file has at most %d bytes", maxFileBytes)
	}
	b := Board{Name: strings.TrimSuffix(path.Base(name), path.Ext(name))}
	meta, err := toml.Decode(pasted.Replace(string(text)), &b)
	if err != nil {
		return b, err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return b, fmt.Errorf("unknown key %s; the keys are description, link, family, device, package, clock_mhz, "+
			"pll_pad, io_standard, buffer_bytes and loader, and under [pins] clock, rx, tx and reset", unknown[0])
	}
	b.Link, b.Family = strings.ToLower(cmp.Or(b.Link, driver.LinkUART)), strings.ToLower(b.Family)
	b.Device, b.IOStandard = strings.ToLower(b.Device), strings.ToUpper(cmp.Or(b.IOStandard, "LVCMOS33"))
	if b.Package = strings.ToLower(b.Package); b.Family == ECP5 { // as each nextpnr spells it
		b.Package = strings.ToUpper(b.Package)
	}
	return b, b.check()
}

// word is all that goes into a constraint file or a tool's script.
var word = regexp.MustCompile(`^\w[\w.:-]*$`)

func (b Board) check() error {
	var faults []error
	need := func(key, value string) {
		if value == "" {
			faults = append(faults, fmt.Errorf("%s is missing", key))
		} else if !word.MatchString(value) {
			faults = append(faults, fmt.Errorf("%s is %q, but may hold only letters, digits and . : _ -", key, value))
		}
	}
	if families := []string{ICE40, ECP5, XC7}; !slices.Contains(families, b.Family) {
		faults = append(faults, fmt.Errorf("family is %q; choose from %s", b.Family, strings.Join(families, ", ")))
	} else if b.Family != XC7 {
		need("package", b.Package)
	}
	need("device", b.Device)
	need("io_standard", b.IOStandard)
	need("loader", cmp.Or(b.Loader, "none"))
	need("pins.clock", string(b.Pins.Clock))
	switch {
	case b.Link == driver.LinkUART:
		need("pins.rx", string(b.Pins.RX))
		need("pins.tx", string(b.Pins.TX))
	case b.Link == driver.LinkXDMA && b.Family == XC7:
		need("pins.reset", string(b.Pins.Reset))
	default:
		faults = append(faults, fmt.Errorf("link is %q; choose uart, or in the family xc7 xdma", b.Link))
	}
	if !(b.ClockMHz >= 1 && b.ClockMHz <= 1000) {
		faults = append(faults, fmt.Errorf("clock_mhz is %v; give the clock in MHz, from 1 to 1000", b.ClockMHz))
	}
	if b.BufferBytes < 0 {
		faults = append(faults, errors.New("buffer_bytes is negative"))
	}
	return errors.Join(faults...)
}
