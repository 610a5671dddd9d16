package kyber

import (
	"crypto/sha3"
	"math/bits"

	"github.com/pqbench/pqbench/golden/bitpack"
	"github.com/pqbench/pqbench/golden/phase"
)

const (
	qBits        = 12
	polyBytes    = N * qBits / 8
	eta2         = 2
	shake128Rate = 168
)

// sampleMatrix fills Â, or its transpose, from ρ by Algorithm 7.
func (k KEM) sampleMatrix(matrix []NTTPoly, rho []byte, transposed bool) {
	var (
		xof      = sha3.NewSHAKE128()
		seed     [seedBytes + 2]byte
		stream   [3 * shake128Rate]byte // nearly always enough
		accepted [N + 1]uint16
	)
	copy(seed[:], rho)
	for entry := range k.Rank * k.Rank {
		i, j := byte(entry/k.Rank), byte(entry%k.Rank)
		if transposed {
			i, j = j, i
		}
		seed[seedBytes], seed[seedBytes+1] = j, i
		k.Clock.Enter(phase.Hashing)
		xof.Reset()
		_, _ = xof.Write(seed[:])
		for count, length := uint(0), len(stream); count < N; length = shake128Rate {
			k.Clock.Enter(phase.Hashing)
			_, _ = xof.Read(stream[:length])
			k.Clock.Enter(phase.Sampling)
			for rest := stream[:length]; len(rest) >= 3 && count < N; rest = rest[3:] {
				d1, d2 := uint(rest[0])|uint(rest[1]&15)<<8, uint(rest[1]>>4)|uint(rest[2])<<4
				// A rejected value is overwritten. A branch here would often be mispredicted.
				accepted[count] = uint16(d1)
				count += (d1 - Q) >> (bits.UintSize - 1)
				accepted[count] = uint16(d2)
				count += (d2 - Q) >> (bits.UintSize - 1)
			}
		}
		matrix[entry] = NTTPoly(accepted[:N])
	}
}

// sampleNoise returns count polynomials by Algorithm 8, numbered from first on.
func (k KEM) sampleNoise(sigma []byte, first, count, eta int) []Poly {
	var (
		prf    = sha3.NewSHAKE256()
		seed   [seedBytes + 1]byte
		stream [3 * N / 4]byte
	)
	copy(seed[:], sigma)
	noise := make([]Poly, count)
	for i := range noise {
		k.Clock.Enter(phase.Hashing)
		seed[seedBytes] = byte(first + i)
		prf.Reset()
		_, _ = prf.Write(seed[:])
		_, _ = prf.Read(stream[:eta*N/4])
		k.Clock.Enter(phase.Sampling)
		bitpack.Binomial(noise[i][:], stream[:], eta, Q)
	}
	return noise
}

func appendVector(data []byte, vector []NTTPoly) []byte {
	for i := range vector {
		data = bitpack.Append(data, vector[i][:], qBits)
	}
	return data
}

// decodeVector is Algorithm 6 with d = 12. It reports whether every value was already below Q.
func decodeVector(vector []NTTPoly, data []byte) (canonical bool) {
	var changed uint16
	for i := range vector {
		p := &vector[i]
		data = bitpack.Unpack(p[:], data, qBits)
		for j, c := range p {
			p[j] = reduceOnce(c)
			changed |= p[j] ^ c
		}
	}
	return changed == 0
}

// appendCompressed rounds each coefficient to d bits, in place, and packs them (equation 4.7).
func appendCompressed(data []byte, p *Poly, d int) []byte {
	for i, c := range p {
		p[i] = uint16((uint32(c)<<(d&15) + Q/2) / Q)
	}
	return bitpack.Append(data, p[:], d)
}

// decompress unpacks d-bit values and scales them to [0, Q) (equation 4.8).
func decompress(p *Poly, data []byte, d int) (rest []byte) {
	rest = bitpack.Unpack(p[:], data, d)
	for i, c := range p {
		p[i] = uint16((uint32(c)*Q<<1>>(d&15) + 1) >> 1)
	}
	return rest
}

// encrypt is Algorithm 14. It reports whether pk passed the range check of section 7.2.
func (k KEM) encrypt(pk, m, r []byte) (ct []byte, canonical bool, err error) {
	// With t̂ as one more row under Âᵀ, a single product gives both u and v.
	rank := k.Rank
	matrix := make([]NTTPoly, rank*rank+rank)
	k.Clock.Enter(phase.Packing)
	canonical = decodeVector(matrix[rank*rank:], pk)
	k.sampleMatrix(matrix, pk[rank*polyBytes:], true)
	y, e := k.sampleNoise(r, 0, rank, k.Eta1), k.sampleNoise(r, rank, rank+1, eta2)

	k.Clock.Enter(phase.Ring)
	uv, err := k.Ring.MatVec(matrix, y)
	if err != nil {
		return nil, false, err
	}
	k.Clock.Enter(phase.Ring)
	for i := range uv {
		Add(&uv[i], &e[i])
	}

	k.Clock.Enter(phase.Packing)
	var mu Poly
	decompress(&mu, m, 1)
	Add(&uv[rank], &mu)
	ct = make([]byte, 0, k.CiphertextBytes())
	for i := range rank {
		ct = appendCompressed(ct, &uv[i], k.Du)
	}
	return appendCompressed(ct, &uv[rank], k.Dv), canonical, nil
}

// decrypt is Algorithm 15.
func (k KEM) decrypt(sk, ct []byte) (m []byte, err error) {
	k.Clock.Enter(phase.Packing)
	sHat, u := make([]NTTPoly, k.Rank), make([]Poly, k.Rank)
	decodeVector(sHat, sk)
	for i := range u {
		ct = decompress(&u[i], ct, k.Du)
	}
	var w Poly
	decompress(&w, ct, k.Dv)

	k.Clock.Enter(phase.Ring)
	product, err := k.Ring.MatVec(sHat, u)
	if err != nil {
		return nil, err
	}
	k.Clock.Enter(phase.Packing)
	for i, c := range &product[0] {
		w[i] = reduceOnce(w[i] + Q - c)
	}
	return appendCompressed(nil, &w, 1), nil
}
