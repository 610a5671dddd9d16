// Package frame encodes and decodes the frames that the host and a board's shell exchange.
// docs/protocol.md specifies them.
package frame

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
)

// Flag opens and closes every frame. Any number of them may stand between frames.
const Flag = 0x7e

const (
	escape     = 0x7d
	escapeMask = 0x20

	headerBytes = 5
	crcBytes    = 4
	// MaxBytes bounds a frame: the largest buffer of the widest core, with room for the rest.
	MaxBytes = 1<<15*64 + 1024
)

// Kind tells what a frame means.
type Kind uint8

// The host's frames.
const (
	Reset Kind = 0x01 // reset the core, drop every request, and send the identity
	Run   Kind = 0x02 // a request, which ends a run
	Hold  Kind = 0x03 // a request that waits for the next, which follows it back to back
)

// The board's frames.
const (
	Identify Kind = 0x80
	Result   Kind = 0x81 // the responses of one run, and their cycles
	Busy     Kind = 0x82 // the core is still running
	Reject   Kind = 0x83 // a frame was damaged or out of turn
)

// The bits of Code in the board's frames, Busy aside.
const (
	Greeted = 1 << iota // the board has seen a Reset since it was powered on
	Stray               // the core sent a beat that nothing had asked for
)

// A Busy frame's Code counts the ticks of the run in its other bits.
const (
	Moved      = 1 << 7 // the core has moved a beat since the last Busy frame
	TickCycles = 1 << 16
)

// A Frame is a header and a body.
type Frame struct {
	Kind     Kind
	Sequence uint8
	Code     uint8  // the operation of a request
	Beats    uint16 // how many beats of data begin the body
	Body     []byte
}

// Append adds the frame to wire as it is sent.
func (f Frame) Append(wire []byte) []byte {
	header := binary.LittleEndian.AppendUint16([]byte{byte(f.Kind), f.Sequence, f.Code}, f.Beats)
	crc := crc32.Update(crc32.ChecksumIEEE(header), crc32.IEEETable, f.Body)
	wire = append(wire, Flag)
	for _, part := range [][]byte{header, f.Body, binary.LittleEndian.AppendUint32(nil, crc)} {
		for _, b := range part {
			if b == Flag || b == escape {
				wire, b = append(wire, escape), b^escapeMask
			}
			wire = append(wire, b)
		}
	}
	return append(wire, Flag)
}

// A Decoder finds the frames in bytes that come in pieces of any size.
type Decoder struct {
	plain   []byte
	escaped bool
}

// Frames yields each frame that ends in this piece, and whether it is intact.
// A damaged one is empty. The caller owns the bodies.
func (d *Decoder) Frames(piece []byte) iter.Seq2[Frame, bool] {
	return func(yield func(Frame, bool) bool) {
		for _, b := range piece {
			switch {
			case b == Flag || len(d.plain) == MaxBytes:
				plain := d.plain
				d.plain, d.escaped = nil, false
				if len(plain) > 0 && !yield(parse(plain)) {
					return
				}
			case b == escape:
				d.escaped = true
			case d.escaped:
				d.plain, d.escaped = append(d.plain, b^escapeMask), false
			default:
				d.plain = append(d.plain, b)
			}
		}
	}
}

func parse(plain []byte) (Frame, bool) {
	end := len(plain) - crcBytes
	if end < headerBytes || crc32.ChecksumIEEE(plain[:end]) != binary.LittleEndian.Uint32(plain[end:]) {
		return Frame{}, false
	}
	return Frame{
		Kind: Kind(plain[0]), Sequence: plain[1], Code: plain[2],
		Beats: binary.LittleEndian.Uint16(plain[3:]), Body: plain[headerBytes:end],
	}, true
}
