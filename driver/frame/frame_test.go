package frame

import (
	"bytes"
	"encoding/hex"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pqbench/pqbench/driver"
)

var (
	anyByte  = rapid.OneOf(rapid.Byte(), rapid.SampledFrom([]byte{Flag, escape}))
	anyFrame = rapid.Custom(func(t *rapid.T) Frame {
		return Frame{
			Kind: Kind(anyByte.Draw(t, "kind")), Sequence: anyByte.Draw(t, "sequence"), Code: anyByte.Draw(t, "code"),
			Beats: rapid.Uint16().Draw(t, "beats"), Body: rapid.SliceOfN(anyByte, 1, 40).Draw(t, "body"),
		}
	})
)

func intactFrames(wire []byte, pieceBytes int) (frames []Frame) {
	var decoder Decoder
	for piece := range slices.Chunk(wire, pieceBytes) {
		for f, intact := range decoder.Frames(piece) {
			if intact {
				frames = append(frames, f)
			}
		}
	}
	return frames
}

func fromHex(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

// The example of docs/protocol.md.
func TestRequestOnTheWire(t *testing.T) {
	got := Frame{Kind: Run, Sequence: 8, Code: 1, Beats: 1, Body: []byte{0x01, 0x00, 0x7e, 0x0c}}.Append(nil)
	if want := fromHex("7e 02 08 01 01 00 01 00 7d 5e 0c ba 80 87 76 7e"); !bytes.Equal(got, want) {
		t.Errorf("got % x, want % x", got, want)
	}
}

func TestFramesSurviveNoiseAndAnyPieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frames := rapid.SliceOfN(anyFrame, 1, 5).Draw(t, "frames")
		var wire []byte
		for _, f := range frames {
			wire = f.Append(append(wire, rapid.SliceOf(anyByte).Draw(t, "noise")...))
		}
		if got := intactFrames(wire, rapid.IntRange(1, 100).Draw(t, "piece")); !reflect.DeepEqual(got, frames) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestAFaultCostsAtMostItsOwnFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, second := anyFrame.Draw(t, "first"), anyFrame.Draw(t, "second")
		wire := first.Append(nil)
		at := rapid.IntRange(0, len(wire)-1).Draw(t, "at")
		wire = slices.Replace(wire, at, at+rapid.IntRange(0, 1).Draw(t, "lost"), rapid.SliceOfN(anyByte, 0, 2).Draw(t, "extra")...)
		got := intactFrames(second.Append(wire), 64)
		if !reflect.DeepEqual(got, []Frame{second}) && !reflect.DeepEqual(got, []Frame{first, second}) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestEndlessNoiseIsNotKept(t *testing.T) {
	var decoder Decoder
	for range decoder.Frames(make([]byte, 2*MaxBytes+10)) {
	}
	if len(decoder.plain) > 10 {
		t.Errorf("%d bytes are held", len(decoder.plain))
	}
}

func TestIdentityKeepsAnyName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := Identity{
			Board: driver.Board{
				Name: "b", Simulated: rapid.Bool().Draw(t, "simulated"), Core: rapid.String().Draw(t, "core"),
				Scheme: "saber", Ops: []uint8{1, 17}, ClockHz: 12_000_000, SourceHash: "ab",
			},
			BuildID: "cd", ParamsHash: "ef", Width: 32, RequestBeats: 1 << 14, ResponseBeats: 1 << 9, Slots: 16,
		}
		if strings.ContainsAny(want.Text(), "\"\\\n`") {
			t.Fatalf("%s would end a Verilog string", want.Text())
		}
		got, err := ParseIdentity(append(fromHex("01 02 0e 09 10 001bb700"), want.Text()...))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
	if _, err := ParseIdentity([]byte{2}); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer shell gives %v", err)
	}
}

func TestResultOfTwoRequests(t *testing.T) {
	// The second request is loaded in the cycle that ends the first response; then the counter wraps.
	body := fromHex("aaaa bbbb cccc" + "04000020 09000040 0a0000a0 0200 00" + "020000c0 0300 01")
	got, err := Frame{Beats: 3, Body: body}.Responses(2, 16)
	want := []driver.Response{
		{Data: fromHex("aaaabbbb"), Offered: 1, Loaded: 4, FirstOut: 9, LastOut: 10},
		{Status: 1, Data: fromHex("cccc"), Offered: 5, Loaded: 10, FirstOut: 1<<29 + 2, LastOut: 1<<29 + 2},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := (Frame{Beats: 3, Body: body}).Responses(1, 16); !errors.Is(err, driver.ErrProtocol) {
		t.Errorf("a response too many gives %v", err)
	}
}

func FuzzBodies(f *testing.F) {
	f.Add(fromHex("aaaa 01000020 020000c0 0100 00"), uint16(1), uint8(1))
	f.Add(fromHex("01 02 0e 09 10 001bb700"), uint16(0), uint8(2))
	f.Fuzz(func(t *testing.T, body []byte, beats uint16, count uint8) {
		if id, err := ParseIdentity(body); err == nil && (id.Width < 16 || id.Slots < 1) {
			t.Errorf("accepted %+v", id)
		}
		if responses, err := (Frame{Beats: beats, Body: body}).Responses(int(count), 16); err == nil && len(responses) != int(count) {
			t.Errorf("%d responses to %d requests", len(responses), count)
		}
	})
}

// Whatever bytes come first, and however they are cut, the frame behind them arrives.
func FuzzDecoder(f *testing.F) {
	sound := Frame{Kind: Result, Sequence: Flag, Code: escape, Beats: 2, Body: []byte{escape, Flag, 0, 0xff}}
	f.Add(sound.Append(nil), uint8(3))
	f.Add([]byte{Flag, escape}, uint8(0))
	f.Add(sound.Append(nil)[:9], uint8(200))
	f.Fuzz(func(t *testing.T, noise []byte, piece uint8) {
		wire := sound.Append(noise[:len(noise):len(noise)])
		got := intactFrames(wire, 1+int(piece))
		if len(got) == 0 || !reflect.DeepEqual(got[len(got)-1], sound) || !reflect.DeepEqual(got, intactFrames(wire, len(wire))) {
			t.Errorf("got %+v", got)
		}
	})
}
