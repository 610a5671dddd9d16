package handshake

import (
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pqbench/pqbench/host/record"
)

func lineup(t *testing.T, names ...string) []Contestant {
	t.Helper()
	contestants, err := Lineup(names, DefaultBaseline)
	if err != nil {
		t.Fatal(err)
	}
	return contestants
}

func TestEveryExchangeAgreesAndCountsItsBytes(t *testing.T) {
	records, err := Run(t.Context(), lineup(t, append(DefaultNames(), "FrodoKEM-640-SHAKE+X448")...), Options{Trials: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	sent := map[string][2]int{}
	for _, r := range records {
		sent[r.Op+" "+r.Scheme] = [2]int{r.Handshake.ClientBytes, r.Handshake.ServerBytes}
	}
	for name, want := range map[string][2]int{
		"x448": {56, 56}, "p-384": {97, 97}, "saber": {992, 1088}, "x25519+ml-kem-768": {1216, 1120},
		"x448+frodokem-640-shake": {56 + 9616, 56 + 9720},
	} {
		if got := sent["exchange "+name]; got != want {
			t.Errorf("%s sent %v, want %v", name, got, want)
		}
	}
	if more := sent["tls13 x25519+ml-kem-768"][0] - sent["tls13 x25519"][0]; more != 1184 {
		t.Errorf("the hybrid's ClientHello is %d bytes longer, want an ML-KEM-768 key's 1184", more)
	}
}

func TestLineupAddsBaselinesAndHalves(t *testing.T) {
	var names []string
	for _, c := range lineup(t, "Saber+P256", "p-256+saber", "TLS:X25519MLKEM768") {
		names = append(names, c.Op+" "+c.Name)
	}
	want := []string{"exchange x25519", "exchange saber", "exchange p-256+saber", "tls13 x25519", "tls13 x25519+ml-kem-768"}
	if !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
	for name, want := range map[string]string{
		"sike": "choose from x25519", "x448+p256": "no hybrid", "x448+saber+kyber512": "no hybrid", "tls:saber": "tls:p-256",
	} {
		if _, err := ByName(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestAFailedOrWrongSideEndsTheRun(t *testing.T) {
	good := lineup(t, "x25519")[0]
	fails := func(net.Conn) (func() ([]byte, error), error) { return nil, io.ErrNoProgress }
	lies := func(conn net.Conn) (func() ([]byte, error), error) {
		_, err := good.server(conn)
		return known(nil), err
	}
	for i, c := range []struct {
		client, server side
		want           error
	}{{fails, good.server, io.ErrNoProgress}, {good.client, fails, io.ErrNoProgress}, {good.client, lies, ErrDisagree}} {
		_, err := Run(t.Context(), []Contestant{{client: c.client, server: c.server}}, Options{Trials: 1}, nil)
		if !errors.Is(err, c.want) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
}

func TestSummary(t *testing.T) {
	samples := make([][]float64, 3)
	for i := range 101 {
		for j, median := range []float64{100, 100.5, 300} {
			samples[j] = append(samples[j], median+float64(i-50))
		}
	}
	sent := []record.Handshake{{ClientBytes: 125}, {}, {ClientBytes: 1000, ServerBytes: 1500}}
	records := summarise(lineup(t, "x25519+saber"), samples, sent, Options{RoundTrip: time.Millisecond, MbitPerS: 10})
	base, half, both := records[0].Handshake, records[1].Handshake, records[2].Handshake
	if base.PValue != nil || *half.PValue < 0.5 || *both.PValue > 1e-9 {
		t.Errorf("p is %v, %v and %v", base.PValue, *half.PValue, *both.PValue)
	}
	if half.PenaltyUS != nil || *both.PenaltyUS != 199.5 || both.Ratio != 3 || both.Network.TotalUS != 3300 || both.Network.Ratio != 2.75 {
		t.Errorf("the hybrid has %+v and %+v", both, both.Network)
	}

	op := record.Record{Core: "mine", Scheme: "saber", Codesign: &record.Codesign{GoldenUS: record.Estimate{Center: 30}}}
	if got := WithCore(records, []record.Record{op, op, op}); got != nil {
		t.Errorf("a core without a clock gave %+v", got)
	}
	op.Codesign.Links = []record.LinkTotal{{Link: record.LinkBus, TotalUS: 20}}
	got := WithCore(records, []record.Record{op, op, op})
	if len(got) != 2 || got[1].Core != "mine" || got[1].Handshake.CodesignUS != 270 || both.CodesignUS != 0 {
		t.Errorf("with a core: %+v", got)
	}
}
