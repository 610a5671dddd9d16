// Package kat writes known-answer files in NIST's layout, reads those and ACVP's and Wycheproof's,
// and checks them against any golden.Engine: software, a co-design, or a core with a whole KEM.
package kat

import (
	"bufio"
	"crypto/aes"
	"crypto/cipher"
	"fmt"
	"io"

	"github.com/pqbench/pqbench/golden"
)

const seedBytes = 48

// drbg is the random source of NIST's known answers: CTR_DRBG over AES-256 (SP 800-90A), with no
// derivation function. Its state is the key followed by the counter.
type drbg [seedBytes]byte

func newDRBG(seed []byte) *drbg {
	var d drbg
	state := drbg(seed)
	d.stream().XORKeyStream(state[:], state[:])
	return &state
}

// stream encrypts the counter's successors.
func (d *drbg) stream() cipher.Stream {
	block, _ := aes.NewCipher(d[:32]) // it fails only for a key of another length
	stream := cipher.NewCTR(block, d[32:])
	var current [aes.BlockSize]byte
	stream.XORKeyStream(current[:], current[:])
	return stream
}

// draw joins one request of each length. A request uses whole blocks, and then renews the state.
func (d *drbg) draw(lengths ...int) (random []byte) {
	for _, length := range lengths {
		data := make([]byte, (length+aes.BlockSize-1)/aes.BlockSize*aes.BlockSize+seedBytes)
		d.stream().XORKeyStream(data, data)
		*d = drbg(data[len(data)-seedBytes:])
		random = append(random, data[:length]...)
	}
	return random
}

// expandSeed returns the random bytes of a record's key generation and encapsulation.
func expandSeed(s *golden.Scheme, seed []byte) (forKeyGen, forEncaps []byte) {
	source := newDRBG(seed)
	_, encaps, _ := s.KEMOps()
	return source.draw(s.KeyGenDraws...), source.draw(encaps.Operands[1].Bytes)
}

// Write writes the first count records of the scheme's .rsp file, as NIST's generator does.
func Write(w io.Writer, s *golden.Scheme, count int) error {
	entropy := make([]byte, seedBytes)
	for i := range entropy {
		entropy[i] = byte(i)
	}
	seeds, out := newDRBG(entropy), bufio.NewWriter(w)
	keyGen, encaps, _ := s.KEMOps()
	fmt.Fprintf(out, "# %s\n\n", s.KATName)
	for i := range count {
		seed := seeds.draw(seedBytes)
		forKeyGen, forEncaps := expandSeed(s, seed)
		keys, err := keyGen.Eval([][]byte{forKeyGen})
		if err != nil {
			return err
		}
		sent, err := encaps.Eval([][]byte{keys[0], forEncaps})
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "count = %d\nseed = %X\npk = %X\nsk = %X\nct = %X\nss = %X\n\n",
			i, seed, keys[0], keys[1], sent[0], sent[1])
	}
	return out.Flush()
}
