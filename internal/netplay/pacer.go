package netplay

// pacer keeps two players' clocks together. Each sees itself ahead of the
// other by the network's delay, plus or minus the skew of their clocks, so half
// the difference of the two leads is that skew. Whoever is ahead sits a frame out.
type pacer struct {
	// otherLead is the last that the other player has reported.
	otherLead int
	// skew is how many frames this side is ahead, averaged over the jitter.
	skew float64
	// rest counts down the frames until one may be sat out again.
	rest int
}

const (
	skewSmoothing = 1.0 / 16
	// restFrames gives the other side time to see a pause, and spreads the pauses out.
	restFrames = 15
)

// sitOut takes the local lead before a frame, and reports whether to let that frame's time pass.
func (p *pacer) sitOut(lead int) bool {
	p.skew += (float64(lead-p.otherLead)/2 - p.skew) * skewSmoothing
	p.rest = max(0, p.rest-1)
	if p.rest > 0 || p.skew < 0.9 {
		return false
	}
	p.skew, p.rest = p.skew-1, restFrames
	return true
}
