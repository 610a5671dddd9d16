package flow

// Args spells the options as the flags that give them.
func (o Options) Args() []string {
	if o.Name == Default {
		return nil
	}
	return []string{"--flow", o.Name}
}
