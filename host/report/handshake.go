package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

// handshakeTables list bare exchanges, TLS handshakes and exchanges with a core, the fastest first.
func (r Report) handshakeTables() []table.Table {
	records := slices.DeleteFunc(r.verified(record.KindHandshake), func(rec record.Record) bool { return rec.Handshake == nil })
	slices.SortStableFunc(records, func(a, b record.Record) int {
		return cmp.Compare(a.Handshake.MedianUS.Center, b.Handshake.MedianUS.Center)
	})
	var bare, tls, onCore []record.Record
	for _, rec := range records {
		switch {
		case rec.Core != "":
			onCore = append(onCore, rec)
		case rec.Op == record.OpTLS:
			tls = append(tls, rec)
		default:
			bare = append(bare, rec)
		}
	}
	return []table.Table{
		handshakeTable("Key exchanges, with a fresh key each", bare),
		handshakeTable("TLS 1.3 handshakes, with an ECDSA P-256 certificate", tls),
		r.handshakeCoreTable(onCore),
	}
}

func handshakeTable(title string, records []record.Record) table.Table {
	figure := func(title string, cell func(*record.Handshake) table.Cell) table.Field[record.Record] {
		return table.Figure(title, func(rec record.Record) table.Cell { return cell(rec.Handshake) })
	}
	networks := distinct(records, func(rec record.Record) string { return networkName(rec.Handshake.Network) })
	baselines := distinct(records, func(rec record.Record) string { return rec.Handshake.Baseline })
	// Records of several runs may differ in these, and then each row says which it has.
	ifSeveral := func(title string, all []string, text func(*record.Handshake) string) table.Field[record.Record] {
		return table.Label(title, func(rec record.Record) string {
			if len(all) < 2 {
				return ""
			}
			return text(rec.Handshake)
		})
	}
	t := table.Of(title, records,
		table.Label("exchange", func(rec record.Record) string { return rec.Scheme }),
		figure("µs", func(h *record.Handshake) table.Cell { return table.Number(h.MedianUS.Center) }),
		figure("95% interval", func(h *record.Handshake) table.Cell {
			return table.Number(h.MedianUS.Low).WithUnit("–" + table.Number(h.MedianUS.High).Text)
		}),
		figure("bytes", func(h *record.Handshake) table.Cell { return table.Exact(h.ClientBytes + h.ServerBytes) }),
		figure("ratio", func(h *record.Handshake) table.Cell { return table.Number(h.Ratio).WithUnit("×") }),
		ifSeveral("to", baselines, func(h *record.Handshake) string { return h.Baseline }),
		figure("p", func(h *record.Handshake) table.Cell { return pValue(h.PValue) }),
		figure("penalty", func(h *record.Handshake) table.Cell {
			if h.PenaltyUS == nil {
				return table.Cell{}
			}
			share := 100 * ratio(*h.PenaltyUS, h.MedianUS.Center-*h.PenaltyUS)
			return table.Cell{Text: fmt.Sprintf("%+.0f (%+.0f%%)", *h.PenaltyUS, share), Value: *h.PenaltyUS}
		}),
		figure("network ms", func(h *record.Handshake) table.Cell {
			if h.Network == nil {
				return table.Cell{}
			}
			return table.Number(h.Network.TotalUS / 1000).WithUnit(fmt.Sprintf(" %.2f×", h.Network.Ratio))
		}),
		ifSeveral("network", networks, func(h *record.Handshake) string { return networkName(h.Network) }),
	)
	trials := distinct(records, func(rec record.Record) string { return fmt.Sprint(rec.Handshake.Trials) })
	t.Method = "Measured on loopback: medians of " + strings.Join(trials, " or ") + " interleaved trials, until the client has its secret."
	t.Notes = []string{"Ratio and p (Wilcoxon rank-sum test, two-sided) are against " + strings.Join(baselines, " or ") + "."}
	if slices.ContainsFunc(records, func(rec record.Record) bool { return rec.Handshake.PenaltyUS != nil }) {
		t.Notes = append(t.Notes, "Penalty is the µs that a hybrid takes beyond its post-quantum half.")
	}
	if len(networks) > 0 {
		t.Notes = append(t.Notes, "The network is modelled ("+strings.Join(networks, "; ")+"): one round trip, and the time to send the bytes.")
	}
	software := distinct(records, func(rec record.Record) string {
		if rec.Handshake.Class == record.Hybrid && rec.Op == record.OpExchange {
			return ""
		}
		return rec.Handshake.Software
	})
	slices.Sort(software)
	t.Method += " Software: " + strings.Join(software, ", ") + "."
	return t
}

func networkName(n *record.Network) string {
	switch {
	case n == nil:
		return ""
	case n.BitsPerS == 0:
		return fmt.Sprintf("%g ms", n.RoundTripUS/1000)
	}
	return fmt.Sprintf("%g ms, %g Mbit/s", n.RoundTripUS/1000, n.BitsPerS/1e6)
}

func pValue(p *float64) table.Cell {
	switch {
	case p == nil:
		return table.Cell{}
	case *p < 0.001:
		return table.Cell{Text: "<0.001", Value: *p}
	}
	return table.Cell{Text: fmt.Sprintf("%.3f", *p), Value: *p}
}

func (r Report) handshakeCoreTable(records []record.Record) table.Table {
	t := r.listing("Key exchanges with a core on both sides", records,
		table.Figure("software µs", func(n named) table.Cell { return table.Number(n.Handshake.MedianUS.Center) }),
		table.Figure("with the core", func(n named) table.Cell { return table.Number(n.Handshake.CodesignUS) }),
		table.Figure("speed-up", func(n named) table.Cell {
			return speedUp(ratio(n.Handshake.MedianUS.Center, n.Handshake.CodesignUS))
		}),
	)
	clocks := distinct(records, func(rec record.Record) string { return clockSources[rec.ClockSource] })
	t.Method = "Modelled: the measured exchange, with pqbench's software for the KEM replaced by the co-design over an " +
		"on-chip bus; " + losesNote + " " + strings.Join(clocks, " ")
	return t
}
