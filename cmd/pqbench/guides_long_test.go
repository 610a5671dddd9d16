//go:build long

package main

import "testing"

func TestEveryStepOfEveryPageWorks(t *testing.T) {
	for _, p := range manual(t) {
		t.Run(p.name, func(t *testing.T) { follow(t, p, func(string) bool { return true }) })
	}
}
