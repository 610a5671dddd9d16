// Package saber implements round-3 Saber.
package saber

import "github.com/pqbench/pqbench/golden/internal/fft"

// The ring is Z_Q[x]/(x^N + 1).
const (
	N = 256
	Q = 1 << qBits

	qBits   = 13
	maxRank = 4
)

// Poly is an element of the ring, lowest degree first, with coefficients in [0, Q).
type Poly [N]uint16

var plan = fft.NewPlan(N)

// MatVec returns A·s. The matrix comes row by row, and has any number of rows.
func MatVec(matrix, s []Poly) []Poly {
	var secret [maxRank][N / 2]complex128
	for j := range s {
		plan.Forward(secret[j][:], s[j][:])
	}
	product := make([]Poly, len(matrix)/len(s))
	for i := range product {
		var entry, sum [N / 2]complex128
		for j := range s {
			plan.Forward(entry[:], matrix[i*len(s)+j][:])
			fft.Spectrum(sum[:]).AddProduct(entry[:], secret[j][:])
		}
		plan.Inverse(product[i][:], sum[:])
		for k := range N {
			product[i][k] %= Q
		}
	}
	return product
}

// Ring is the arithmetic that the KEM asks for.
type Ring interface {
	// MatVec returns A·s for a small s. The matrix comes row by row, and has any number of rows.
	MatVec(matrix, s []Poly) ([]Poly, error)
}

// Software is the Ring that runs on the host, and never fails.
type Software struct{}

// MatVec implements Ring.
func (Software) MatVec(matrix, s []Poly) ([]Poly, error) { return MatVec(matrix, s), nil }

// Add adds b to a.
func Add(a, b *Poly) {
	for i := range N {
		a[i] = (a[i] + b[i]) % Q
	}
}
