package measure

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/vectors"
)

// ErrWrong marks a response that is not the golden model's.
var ErrWrong = errors.New("wrong answer")

// ErrPadding marks right results whose last beat is not filled with zeros. It wraps ErrWrong.
var ErrPadding = fmt.Errorf("%w: the padding is not zero", ErrWrong)

// The statuses of a response.
const (
	statusSuccess = 0
	statusRefused = 1
)

// Judge compares a response with the right one, and returns nil or a *Fault.
func (s Subject) Judge(v vectors.Vector, response driver.Response) error {
	got, cause := s.judge(v, response)
	if cause == nil {
		return nil
	}
	return &Fault{Vector: v, Got: got, Data: response.Data, Latency: response.Latency(), Cause: cause}
}

func (s Subject) judge(v vectors.Vector, response driver.Response) ([][]byte, error) {
	width := s.Device.Info().Width
	beats := len(response.Data) * 8 / width
	if v.Refused {
		if response.Status != statusRefused || beats != 1 {
			return nil, fmt.Errorf("%w: this input must be refused with status 1 and one beat of zeros, not status %d and %d beats", ErrWrong, response.Status, beats)
		}
		if !allZero(response.Data) {
			return nil, fmt.Errorf("%w: the beat of a refusal must be zeros, not %x", ErrWrong, response.Data)
		}
		return nil, nil
	}
	if response.Status != statusSuccess {
		return nil, fmt.Errorf("%w: the status in m_axis_tuser is %d, not 0", ErrWrong, response.Status)
	}
	raw, whole := driver.Unpack(response.Data, golden.Lengths(v.Op.Results), width)
	if !whole {
		return nil, fmt.Errorf("%w: the response has %d beats, not %d", ErrWrong, beats, s.Request(v).ResponseBytes*8/width)
	}
	got := s.Encodings[v.Op.Name].Decode(s.Scheme, v.Op, raw)
	for i, field := range v.Op.Results {
		if !bytes.Equal(got[i], v.Want[i]) {
			return got, difference(field, got[i], v.Want[i])
		}
	}
	rest := response.Data
	for _, field := range v.Op.Results {
		padded := driver.Padded(field.Bytes, width)
		if !allZero(rest[field.Bytes:padded]) {
			return got, fmt.Errorf("%w after %s", ErrPadding, field.Name)
		}
		rest = rest[padded:]
	}
	return got, nil
}

func difference(field golden.Field, got, want []byte) error {
	if field.Poly {
		first, count := differences(golden.Decode(got), golden.Decode(want))
		return fmt.Errorf("%w: coefficient %d of %s is %d, not %d (%d of %d differ)",
			ErrWrong, first, field.Name, golden.Decode(got)[first], golden.Decode(want)[first], count, len(want)/2)
	}
	for part, right := range field.Split(want) {
		if first, count := differences(got, right); count > 0 {
			return fmt.Errorf("%w: byte %d of %s is 0x%02x, not 0x%02x (%d of %d differ)",
				ErrWrong, first, field.Title(part), got[first], right[first], count, len(right))
		}
		got = got[len(right):]
	}
	return nil
}

func differences[T comparable](got, want []T) (first, count int) {
	for i := range slices.Backward(want) {
		if got[i] != want[i] {
			first = i
			count++
		}
	}
	return first, count
}

func allZero(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}
