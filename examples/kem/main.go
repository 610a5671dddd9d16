// Command kem runs one key exchange with each scheme named, in software or on a core:
//
//	go run ./examples/kem ml-kem-768 saber@saber_mul:compact
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/cloudflare/circl/kem"

	"github.com/pqbench/pqbench/host/pqkem"
)

func main() {
	names := os.Args[1:]
	if len(names) == 0 {
		names = []string{"saber", "saber@saber_mul"}
	}
	for _, name := range names {
		if err := run(context.Background(), os.Stdout, name); err != nil {
			log.Fatal(err)
		}
	}
}

func run(ctx context.Context, out io.Writer, name string) error {
	scheme, err := pqkem.Open(ctx, name)
	if err != nil {
		return err
	}
	defer scheme.Close()
	if err := exchange(scheme); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	_, err = fmt.Fprintf(out, "%s: both sides agree, after %d bytes\n", name, scheme.PublicKeySize()+scheme.CiphertextSize())
	return err
}

// exchange knows only circl's interface, so it takes circl's own schemes too.
func exchange(scheme kem.Scheme) error {
	public, private, err := scheme.GenerateKeyPair()
	if err != nil {
		return err
	}
	ciphertext, sent, err := scheme.Encapsulate(public)
	if err != nil {
		return err
	}
	received, err := scheme.Decapsulate(private, ciphertext)
	if err == nil && !bytes.Equal(sent, received) {
		return errors.New("the two sides disagree")
	}
	return err
}
