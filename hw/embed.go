// Package hw embeds the RTL, the simulation harness and the board files, so that the program
// works outside a checkout.
package hw

import "embed"

// FS holds every folder of this package: rtl/, sim/ and boards/.
//
//go:embed *
var FS embed.FS
