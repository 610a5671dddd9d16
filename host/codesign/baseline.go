package codesign

import (
	"cmp"

	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/schemes"

	"github.com/pqbench/pqbench/golden"
)

// baseline returns the fastest software at hand, and its name. Like a core, it goes from bytes to
// bytes, so no side keeps a parsed key from one operation to the next.
func baseline(s *golden.Scheme) (golden.Engine, string) {
	theirs := schemes.ByName(s.Name)
	if theirs == nil {
		return golden.Software, "pqbench"
	}
	return func(op *golden.Op, in [][]byte) ([][]byte, error) { return runCircl(theirs, op, in) }, "circl"
}

func runCircl(scheme kem.Scheme, op *golden.Op, in [][]byte) ([][]byte, error) {
	switch op.Name {
	case golden.KeyGen:
		public, private := scheme.DeriveKeyPair(in[0])
		pk, pkErr := public.MarshalBinary()
		sk, skErr := private.MarshalBinary()
		return [][]byte{pk, sk}, cmp.Or(pkErr, skErr)
	case golden.Encaps:
		public, err := scheme.UnmarshalBinaryPublicKey(in[0])
		if err != nil {
			return nil, err
		}
		ct, ss, err := scheme.EncapsulateDeterministically(public, in[1])
		return [][]byte{ct, ss}, err
	default:
		private, err := scheme.UnmarshalBinaryPrivateKey(in[0])
		if err != nil {
			return nil, err
		}
		ss, err := scheme.Decapsulate(private, in[1])
		return [][]byte{ss}, err
	}
}
