package ntru

import "github.com/pqbench/pqbench/golden/bitpack"

// Only the first N − 1 coefficients of a polynomial are stored.

const digitsPerByte = 5

// TernaryBytes is the length of a packed ternary polynomial.
func (r Rq) TernaryBytes() int { return (r.N - 1 + digitsPerByte - 1) / digitsPerByte }

func (r Rq) wideBytes() int { return bitpack.Bytes(r.N-1, r.bits()) }

// appendTernary packs five base-3 digits into each byte.
func (r Rq) appendTernary(data []byte, p Poly) []byte {
	var padded [maxN + digitsPerByte]uint16
	copy(padded[:], p[:r.N-1])
	for i := range r.TernaryBytes() {
		c := (*[digitsPerByte]uint16)(padded[digitsPerByte*i:])
		data = append(data, byte(digit(c[0])+3*digit(c[1])+9*digit(c[2])+27*digit(c[3])+81*digit(c[4])))
	}
	return data
}

func (r Rq) unpackTernary(data []byte) (p Poly, rest []byte) {
	p = make(Poly, r.N+digitsPerByte)
	for i, b := range data[:r.TernaryBytes()] {
		for j := range digitsPerByte {
			p[digitsPerByte*i+j], b = r.fromDigit(uint16(b%3)), b/3
		}
	}
	p[r.N-1] = 0
	return p[:r.N], data[r.TernaryBytes():]
}

func (r Rq) appendWide(data []byte, p Poly) []byte { return bitpack.Append(data, p[:r.N-1], r.bits()) }

// unpackSq reads an element of S_q, whose last coefficient is zero.
func (r Rq) unpackSq(data []byte) (p Poly, rest []byte) {
	p = make(Poly, r.N)
	return p, bitpack.Unpack(p[:r.N-1], data, r.bits())
}

// UnpackRq reads an element of R_q whose coefficients sum to zero.
func (r Rq) UnpackRq(data []byte) Poly {
	p, _ := r.unpackSq(data)
	var sum uint16
	for _, c := range p {
		sum += c
	}
	p[r.N-1] = -sum & r.mask()
	return p
}

// PackRq packs that one of the elements p + c·Φ of R_q whose coefficients sum to zero.
func (r Rq) PackRq(p Poly) []byte {
	var sum, c uint16
	for _, coefficient := range p {
		sum += coefficient
	}
	for (sum+c*uint16(r.N))&r.mask() != 0 {
		c++
	}
	shifted := make(Poly, r.N)
	for i := range p {
		shifted[i] = p[i] + c
	}
	return r.appendWide(nil, shifted)
}

// spareBits returns the bits of a packed polynomial's last byte that hold no coefficient.
func (r Rq) spareBits(data []byte) byte {
	return data[len(data)-1] >> (8 - (8*len(data) - (r.N-1)*r.bits()))
}
