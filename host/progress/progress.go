// Package progress tells of long work: a bar on a terminal, and plain lines elsewhere.
// Work that ends quickly is passed over in silence.
package progress

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const patience = 700 * time.Millisecond

// A Meter counts steps, from any number of goroutines. A nil Meter shows nothing.
type Meter struct {
	mu           sync.Mutex
	out          io.Writer
	total, ended int
	running      []string
	terminal     bool
	bar          *progressbar.ProgressBar // once a step has taken long on a terminal
}

// New returns a meter for that many steps. Close it before printing results.
func New(out io.Writer, steps int) *Meter {
	file, ok := out.(*os.File)
	return &Meter{out: out, total: steps, terminal: ok && term.IsTerminal(int(file.Fd()))}
}

// Step begins a step, and returns the function that ends it.
func (m *Meter) Step(label string) (end func()) {
	if m == nil {
		return func() {}
	}
	start := time.Now()
	var shown, ended bool
	timer := time.AfterFunc(patience, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if shown = !ended; shown {
			m.running = append(m.running, label)
			m.show(label + " ...")
		}
	})
	return func() {
		timer.Stop()
		m.mu.Lock()
		defer m.mu.Unlock()
		ended = true
		m.ended++
		if shown {
			i := slices.Index(m.running, label)
			m.running = slices.Delete(m.running, i, i+1)
			m.show(fmt.Sprintf("%s took %.0f s", label, time.Since(start).Seconds()))
		}
	}
}

func (m *Meter) show(line string) {
	if !m.terminal {
		fmt.Fprintf(m.out, "[%d/%d] %s\n", m.ended, m.total, line)
		return
	}
	if m.bar == nil {
		m.bar = progressbar.NewOptions(m.total, progressbar.OptionSetWriter(m.out), progressbar.OptionSetWidth(16),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	_ = m.bar.Set(m.ended)
	m.bar.Describe(fmt.Sprintf("%.44s", strings.Join(m.running, "; ")))
}

// Close takes the bar off the terminal.
func (m *Meter) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar != nil {
		_ = m.bar.Finish()
	}
}
