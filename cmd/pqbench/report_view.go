package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/published"
	"github.com/pqbench/pqbench/host/rank"
	"github.com/pqbench/pqbench/host/report"
)

// A reportView is what to show, and how. A marked table in a page has one of its own.
type reportView struct {
	filter                   report.Filter
	format                   string
	published                bool
	figures                  []string
	peers, ranking, headline bool
}

// addFlags adds the flags that report and rank share.
func (v *reportView) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&v.format, "format", "", "`FORMAT`: "+report.FormatNames()+" (default table)")
	flags.BoolVar(&v.published, "published", false, "add the published figures that ship with pqbench")
	flags.StringArrayVar(&v.figures, "figures", nil, "add the published figures in a CSV `FILE` of your own")
	flags.BoolVar(&v.headline, "headline", false, "show only the summary of the ranking of whole KEMs")
	addBuildFilterFlags(cmd, &v.filter)
}

// addReportFlags adds all the flags of report that choose a view.
func (v *reportView) addReportFlags(cmd *cobra.Command) {
	v.addFlags(cmd)
	addRecordFilterFlags(cmd, &v.filter)
	cmd.Flags().BoolVar(&v.peers, "peers", false, "show only the best cores beside the published designs")
	cmd.Flags().BoolVar(&v.ranking, "ranking", false, "show only the ranking of whole KEMs, as the command rank does")
	cmd.MarkFlagsMutuallyExclusive("peers", "ranking", "headline")
}

func (v *reportView) view() report.View {
	switch {
	case v.peers:
		return report.Peers
	case v.headline:
		return report.Headline
	case v.ranking:
		return report.Ranking
	}
	return report.Everything
}

// of narrows a report to the view. A ranking of whole KEMs takes one flow, unless it is given some.
func (v *reportView) of(all report.Report) (report.Report, error) {
	var err error
	if all.Keep, err = v.filter.Over(all.Records); err != nil {
		return all, err
	}
	if all.View = v.view(); all.View.RanksKEMs() {
		contests := all.Contests()
		if len(contests) == 0 {
			return all, errors.New("no build has records of keygen, encaps and decaps: measure some with `pqbench rank --measure`")
		}
		if filter := v.filter; len(filter.Flows) == 0 {
			filter.Flows = []string{cmp.Or(contests[0].Flow, job.NoFlow)}
			all.Keep = filter.Keep()
		}
	}
	all.Published, err = v.publishedFigures()
	return all, err
}

// file is the view as one file.
func (v *reportView) file(all report.Report, formatName string) (report.File, error) {
	format, err := report.FormatByName(formatName)
	if err == nil {
		all, err = v.of(all)
	}
	if err != nil {
		return report.File{}, err
	}
	files, err := all.Files(format)
	if err != nil {
		return report.File{}, err
	}
	if len(files) > 1 {
		narrowers := "--kind, --op, --scheme and --flow"
		if all.View.RanksKEMs() {
			narrowers = "--headline"
		}
		return report.File{}, fmt.Errorf("there are %d plots, such as %s and %s: give --out a folder, or narrow them to one with %s",
			len(files), files[0].Name, files[1].Name, narrowers)
	}
	return files[0], nil
}

func (v *reportView) publishedFigures() (figures []published.Figure, err error) {
	if v.published || v.peers {
		if figures, err = published.Builtin(); err != nil {
			return nil, err
		}
	}
	for _, path := range v.figures {
		more, err := published.ReadFile(path)
		if err != nil {
			return nil, err
		}
		figures = append(figures, more...)
	}
	keep := report.Filter{Schemes: v.filter.Schemes, Ops: v.filter.Ops}.Keep()
	return slices.DeleteFunc(figures, func(f published.Figure) bool {
		return !keep(f.Record) || v.view().RanksKEMs() && !rank.OfKEM(f.Record)
	}), nil
}
