// Package golden is the reference that every core is checked against: the catalogue of schemes,
// and of the operations that each defines. It is for measuring, not for guarding real secrets.
package golden

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden/kyber"
	"github.com/pqbench/pqbench/golden/ntru"
	"github.com/pqbench/pqbench/golden/phase"
	"github.com/pqbench/pqbench/golden/saber"
)

// A Family is the schemes that share a ring and a KEM. ML-KEM belongs to Kyber's.
type Family string

// The families.
const (
	Kyber Family = "kyber"
	Saber Family = "saber"
	NTRU  Family = "ntru"
)

// A Scheme is one parameter set of a KEM.
type Scheme struct {
	Name              string
	Family            Family
	Category          int // NIST's security category; 0 means none
	N, Q              int
	Rank              int  // polynomials in a vector; 1 for NTRU
	Negacyclic        bool // the ring is modulo x^N + 1, not x^N − 1
	ProductsPerEncaps int
	Ops               []*Op

	PublicKeyBytes, SecretKeyBytes, CiphertextBytes int

	KATName     string // in the header of a known-answer file
	KeyGenDraws []int  // the lengths of key generation's requests to NIST's random source

	KyberParams kyber.Params // in Kyber's family
	NTRUParams  ntru.Params  // in NTRU's

	newKEM func(Rings, *phase.Clock) kem
}

var schemes = []*Scheme{
	kyberScheme("ml-kem-512", 1, kyber.Params{Rank: 2, Eta1: 3, Du: 10, Dv: 4}),
	kyberScheme("ml-kem-768", 3, kyber.Params{Rank: 3, Eta1: 2, Du: 10, Dv: 4}),
	kyberScheme("ml-kem-1024", 5, kyber.Params{Rank: 4, Eta1: 2, Du: 11, Dv: 5}),
	kyberScheme("kyber512", 1, kyber.Params{Rank: 2, Eta1: 3, Du: 10, Dv: 4, Round3: true}),
	kyberScheme("kyber768", 3, kyber.Params{Rank: 3, Eta1: 2, Du: 10, Dv: 4, Round3: true}),
	kyberScheme("kyber1024", 5, kyber.Params{Rank: 4, Eta1: 2, Du: 11, Dv: 5, Round3: true}),
	saberScheme("LightSaber", 1, saber.Params{Rank: 2, SecretMax: 5, TBits: 3}),
	saberScheme("Saber", 3, saber.Params{Rank: 3, SecretMax: 4, TBits: 4}),
	saberScheme("FireSaber", 5, saber.Params{Rank: 4, SecretMax: 3, TBits: 6}),
	ntruScheme("ntruhps2048509", 0, ntru.Params{Rq: ntru.Rq{N: 509, Q: 2048}}),
	ntruScheme("ntruhps2048677", 1, ntru.Params{Rq: ntru.Rq{N: 677, Q: 2048}}),
	ntruScheme("ntruhps4096821", 3, ntru.Params{Rq: ntru.Rq{N: 821, Q: 4096}}),
	ntruScheme("ntruhrss701", 1, ntru.Params{Rq: ntru.Rq{N: 701, Q: 8192}, HRSS: true}),
}

// Schemes lists the catalogue. Callers share the schemes and must not change them.
func Schemes() []*Scheme { return slices.Clone(schemes) }

// SchemeNames lists the catalogue's names.
func SchemeNames() []string {
	names := make([]string, len(schemes))
	for i, s := range schemes {
		names[i] = s.Name
	}
	return names
}

var separators = strings.NewReplacer("-", "", "_", "")

// SameName compares names without regard to case, "-" or "_".
func SameName(a, b string) bool {
	return a == b || strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

// SchemeByName finds a scheme, matching as SameName does.
func SchemeByName(name string) (*Scheme, error) {
	for _, s := range schemes {
		if SameName(s.Name, name) {
			return s, nil
		}
	}
	return nil, fmt.Errorf("unknown scheme %q; choose from %s", name, strings.Join(SchemeNames(), ", "))
}

// Op finds one of the scheme's operations, matching as SameName does.
func (s *Scheme) Op(name string) (*Op, error) {
	var names []string
	for _, op := range s.Ops {
		if SameName(op.Name, name) {
			return op, nil
		}
		names = append(names, op.Name)
	}
	return nil, fmt.Errorf("%s has no operation %q; choose from %s", s.Name, name, strings.Join(names, ", "))
}
