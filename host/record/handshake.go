package record

// The operations of a handshake record, whose scheme names the key exchange or the TLS group.
const (
	OpExchange = "exchange" // one message each way, with nothing but the key shares
	OpTLS      = "tls13"    // a whole TLS 1.3 handshake
)

// The classes of key exchange.
const (
	Classical   = "classical"
	PostQuantum = "post-quantum"
	Hybrid      = "hybrid"
)

// Handshake is the measurement of one key exchange from end to end, on loopback.
type Handshake struct {
	Class       string   `json:"class"`
	Software    string   `json:"software"`      // whose implementation ran
	KEM         string   `json:"kem,omitempty"` // its post-quantum part, outside TLS
	Trials      int      `json:"trials"`
	MedianUS    Estimate `json:"median_us"`
	ClientBytes int      `json:"client_bytes"`
	ServerBytes int      `json:"server_bytes"`

	Baseline string   `json:"baseline"`          // the classical exchange that it is compared with
	Ratio    float64  `json:"ratio"`             // of the medians
	PValue   *float64 `json:"p_value,omitempty"` // two-sided Wilcoxon rank-sum test; absent for the baseline

	// PenaltyUS is a hybrid's median less that of its post-quantum half, where that half ran too.
	PenaltyUS *float64 `json:"penalty_us,omitempty"`
	// CodesignUS is modelled for a record with a core: the median, with the software of the KEM's
	// three operations replaced by their co-design over the on-chip bus.
	CodesignUS float64 `json:"codesign_us,omitzero"`

	Network *Network `json:"network,omitempty"`
}

// Network is modelled: the median, plus one round trip, plus the time to send the bytes.
type Network struct {
	RoundTripUS float64 `json:"round_trip_us"`
	BitsPerS    float64 `json:"bits_per_s,omitzero"` // absent if unlimited
	TotalUS     float64 `json:"total_us"`
	Ratio       float64 `json:"ratio"` // to the baseline on the same network
}
