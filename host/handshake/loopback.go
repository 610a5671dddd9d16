package handshake

import (
	"errors"
	"fmt"
	"net"
	"time"
)

// patience is how long one handshake may take; the slowest takes some milliseconds.
const patience = time.Minute

// A countingConn counts the bytes written to it.
type countingConn struct {
	net.Conn
	written int
}

func (c *countingConn) Write(data []byte) (int, error) {
	c.written += len(data)
	return c.Conn.Write(data)
}

// A loopback is one TCP connection that carries every trial, so no trial pays for opening one.
type loopback struct{ client, server countingConn }

func openLoopback() (*loopback, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot listen on loopback: %w", err)
	}
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return nil, err
	}
	server, err := listener.Accept()
	if err != nil {
		return nil, errors.Join(err, client.Close())
	}
	return &loopback{countingConn{Conn: client}, countingConn{Conn: server}}, nil
}

func (l *loopback) close() { _, _ = l.client.Close(), l.server.Close() }

// trial times one handshake, until the client has its secret, and then checks that the server has
// the same. A side that fails hangs up, which frees the other.
func (l *loopback) trial(c Contestant) (time.Duration, error) {
	l.client.written, l.server.written = 0, 0
	deadline := time.Now().Add(patience)
	if err := errors.Join(l.client.SetDeadline(deadline), l.server.SetDeadline(deadline)); err != nil {
		return 0, err
	}
	var serverSecret func() ([]byte, error)
	started, served := make(chan struct{}), make(chan error, 1)
	go func() {
		close(started)
		var err error
		if serverSecret, err = c.server(&l.server); err != nil {
			l.close()
		}
		served <- err
	}()
	<-started
	start := time.Now()
	clientSecret, err := c.client(&l.client)
	elapsed := time.Since(start)
	if err != nil {
		l.close()
	}
	if err = errors.Join(err, <-served); err != nil {
		return 0, err
	}
	return elapsed, agree(clientSecret, serverSecret)
}
