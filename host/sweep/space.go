// Package sweep crosses parameters, schemes and flows into points, and works through them on this
// machine or on a Slurm cluster. A finished point is never repeated.
package sweep

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/flow"
	"github.com/pqbench/pqbench/host/job"
	"github.com/pqbench/pqbench/host/manifest"
)

// MaxPoints bounds a sweep, far above what a cluster gets through in a week.
const MaxPoints = 100_000

var errTooMany = fmt.Errorf("a sweep has at most %d points: give fewer values, or narrow it with --scheme", MaxPoints)

// An Axis is a parameter with the values that it takes.
type Axis struct {
	Name   string
	Values []design.Value
}

var valueRange = regexp.MustCompile(`^(-?\d{1,9})\.\.(-?\d{1,9})$`)

// ParseAxis reads "Lanes=4,8,16", where 1..3 stands for 1,2,3.
func ParseAxis(text string) (Axis, error) {
	name, list, _ := strings.Cut(text, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	seen := map[design.Value]bool{}
	add := func(typed string) {
		if value := design.ParseValue(typed); !seen[value] {
			seen[value], axis.Values = true, append(axis.Values, value)
		}
	}
	count := 0
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item == "" || axis.Name == "" {
			return Axis{}, fmt.Errorf("--param %s lacks a name or a value: write NAME=VALUE,VALUE", text)
		}
		bounds := valueRange.FindStringSubmatch(item)
		if bounds == nil {
			add(item)
			continue
		}
		first, _ := strconv.Atoi(bounds[1])
		last, _ := strconv.Atoi(bounds[2])
		if first > last {
			return Axis{}, fmt.Errorf("--param %s: the range %s is empty: put its lower end first", text, item)
		}
		if count += last - first + 1; count > MaxPoints {
			return Axis{}, errTooMany
		}
		for n := first; n <= last; n++ {
			add(strconv.Itoa(n))
		}
	}
	return axis, nil
}

// ParseFlow reads "ecp5" or "ecp5:85k". The settings give all else.
func ParseFlow(text string, settings flow.Options) flow.Options {
	name, device, _ := strings.Cut(strings.TrimSpace(text), ":")
	if name = strings.ToLower(name); name == job.NoFlow {
		return flow.Options{Name: name}
	}
	settings.Name, settings.Device = name, cmp.Or(device, settings.Device)
	return settings
}

// A Space is all that a sweep crosses.
type Space struct {
	Selection job.Selection
	Axes      []Axis
	Flows     []flow.Options
}

// Jobs makes a job like the template for each point of the space.
func (s Space) Jobs(template job.Job) ([]job.Job, error) {
	bases, err := s.Selection.Jobs(template)
	if err != nil {
		return nil, err
	}
	combinations, err := cross(s.Axes, MaxPoints/max(1, len(bases)*len(s.Flows)))
	if err != nil {
		return nil, err
	}
	var builds, jobs []job.Job
	for _, j := range bases {
		core, _, err := manifest.Open(cmp.Or(j.Build.Path, j.Build.Core))
		if err != nil {
			return nil, err
		}
		for _, j.Overrides = range combinations {
			if j.Build, err = core.Build(j.Build.Preset, j.Build.Scheme, j.Overrides); err != nil {
				return nil, err
			}
			builds = append(builds, j)
		}
	}
	// With a build's flows side by side, one worker would only wait for the other's simulation.
	for _, options := range s.Flows {
		for _, j := range builds {
			j.Flow = options
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

// cross lists every way to take one value from each axis, if there are no more than most.
func cross(axes []Axis, most int) ([]design.Params, error) {
	count := 1
	for i, axis := range axes {
		if slices.ContainsFunc(axes[:i], func(a Axis) bool { return a.Name == axis.Name }) {
			return nil, fmt.Errorf("--param %s is given twice: list all its values once, with commas", axis.Name)
		}
		if count *= len(axis.Values); count > most {
			return nil, errTooMany
		}
	}
	combinations := []design.Params{{}}
	for _, axis := range axes {
		var longer []design.Params
		for _, combination := range combinations {
			for _, value := range axis.Values {
				next := maps.Clone(combination)
				next[axis.Name] = value
				longer = append(longer, next)
			}
		}
		combinations = longer
	}
	return combinations, nil
}
