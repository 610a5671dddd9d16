package mlkem_test

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/golden/bitpack"
	"github.com/pqbench/pqbench/golden/kyber"
	"github.com/pqbench/pqbench/host/job/jobtest"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

const q, qBits = kyber.Q, 12

func times(a, b kyber.NTTPoly) kyber.NTTPoly {
	return kyber.Dot([]kyber.NTTPoly{a}, []kyber.NTTPoly{b})
}

// over returns a/b. Each pair of coefficients lies in a field of q² elements.
func over(a, b kyber.NTTPoly) kyber.NTTPoly {
	const exponent = q*q - 2
	for bit := range bits.Len(exponent) {
		if exponent>>bit&1 == 1 {
			a = times(a, b)
		}
		b = times(b, b)
	}
	return a
}

func decompress(data []byte, d int) (p kyber.Poly, rest []byte) {
	rest = bitpack.Unpack(p[:], data, d)
	for i, y := range p {
		p[i] = uint16((int(y)*q + 1<<(d-1)) >> d)
	}
	return p, rest
}

// onTheEdge returns sk with ŝ₀ changed so that ct still decrypts to m, but with every coefficient
// one step from rounding to the other bit.
func onTheEdge(p kyber.Params, sk, ct, m []byte, flip int) []byte {
	s, u := make([]kyber.NTTPoly, p.Rank), make([]kyber.Poly, p.Rank)
	rest := sk
	for i := range p.Rank {
		rest = bitpack.Unpack(s[i][:], rest, qBits)
		u[i], ct = decompress(ct, p.Du)
	}
	gap, _ := decompress(ct, p.Dv)
	product := kyber.MatVec(s, u)[0]
	edges := [2][2]uint16{{q / 4, q - q/4}, {q/4 + 1, q - q/4 - 1}}
	for i := range gap {
		gap[i] = (gap[i] + 2*q - product[i] - edges[m[i/8]>>(i%8)&1][(i+flip)%2]) % q
	}
	change := over(kyber.NTT(&gap), kyber.NTT(&u[0]))
	kyber.Add(&s[0], &change)
	first := bitpack.Append(nil, s[0][:], qBits)
	return slices.Concat(first, sk[len(first):])
}

// An honest key's margin hides small errors in decryption, and so does a rejection. These keys leave
// no margin: an error of one in Decompress, in the product or in Compress changes the secret.
func TestDecryptionIsExact(t *testing.T) {
	for _, name := range []string{"ml-kem-768", "ml-kem-1024"} { // the two pairs of d_u and d_v
		t.Run(name, func(t *testing.T) {
			core := jobtest.Shape{Core: "mlkem", Scheme: name}.Open(t)
			err := core.Stream(t.Context(), driver.Alone, slices.Values(edgeVectors(t, core.Scheme)), core.Judge)
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func edgeVectors(t *testing.T, scheme *golden.Scheme) (all []vectors.Vector) {
	const count = 24 // enough for nearly every value of u to occur
	keyGen, encaps, decaps := scheme.KEMOps()
	for i := range count {
		keys := vectors.Random(scheme, keyGen, measure.DefaultSeed, i).Want
		m := vectors.RandomOperands(scheme, encaps, measure.DefaultSeed, i)[1]
		sent := jobtest.Must(encaps.Eval([][]byte{keys[0], m}))
		sk := onTheEdge(scheme.KyberParams, keys[1], sent[0], m, i)
		v := vectors.Make(fmt.Sprint("edge ", i), decaps, [][]byte{sk, sent[0]})
		if !bytes.Equal(v.Want[0], sent[1]) {
			t.Fatalf("%s: the golden model rejects the ciphertext", v.Label)
		}
		all = append(all, v)
	}
	return all
}
