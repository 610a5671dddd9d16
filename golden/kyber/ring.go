// Package kyber implements ML-KEM (FIPS 203) and its predecessor, round-3 Kyber.
package kyber

// The ring is Z_Q[x]/(x^N + 1).
const (
	N = 256
	Q = 3329
)

type (
	// Poly is an element of the ring, lowest degree first, with coefficients in [0, Q).
	Poly [N]uint16
	// NTTPoly is the transform of a Poly, in the order of FIPS 203, Algorithm 9.
	NTTPoly [N]uint16
)

// Ring is the arithmetic that the KEM asks for. Matrices come row by row.
type Ring interface {
	// MatVec returns NTT⁻¹(Â∘NTT(s)), for any number of rows.
	MatVec(matrix []NTTPoly, s []Poly) ([]Poly, error)
	// KeyVectors returns ŝ = NTT(s) and t̂ = Â∘ŝ + NTT(e).
	KeyVectors(matrix []NTTPoly, s, e []Poly) (sHat, tHat []NTTPoly, err error)
}

// Software is the Ring that runs on the host, and never fails.
type Software struct{}

// MatVec implements Ring.
func (Software) MatVec(matrix []NTTPoly, s []Poly) ([]Poly, error) { return MatVec(matrix, s), nil }

// KeyVectors implements Ring.
func (Software) KeyVectors(matrix []NTTPoly, s, e []Poly) (sHat, tHat []NTTPoly, err error) {
	k := len(s)
	sHat, tHat = NTTs(s), NTTs(e)
	for i := range tHat {
		row := Dot(matrix[i*k:(i+1)*k], sHat)
		Add(&tHat[i], &row)
	}
	return sHat, tHat, nil
}

// reduceOnce maps [0, 2Q) to [0, Q).
func reduceOnce(c uint16) uint16 { return min(c, c-Q) }

// Add adds b to a, in either domain.
func Add[P Poly | NTTPoly](a, b *P) {
	for i := range N {
		(*a)[i] = reduceOnce((*a)[i] + (*b)[i])
	}
}

// Dot returns Σ a[j]∘b[j], each product by Algorithm 11. It takes up to 100 terms.
func Dot(a, b []NTTPoly) (sum NTTPoly) {
	// One 64-bit product gives a₀b₀ in its low half and a₀b₁ + a₁b₀ in its high half.
	var mixed [N / 2]pair
	var high [N / 2]uint32
	for j := range a {
		x, y := &a[j], &b[j]
		for i := range N / 2 {
			mixed[i] += newPair(x[2*i], x[2*i+1]) * newPair(y[2*i], y[2*i+1])
			high[i] += uint32(x[2*i+1]) * uint32(y[2*i+1])
		}
	}
	for i := range N / 2 {
		sum[2*i] = uint16((uint32(mixed[i]) + high[i]%Q*gammas[i]) % Q)
		sum[2*i+1] = uint16(uint32(mixed[i]>>32) % Q)
	}
	return sum
}

// NTTs transforms each polynomial of a vector.
func NTTs(v []Poly) []NTTPoly {
	transformed := make([]NTTPoly, len(v))
	for i := range v {
		transformed[i] = NTT(&v[i])
	}
	return transformed
}

// InverseNTTs undoes NTTs.
func InverseNTTs(v []NTTPoly) []Poly {
	plain := make([]Poly, len(v))
	for i := range v {
		plain[i] = InverseNTT(&v[i])
	}
	return plain
}

// MatVec returns NTT⁻¹(Â∘NTT(s)). The matrix comes row by row, and has any number of rows.
func MatVec(matrix []NTTPoly, s []Poly) []Poly {
	k, sHat := len(s), NTTs(s)
	product := make([]Poly, len(matrix)/k)
	for i := range product {
		row := Dot(matrix[i*k:(i+1)*k], sHat)
		product[i] = InverseNTT(&row)
	}
	return product
}
