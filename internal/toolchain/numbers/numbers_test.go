package numbers

import (
	"testing"

	"kocka/internal/toolchain/syntax"
)

func TestALiteralIsRoundedToTheNearestStep(t *testing.T) {
	for literal, want := range map[string]int64{
		"1.5": 0x18000, "0.1": 6554, "-0.1": -6554, "0.00000762939453125": 1, "-0.00000762939453125": -1,
		"0.0000076": 0, "-32768.0": -1 << 31, "32767.99998": 1<<31 - 1,
	} {
		got, fits := ParseReal(literal).Fixed()
		back, _ := ParseReal(FormatReal(got)).Fixed()
		if got != want || !fits || back != want {
			t.Errorf("%s is %d (fits: %t), which is shown as %s; want %d", literal, got, fits, FormatReal(got), want)
		}
	}
	for _, literal := range []string{"32767.999999", "-32768.00001", "281474976710656.0"} {
		if got, fits := ParseReal(literal).Fixed(); fits {
			t.Errorf("%s fits a real, as %d", literal, got)
		}
	}
}

func TestTheRemainderOfRealsHasTheSignOfItsLeftSide(t *testing.T) {
	got, err := Arithmetic(syntax.Percent, ParseReal("-7.5"), Constant{Whole: 2})
	if err != nil || got.String() != "-1.5" {
		t.Errorf("got %v, %v", got, err)
	}
}
