package vectors

import (
	"crypto/sha3"
	"slices"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/bitpack"
	"github.com/pqbench/pqbench/golden/kyber"
)

const (
	blockBytes = 168 // of SHAKE128
	// Three blocks hold this many candidates, and are enough for 99% of a matrix's entries.
	threeBlocks = 3 * 8 * blockBytes / keyBits
)

// unluckySeeds searches for keys whose matrices are hard on a rejection sampler. The entries lie on
// the diagonal, and so come first or last also in the transpose.
func unluckySeeds(e exchange, op *golden.Op) (corners []Vector) {
	kem, last := kyber.KEM{Params: e.scheme.KyberParams}, e.scheme.Rank-1
	for _, c := range []struct {
		label              string
		entry, least, most int
	}{
		{"the matrix's first entry ends with its third block", 0, threeBlocks, threeBlocks},
		{"the matrix's last entry needs one value of a fourth block", last, threeBlocks + 1, threeBlocks + 1},
		{"the matrix's first entry needs ten or more of a fourth block", 0, threeBlocks + 10, 2 * threeBlocks},
	} {
		for try := uint32(0); ; try++ {
			seed := numbered(e.seed, try)
			rho, _ := kem.Seeds(seed[:len(seed)/2])
			if n := candidates(rho, c.entry); n >= c.least && n <= c.most {
				corners = append(corners, newExchange(e.scheme, seed, e.random).vector(c.label, op))
				break
			}
		}
	}
	return corners
}

// candidates counts the 12-bit values that the sampler reads for an entry on the diagonal.
func candidates(rho []byte, entry int) (read int) {
	xof := sha3.NewSHAKE128()
	_, _ = xof.Write(slices.Concat(rho, []byte{byte(entry), byte(entry)}))
	var block [blockBytes]byte
	var values [threeBlocks / 3]uint16
	for accepted := 0; accepted < kyber.N; read++ {
		if read%len(values) == 0 {
			_, _ = xof.Read(block[:])
			bitpack.Unpack(values[:], block[:], keyBits)
		}
		if values[read%len(values)] < kyber.Q {
			accepted++
		}
	}
	return read
}
