// Package handshake times key exchanges and TLS 1.3 handshakes between a client and a server on
// loopback.
package handshake

import (
	"bytes"
	"crypto/ecdh"
	"crypto/rand"
	"crypto/sha3"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"

	"github.com/cloudflare/circl/dh/x448"
	"github.com/cloudflare/circl/kem"
)

// An exchange agrees on a secret with one message each way.
type exchange struct {
	offerBytes, replyBytes int
	// offer is the client's first step, and returns its second.
	offer  func() (message []byte, finish func(reply []byte) (secret []byte, err error), err error)
	answer func(message []byte) (reply, secret []byte, err error)
}

type finisher = func(reply []byte) ([]byte, error)

// diffieHellman makes an exchange of the client's steps alone, since the server's are the same.
func diffieHellman(shareBytes int, offer func() ([]byte, finisher, error)) exchange {
	return exchange{shareBytes, shareBytes, offer, func(message []byte) (reply, secret []byte, err error) {
		reply, finish, err := offer()
		if err == nil {
			secret, err = finish(message)
		}
		return reply, secret, err
	}}
}

func curveExchange(curve ecdh.Curve, shareBytes int) exchange {
	return diffieHellman(shareBytes, func() ([]byte, finisher, error) {
		private, err := curve.GenerateKey(rand.Reader)
		if err != nil {
			return nil, nil, err
		}
		return private.PublicKey().Bytes(), func(share []byte) ([]byte, error) {
			public, err := curve.NewPublicKey(share)
			if err != nil {
				return nil, err
			}
			return private.ECDH(public)
		}, nil
	})
}

func x448Exchange() exchange {
	return diffieHellman(x448.Size, func() ([]byte, finisher, error) {
		var private, public x448.Key
		rand.Read(private[:])
		x448.KeyGen(&public, &private)
		return public[:], func(share []byte) ([]byte, error) {
			var secret x448.Key
			if !x448.Shared(&secret, &private, (*x448.Key)(share)) {
				return nil, errors.New("a point of low order")
			}
			return secret[:], nil
		}, nil
	})
}

// kemExchange makes a fresh key for every exchange, as TLS does.
func kemExchange(scheme kem.Scheme) exchange {
	return exchange{
		offerBytes: scheme.PublicKeySize(), replyBytes: scheme.CiphertextSize(),
		offer: func() ([]byte, finisher, error) {
			public, private, err := scheme.GenerateKeyPair()
			if err != nil {
				return nil, nil, err
			}
			message, err := public.MarshalBinary()
			return message, func(ct []byte) ([]byte, error) { return scheme.Decapsulate(private, ct) }, err
		},
		answer: func(message []byte) (ct, secret []byte, err error) {
			public, err := scheme.UnmarshalBinaryPublicKey(message)
			if err != nil {
				return nil, nil, err
			}
			return scheme.Encapsulate(public)
		},
	}
}

// hybrid sends the shares of both exchanges together, and hashes their secrets into one.
func hybrid(a, b exchange) exchange {
	combine := func(first, second []byte) []byte {
		digest := sha3.Sum256(slices.Concat(first, second))
		return digest[:]
	}
	return exchange{
		offerBytes: a.offerBytes + b.offerBytes, replyBytes: a.replyBytes + b.replyBytes,
		offer: func() ([]byte, finisher, error) {
			messageA, finishA, errA := a.offer()
			messageB, finishB, errB := b.offer()
			return slices.Concat(messageA, messageB), func(reply []byte) ([]byte, error) {
				secretA, errA := finishA(reply[:a.replyBytes])
				secretB, errB := finishB(reply[a.replyBytes:])
				return combine(secretA, secretB), errors.Join(errA, errB)
			}, errors.Join(errA, errB)
		},
		answer: func(message []byte) (reply, secret []byte, err error) {
			replyA, secretA, errA := a.answer(message[:a.offerBytes])
			replyB, secretB, errB := b.answer(message[a.offerBytes:])
			return slices.Concat(replyA, replyB), combine(secretA, secretB), errors.Join(errA, errB)
		},
	}
}

// A side runs one end of a handshake, and returns a way to ask for its secret after the timing.
type side func(conn net.Conn) (secret func() ([]byte, error), err error)

func known(secret []byte) func() ([]byte, error) {
	return func() ([]byte, error) { return secret, nil }
}

func (e exchange) client(conn net.Conn) (func() ([]byte, error), error) {
	message, finish, err := e.offer()
	if err != nil {
		return nil, err
	}
	if _, err := conn.Write(message); err != nil {
		return nil, err
	}
	reply := make([]byte, e.replyBytes)
	if _, err := io.ReadFull(conn, reply); err != nil {
		return nil, err
	}
	secret, err := finish(reply)
	return known(secret), err
}

func (e exchange) server(conn net.Conn) (func() ([]byte, error), error) {
	message := make([]byte, e.offerBytes)
	if _, err := io.ReadFull(conn, message); err != nil {
		return nil, err
	}
	reply, secret, err := e.answer(message)
	if err == nil {
		_, err = conn.Write(reply)
	}
	return known(secret), err
}

// ErrDisagree marks a handshake whose two sides ended with different secrets.
var ErrDisagree = errors.New("client and server have different secrets")

func agree(client, server func() ([]byte, error)) error {
	ours, clientErr := client()
	theirs, serverErr := server()
	if err := errors.Join(clientErr, serverErr); err != nil {
		return fmt.Errorf("no secret: %w", err)
	}
	if !bytes.Equal(ours, theirs) {
		return ErrDisagree
	}
	return nil
}
