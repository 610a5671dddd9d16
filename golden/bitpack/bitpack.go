// Package bitpack converts between bytes and fields of a fixed width, low bit first, as all three
// families do. Widths go up to 14 bits, and fields come in multiples of four.
package bitpack

import (
	"encoding/binary"
	"slices"
)

// Bytes is the packed length of count fields.
func Bytes(count, width int) int { return (count*width + 7) / 8 }

// Append packs the low width bits of each field onto data. Spare bits of the last byte are zero.
func Append(data []byte, fields []uint16, width int) []byte {
	data = slices.Grow(data, Bytes(len(fields), width))
	w := uint(width) & 15
	mask := uint64(1)<<w - 1
	var pending uint64
	var held uint // bits in pending, below 64
	for ; len(fields) >= 4; fields = fields[4:] {
		four := uint64(fields[0])&mask | uint64(fields[1])&mask<<w |
			uint64(fields[2])&mask<<(2*w) | uint64(fields[3])&mask<<(3*w)
		pending |= four << (held & 63)
		if held += 4 * w; held >= 64 {
			data = binary.LittleEndian.AppendUint64(data, pending)
			held -= 64
			pending = four >> ((4*w - held) & 63)
		}
	}
	for range (held + 7) / 8 {
		data = append(data, byte(pending))
		pending >>= 8
	}
	return data
}

// Unpack fills fields from the start of data, and returns the bytes after them.
func Unpack(fields []uint16, data []byte, width int) (rest []byte) {
	rest = data[Bytes(len(fields), width):]
	w := uint(width) & 15
	mask := uint16(1)<<w - 1
	for bit := uint(0); len(fields) >= 4; fields, bit = fields[4:], bit+4*w {
		four := Word(data, bit)
		fields[0], fields[1] = uint16(four)&mask, uint16(four>>w)&mask
		fields[2], fields[3] = uint16(four>>(2*w))&mask, uint16(four>>(3*w))&mask
	}
	return rest
}

// Word returns at least 57 bits of data from the given bit on, with zeros past the end.
func Word(data []byte, bit uint) uint64 {
	if data = data[bit/8:]; len(data) < 8 {
		var padded [8]byte
		copy(padded[:], data)
		data = padded[:]
	}
	return binary.LittleEndian.Uint64(data) >> (bit % 8)
}

// Binomial samples the centred binomial distribution, modulo q: each coefficient is the number of
// ones among eta bits, less the number among the next eta, for eta up to 5. It returns the unused bytes.
func Binomial(coefficients []uint16, data []byte, eta, q int) (rest []byte) {
	const lanes = 0x0001_0001_0001_0001 // four coefficients at a time, 16 bits apart
	rest = data[Bytes(len(coefficients), 2*eta):]
	w := uint(2*eta) & 15
	mask := uint64(1)<<w - 1
	// Inverting the second half counts its zeros, which are eta less its ones.
	secondHalf := mask >> eta << eta * lanes
	for c, bit := coefficients, uint(0); len(c) >= 4; c, bit = c[4:], bit+4*w {
		x := Word(data, bit)
		x = (x&mask | x>>w&mask<<16 | x>>(2*w)&mask<<32 | x>>(3*w)&mask<<48) ^ secondHalf
		x -= x >> 1 & (0x5555 * lanes)
		x = x&(0x3333*lanes) + x>>2&(0x3333*lanes)
		x = (x + x>>4 + x>>8) & (0xf * lanes) // each lane's number of ones
		x += uint64(q-eta) * lanes
		atLeastQ := (x + uint64(1<<15-q)*lanes) >> 15 & lanes
		x -= atLeastQ * uint64(q)
		c[0], c[1], c[2], c[3] = uint16(x), uint16(x>>16), uint16(x>>32), uint16(x>>48)
	}
	return rest
}
