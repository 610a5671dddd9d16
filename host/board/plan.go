package board

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/frame"
	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/manifest"
)

const (
	fewestCyclesPerBit = 4
	mostBufferBits     = 15
	// An iCE40 UltraPlus has four large single-port RAMs of 2^14 words of 16 bits.
	largeRAMBits, largeRAMWidth = 14, 64
)

// A Plan is all that decides a bitstream: one build of a core, in a shell, on a board.
type Plan struct {
	ID           string         `json:"id"` // digests the rest, and the shell's sources
	Board        Board          `json:"board"`
	Clock        Clock          `json:"clock"`
	Baud         int            `json:"baud,omitempty"`
	Width        int            `json:"width"`
	RequestBits  int            `json:"request_bits"` // the buffer holds 2^RequestBits beats
	ResponseBits int            `json:"response_bits"`
	Core         manifest.Build `json:"core"`
}

// Settings are a user's choices. Zero stands for the board's own clock, and the default rate.
type Settings struct {
	ClockMHz float64
	Baud     int
}

// NewPlan sizes the shell for a core whose streams have that width.
func NewPlan(core manifest.Build, width int, board Board, settings Settings) (Plan, error) {
	p := Plan{Board: board, Width: width, Core: core}
	var err error
	if p.Clock, err = board.Clock(settings.ClockMHz); err != nil {
		return p, err
	}
	if err := p.setBaud(settings.Baud); err != nil {
		return p, err
	}
	if err := p.sizeBuffers(); err != nil {
		return p, err
	}
	// The sources hold every setting; the rest tells how the host must talk to the core.
	sources, err := p.assemble(core.Synth, false)
	p.ID = cache.Key(sources, board, core.Encodings)[:16]
	return p, err
}

func (p *Plan) setBaud(baud int) error {
	if p.Board.Link != driver.LinkUART {
		if baud != 0 {
			return fmt.Errorf("the link of %s is %s, which has no baud rate: leave it out", p.Board.Name, p.Board.Link)
		}
		return nil
	}
	p.Baud = cmp.Or(baud, uart.DefaultBaud)
	if most := p.Clock.Hz / fewestCyclesPerBit; p.Baud > most {
		return fmt.Errorf("a clock of %v MHz allows at most %d baud: lower --baud, or raise --clock", p.Clock.MHz(), most)
	}
	return uart.CheckBaud(p.Baud)
}

// sizeBuffers makes room for the largest request and response, and for more if the board has it.
func (p *Plan) sizeBuffers() error {
	ops, err := p.ops()
	if err != nil {
		return err
	}
	beats := func(fields []golden.Field) int { return driver.Beats(golden.Lengths(fields), p.Width) }
	spare := min(p.Board.BufferBytes/(p.Width/8), 1<<mostBufferBits)
	request, response := spare, spare/2
	for _, op := range ops {
		request, response = max(request, beats(op.Operands)), max(response, beats(op.Results)+1)
		if op.IsKEM() { // `verify` sends it a beat too many
			request = max(request, beats(op.Operands)+1)
		}
	}
	p.RequestBits, p.ResponseBits = bits.Len(uint(max(2, request)-1)), bits.Len(uint(max(2, response)-1))
	// Synthesis takes the large RAMs for a buffer that fills them, which frees block RAM.
	if p.usesLargeRAM() {
		p.RequestBits = largeRAMBits
		if 2*p.Width <= largeRAMWidth {
			p.ResponseBits = largeRAMBits
		}
	}
	return nil
}

func (p Plan) usesLargeRAM() bool {
	return strings.HasSuffix(p.Board.Device, "up5k") && p.Width <= largeRAMWidth
}

func (p Plan) ops() ([]*golden.Op, error) {
	scheme, err := golden.SchemeByName(p.Core.Scheme)
	if err != nil {
		return nil, err
	}
	ops := make([]*golden.Op, len(p.Core.Ops))
	for i, name := range p.Core.Ops {
		if ops[i], err = scheme.Op(name); err != nil {
			return nil, err
		}
	}
	return ops, nil
}

// identity is the text that the shell answers a reset with.
func (p Plan) identity(simulated bool) (string, error) {
	ops, err := p.ops()
	if err != nil {
		return "", err
	}
	id := frame.Identity{BuildID: p.ID, ParamsHash: paramsHash(p.Core), Board: driver.Board{
		Name: p.Board.Name, Simulated: simulated,
		Core: p.Core.Core, Preset: p.Core.Preset, Scheme: p.Core.Scheme, SourceHash: p.Core.SourceHash,
	}}
	for _, op := range ops {
		id.Ops = append(id.Ops, op.Code)
	}
	text := id.Text()
	if len(text) > frame.MaxTextBytes {
		return "", fmt.Errorf("the names of core, preset and board take %d bytes more than the shell holds: shorten them", len(text)-frame.MaxTextBytes)
	}
	return text, nil
}

func paramsHash(core manifest.Build) string { return cache.Key(core.Params.String())[:8] }

// Target is what --target takes for this board, once it is on the given port.
func (p Plan) Target(port string) string {
	if p.Baud != 0 && p.Baud != uart.DefaultBaud {
		port = fmt.Sprint(port, "@", p.Baud)
	}
	return p.Board.Link + ":" + port
}
