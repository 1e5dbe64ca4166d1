package console

import "kocka/internal/text/plain"

// maxOutput is how many bytes are kept of what a cartridge prints between two pictures.
const maxOutput = 16 << 10

// Printed is the event console.output.
type Printed struct {
	Text string `json:"text"`
}

// output keeps the end of what has not been sent, so that no cartridge can fill the browser's memory.
type output struct {
	unsent []byte
	cut    bool
}

func (o *output) Write(text []byte) (int, error) {
	o.unsent = append(o.unsent, text...)
	if excess := len(o.unsent) - maxOutput; excess > 0 {
		o.unsent, o.cut = o.unsent[excess:], true
	}
	return len(text), nil
}

func (c *Console) sendOutput() {
	if len(c.output.unsent) == 0 {
		return
	}
	text := plain.Text(string(c.output.unsent))
	if c.output.cut {
		text = "\n(some output is left out here)\n" + text
	}
	c.engine.Emit("console.output", Printed{text})
	c.output = output{}
}
