package record

// An Estimate is a figure from repeated trials, with its 95% confidence interval.
type Estimate struct {
	Center float64 `json:"center"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// Codesign is the measurement of one KEM operation with its ring work on a core. Figures that need
// the core's clock are absent without one.
type Codesign struct {
	// Measured on the device, for one operation.
	Calls         map[string]int `json:"calls"`       // requests, by the core's operation
	RoundTrips    int            `json:"round_trips"` // batches that the host had to wait for
	BytesToCore   int            `json:"bytes_to_core"`
	BytesFromCore int            `json:"bytes_from_core"`
	CoreCycles    int            `json:"core_cycles"`
	CoreUS        float64        `json:"core_us,omitzero"`
	OnHost        []string       `json:"on_host,omitempty"` // ring work that the core does not offer

	// Measured on the host, with the core's responses replayed from memory.
	Trials     int      `json:"trials"`
	Host       HostTime `json:"host_us"`
	Baseline   string   `json:"baseline"` // whose software the speed-ups are over
	BaselineUS Estimate `json:"baseline_us"`
	GoldenUS   Estimate `json:"golden_us"` // the golden model, all in software

	Outlook
	SlowHostFactor float64 `json:"slow_host_factor"`
	SlowHost       Outlook `json:"slow_host"` // modelled: host and baseline both that much slower

	PublicKeyBytes  int `json:"public_key_bytes"`
	CiphertextBytes int `json:"ciphertext_bytes"`
}

// HostTime is what the host still does, in µs. The centres of the parts add up to the total's.
type HostTime struct {
	Hashing  Estimate `json:"hashing"`
	Sampling Estimate `json:"sampling"`
	Packing  Estimate `json:"packing"` // including the core's requests and responses
	Ring     Estimate `json:"ring"`
	Total    Estimate `json:"total"`
}

// An Outlook is what offloading is worth on one host.
type Outlook struct {
	AmdahlLimit float64 `json:"amdahl_limit"` // the speed-up if core and link took no time
	// BreakEvenBytesPerS is the speed at which a link without delay just matches software.
	// It is absent where no link is fast enough.
	BreakEvenBytesPerS float64     `json:"break_even_bytes_per_s,omitzero"`
	Links              []LinkTotal `json:"links,omitempty"` // the on-chip bus, PCIe and UART
}

// LinkNames lists the links in the order of a table.
var LinkNames = []string{LinkBus, LinkPCIe, LinkUART}

// The links that a co-design is worked out for.
const (
	LinkBus  = "bus"
	LinkPCIe = "pcie"
	LinkUART = "uart"
)

// A LinkTotal is an operation's time from end to end over one link: host, core and link added up.
type LinkTotal struct {
	Link        string  `json:"link"`
	Measured    bool    `json:"measured"`               // on a real board; otherwise modelled
	BytesPerS   float64 `json:"bytes_per_s,omitzero"`   // a parameter of the model
	RoundTripUS float64 `json:"round_trip_us,omitzero"` // a parameter of the model
	LinkUS      float64 `json:"link_us"`
	TotalUS     float64 `json:"total_us"`
	SpeedUp     float64 `json:"speed_up"` // below 1, offloading loses
}

// Over returns the total over one link, which is zero if there is none.
func (o Outlook) Over(link string) LinkTotal {
	for _, total := range o.Links {
		if total.Link == link {
			return total
		}
	}
	return LinkTotal{}
}
