package kyberntt_test

import (
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/job/jobtest"
)

// The ranges that kyber_butterfly states.
const (
	q          = 3329
	radix      = 1 << 14
	lazyMax    = 4095
	shortMax   = 1792
	productMax = 2120
)

// A butterfly is one beat for testdata/butterfly_stream.sv.
type butterfly struct{ u, v, w, clear, negate int }

// butterflyFor pairs v and w with a u that takes every value as v does, in another order for each w.
func butterflyFor(v, w int) butterfly {
	u := (v+lazyMax+3*(w+shortMax))%(2*lazyMax+1) - lazyMax
	return butterfly{u: u, v: v, w: w, clear: v >> 1 & v >> 2 & 1, negate: (v ^ w) & 1}
}

func (b butterfly) appendBeat(data []byte) []byte {
	for _, field := range [...]int{b.u, b.v, b.w, b.negate<<1 | b.clear} {
		data = binary.LittleEndian.AppendUint16(data, uint16(field))
	}
	return data
}

func (b butterfly) check(beat []byte) error {
	field := func(i int) int { return int(int16(binary.LittleEndian.Uint16(beat[2*i:]))) }
	sum, difference, product, short := field(0), field(1), field(2), field(3)
	addend := short * (1 - b.clear)
	t := (sum - addend) * (1 - 2*b.negate)
	switch {
	case (short-b.u)%q != 0 || max(short, -short) > shortMax:
		return fmt.Errorf("%+v: u is shortened to %d", b, short)
	case sum+difference != 2*addend || (t*radix-b.v*b.w)%q != 0 || max(t, -t) > productMax:
		return fmt.Errorf("%+v: the sum is %d and the difference %d", b, sum, difference)
	case product != (t+q)%q:
		return fmt.Errorf("%+v: the product is %d, not %d", b, product, (t+q)%q)
	}
	return nil
}

// Random polynomials seldom reach the ends of the lazy ranges, so this tries all 29 million products.
func TestButterflyOnEveryProduct(t *testing.T) {
	device := jobtest.Bench(t, driver.Conditions{}, "kyber_pkg.sv", "kyber_booth_rows.sv", "kyber_mont_mul.sv",
		"kyber_shorten.sv", "kyber_butterfly.sv", "../common/delay_line.sv", "testdata/butterfly_stream.sv")

	const beatBytes, requestBytes = 8, 8 * (2*lazyMax + 1)
	requests := func(yield func(driver.Request) bool) {
		for w := -shortMax; w <= shortMax; w++ {
			data := make([]byte, 0, requestBytes)
			for v := -lazyMax; v <= lazyMax; v++ {
				data = butterflyFor(v, w).appendBeat(data)
			}
			if !yield(driver.Request{Data: data, ResponseBytes: requestBytes}) {
				return
			}
		}
	}
	w := -shortMax
	err := device.Stream(t.Context(), driver.BackToBack, requests, func(r driver.Response) error {
		for v := -lazyMax; v <= lazyMax; v++ {
			if err := butterflyFor(v, w).check(r.Data[(v+lazyMax)*beatBytes:]); err != nil {
				return err
			}
		}
		w++
		return nil
	})
	if err != nil || w != shortMax+1 {
		t.Errorf("stopped at w = %d: %v", w, err)
	}
}
