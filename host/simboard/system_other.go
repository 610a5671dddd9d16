//go:build !linux

package simboard

import "os"

func lineRate(_, fallback int) int { return fallback }

func shorten(*os.File) {}
