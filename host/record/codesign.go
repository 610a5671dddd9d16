package record

// Codesign is the measurement of one KEM operation with its ring work on a core.
type Codesign struct{}
