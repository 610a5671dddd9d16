package driver

// Padded rounds a length in bytes up to whole beats of width bits.
func Padded(bytes, width int) int {
	beat := width / 8
	return (bytes + beat - 1) / beat * beat
}

// Beats counts the beats of a packet whose fields have the given lengths in bytes.
func Beats(lengths []int, width int) (beats int) {
	for _, length := range lengths {
		beats += Padded(length, width) * 8 / width
	}
	return beats
}

// Pack joins fields into a packet: each starts on a new beat and is padded with zeros.
func Pack(fields [][]byte, width int) []byte {
	size := 0
	for _, field := range fields {
		size += Padded(len(field), width)
	}
	packet := make([]byte, size)
	rest := packet
	for _, field := range fields {
		copy(rest, field)
		rest = rest[Padded(len(field), width):]
	}
	return packet
}

// Unpack cuts a packet into fields of the given lengths in bytes, which alias it.
// It reports false if the packet has another number of beats.
func Unpack(packet []byte, lengths []int, width int) ([][]byte, bool) {
	fields := make([][]byte, len(lengths))
	for i, length := range lengths {
		padded := Padded(length, width)
		if len(packet) < padded {
			return nil, false
		}
		fields[i], packet = packet[:length:length], packet[padded:]
	}
	return fields, len(packet) == 0
}
