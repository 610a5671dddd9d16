// Package phase splits the time of a KEM operation by the kind of work.
package phase

import "time"

// A Phase is a kind of work.
type Phase uint8

// The phases. Packing includes rounding, compression and comparison.
const (
	Hashing Phase = iota
	Sampling
	Packing
	Ring
	Count
)

// A Clock adds up the time spent in each phase. A nil Clock costs nothing and counts nothing.
type Clock struct {
	origin  time.Time
	entered time.Duration
	current Phase
	spent   [Count]time.Duration
}

// Start returns a running clock. Time before the first Enter counts as packing.
func Start() *Clock { return &Clock{origin: time.Now(), current: Packing} }

// Enter charges the time from now on to p.
func (c *Clock) Enter(p Phase) {
	if c != nil && p != c.current {
		c.settle()
		c.current = p
	}
}

// Spent returns the time so far, by phase.
func (c *Clock) Spent() [Count]time.Duration {
	c.settle()
	return c.spent
}

func (c *Clock) settle() {
	now := time.Since(c.origin)
	c.spent[c.current] += now - c.entered
	c.entered = now
}
