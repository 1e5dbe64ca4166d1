package number

import "testing"

func TestNumbersAsUsersWriteThem(t *testing.T) {
	for text, want := range map[string]int64{"0": 0, "010": 10, "0_9": 9, "-007": -7, "+0x2A": 42, "0b10_10": 10, "1_000": 1000} {
		if got, err := Int(text); got != want || err != nil {
			t.Errorf("%s is %d (%v), not %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "--1", "0x", "1.5", "9223372036854775808"} {
		if got, err := Int(text); err == nil {
			t.Errorf("%q is read as %d", text, got)
		}
	}
	if got, err := Uint("018446744073709551615"); got != 1<<64-1 || err != nil {
		t.Errorf("the largest number is read as %d (%v)", got, err)
	}
}
