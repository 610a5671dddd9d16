package handshake

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"sync"
	"time"
)

const serverName = "localhost"

// certificate is self-signed and lives only in this process. The client verifies it.
var certificate = sync.OnceValues(func() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		DNSNames: []string{serverName}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
})

// tlsSides offer one group only, and never resume a session.
func tlsSides(group tls.CurveID) (client, server side, err error) {
	own, err := certificate()
	if err != nil {
		return nil, nil, err
	}
	config := &tls.Config{
		MinVersion: tls.VersionTLS13, CurvePreferences: []tls.CurveID{group}, SessionTicketsDisabled: true,
		Certificates: []tls.Certificate{own}, RootCAs: x509.NewCertPool(), ServerName: serverName,
	}
	config.RootCAs.AddCert(own.Leaf)
	sideOf := func(wrap func(net.Conn, *tls.Config) *tls.Conn) side {
		return func(conn net.Conn) (func() ([]byte, error), error) {
			session := wrap(conn, config)
			return func() ([]byte, error) {
				state := session.ConnectionState()
				if state.CurveID != group || state.HelloRetryRequest {
					return nil, fmt.Errorf("crypto/tls did not settle on %v at once", group)
				}
				return state.ExportKeyingMaterial("EXPERIMENTAL pqbench", nil, 32)
			}, session.Handshake()
		}
	}
	return sideOf(tls.Client), sideOf(tls.Server), nil
}
