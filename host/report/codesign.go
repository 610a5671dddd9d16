package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

const losesNote = "↓ marks where offloading loses."

var linkTitles = map[string]string{record.LinkBus: "bus", record.LinkPCIe: "PCIe", record.LinkUART: "UART"}

func isCodesign(rec record.Record) bool {
	return rec.Kind == record.KindCodesign && rec.Codesign != nil && rank.OfKEM(rec)
}

// codesignTables follow each KEM operation from the core to the total.
func (r Report) codesignTables() []table.Table {
	records := slices.DeleteFunc(r.verified(record.KindCodesign), func(rec record.Record) bool { return !isCodesign(rec) })
	if len(records) == 0 {
		return nil
	}
	tables := []table.Table{
		r.offloadTable(records), r.hostTable(records),
		r.outlookTable("Co-design: end to end", records, func(c *record.Codesign) record.Outlook { return c.Outlook }),
	}
	title := func(rec record.Record) string {
		if len(rec.Codesign.SlowHost.Links) == 0 {
			return ""
		}
		return fmt.Sprintf("Co-design: end to end on a host %g times slower (modelled)", rec.Codesign.SlowHostFactor)
	}
	for _, each := range distinct(records, title) {
		own := slices.DeleteFunc(slices.Clone(records), func(rec record.Record) bool { return title(rec) != each })
		tables = append(tables, r.outlookTable(each, own, func(c *record.Codesign) record.Outlook { return c.SlowHost }))
	}
	return tables
}

func (r Report) offloadTable(records []record.Record) table.Table {
	t := r.listing("Co-design: the core's share", records,
		table.Label("calls", func(n named) string {
			var calls []string
			for _, op := range slices.Sorted(maps.Keys(n.Codesign.Calls)) {
				calls = append(calls, fmt.Sprint(n.Codesign.Calls[op], " ", op))
			}
			return strings.Join(calls, ", ")
		}),
		table.Figure("trips", func(n named) table.Cell { return table.Exact(n.Codesign.RoundTrips) }),
		table.Figure("bytes", func(n named) table.Cell { return table.Exact(n.Codesign.BytesToCore + n.Codesign.BytesFromCore) }),
		table.Figure("cycles", func(n named) table.Cell { return table.Exact(n.Codesign.CoreCycles) }),
		table.Figure("µs", func(n named) table.Cell { return table.Number(n.Codesign.CoreUS) }),
		table.Label("left to the host", func(n named) string { return strings.Join(n.Codesign.OnHost, ", ") }),
	)
	t.Method = "Counted on the device, with every response checked. " + strings.Join(distinct(records, func(rec record.Record) string {
		if rec.RunningMHz > 0 {
			return "A board's µs are at the clock of its build."
		}
		return clockSources[rec.ClockSource]
	}), " ")
	return t
}

func (r Report) hostTable(records []record.Record) table.Table {
	part := func(title string, of func(*record.HostTime) record.Estimate) table.Field[named] {
		return table.Figure(title, func(n named) table.Cell { return table.Number(of(&n.Codesign.Host).Center) })
	}
	t := r.listing("Co-design: the host's share", records,
		part("hash", func(h *record.HostTime) record.Estimate { return h.Hashing }),
		part("sample", func(h *record.HostTime) record.Estimate { return h.Sampling }),
		part("pack", func(h *record.HostTime) record.Estimate { return h.Packing }),
		part("ring", func(h *record.HostTime) record.Estimate { return h.Ring }),
		table.Figure("host", func(n named) table.Cell { return withMargin(n.Codesign.Host.Total) }),
		table.Figure("software", func(n named) table.Cell { return withMargin(n.Codesign.BaselineUS) }),
		table.Label("by", func(n named) string { return n.Codesign.Baseline }),
	)
	trials := distinct(records, func(rec record.Record) string { return fmt.Sprint(rec.Codesign.Trials) })
	t.Method = "Measured in µs: medians of " + strings.Join(trials, " or ") + " trials, ± the wider side of the 95% interval."
	return t
}

func withMargin(e record.Estimate) table.Cell {
	return table.Number(e.Center).WithUnit(fmt.Sprintf(" ±%.0f%%", max(1, 100*ratio(max(e.High-e.Center, e.Center-e.Low), e.Center))))
}

func speedUp(factor float64) table.Cell {
	if factor <= 0 {
		return table.Cell{}
	}
	cell := table.Cell{Text: fmt.Sprintf("%.2f×", factor), Value: factor}
	switch {
	case factor < 0.005:
		cell.Text = "<0.01×"
	case factor >= 10:
		cell = table.Number(factor).WithUnit("×")
	}
	if factor < 1 {
		return cell.WithUnit("↓")
	}
	return cell
}

func (r Report) outlookTable(title string, records []record.Record, of func(*record.Codesign) record.Outlook) table.Table {
	var fields []table.Field[named]
	var methods []string
	for _, link := range record.LinkNames {
		over := func(rec record.Record) record.LinkTotal { return of(rec.Codesign).Over(link) }
		fields = append(fields, table.Figure(linkTitles[link], func(n named) table.Cell {
			total := over(*n.Record)
			if total.Measured {
				return table.Scaled(total.TotalUS).WithUnit("* " + speedUp(total.SpeedUp).Text)
			}
			return table.Scaled(total.TotalUS).WithUnit(" " + speedUp(total.SpeedUp).Text)
		}))
		methods = append(methods, distinct(records, func(rec record.Record) string { return linkMethod(over(rec)) })...)
	}
	t := r.listing(title, records, append(fields,
		table.Figure("limit", func(n named) table.Cell { return speedUp(of(n.Codesign).AmdahlLimit) }),
		table.Figure("even at", func(n named) table.Cell {
			if o := of(n.Codesign); len(o.Links) > 0 && o.BreakEvenBytesPerS == 0 {
				return table.Cell{Text: "never"}
			}
			return table.Scaled(of(n.Codesign).BreakEvenBytesPerS)
		}),
	)...)
	if len(methods) == 0 {
		t.Method = "Without a clock there is no time on the core, and so no total: choose a --flow."
	} else {
		t.Method = "µs of host, core and link together, and the speed-up over software; " + losesNote
		t.Notes = append(t.Notes, "Links: "+strings.Join(methods, "; ")+".",
			"Even at is the speed, in bytes a second, at which a link without delay just matches software.")
	}
	t.Notes = append(t.Notes, "Limit is Amdahl's: the speed-up if core and link took no time.")
	return t
}

func linkMethod(total record.LinkTotal) string {
	switch {
	case total.Link == "":
		return ""
	case total.Measured:
		return linkTitles[total.Link] + " measured on the board where marked *"
	}
	return fmt.Sprintf("%s modelled at %g MB/s and %g µs a round trip", linkTitles[total.Link], total.BytesPerS/1e6, total.RoundTripUS)
}
