package flow

import "strconv"

// Args spells the options as the flags that give them.
func (o Options) Args() []string {
	var args []string
	if o.Name != Default && o.Name != "" {
		args = append(args, "--flow", o.Name)
	}
	if o.Device != "" {
		args = append(args, "--device", o.Device)
	}
	if o.Seeds > 1 {
		args = append(args, "--route-seeds", strconv.Itoa(o.Seeds))
	}
	if o.Liberty != "" {
		args = append(args, "--liberty", o.Liberty)
	}
	if o.Activity != 0 && o.Activity != DefaultActivity {
		args = append(args, "--activity", strconv.FormatFloat(o.Activity, 'g', -1, 64))
	}
	return args
}
