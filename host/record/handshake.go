package record

// Handshake is the measurement of one key exchange from end to end.
type Handshake struct{}
