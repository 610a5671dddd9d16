package frame

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/pqbench/pqbench/driver"
)

// The first word of an event is its cycle, under a bit for each milestone reached in that cycle.
const (
	cycleMask = 1<<29 - 1
	loadedBit = 1 << 29
	firstBit  = 1 << 30
	lastBit   = 1 << 31

	eventBytes     = 4
	lastEventBytes = 7 // with the beats stored so far, and the status
	firstOffered   = 1
)

var errMalformedResult = errors.New("the board's result is malformed: build its bitstream again")

// Responses reads the Result frame of a run of count requests on a core of that width.
// The frame is intact, so beats that fit no request are the core's fault.
func (f Frame) Responses(count, width int) ([]driver.Response, error) {
	beat := width / 8
	if len(f.Body) < int(f.Beats)*beat {
		return nil, errMalformedResult
	}
	data, log := f.Body[:int(f.Beats)*beat], f.Body[int(f.Beats)*beat:]
	unasked := fmt.Errorf("%w: it sent a beat that no request had asked for", driver.ErrProtocol)
	if f.Code&Stray != 0 {
		return nil, unasked
	}
	responses := make([]driver.Response, count)
	var cycle uint64
	offered, loaded, answered, start := uint64(firstOffered), 0, 0, 0
	for len(log) >= eventBytes {
		word := binary.LittleEndian.Uint32(log)
		cycle += (uint64(word) - cycle) & cycleMask // the shell's counter wraps
		if word&loadedBit != 0 && loaded < count {
			responses[loaded].Offered, responses[loaded].Loaded = offered, cycle
			offered, loaded = cycle+1, loaded+1
		}
		if word&(firstBit|lastBit) != 0 && answered == count {
			return nil, unasked
		}
		if word&firstBit != 0 {
			responses[answered].FirstOut = cycle
		}
		if word&lastBit == 0 {
			log = log[eventBytes:]
			continue
		}
		if len(log) < lastEventBytes {
			return nil, errMalformedResult
		}
		end := int(binary.LittleEndian.Uint16(log[eventBytes:])) * beat
		if end < start || end > len(data) {
			return nil, errMalformedResult
		}
		response := &responses[answered]
		response.Data, response.Status, response.LastOut = data[start:end:end], log[lastEventBytes-1], cycle
		answered, start, log = answered+1, end, log[lastEventBytes:]
	}
	if len(log) != 0 || loaded != count || answered != count {
		return nil, errMalformedResult
	}
	for _, response := range responses {
		if response.FirstOut < response.Offered {
			return nil, unasked
		}
	}
	return responses, nil
}
