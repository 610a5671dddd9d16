package pqkem

import (
	"bytes"
	"errors"
	"sync"
	"testing"

	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/schemes"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/codesign/codesigntest"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// exchange passes the keys through bytes, so the two sides may be different implementations.
func exchange(t *testing.T, client, server kem.Scheme) {
	public, private := client.DeriveKeyPair(randomSeed(client.SeedSize()))
	ct, sent, err := server.Encapsulate(must(server.UnmarshalBinaryPublicKey(must(public.MarshalBinary()))))
	restored := must(client.UnmarshalBinaryPrivateKey(must(private.MarshalBinary())))
	if err != nil || len(sent) != client.SharedKeySize() || !bytes.Equal(sent, must(client.Decapsulate(restored, ct))) {
		t.Errorf("%s: the sides disagree (%v)", client.Name(), err)
	}
	if !restored.Equal(private) || !restored.Public().Equal(public) {
		t.Errorf("%s: the keys changed on their way through bytes", client.Name())
	}
}

func TestSoftwareDeviceAndCirclInteroperate(t *testing.T) {
	for _, s := range golden.Schemes() {
		device := &codesigntest.Device{Scheme: s, Ops: golden.OpNames()[:5]}
		software, onCore := must(Open(t.Context(), s.Name)), OnDevice(t.Context(), device.Subject(), device.Ops)
		var callers sync.WaitGroup
		callers.Go(func() { exchange(t, software, onCore) })
		callers.Go(func() { exchange(t, onCore, software) })
		callers.Wait()
		if theirs := schemes.ByName(s.Name); theirs != nil {
			exchange(t, theirs, onCore)
			exchange(t, onCore, theirs)
		}
	}
}

func TestAWholeKEMCoreInteroperatesAndRefusesABadKey(t *testing.T) {
	toolchaintest.Require(t, "verilator")
	onCore, theirs := must(Open(t.Context(), "ml-kem-768@mlkem")), schemes.ByName("ML-KEM-768")
	defer onCore.Close()
	exchange(t, theirs, onCore)
	unreduced := must(onCore.UnmarshalBinaryPublicKey(bytes.Repeat([]byte{0xff}, onCore.PublicKeySize())))
	if _, _, err := onCore.Encapsulate(unreduced); !errors.Is(err, kem.ErrPubKey) {
		t.Errorf("an unreduced key gives %v", err)
	}
	exchange(t, onCore, theirs)
}

func TestMisuseGivesCirclsErrors(t *testing.T) {
	s, other := must(Open(t.Context(), "ML-KEM-512")), must(Open(t.Context(), "kyber512"))
	public, private := s.DeriveKeyPair(make([]byte, s.SeedSize()))
	ones, ct := bytes.Repeat([]byte{0xff}, s.PrivateKeySize()), make([]byte, s.CiphertextSize())
	second := func(_ []byte, err error) error { return err }
	third := func(_, _ []byte, err error) error { return err }
	_, shortPublic := s.UnmarshalBinaryPublicKey(nil)
	_, shortPrivate := s.UnmarshalBinaryPrivateKey(nil)
	for i, c := range []struct{ got, want error }{
		{shortPublic, kem.ErrPubKeySize},
		{shortPrivate, kem.ErrPrivKeySize},
		{third(other.Encapsulate(public)), kem.ErrTypeMismatch},
		{second(other.Decapsulate(private, ct)), kem.ErrTypeMismatch},
		{third(s.EncapsulateDeterministically(public, nil)), kem.ErrSeedSize},
		{second(s.Decapsulate(private, nil)), kem.ErrCiphertextSize},
		{third(s.Encapsulate(must(s.UnmarshalBinaryPublicKey(ones[:s.PublicKeySize()])))), kem.ErrPubKey},
		{second(s.Decapsulate(must(s.UnmarshalBinaryPrivateKey(ones)), ct)), kem.ErrPrivKey},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestADeviceIsResetAfterAFailureAndUnusedAfterClose(t *testing.T) {
	device := &codesigntest.Device{Scheme: must(golden.SchemeByName("saber")), Ops: []string{golden.Mul}}
	s := OnDevice(t.Context(), device.Subject(), device.Ops)
	device.Spoil = func(*driver.Response) error { return driver.ErrHung }
	if _, _, err := s.GenerateKeyPair(); !errors.Is(err, driver.ErrHung) {
		t.Errorf("got %v", err)
	}
	device.Spoil = nil
	if exchange(t, s, s); device.Resets != 2 {
		t.Errorf("%d resets, want 2", device.Resets)
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if _, _, err := s.GenerateKeyPair(); err == nil {
		t.Error("a closed device made a key")
	}
}
