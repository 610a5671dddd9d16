package rank

import (
	"fmt"

	"github.com/pqbench/pqbench/host/record"
)

// A build is one circuit, whatever operation it was asked for.
type build struct{ name, params, scheme, sourceHash string }

// A placement is a build on a device.
type placement struct {
	build
	flow, device string
	withShell    bool
}

func buildOf(r record.Record) build {
	return build{r.Name(), r.Params.String(), r.Scheme, r.SourceHash}
}

func placementOf(r record.Record) placement {
	return placement{buildOf(r), r.Flow, r.Device, OnBoard(r)}
}

// bars holds the reasons for which builds get no rank.
type bars struct {
	faulty   map[build]string
	tooLarge map[placement]string
}

func barsOf(records []record.Record) bars {
	b := bars{map[build]string{}, map[placement]string{}}
	for _, r := range records {
		switch r.Status {
		case record.Wrong:
			b.faulty[buildOf(r)] = "it gave a wrong answer to " + r.Op
		case record.Hung:
			b.faulty[buildOf(r)] = "it hung on " + r.Op
		case record.OK, record.Error:
		}
		if r.Overflow != "" {
			b.tooLarge[placementOf(r)] = fmt.Sprintf("it does not fit the %s (%s)", r.Device, r.Overflow)
		}
	}
	return b
}

func (b bars) against(r record.Record) string {
	at := placementOf(r)
	if reason := b.faulty[at.build]; reason != "" {
		return reason
	}
	return b.tooLarge[at]
}
