package frame

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"

	"github.com/pqbench/pqbench/driver"
)

// Version is the version of the protocol that this package speaks.
const Version = 1

const factBytes = 9

// MaxTextBytes is the room for Identity.Text in the shell.
const MaxTextBytes = 511 - factBytes

// An Identity is what a shell says of itself.
type Identity struct {
	driver.Board
	BuildID       string // the same for every bitstream built from the same inputs
	ParamsHash    string // digests the core's parameters, which its SourceHash leaves out
	Width         int
	RequestBeats  int // the size of each buffer
	ResponseBeats int
	Slots         int // how many requests it holds at most
}

// Text gives the part of the identity that the shell takes as a string; it derives the rest from
// its other parameters. The text is safe between the quotes of a Verilog string.
func (id Identity) Text() string {
	values := url.Values{
		"board": {id.Name}, "core": {id.Core}, "preset": {id.Preset}, "scheme": {id.Scheme},
		"ops": {hex.EncodeToString(id.Ops)}, "source": {id.SourceHash}, "params": {id.ParamsHash}, "build": {id.BuildID},
	}
	if id.Simulated {
		values.Set("simulated", "1")
	}
	return values.Encode()
}

// ParseIdentity reads the body of an Identify frame.
func ParseIdentity(body []byte) (Identity, error) {
	if len(body) > 0 && body[0] != Version {
		return Identity{}, fmt.Errorf("the board speaks version %d of the protocol, and this pqbench version %d: build its bitstream again", body[0], Version)
	}
	malformed := errors.New("the board's identity is malformed: build its bitstream again")
	if len(body) < factBytes {
		return Identity{}, malformed
	}
	laneBits, requestBits, responseBits, slots := body[1], body[2], body[3], int(body[4])
	clock := int(binary.LittleEndian.Uint32(body[5:]))
	values, textErr := url.ParseQuery(string(body[factBytes:]))
	ops, opsErr := hex.DecodeString(values.Get("ops"))
	if textErr != nil || opsErr != nil || laneBits < 1 || laneBits > 6 || max(requestBits, responseBits) > 15 || slots < 1 || slots > 128 || clock <= 0 {
		return Identity{}, malformed
	}
	return Identity{
		Board: driver.Board{
			Name: values.Get("board"), Simulated: values.Has("simulated"),
			Core: values.Get("core"), Preset: values.Get("preset"), Scheme: values.Get("scheme"),
			Ops: ops, ClockHz: clock, SourceHash: values.Get("source"),
		},
		BuildID: values.Get("build"), ParamsHash: values.Get("params"),
		Width: 8 << laneBits, RequestBeats: 1 << requestBits, ResponseBeats: 1 << responseBits, Slots: slots,
	}, nil
}
