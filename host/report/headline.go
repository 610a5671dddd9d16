package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/table"
)

const headlineTitle = "One key exchange, as software, co-design and whole hardware"

// sideBySide are the ways that the summaries compare, the slowest first.
var sideBySide = []rank.Way{rank.Software, rank.Codesign, rank.Hardware}

// A podium has each scheme's fastest candidate for each way and kind of exchange.
type podium struct {
	schemes []*golden.Scheme
	fastest map[event]candidate
}

type event struct {
	scheme   *golden.Scheme
	way      rank.Way
	workload rank.Workload
}

// podiumOf takes only candidates with a rank and a time, and a stale one only for want of another.
// A scheme with nothing but software is left out.
func (r Report) podiumOf(contest rank.Contest) podium {
	p := podium{fastest: map[event]candidate{}}
	for _, way := range sideBySide {
		for _, c := range r.candidates(contest, way) {
			for _, w := range exchanges {
				at, e := event{c.Scheme, way, w}, &c.Entries[w]
				if e.LatencyUS > 0 && e.Barred == "" && (p.entry(at) == nil || r.beats(e, p.entry(at))) {
					p.fastest[at] = c
				}
			}
		}
	}
	for _, c := range contest.Candidates {
		if c.Way != rank.Software && p.entry(event{c.Scheme, c.Way, rank.FreshKey}) != nil && !slices.Contains(p.schemes, c.Scheme) {
			p.schemes = append(p.schemes, c.Scheme)
		}
	}
	return p
}

func (r Report) beats(a, b *rank.Entry) bool {
	if stale := r.isStale(b.Record); stale != r.isStale(a.Record) {
		return stale
	}
	return a.LatencyUS < b.LatencyUS
}

// entry is nil where there is none.
func (p podium) entry(at event) *rank.Entry {
	if c, found := p.fastest[at]; found {
		return &c.Entries[at.workload]
	}
	return nil
}

// winners lists one way's fastest for some workloads.
func (p podium) winners(way rank.Way, workloads ...rank.Workload) (all []candidate) {
	for _, scheme := range p.schemes {
		for _, w := range workloads {
			if c, found := p.fastest[event{scheme, way, w}]; found {
				all = append(all, c)
			}
		}
	}
	return all
}

func (r Report) headlines(contests []rank.Contest) (tables []table.Table) {
	for _, contest := range contests {
		tables = append(tables, r.headline(contest))
	}
	return withRows(tables...)
}

// headline sets the ways side by side, with a row for each scheme.
func (r Report) headline(contest rank.Contest) table.Table {
	p := r.podiumOf(contest)
	field := func(title string, way rank.Way, w rank.Workload, metric rank.Metric) table.Field[*golden.Scheme] {
		return rankedField(title, p.schemes, func(s *golden.Scheme) table.Cell {
			if e := p.entry(event{s, way, w}); e != nil {
				return scoreCell(e, metric).WithUnit(r.signs(e.Record))
			}
			return table.Cell{}
		})
	}
	var fields []table.Field[*golden.Scheme]
	for _, w := range exchanges {
		for _, way := range sideBySide {
			fields = append(fields, table.Under(w.String()+", µs", field(way.String(), way, w, rank.Latency))...)
		}
	}
	fields = append(fields, table.Under("hardware",
		field(areaTitle(contest.AreaUnit), rank.Hardware, rank.FreshKey, rank.Area), field("AT", rank.Hardware, rank.FreshKey, rank.AT))...)
	t := schemeTable(headlineTitle, p.schemes, itself,
		append(fields, table.Figure("bytes", func(s *golden.Scheme) table.Cell { return table.Exact(bytesSent(s)) }))...)
	t.Method, t.Notes = Method(contest.Class), r.headlineNotes(p)
	return t
}

func (r Report) headlineNotes(p podium) []string {
	notes := []string{workloadsNote, "Each time is that of the fastest build. Bytes are a public key and a ciphertext."}
	var records []record.Record
	for _, way := range sideBySide {
		all := p.winners(way, exchanges...)
		if len(all) == 0 {
			continue
		}
		records = append(records, exchangeRecords(all)...)
		names := either(slices.Sorted(slices.Values(distinct(all, func(c candidate) string { return c.name }))))
		switch way {
		case rank.Software:
			notes = append(notes, "Software is "+names+", measured on one thread of the host."+softwareCaveat(all))
		case rank.Codesign:
			notes = append(notes, "Co-design has the ring on "+names+", and adds the host's measured share and a modelled on-chip bus.")
			notes = append(notes, onHostNotes(p.winners(way, rank.FreshKey))...)
		default:
			notes = append(notes, "Hardware is "+names+", I/O included. Its area is that of the fastest with a fresh key, and AT = area × µs.")
		}
	}
	return append(notes, r.markNotes(records)...)
}

// either reads "a, b or c".
func either(names []string) string {
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" or "+names[last], " or ")
}

// sizeTable lists the schemes of the contests, those that send the least first.
func sizeTable(contests []rank.Contest) table.Table {
	var schemes []*golden.Scheme
	for _, contest := range contests {
		for _, c := range contest.Candidates {
			if !slices.Contains(schemes, c.Scheme) {
				schemes = append(schemes, c.Scheme)
			}
		}
	}
	slices.SortStableFunc(schemes, func(a, b *golden.Scheme) int {
		return cmp.Or(cmp.Compare(categoryName(a.Category), categoryName(b.Category)), bytesSent(a)-bytesSent(b))
	})
	size := func(title string, bytes func(*golden.Scheme) int) table.Field[*golden.Scheme] {
		return rankedField(title, schemes, func(s *golden.Scheme) table.Cell { return table.Exact(bytes(s)) })
	}
	t := schemeTable("Sizes in bytes", schemes, itself,
		size("public key", func(s *golden.Scheme) int { return s.PublicKeyBytes }),
		size("secret key", func(s *golden.Scheme) int { return s.SecretKeyBytes }),
		size("ciphertext", func(s *golden.Scheme) int { return s.CiphertextBytes }),
		size("sent with a fresh key", bytesSent),
	)
	t.Method = "From the specifications. With a long-lived key, an exchange sends only the ciphertext."
	return t
}

func bytesSent(s *golden.Scheme) int { return s.PublicKeyBytes + s.CiphertextBytes }

func itself(s *golden.Scheme) *golden.Scheme { return s }

// rankedField ranks a figure among the schemes of each NIST category. The least wins.
func rankedField(title string, schemes []*golden.Scheme, cell func(*golden.Scheme) table.Cell) table.Field[*golden.Scheme] {
	return table.Figure(title, func(s *golden.Scheme) table.Cell {
		scores := make([]float64, len(schemes))
		for i, rival := range schemes {
			if rival.Category == s.Category {
				scores[i] = cell(rival).Value
			}
		}
		return cell(s).Ranked(rank.Places(scores)[slices.Index(schemes, s)])
	})
}
