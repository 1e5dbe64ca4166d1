package controls

// PadInput is a button of a gamepad, or a direction of a stick. Up to Guide,
// the numbers are those of a browser's standard gamepad.
type PadInput uint8

// The inputs of a gamepad. The four face buttons are named by position.
const (
	South PadInput = iota
	East
	West
	North
	LeftShoulder
	RightShoulder
	LeftTrigger
	RightTrigger
	Back
	Start
	LeftStickPress
	RightStickPress
	DpadUp
	DpadDown
	DpadLeft
	DpadRight
	Guide
	LeftStickLeft
	LeftStickRight
	LeftStickUp
	LeftStickDown
	RightStickLeft
	RightStickRight
	RightStickUp
	RightStickDown

	NumPadInputs
)

// PadInputNames names the inputs as the settings file does.
var PadInputNames = [NumPadInputs]string{
	"South", "East", "West", "North", "LeftShoulder", "RightShoulder", "LeftTrigger", "RightTrigger",
	"Back", "Start", "LeftStickPress", "RightStickPress", "DpadUp", "DpadDown", "DpadLeft", "DpadRight", "Guide",
	"LeftStickLeft", "LeftStickRight", "LeftStickUp", "LeftStickDown",
	"RightStickLeft", "RightStickRight", "RightStickUp", "RightStickDown",
}

func (p PadInput) String() string { return PadInputNames[p] }
