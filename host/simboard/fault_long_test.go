//go:build long

package simboard

import "testing"

func TestTenThousandFaultsOnEachLink(t *testing.T) {
	onBothLinks(t, func(t *testing.T, r *rig) { surviveFaults(t, r, 10_000) })
}
